"""The home page's import panel: a file or a text, previewed before it is stored."""

import streamlit as st

from designer.errors import InputError
from designer.i18n import commas, tr, tr_noop, trn
from pages.widgets.components.canvas import show_marked_diagram
from pages.widgets.components.feed import Item, feed
from pages.widgets.play.model_panel import model_button
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import go_to, literal, workspace
from simulator.workspace.import_export import ImportPreview
from simulator.workspace.pending_import import FILE_ENDINGS

_MOST_LISTED = 200
_KINDS = tr_noop(
    "Mermaid, draw.io, a sheet of steps or phrases, a written procedure, a design file or a workshop."
)


def import_controls() -> None:
    pending = workspace().pending_import
    with st.container(border=True, key="importing"):
        st.caption(tr(_KINDS))
        key = f"import-file-{st.session_state.get('imports', 0)}"

        def uploaded() -> None:
            if (file := st.session_state[key]) and not pending.is_design_file(file.name):
                pending.read_file(file.name, file.getvalue())

        file = st.file_uploader(
            tr("File"), FILE_ENDINGS, key=key, on_change=uploaded, label_visibility="collapsed"
        )
        if file and pending.is_design_file(file.name):
            try:
                go_to("flow", workspace().designs.upload(file.name, file.getvalue()))
            except InputError as error:
                st.error("  \n".join(map(literal, str(error).splitlines())))
        _pasting()
        model_button()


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


def _discard() -> None:
    workspace().pending_import.discard()
    st.session_state["imports"] = st.session_state.get("imports", 0) + 1


def import_preview() -> bool:
    """Draws the pending import, if any. Gives whether it did, since it replaces the gallery."""
    pending = workspace().pending_import
    doing = tr("The model is drafting") if pending.by_model else tr("Reading it")
    preview = result_of(pending.latest, doing)
    if preview is None:
        return False
    with st.container(key="arrival", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            name = literal(preview.design.name or tr("Untitled design"))
            st.markdown(
                tr("**{design}**: {contents}", design=name, contents=_contents(preview)), width="stretch"
            )
            if not preview.left_out:
                st.caption(tr("Everything was carried over."), width="content")
            chosen = {
                "play": st.button(tr("Talk to it"), type="primary"),
                "flow": st.button(tr("Keep it and edit")),
            }
            st.button(tr("Discard"), on_click=_discard)
        for page in (page for page, clicked in chosen.items() if clicked):
            design_id = workspace().import_export.accept(preview)
            _discard()
            go_to(page, design_id)
        picture, *notes = st.columns([5, 2] if preview.left_out else 1, gap="xsmall")
        with picture:
            show_marked_diagram(preview.design, "flow", {}, {}, "", "")
        if preview.left_out:
            with notes[0], st.container(height=560, border=False):
                _left_out(preview.left_out)
    return True


def _contents(preview: ImportPreview) -> str:
    design, workshop = preview.design, preview.workshop
    arrows, intents = len(list(design.flow.arrows())), len(design.intents)
    goals, tools = len(design.goals), len(design.capabilities)
    versions, conversations = (len(workshop.versions), len(workshop.conversations)) if workshop else (0, 0)
    counts = [
        trn("{count} box", "{count} boxes", len(design.flow.states)),
        arrows and trn("{count} arrow", "{count} arrows", arrows),
        intents and trn("{count} intent", "{count} intents", intents),
        goals and trn("{count} goal", "{count} goals", goals),
        tools and trn("{count} tool", "{count} tools", tools),
        versions and trn("{count} version", "{count} versions", versions),
        conversations and trn("{count} conversation", "{count} conversations", conversations),
    ]
    return commas(words for words in counts if words)


def _left_out(lines: list[str]) -> None:
    heading = tr("Not carried over: {count}", count=len(lines))
    items = [Item(heading, "heading"), *(Item(line, lead="•") for line in lines[:_MOST_LISTED])]
    if len(lines) > _MOST_LISTED:
        items.append(Item(tr("… and {count} more", count=len(lines) - _MOST_LISTED), "quiet"))
    feed("left-out", "facts", items)
