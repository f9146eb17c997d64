"""A conversation's messages as the offline reader and the model each read them."""

import streamlit as st

from designer.i18n import tr, trn
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.labels import meaning_words
from pages.widgets.shell import play_url
from pages.widgets.shell.close_button import close_button
from pages.widgets.shell.play_url import Detail
from simulator.workspace import Conversation
from simulator.workspace.play import Reading


def comparison(conversation: Conversation, detail: Detail) -> None:
    compared = detail.comparisons or []
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(tr("**Offline and the model, compared**"), width="stretch")
        close_button(play_url.close_comparison)
    read = [each for each in compared if each.model]
    differing = sum(each.parts_ways for each in read)
    items = [
        Item(
            trn(
                "The model read {read} of {count} message. The paths part at {parting} of them.",
                "The model read {read} of {count} messages. The paths part at {parting} of them.",
                len(compared),
                read=len(read),
                parting=differing,
            )
        )
    ]
    steps = {entry.record: entry.step for entry in reversed(conversation.history.entries)}
    for each in compared:
        sign, look = (
            (tr("≠ They part:"), "bad")
            if each.parts_ways
            else (tr("≈ Same path:"), "")
            if each.differs
            else (tr("= Same:"), "good")
        )
        text = f"“{conversation.secrets.text(each.text)}”"
        items.append(
            Item(
                text,
                f"heading {look if each.model else ''}",
                sign if each.model else "?",
                str(steps[each.record]),
            )
        )
        items.append(Item(_words(conversation, each.record, each.offline), "within", tr("Offline:")))
        by_model = (
            _words(conversation, each.record, each.model)
            if each.model
            else tr("not read, because {reason}", reason=each.failure)
        )
        items.append(Item(by_model, "within", tr("Model:")))
    feed("comparison", "facts", items, play_url.show_step)


def _words(conversation: Conversation, record: int, reading: Reading) -> str:
    design = conversation.program_at(record).design
    path = " → ".join(design.label_of("states", state) for state in reading.leads_to[:4]) or tr(
        "stays where it is"
    )
    meant = meaning_words(conversation, record, reading.meaning) or tr("nothing understood")
    return f"{meant} → {path}"
