"""Starting, reopening and saving conversations."""

import streamlit as st

from designer.i18n import tr, tr_noop, trc, trn
from pages.widgets.components.feed import Action, Item, feed
from pages.widgets.play.message_options import key_words, options_menu
from pages.widgets.shell import play_url
from pages.widgets.shell.local_time import local_time
from pages.widgets.shell.session import guarded, notify, workspace
from simulator.conversation.verdict import VERDICTS
from simulator.scenarios.mismatch_text import mismatch_sentence
from simulator.workspace import Conversation

_ORIGINS = {
    "rewind": tr_noop("rewound"),
    "replay": tr_noop("replayed"),
    "scenario": tr_noop("scenario"),
    "review": tr_noop("from Review"),
    "what_if": tr_noop("from What if"),
}


def toolbar(conversation: Conversation) -> None:
    play = workspace().play

    def save() -> None:
        label = play.save_as_scenario(conversation)
        notify(
            tr("Saved as the scenario “{name}”. Find it on the What if page, under Scenarios.", name=label),
            good=True,
        )

    with st.container(horizontal=True, wrap=False, gap="xsmall", key="play-tools"):
        st.button(
            trc("conversation", "New"),
            size="small",
            icon=":material/add:",
            on_click=play_url.action_callback(lambda: play.start_again(conversation)),
        )
        # A new key closes the list once something in it has been opened.
        opener = st.popover(
            trc("conversation", "Open"),
            size="small",
            key=f"open-{conversation.listing.id}",
            on_change="rerun",
        )
        if opener.open:
            with opener:
                _past(conversation)
                _scenarios(conversation)
        st.button(tr("Save as scenario"), size="small", on_click=guarded(save))
        options_menu(conversation)


def _past(conversation: Conversation) -> None:
    listings, items = workspace().play.past(conversation.listing.design), []
    st.markdown(tr("**Past conversations ({count})**", count=len(listings)))
    several_keys = len({listing.key for listing in listings}) > 1
    for listing in listings:
        sign, words, look = VERDICTS[workspace().verdict_on(listing)]
        answers = trn("{count} answer", "{count} answers", listing.records - 1)
        origin = tr(_ORIGINS.get(listing.origin, ""))
        about = " · ".join(filter(None, [tr(words), local_time(listing.changed_at), origin, answers]))
        if several_keys:
            about += f"\n{key_words(conversation, listing.key)}"
        current = " current" if listing.id == conversation.listing.id else ""
        title = listing.title or tr("(nothing said)")
        items.append(Item(f"{title}\n{about}", look + current, sign, listing.id))
    with st.container(height=250 if len(items) > 4 else "content", border=False, width=420):
        feed("past", "menu", items, play_url.show)


def _scenarios(conversation: Conversation) -> None:
    design_id = conversation.listing.design
    design = workspace().designs.open(design_id).design

    def picked(value: str) -> None:
        action, _, name = value.partition(":")
        if action == "delete":
            workspace().editor.change(design_id, lambda draft: draft.put(("scenarios", name), None))
            notify(tr("The scenario is deleted. Undo on the Flow page brings it back."), good=True)
            return
        played, result = workspace().play.play_scenario(design_id, name)
        play_url.show(played)
        notify(mismatch_sentence(design, result), good=result.passed)

    items = [
        Item(
            design.label_of("scenarios", name),
            lead="▶",
            value=f"play:{name}",
            actions=(Action(tr("Delete"), f"delete:{name}"),),
        )
        for name in design.scenarios
    ]
    if items:
        st.markdown(tr("**Scenarios**"))
        with st.container(height=220 if len(items) > 6 else "content", border=False, width=420):
            feed("scenarios", "menu", items, picked)
