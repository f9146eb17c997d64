"""The Data page: a tab each for tables, knowledge and variables."""

from pathlib import Path

import streamlit as st

from designer.i18n import tr_noop
from pages.widgets.components.form import Form
from pages.widgets.data.knowledge import knowledge_tab
from pages.widgets.data.tables import tables_tab
from pages.widgets.data.variables import variables_tab
from pages.widgets.shell.session import workspace
from pages.widgets.shell.undo_buttons import undo_and_redo
from pages.widgets.shell.url_tabs import open_tab

_STYLE = (Path(__file__).parent / "data.css").read_text(encoding="utf-8")
_TABS = {
    tr_noop("Tables"): tables_tab,
    tr_noop("Knowledge"): knowledge_tab,
    tr_noop("Variables"): variables_tab,
}


def data_screen(design_id: str) -> None:
    st.html(f"<style>{_STYLE}</style>")
    design = workspace().designs.open(design_id).design
    form = Form(design_id, design, design.document(), workspace().review.findings(design))
    with st.container(key="data", gap=None):
        with st.container(horizontal=True, wrap=False, width="content", key="data-undo"):
            undo_and_redo(design_id)
        name, tab = open_tab(list(_TABS), "data-tab")
        with tab:
            _TABS[name](form)
