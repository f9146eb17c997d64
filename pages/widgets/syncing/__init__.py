"""Keeping an open page up to date with what other browsers do to its design."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from designer.errors import InputError
from designer.store import StoredDesign
from designer.values import Document
from pages.widgets.components import component
from pages.widgets.session import workspace
from pages.widgets.theme import is_dark

_MOUNT = component("syncing", ["syncing"])


@dataclass
class _Drawn:
    design_id: str
    version: int
    last_named: str
    # Maps and charts are painted in the theme's colours, so a new theme is news too.
    dark: bool
    # What the page's canvas, if it has one, needs to show another version.
    canvas_data: Callable[[StoredDesign], Document] | None = None


def keep_in_step(stored: StoredDesign) -> None:
    """Call it once on a page, with the design as it is about to be drawn."""
    st.session_state["drawn"] = _Drawn(
        stored.id, stored.version, workspace().versions.last_named(stored.id), is_dark()
    )
    # A look that arrives together with a full run is answered by that run.
    st.session_state.pop("look", None)
    _look_for_news()


def note_canvas(stored: StoredDesign, canvas_data: Callable[[StoredDesign], Document]) -> None:
    """A canvas draws a later version than the page began with, because its gestures come in between."""
    if drawn := st.session_state.get("drawn"):
        drawn.version, drawn.canvas_data = stored.version, canvas_data


def version_shown(design_id: str) -> int | None:
    drawn: _Drawn | None = st.session_state.get("drawn")
    return drawn.version if drawn and drawn.design_id == design_id else None


@st.fragment
def _look_for_news() -> None:
    """The browser sets the pace, not `run_every`: only it knows when a redraw would get in someone's way."""
    drawn: _Drawn = st.session_state["drawn"]
    look, canvas_data = st.session_state.pop("look", None), None
    if look and (look["redraw"] or drawn.dark != is_dark() or _is_behind(drawn)):
        if not look["busy"]:
            st.rerun()
        canvas_data = _for_the_canvas(drawn)
    _MOUNT(key="syncing", data={"canvas": canvas_data}, on_look_change=_note_look)


def _note_look() -> None:
    st.session_state["look"] = st.session_state["syncing"].get("look")


def _is_behind(drawn: _Drawn) -> bool:
    try:
        version = workspace().library.version_of(drawn.design_id)
        return (version, workspace().versions.last_named(drawn.design_id)) != (
            drawn.version,
            drawn.last_named,
        )
    except InputError:
        return True  # the page itself says what is wrong


def _for_the_canvas(drawn: _Drawn) -> Document | None:
    try:
        return drawn.canvas_data(workspace().library.open(drawn.design_id)) if drawn.canvas_data else None
    except InputError:
        return None
