"""The twelve pitfalls, with the room's answers."""

import streamlit as st

from designer.i18n import tr, tr_noop
from pages.widgets.components.cards import Badge
from pages.widgets.components.form import Form
from pages.widgets.shell.session import workspace

_AVOIDED = Badge("green", "check", tr_noop("Avoided"))
_ACCEPTED = Badge("blue", "flag", tr_noop("Accepted"))
_ANSWERED = Badge("blue", "check", tr_noop("Answered"))
_FOR_THE_ROOM = Badge("gray", "help", tr_noop("For the room"))
_AT_RISK = Badge("orange", "warning", tr_noop("At risk"))


def pitfalls(form: Form) -> None:
    answers = form.at("review", "pitfalls")
    for number, pitfall in enumerate(
        workspace().review.pitfalls(form.design_id, form.design, form.findings), 1
    ):
        if pitfall.avoided:
            badge = _AVOIDED
        elif pitfall.accepted:
            badge = _ACCEPTED
        elif answers.value(pitfall.id):
            badge = _ANSWERED
        else:
            badge = _FOR_THE_ROOM if pitfall.avoided is None else _AT_RISK
        with st.container(border=True, gap="xsmall", key=f"pitfall-{pitfall.id}"):
            st.markdown(f"{badge.markdown} **{number}\\. {pitfall.title}**")
            st.text(pitfall.told)
            if not pitfall.avoided or answers.value(pitfall.id):
                answers.text(
                    pitfall.id,
                    tr("Answer: {pitfall}", pitfall=pitfall.title),
                    placeholder=tr("The room's answer"),
                    label_visibility="collapsed",
                )
