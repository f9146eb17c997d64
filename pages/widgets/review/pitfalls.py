"""The twelve pitfalls, with the room's answers."""

import streamlit as st

from pages.widgets.forms.form import Form
from pages.widgets.session import workspace
from simulator.review import twelve_pitfalls


def pitfalls(form: Form) -> None:
    answers, versions = form.at("review", "pitfalls"), workspace().versions.named(form.design_id)
    for number, pitfall in enumerate(twelve_pitfalls(form.design, form.findings, len(versions)), 1):
        if pitfall.avoided:
            badge = ":green-badge[:material/check: Avoided]"
        elif answers.value(pitfall.id):
            badge = ":blue-badge[:material/check: Answered]"
        else:
            badge = (
                ":gray-badge[:material/help: For the room]"
                if pitfall.avoided is None
                else ":orange-badge[:material/warning: At risk]"
            )
        with st.container(border=True, gap="xsmall", key=f"pitfall-{pitfall.id}"):
            st.markdown(f"{badge} **{number}\\. {pitfall.title}**")
            st.text(pitfall.told)
            if not pitfall.avoided or answers.value(pitfall.id):
                answers.text(
                    pitfall.id,
                    f"Answer: {pitfall.title}",
                    placeholder="The room's answer",
                    label_visibility="collapsed",
                )
