"""Shows which column of a sheet was taken for what, and lets people change it."""

import streamlit as st

from designer.i18n import tr
from designer.importers.result import NO_HEADER, Header
from pages.widgets.shell.session import literal


def column_picker(key: str, header: Header) -> dict[str, str] | None:
    """Gives every column's role once a person has changed one."""
    roles = {column.heading: column.role for column in header.columns}
    kept = {NO_HEADER: "yes" if header.has_headings is False else ""}
    # The widgets start afresh whenever the sheet is read otherwise.
    key, changed = f"{key}-{hash((header.sheet, *roles.items()))}", None
    with st.container(horizontal=True, gap="xsmall"):
        for place, column in enumerate(header.columns):
            with st.container(width=172, gap=None):
                role = st.selectbox(
                    f"**{literal(column.heading)}**",
                    [*header.roles, ""],
                    [*header.roles, ""].index(column.role if column.role in header.roles else ""),
                    lambda name: tr(header.roles[name]) if name else tr("Not used"),
                    key=f"{key}-{place}",
                )
                st.caption(literal(column.sample if len(column.sample) < 24 else column.sample[:22] + "…"))
            if role != column.role:
                freed = {} if role in header.several else {h: "" for h, had in roles.items() if had == role}
                changed = kept | roles | freed | {column.heading: role}
    if not header.has_headings:
        is_data = st.checkbox(
            tr("The first row is no heading"), header.has_headings is False, key=f"{key}-data"
        )
        if is_data != (header.has_headings is False):
            changed = {NO_HEADER: "yes" if is_data else ""}
    return changed
