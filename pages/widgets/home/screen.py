"""The home page: ways to start, the gallery of samples, and the designs that are already here."""

from pathlib import Path

import streamlit as st

from designer.i18n import tr, trc
from pages.widgets.home.import_panel import import_controls, import_preview
from pages.widgets.share.screen import file_name
from pages.widgets.shell import tutorial
from pages.widgets.shell.local_time import local_time
from pages.widgets.shell.session import go_to, guarded, literal, notify, workspace
from pages.widgets.shell.theme import theme_switch
from pages.widgets.shell.visitor import LANGUAGES, language_switch, visitor
from simulator.workspace import Sample
from simulator.workspace.designs import Listing

_STYLE = (Path(__file__).parent / "home.css").read_text(encoding="utf-8")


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
    own, samples = st.columns([1, 3.2])
    with own:
        st.subheader(tr("Start your own"), anchor=False)
        with st.container(border=True):
            _blank()
            import_controls()
        _designs()
    with samples:
        if not import_preview():
            _gallery()


def _blank() -> None:
    with st.form("blank", border=False):
        name = st.text_input(tr("Name"), placeholder=tr("Untitled design"), max_chars=200)
        language = st.radio(
            tr("The agent speaks"),
            list(LANGUAGES),
            list(LANGUAGES).index(visitor().language),
            format_func=LANGUAGES.__getitem__,
            horizontal=True,
        )
        started = st.form_submit_button(tr("Start blank"), type="primary", width="stretch")
    if started:
        go_to("flow", workspace().designs.start_blank(name, language))


def _gallery() -> None:
    st.subheader(tr("Try a sample"), anchor=False)
    with st.container(key="gallery"):
        for sample in workspace().designs.gallery(visitor().language):
            _card(sample)


def _card(sample: Sample) -> None:
    designs = workspace().designs
    with st.container(border=True, height="stretch", gap="xsmall", key=f"sample-{sample.id}"):
        st.markdown(f"**{literal(tr(sample.name))}**")
        st.text(tr(sample.note))
        with st.container(horizontal=True, gap="xsmall"):
            if st.button(tr("Talk to it"), key=f"talk-{sample.id}", icon=":material/forum:"):
                go_to("play", designs.open_sample(sample))
            if st.button(tr("See its flow"), key=f"flow-{sample.id}", icon=":material/account_tree:"):
                go_to("flow", designs.open_sample(sample))


def _designs() -> None:
    designs = workspace().designs
    if recent := designs.recent():
        st.subheader(tr("Pick up where you left off"), anchor=False)
    for listing in recent:
        with st.container(border=True, gap="xsmall", key=f"design-{listing.id}"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.text(listing.name, width="stretch")
                st.caption(local_time(listing.changed_at), width="content")
            with st.container(horizontal=True, gap="xsmall"):
                if st.button(trc("verb", "Open"), key=f"open-{listing.id}"):
                    go_to("flow", listing.id)
                if st.button(tr("Play"), key=f"play-{listing.id}"):
                    go_to("play", listing.id)
                with st.popover(tr("More")):
                    _more(listing)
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


def _more(listing: Listing) -> None:
    designs, editor, key = workspace().designs, workspace().editor, f"name-{listing.id}-{listing.name}"

    def delete() -> None:
        designs.delete(listing.id)
        notify(
            tr("“{name}” is now under Deleted designs, where you can restore it.", name=listing.name),
            good=True,
        )

    rename = guarded(lambda: editor.rename_design(listing.id, st.session_state[key]))
    st.text_input(tr("Rename"), listing.name, max_chars=200, key=key, on_change=rename)
    with st.container(horizontal=True):
        st.button(tr("Copy"), key=f"copy-{listing.id}", on_click=guarded(designs.copy), args=[listing.id])
        st.download_button(
            tr("Download"),
            lambda: designs.download(listing.id),
            f"{file_name(listing.name)}.yaml",
            "application/yaml",
            key=f"get-{listing.id}",
        )
        st.button(tr("Delete"), key=f"delete-{listing.id}", on_click=guarded(delete))
