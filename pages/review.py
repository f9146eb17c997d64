"""Challenging the design, and recording what the room decided."""

import streamlit as st

from designer.i18n import tr, tr_noop
from pages.widgets.components.form import Form
from pages.widgets.components.remarks import remarks
from pages.widgets.editor.forms.goals_panel import charter
from pages.widgets.history.signoff import sign_off
from pages.widgets.review.agenda import agenda
from pages.widgets.review.pitfalls import pitfalls
from pages.widgets.review.questions import questions
from pages.widgets.shell.frame import design_page
from pages.widgets.shell.session import workspace

with design_page(tr_noop("Review")) as design_id:
    design = workspace().designs.open(design_id).design
    form = Form(design_id, design, design.document(), workspace().review.findings(design))
    known = workspace().agendas.so_far(design_id, design)
    # An address may name the part to open.
    asked_for = st.query_params.get("tab")
    main, side = st.columns([13, 7], gap="small")
    with main, st.container(gap="xsmall"):
        agenda(form, known, feedback_first=asked_for == "Feedback")  # not shown
    with side, st.container(gap="xsmall", key="signing"):
        sign_off(design_id)
        with st.container(gap=None):
            questions(form, known)
            pitfalls(form, expanded=asked_for == "Twelve pitfalls")  # not shown
            count = sum(remark.is_open for remark in design.review.remarks.values())
            label = tr("Questions and decisions: {count} open", count=count)
            fold = form.fold(label, "remarks", expanded=asked_for == "Questions and decisions")  # not shown
            if fold.open:
                with fold:
                    remarks(form)
            if (fold := form.fold(tr("Charter"), "charter")).open:
                with fold:
                    charter(form)
