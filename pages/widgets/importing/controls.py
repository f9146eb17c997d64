"""Where a person gives the file or the text to import."""

from pathlib import Path

import streamlit as st

from designer.errors import InputError
from designer.i18n import tr
from pages.widgets.components.sheet_preview import template_button
from pages.widgets.play.model_panel import model_button
from pages.widgets.shell.session import go_to, guarded, literal, workspace
from simulator.workspace.pending_import import WHAT_IS_READ

_STYLE = (Path(__file__).parent / "importing.css").read_text(encoding="utf-8")


def import_controls() -> None:
    pending = workspace().pending_import
    st.html(f"<style>{_STYLE}</style>")
    with st.container(border=True, key="importing"):
        st.caption(tr(WHAT_IS_READ))
        key = f"import-file-{st.session_state.get('imports', 0)}"

        def uploaded() -> None:
            file = st.session_state.get(key)
            if not file or pending.opens_at_once(file.name, file.getvalue()):
                pending.discard()
            elif (file.name, file.getvalue()) != (pending.source.filename, pending.source.content):
                pending.read_file(file.name, file.getvalue())

        # Any ending is let in, so that a file that is not read is told what to do instead.
        file = st.file_uploader(
            tr("File"), key=key, on_change=guarded(uploaded), label_visibility="collapsed"
        )
        if file and pending.opens_at_once(file.name, file.getvalue()):
            try:
                go_to("flow", workspace().designs.upload(file.name, file.getvalue()))
            except InputError as error:
                st.error("  \n".join(map(literal, str(error).splitlines())))
        _pasting()
        template_button(tr("Steps and phrases"), workspace().import_export.template)
        model_button()


def clear_the_file() -> None:
    st.session_state["imports"] = st.session_state.get("imports", 0) + 1


def _pasting() -> None:
    pending, model = workspace().pending_import, workspace().model_choice.model
    with st.form("import-text", border=False):
        example = tr("1. Ask for the order number\n2. If it is paid, go to step 4")
        text = st.text_area(tr("Or paste it"), placeholder=example, max_chars=200_000)
        about = None if model else tr("Choose a model first. It can also draft from a one-line brief.")
        with st.container(horizontal=True, gap="xsmall"):
            if st.form_submit_button(tr("Preview")):
                pending.read_text(text)
            if st.form_submit_button(tr("Draft with the model"), disabled=not model, help=about) and model:
                pending.draft_with_model(text)
