"""The home page: ways to start, the latest designs, and the gallery of samples."""

from pathlib import Path

import streamlit as st

from designer.i18n import tr
from pages.widgets.home.cards import design_card, sample_card
from pages.widgets.importing.controls import import_controls
from pages.widgets.importing.preview import import_preview
from pages.widgets.shell import tutorial
from pages.widgets.shell.session import go_to, guarded, workspace
from pages.widgets.shell.theme import theme_switch
from pages.widgets.shell.visitor import LANGUAGES, language_switch, visitor

_STYLE = (Path(__file__).parent / "home.css").read_text(encoding="utf-8")
# One row at first, so that the page takes no longer with a hundred designs.
_FIRST_DESIGNS, _MORE_DESIGNS = 5, 20


def home() -> None:
    st.html(f"<style>{_STYLE}</style>")
    with st.container(horizontal=True, vertical_alignment="bottom", key="masthead"):
        st.title("Tableread", anchor=False, width="content")  # not shown: a name
        st.markdown(
            tr(
                "Draw a conversational agent, talk to the drawing, and read why it failed, "
                "before anyone builds it."
            ),
            width="stretch",
        )
        if not tutorial.is_a_first_visit():
            tutorial.begin_button("tertiary")
        language_switch()
        theme_switch()
    if tutorial.is_a_first_visit():
        tutorial.offer()
    workspace().pending_import.aim_at("")
    _ways_to_start()
    if not st.session_state.get("is-importing"):
        _designs_and_samples()
        return
    controls, rest = st.columns([1, 3.2])
    with controls:
        import_controls()
    with rest:
        if not import_preview():
            _designs_and_samples()


def _ways_to_start() -> None:
    def toggle_importing() -> None:
        st.session_state["is-importing"] = not st.session_state.get("is-importing")

    with st.container(horizontal=True, vertical_alignment="center", key="start"):
        _blank()
        icon = ":material/close:" if st.session_state.get("is-importing") else ":material/upload:"
        st.button(tr("Import a file or a text"), key="toggle-import", icon=icon, on_click=toggle_importing)


def _blank() -> None:
    with (
        st.form("blank", border=False, width="content"),
        st.container(horizontal=True, vertical_alignment="center"),
    ):
        name = st.text_input(
            tr("Name"),
            placeholder=tr("Name a new design"),
            max_chars=200,
            label_visibility="collapsed",
            width=260,
        )
        st.markdown(tr("The agent speaks"), width="content")
        language = st.radio(
            tr("The agent speaks"),
            list(LANGUAGES),
            list(LANGUAGES).index(visitor().language),
            format_func=LANGUAGES.__getitem__,
            horizontal=True,
            label_visibility="collapsed",
        )
        started = st.form_submit_button(tr("Start blank"), type="primary", icon=":material/add:")
    if started:
        go_to("flow", workspace().designs.start_blank(name, language))


def _designs_and_samples() -> None:
    _recent()
    st.subheader(tr("Try a sample"), anchor=False)
    with st.container(key="gallery"):
        for sample in workspace().designs.gallery(visitor().language):
            sample_card(sample)
    _deleted()


def _recent() -> None:
    if not (recent := workspace().designs.recent()):
        return
    shown = st.session_state.get("designs-shown", _FIRST_DESIGNS)

    def show_more() -> None:
        st.session_state["designs-shown"] = shown + _MORE_DESIGNS

    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(tr("Pick up where you left off"), anchor=False, width="content")
        if len(recent) > shown:
            label = tr("Show older designs ({count})", count=len(recent) - shown)
            st.button(label, key="older", type="tertiary", size="small", on_click=show_more)
    with st.container(key="recent"):
        for listing in recent[:shown]:
            design_card(listing)


def _deleted() -> None:
    designs = workspace().designs
    if deleted := designs.deleted():
        with st.expander(tr("Deleted designs")):
            for listing in deleted:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.text(listing.name, width="stretch")
                    st.button(
                        tr("Restore"),
                        key=f"restore-{listing.id}",
                        on_click=guarded(designs.restore),
                        args=[listing.id],
                    )
