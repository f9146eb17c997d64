"""Undo and Redo, for a page that has no canvas with its own."""

import streamlit as st

from designer.i18n import tr
from pages.widgets.shell.session import guarded, workspace


def undo_and_redo(design_id: str) -> None:
    editor = workspace().editor
    for label, icon, act, possible in (
        (tr("Undo"), "undo", editor.undo, editor.can_undo),
        (tr("Redo"), "redo", editor.redo, editor.can_redo),
    ):
        st.button(
            label,
            icon=f":material/{icon}:",
            type="tertiary",
            size="small",
            disabled=not possible(design_id),
            on_click=guarded(act),
            args=(design_id,),
        )
