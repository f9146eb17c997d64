"""How far the search for gaps has got, and a way to search further."""

from functools import partial

import streamlit as st

from designer.i18n import tr
from pages.widgets.components.form import Form
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import guarded, literal, workspace
from simulator.explore.describe import extent_in_brief
from simulator.workspace.gaps import Exploration


def search_status(form: Form, found: Exploration) -> None:
    gaps = workspace().gaps
    further = gaps.further_search(form.design_id, form.design)
    if further and not further.progress.cancelled and not result_of(further, tr("Trying every answer")):
        return
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall", key="search"):
        sign = "" if found.complete else ":orange[:material/warning:] "
        st.caption(sign + literal(extent_in_brief(found)), width="content")
        if gaps.can_search_further(found):
            start = partial(gaps.search_further, form.design_id, form.design)
            st.button(tr("Search further"), size="small", on_click=guarded(start))
