"""The versions of a design: name one, compare two, restore one."""

import streamlit as st

from designer.i18n import tr, tr_noop
from pages.widgets.history import screen
from pages.widgets.shell.frame import design_page

with design_page(tr_noop("History")) as design_id, st.container(horizontal=True, wrap=False, key="history"):
    comparison = screen.open_comparison(design_id)
    with st.container(key="panel", gap="xsmall"):
        screen.naming(design_id)
        if comparison:
            screen.version_list(comparison)
            screen.changes_in_words(comparison)
    with st.container(key="compared", gap="xsmall"):
        if comparison:
            screen.changes_on_canvas(comparison)
        else:
            st.info(
                tr(
                    "No versions yet. Name the design as it is now, "
                    "to compare with it or go back to it later."
                )
            )
