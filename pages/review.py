"""Challenging the design, and recording what the room decided."""

import streamlit as st

from designer.checks import check_design
from designer.translation import later, tr
from pages.widgets.addressed_tabs import open_tab
from pages.widgets.forms.form import Form
from pages.widgets.forms.goals_panel import charter
from pages.widgets.frame import design_page
from pages.widgets.review import cards, feedback, findings, pitfalls, questions, remarks
from pages.widgets.session import workspace
from pages.widgets.signoff import sign_off
from pages.widgets.what_if.explore_tab import explore_tab

_TABS = {
    later("Findings"): findings.findings,
    later("Gaps"): explore_tab,
    later("Three questions"): questions.questions,
    later("Twelve pitfalls"): pitfalls.pitfalls,
    later("Feedback"): feedback.feedback,
    later("Questions and decisions"): remarks.remarks,
}

with design_page(later("Review")) as design_id:
    design = workspace().library.open(design_id).design
    form = Form(design_id, design, design.document(), check_design(design))
    main, side = st.columns([7, 3], gap="medium")
    with main:
        name, tab = open_tab(list(_TABS), "review-tab")
        with tab, cards.scrolling_pane():
            _TABS[name](form)
    with side, st.container(gap="xsmall"):
        sign_off(design_id)
        with form.fold(tr("Charter"), "charter", icon=":material/flag:", expanded=True):
            charter(form)
