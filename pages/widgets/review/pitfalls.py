"""The twelve pitfalls as a checklist, with the room's answers."""

from collections import Counter

import streamlit as st

from designer.i18n import tr, tr_noop
from pages.widgets.components.form import Form
from pages.widgets.review.badge import Badge
from pages.widgets.shell.session import literal, workspace
from simulator.workspace.review import Pitfall

_AVOIDED = Badge("green", "check", tr_noop("Avoided"))
_ACCEPTED = Badge("blue", "flag", tr_noop("Accepted"))
_ANSWERED = Badge("blue", "check", tr_noop("Answered"))
_FOR_THE_ROOM = Badge("gray", "help", tr_noop("For the room"))
_AT_RISK = Badge("orange", "warning", tr_noop("At risk"))


def pitfalls(form: Form, expanded: bool) -> None:
    answers = form.at("review", "pitfalls")
    found = workspace().review.pitfalls(form.design_id, form.design, form.findings)
    badges = [_badge(pitfall, bool(answers.value(pitfall.id))) for pitfall in found]
    counts = Counter(badges)
    label = tr(
        "Twelve pitfalls: {risks} at risk, {open} for the room",
        risks=counts[_AT_RISK],
        open=counts[_FOR_THE_ROOM],
    )
    if not (fold := form.fold(label, "pitfalls", expanded=expanded)).open:
        return
    for pitfall, badge in zip(found, badges, strict=True):
        with fold, st.container(gap="xxsmall", key=f"pitfall-{pitfall.id}"):
            st.markdown(f"{badge.markdown} {pitfall.title}")
            st.caption(literal(pitfall.told))
            if not pitfall.avoided or answers.value(pitfall.id):
                answers.text(
                    pitfall.id,
                    tr("Answer: {pitfall}", pitfall=pitfall.title),
                    placeholder=tr("The room's answer"),
                    label_visibility="collapsed",
                )


def _badge(pitfall: Pitfall, is_answered: bool) -> Badge:
    if pitfall.avoided:
        return _AVOIDED
    if pitfall.accepted:
        return _ACCEPTED
    if is_answered:
        return _ANSWERED
    return _FOR_THE_ROOM if pitfall.avoided is None else _AT_RISK
