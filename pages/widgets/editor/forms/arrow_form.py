"""The form for an arrow."""

from decimal import Decimal

import streamlit as st

from designer.edits import Draft
from designer.edits.flow import find_or_add_box
from designer.edits.outcomes import add_outcome
from designer.i18n import current_language, tr, tr_noop
from designer.model import Arrow
from designer.model.builtins import HERE
from designer.model.events import events_at, events_from_anywhere
from designer.parameters import Parameter, arrow_shares, set_among
from pages.widgets.components.form import Form, Make, maker
from pages.widgets.components.named_parts import folded_parts
from pages.widgets.components.remarks import pinned_remarks
from pages.widgets.editor.forms.assignments import assignments
from pages.widgets.editor.forms.conditions import condition
from pages.widgets.editor.forms.data_forms import intent_fields

_TAKEN_WHEN = {
    "ask": tr_noop("Taken when the user says"),
    "call": tr_noop("Taken when the tool gives"),
    "wait": tr_noop("Taken when this happens"),
    "task": tr_noop("Taken when"),
}


def arrow_form(form: Form, source: str | None, arrow: Arrow) -> None:
    design = form.design
    state = design.flow.states[source] if source else None
    kind = state.kind if state else "ask"
    form.problems()
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        form.text("label", tr("Label"))
        form.one_of(
            "to",
            tr("Leads to"),
            form.labels("states"),
            make=lambda draft, name: find_or_add_box(draft, name, source),
        )
    if kind in _TAKEN_WHEN or arrow.event:
        events = events_at(design, source) if source else events_from_anywhere(design)
        labels = {event: design.event_label(event, source, current_language()) for event in events}
        form.some_of(
            "event",
            tr(_TAKEN_WHEN.get(kind, tr_noop("Taken on"))),
            labels,
            _event_maker(kind, state.use if state else []),
        )
    if kind == "ask":
        folded_parts(form, "intents", arrow.event, intent_fields)
    condition(form, "when", tr("Only if"))
    if arrow.plain:
        st.caption(_what_plain_means(form, source))
    pinned_remarks(form, f"arrow:{arrow.id}")
    fold = form.fold(tr("More"), "more")
    if fold.open:
        with fold, st.container(gap="xsmall"):
            _more(form, source, arrow)


def _event_maker(kind: str, tools: list[str]) -> Make | None:
    if kind == "call":
        return (lambda draft, label: add_outcome(draft, tools[0], label)) if tools else None
    if kind == "task":
        return None
    return maker("intents") if kind == "ask" else lambda _, event: event


def _what_plain_means(form: Form, source: str | None) -> str:
    if source is None:
        return tr("With neither, it takes over after every step.")
    state = form.design.flow.states[source]
    if state.kind == "task" and sum(arrow.plain for arrow in state.next) == 1:
        return tr("It is taken when the task has succeeded.")
    any_reply = state.kind == "ask" and not state.collect
    if sum(arrow.plain for arrow in state.next) > 1:
        return (
            tr("The user's reply picks it by its label.")
            if any_reply
            else tr("The room picks it, among others.")
        )
    return (
        tr("It takes almost any reply that no other arrow does.")
        if any_reply
        else tr("It is taken when no other is.")
    )


def _more(form: Form, source: str | None, arrow: Arrow) -> None:
    assignments(form, tr("On the way, set"))
    back = {"": tr("Nowhere"), HERE: tr("Where the user was")} | form.labels("states")
    form.one_of("return_to", tr("Afterwards, a “goes back” box returns to"), back)
    if source is None:
        form.some_of("except", tr("Except in"), form.labels("states"))
    else:
        _how_often(form, arrow_shares(form.design, source), arrow)
    order = [other["id"] for other in form.at(*form.place[:-2]).value(form.place[-2])]
    position = order.index(arrow.id)

    def earlier(draft: Draft) -> None:
        moved = draft.need(form.place)
        draft.put(form.place, None)
        draft.put(form.place, moved, position - 1)

    if position:
        label = tr("Try earlier (now {position} of {total})", position=position + 1, total=len(order))
        st.button(label, on_click=form.change(earlier))
    form.paragraph("note", tr("Note"))


def _how_often(form: Form, shares: dict[str, Parameter], arrow: Arrow) -> None:
    if arrow.id not in shares:
        return

    def share_out(draft: Draft, per_cent: float) -> None:
        set_among(draft, list(shares.values()), shares[arrow.id], Decimal(f"{per_cent:.6g}") / 100)

    shown = float(round(shares[arrow.id].value * 100, 1))
    st.number_input(
        tr("How often it is taken (%)"),
        0.0,
        100.0,
        shown,
        5.0,
        "%g",
        help=tr("For simulated customers. The box's other arrows share the rest."),
        **form.on_new("share", shown, share_out),
    )
