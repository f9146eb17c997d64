"""The versions of a design: name one, compare two, restore one."""

import streamlit as st

from designer.translation import later, tr
from pages.widgets import versions
from pages.widgets.frame import design_page

with design_page(later("History")) as design_id, st.container(horizontal=True, wrap=False, key="history"):
    comparison = versions.open_comparison(design_id)
    with st.container(key="panel", gap="xsmall"):
        versions.naming(design_id)
        if comparison:
            versions.version_list(comparison)
            versions.changes_in_words(comparison)
    with st.container(key="compared", gap="xsmall"):
        if comparison:
            versions.changes_on_canvas(comparison)
        else:
            st.info(
                tr(
                    "No versions yet. Name the design as it is now, "
                    "to compare with it or go back to it later."
                )
            )
