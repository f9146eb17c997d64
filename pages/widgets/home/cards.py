"""The cards of designs and samples: a thumbnail, a name and one line, which a click anywhere opens."""

from base64 import b64encode
from html import escape
from pathlib import Path

import streamlit as st

from designer.i18n import tr, trc, trn
from pages.widgets.share.screen import file_name
from pages.widgets.shell.local_time import local_time
from pages.widgets.shell.session import go_to, guarded, literal, notify, workspace
from pages.widgets.shell.theme import PALETTE_RULE
from simulator.narratives.names import labelled
from simulator.workspace import Sample
from simulator.workspace.designs import Listing

# An image cannot see the page's styles, but it does follow the page's choice of light or dark.
_COLOURS = PALETTE_RULE + (Path(__file__).parent / "thumbnail.css").read_text(encoding="utf-8")


def sample_card(sample: Sample) -> None:
    with st.container(key=f"sample-{sample.id}"):
        _face(sample.thumbnail, tr(sample.name), sample.line)
        if _opener(sample.id, tr("Talk to it"), tr(sample.name)):
            go_to("play", workspace().designs.open_sample(sample))


def design_card(listing: Listing) -> None:
    thumbnail = workspace().designs.thumbnail(listing)
    size = trn("{count} box", "{count} boxes", thumbnail.boxes) if thumbnail.svg else ""
    with st.container(key=f"design-{listing.id}"):
        _face(thumbnail.svg, listing.name, " · ".join(filter(None, [size, local_time(listing.changed_at)])))
        if _opener(listing.id, trc("verb", "Open"), listing.name):
            go_to("flow", listing.id)
        with st.popover(tr("More"), icon=":material/more_horiz:", type="tertiary"):
            _menu(listing)


def _face(svg: str, name: str, line: str) -> None:
    picture = '<div class="card-picture"></div>'
    if svg:
        coloured = b64encode(svg.replace("</svg>", f"<style>{_COLOURS}</style></svg>").encode()).decode()
        picture = f'<img class="card-picture" alt="" src="data:image/svg+xml;base64,{coloured}">'
    st.html(f'{picture}<p class="card-name">{escape(name)}</p><p class="card-line">{escape(line)}</p>')


def _opener(key: str, action: str, name: str) -> bool:
    return st.button(literal(labelled(action, name)), key=f"opener-{key}", type="tertiary", width="stretch")


def _menu(listing: Listing) -> None:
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
