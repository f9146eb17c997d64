"""The Import page, which adds to the open design."""

import streamlit as st

from designer.i18n import tr
from pages.widgets.importing.controls import import_controls
from pages.widgets.importing.preview import import_preview
from pages.widgets.shell.session import workspace


def import_screen(design_id: str) -> None:
    pending = workspace().pending_import
    pending.aim_at(design_id)
    controls, rest = st.columns([1, 3.2])
    with controls:
        import_controls()
    with rest:
        if not import_preview(design_id):
            st.markdown(f"#### {tr('Add what you already have to this design')}")
            st.markdown(
                tr(
                    "- A diagram, a procedure or a sheet of steps becomes a **task**.\n"
                    "- A sheet of phrases becomes **intents**.\n"
                    "- An OpenAPI file or an MCP server's list becomes **tools**.\n"
                    "- Any other sheet becomes a **table**.\n\n"
                    "You see it before it is added, and one Undo takes it back."
                )
            )
