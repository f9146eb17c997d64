"""Challenging the design, and recording what the room decided."""

import streamlit as st

from designer.checks import check_design
from pages.widgets.forms.form import Form
from pages.widgets.forms.goals_panel import charter
from pages.widgets.frame import design_page
from pages.widgets.review import feedback, findings, pitfalls, questions, remarks
from pages.widgets.session import workspace
from pages.widgets.signoff import sign_off
from pages.widgets.what_if.explore_tab import explore_tab

with design_page("Review") as design_id:
    design = workspace().library.open(design_id).design
    form = Form(design_id, design, design.document(), check_design(design))
    main, side = st.columns([7, 3], gap="medium")
    with main:
        tabs = {
            "Findings": findings.findings,
            "Gaps": explore_tab,
            "Three questions": questions.questions,
            "Twelve pitfalls": pitfalls.pitfalls,
            "Feedback": feedback.feedback,
            "Questions and decisions": remarks.remarks,
        }
        for tab, draw in zip(
            st.tabs(list(tabs), key="review-tab", on_change="rerun"), tabs.values(), strict=True
        ):
            if tab.open:
                with tab, st.container(gap="xsmall"):
                    draw(form)
    with side, st.container(gap="xsmall"):
        sign_off(design_id)
        with form.fold("Charter", icon=":material/flag:", expanded=True):
            charter(form)
