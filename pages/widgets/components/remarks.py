"""Open questions and decisions, each pinned to a part of the design."""

import streamlit as st

from designer.analysis.labels import arrow_caption
from designer.edits import Draft, Place, arrows_of
from designer.edits.review import add_remark
from designer.i18n import tr, tr_noop, trc
from designer.model import Design
from designer.model.review import Remark
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form, by_label
from pages.widgets.components.links import show_me
from pages.widgets.components.named_parts import remove_button
from pages.widgets.shell.session import literal

_KINDS = {"question": tr_noop("Open question"), "decision": tr_noop("Decision")}


def _pins(design: Design) -> dict[str, tuple[str, Place]]:
    """Everything that a remark can be pinned to, as `kind:id`, with its words and its place."""
    pins: dict[str, tuple[str, Place]] = {}
    for name in design.goals:
        pins[f"goal:{name}"] = tr("Goal: {goal}", goal=design.label_of("goals", name)), ("goals", name)
    for name in design.flow.states:
        pins[f"state:{name}"] = (
            tr("Box: {box}", box=design.label_of("states", name)),
            ("flow", "states", name),
        )
    for source, arrow in design.flow.arrows():
        start = design.label_of("states", source) if source else tr("anywhere")
        words = tr("Arrow: {start} → {end}", start=start, end=design.label_of("states", arrow.to))
        if caption := arrow_caption(design, source, arrow):
            words = tr("{arrow}, for “{caption}”", arrow=words, caption=caption)
        pins[f"arrow:{arrow.id}"] = words, (*arrows_of(source), arrow.id)
    return pins


def _pin_of(remark: Remark) -> str:
    return next(
        (f"{kind}:{part}" for kind in ("goal", "state", "arrow") if (part := getattr(remark, kind))), ""
    )


def remarks(form: Form) -> None:
    pins = _pins(form.design)
    _adder(form, by_label({pin: words for pin, (words, _) in pins.items()}))
    for name, remark in sorted(form.design.review.remarks.items(), key=lambda entry: not entry[1].is_open):
        part, pin = form.at("review", "remarks", name), _pin_of(remark)
        words, place = pins.get(
            pin, (tr("A part that has been deleted") if pin else tr("The whole design"), ())
        )
        with st.container(border=True, gap="xsmall", key=part.key("remark")):
            with st.container(horizontal=True, wrap=False):
                if remark.is_open:
                    st.badge(trc("question", "Open"), icon=":material/help:", color="orange")
                else:
                    st.badge(tr("Decided"), icon=":material/check:", color="green")
                st.text(remark.label, width="stretch")
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
                if remark.kind == "question":
                    part.text(
                        "answer",
                        tr("What was decided"),
                        placeholder=tr("What was decided"),
                        label_visibility="collapsed",
                    )
                part.text(
                    "owner", tr("Its owner"), placeholder=tr("Owner"), label_visibility="collapsed", width=160
                )
                remove_button(part)
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.caption(literal(words), width="content")
                if place:
                    show_me(form.design_id, place)


def _adder(form: Form, pins: dict[str, str], pinned: str = "") -> None:
    state, key = st.session_state, form.key("new-remark")

    def add(draft: Draft) -> None:
        kind, _, part = (pinned or pins.get(state[f"{key}-pin"], "")).partition(":")
        add_remark(
            draft,
            state[f"{key}-kind"],
            state[f"{key}-text"],
            state[f"{key}-owner"],
            {kind: part} if part else {},
        )

    with st.form(key, clear_on_submit=True, border=not pinned):
        st.radio(
            tr("Kind of remark"),
            list(_KINDS),
            format_func=lambda kind: tr(_KINDS[kind]),
            horizontal=True,
            key=f"{key}-kind",
            label_visibility="collapsed",
        )
        st.text_input(
            tr("Question or decision"),
            key=f"{key}-text",
            placeholder=tr("Do we refund postage too?"),
            label_visibility="collapsed",
        )
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
            if not pinned:
                st.selectbox(
                    trc("remark", "About"),
                    list(pins),
                    None,
                    key=f"{key}-pin",
                    placeholder=tr("The whole design"),
                )
            st.text_input(tr("Owner"), key=f"{key}-owner")
            st.form_submit_button(tr("Add"), on_click=form.change(add))


def pinned_remarks(form: Form, pin: str) -> None:
    """In the form of a goal, a box or an arrow."""
    here = [remark for remark in form.design.review.remarks.values() if _pin_of(remark) == pin]
    items = [
        Item(
            " ".join(filter(None, [r.label, r.answer, r.owner and f"({r.owner})"])),
            lead=tr("Open:") if r.is_open else tr("Decided:"),
        )
        for r in here
    ]
    fold = form.fold(
        tr("Questions and decisions") + (f" ({len(here)})" if here else ""), "remarks", expanded=bool(here)
    )
    if fold.open:
        with fold:
            feed(form.key("pinned"), "facts", items)
            _adder(form, {}, pin)
