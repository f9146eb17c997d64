"""Many conversations at once: batches, comparisons, the business case, scenarios and personas."""

import streamlit as st

from designer.i18n import tr_noop
from pages.widgets.components.form import Form
from pages.widgets.play.model_panel import model_button
from pages.widgets.shell.frame import design_page
from pages.widgets.shell.session import go_to, workspace
from pages.widgets.shell.url_tabs import open_tab
from pages.widgets.what_if import (
    batch_tab,
    business_tab,
    compare_tab,
    personas_tab,
    scenarios_tab,
    transcripts_tab,
)

_TABS = {
    tr_noop("Batch"): batch_tab.batch_tab,
    tr_noop("Compare"): compare_tab.compare_tab,
    tr_noop("Business case"): business_tab.business_tab,
    tr_noop("Scenarios"): scenarios_tab.scenarios_tab,
    tr_noop("Personas"): personas_tab.personas_tab,
    tr_noop("Transcripts"): transcripts_tab.transcripts_tab,
}

with design_page(tr_noop("What if"), model_button) as design_id:
    if st.query_params.get("tab") == "Explore":  # not shown
        go_to("review", design_id)
    design = workspace().designs.open(design_id).design
    form = Form(design_id, design, design.document(), [])
    name, tab = open_tab(list(_TABS), "what-if-tab")
    with tab:
        _TABS[name](form)
