"""The poor replies that have one cause, which can become an example or a scenario."""

import streamlit as st

from designer.i18n import sentences, tr, tr_noop, trc
from designer.values import shortened
from pages.widgets.components.feed import Action, Item, feed
from pages.widgets.components.form import Form, by_label
from pages.widgets.components.labels import intent_labels
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import guarded, notify, workspace
from simulator.workspace.feedback import Cause, Complaint, ComplaintKind

_KINDS: dict[ComplaintKind, str] = {
    "thumbs_down": tr_noop("Thumbs down"),
    "repeated": tr_noop("Repeated themselves"),
    "wanted_a_person": tr_noop("Asked for a person"),
}
_UNFOLDED, _MOST_COMPLAINTS, _LONGEST_QUOTE = 2, 20, 120


def complaints(form: Form, cause: Cause) -> None:
    # Keyed by what is shown, so that a click cannot land on a reply that has taken this one's place.
    key = f"{cause.complaints[0].conversation.listing.id}-{cause.complaints[0].reply}"
    _quotes(cause, key)
    _follow_up_buttons(form, cause, key)


def _quotes(cause: Cause, key: str) -> None:
    def show(number: str) -> None:
        complaint = cause.complaints[int(number)]
        open_in_play(complaint.conversation.listing.id, complaint.decision.step)

    items = [
        Item(
            _quoted(each),
            lead=tr("{name}:", name=tr(_KINDS[each.kind])),
            actions=(Action(tr("Open in Play"), str(number)),),
        )
        for number, each in enumerate(cause.complaints[:_MOST_COMPLAINTS])
    ]
    if len(items) > _UNFOLDED + 1:
        items[_UNFOLDED:] = [
            Item(tr("{count} more", count=len(items) - _UNFOLDED), "quiet", folded=tuple(items[_UNFOLDED:]))
        ]
    feed(f"complaints-{key}", "facts", items, show)


def _quoted(complaint: Complaint) -> str:
    mask = complaint.conversation.secrets.text
    lines = (" ".join(mask(line).split()) for line in (complaint.message, complaint.said, complaint.reaction))
    quotes = (f"“{shortened(text, _LONGEST_QUOTE)}”" for text in lines if text)
    reason = tr("Reason: {reason}", reason=mask(complaint.reason)) if complaint.reason else ""
    return sentences(" → ".join(quotes), reason)


def _follow_up_buttons(form: Form, cause: Cause, key: str) -> None:
    feedback, design, latest = workspace().feedback, form.design, cause.complaints[0]
    intents = by_label(intent_labels(design))

    def example() -> None:
        # Emptied at once, so that a pick counts only once.
        label, st.session_state[f"meant-{key}"] = st.session_state[f"meant-{key}"], None
        if label in intents:
            feedback.make_example(latest, intents[label])
            notify(
                tr("“{message}” is now an example of “{intent}”.", message=latest.example, intent=label),
                good=True,
            )

    def scenario() -> None:
        label = feedback.make_scenario(latest)
        notify(
            tr("Saved as the scenario “{name}”. Find it on the What if page, under Scenarios.", name=label),
            good=True,
        )

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        if latest.example:
            with st.popover(tr("Make an example"), size="small"):
                st.text(latest.conversation.secrets.text(latest.example))
                st.selectbox(
                    tr("It means"),
                    list(intents),
                    None,
                    key=f"meant-{key}",
                    on_change=guarded(example),
                    placeholder=trc("placeholder", "Pick"),
                )
        st.button(tr("Make a scenario"), size="small", key=f"scenario-{key}", on_click=guarded(scenario))
