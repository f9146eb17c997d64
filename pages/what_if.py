"""Many conversations at once: batches, comparisons, the business case, scenarios and personas."""

from functools import partial

import streamlit as st

from designer.i18n import tr, tr_noop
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
from pages.widgets.what_if.list_detail import keep_open

_TRANSCRIPTS, _EXPLORE = "Transcripts", "Explore"  # not shown


def _customers(form: Form) -> None:
    if st.query_params.get("tab") == _TRANSCRIPTS:
        back = partial(keep_open, "tab", "Customers")  # not shown
        st.button(tr("Personas"), icon=":material/arrow_back:", type="tertiary", size="small", on_click=back)
        transcripts_tab.transcripts_tab(form)
    else:
        personas_tab.personas_tab(form)


_TABS = {
    tr_noop("Batch"): batch_tab.batch_tab,
    tr_noop("Compare"): compare_tab.compare_tab,
    tr_noop("Business case"): business_tab.business_tab,
    tr_noop("Scenarios"): scenarios_tab.scenarios_tab,
    tr_noop("Customers"): _customers,
}
_PARTS = {"Personas": "Customers", _TRANSCRIPTS: "Customers"}  # not shown

with design_page(tr_noop("What if"), model_button) as design_id:
    if st.query_params.get("tab") == _EXPLORE:
        go_to("review", design_id)
    design = workspace().designs.open(design_id).design
    form = Form(design_id, design, design.document(), [])
    name, tab = open_tab(list(_TABS), "what-if-tab", _PARTS)
    with tab:
        _TABS[name](form)
