"""Challenging the design, and recording what the room decided."""

import streamlit as st

from designer.i18n import tr, tr_noop
from pages.widgets.components import cards, remarks
from pages.widgets.components.form import Form
from pages.widgets.editor.forms.goals_panel import charter
from pages.widgets.history.signoff import sign_off
from pages.widgets.review import feedback, findings, pitfalls, questions
from pages.widgets.shell.frame import design_page
from pages.widgets.shell.session import workspace
from pages.widgets.shell.url_tabs import open_tab
from pages.widgets.what_if.explore_tab import explore_tab

_TABS = {
    tr_noop("Findings"): findings.findings,
    tr_noop("Gaps"): explore_tab,
    tr_noop("Three questions"): questions.questions,
    tr_noop("Twelve pitfalls"): pitfalls.pitfalls,
    tr_noop("Feedback"): feedback.feedback,
    tr_noop("Questions and decisions"): remarks.remarks,
}

with design_page(tr_noop("Review")) as design_id:
    design = workspace().designs.open(design_id).design
    form = Form(design_id, design, design.document(), workspace().review.findings(design))
    main, side = st.columns([7, 3], gap="medium")
    with main:
        name, tab = open_tab(list(_TABS), "review-tab")
        with tab, cards.scrolling_pane():
            _TABS[name](form)
    with side, st.container(gap="xsmall"):
        sign_off(design_id)
        with form.fold(tr("Charter"), "charter", icon=":material/flag:", expanded=True):
            charter(form)
