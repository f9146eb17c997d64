"""Undo and Redo, for a page that has no canvas with its own."""

import streamlit as st

from pages.widgets.session import guarded, workspace


def undo_and_redo(design_id: str) -> None:
    editor = workspace().editor
    for label, act, possible in (
        ("Undo", editor.undo, editor.can_undo),
        ("Redo", editor.redo, editor.can_redo),
    ):
        st.button(
            label,
            icon=f":material/{label.lower()}:",
            type="tertiary",
            size="small",
            disabled=not possible(design_id),
            on_click=guarded(act),
            args=(design_id,),
        )
