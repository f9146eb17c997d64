"""Many conversations at once: batches, comparisons, the search for gaps, scenarios and personas."""

import streamlit as st

from pages.widgets.forms.form import Form
from pages.widgets.frame import design_page
from pages.widgets.play.model_panel import model_button
from pages.widgets.session import workspace
from pages.widgets.what_if import (
    batch_tab,
    compare_tab,
    explore_tab,
    personas_tab,
    scenarios_tab,
    transcripts_tab,
)

_TABS = {
    "Batch": batch_tab.batch_tab,
    "Compare": compare_tab.compare_tab,
    "Explore": explore_tab.explore_tab,
    "Scenarios": scenarios_tab.scenarios_tab,
    "Personas": personas_tab.personas_tab,
    "Transcripts": transcripts_tab.transcripts_tab,
}

with design_page("What if", model_button) as design_id:
    design = workspace().library.open(design_id).design
    form = Form(design_id, design, design.document(), [])
    tabs = st.tabs(list(_TABS), key="tab", on_change="rerun", bind="query-params")
    for tab, draw in zip(tabs, _TABS.values(), strict=True):
        if tab.open:
            with tab:
                draw(form)
