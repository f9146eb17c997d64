"""Polling, which keeps an open page up to date with what other browsers and background jobs do."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from designer.errors import InputError
from designer.values import Document
from pages.widgets.shell.mount import component
from pages.widgets.shell.session import workspace
from pages.widgets.shell.theme import is_dark
from simulator.workspace.designs import StoredDesign

_MOUNT = component(__file__, ["syncing"])
_SECONDS_BETWEEN_POLLS = 0.6


@dataclass
class _Drawn:
    """What the last full run showed, for a poll to compare with."""

    design_id: str
    version: int
    last_named: str
    # Maps and charts are painted in the theme's colours, so a new theme needs a redraw too.
    dark: bool
    # What the page's canvas, if it has one, needs to show another version.
    canvas_data: Callable[[StoredDesign], Document] | None = None
    # Other things that the page shows: how to read each, and what it was.
    followed: list[tuple[Callable[[], object], object]] = field(default_factory=list)


def keep_in_step(stored: StoredDesign) -> None:
    """Starts polling. Call it once on a page, with the design as it is about to be drawn."""
    st.session_state["drawn"] = _Drawn(
        stored.id, stored.version, workspace().versions.last_named(stored.id), is_dark()
    )
    _count_full_run()
    _poll_design()


def note_canvas(stored: StoredDesign, canvas_data: Callable[[StoredDesign], Document]) -> None:
    """Records the version that a canvas shows. Its gestures may have been saved since the run began."""
    if drawn := st.session_state.get("drawn"):
        drawn.version, drawn.canvas_data = stored.version, canvas_data


def follow(read: Callable[[], object], shown: object) -> None:
    """Redraws a design's page when `read` no longer gives what is shown."""
    st.session_state["drawn"].followed.append((read, shown))


def follow_alone(read: Callable[[], object], shown: object, seconds: float) -> None:
    """Like `follow`, for a page that has no design open."""
    _count_full_run()
    with st.container(key="poller"):
        _poll_value(read, shown, seconds)


@st.fragment
def _poll_value(read: Callable[[], object], shown: object, seconds: float) -> None:
    poll = _take_poll()
    if poll and (poll["redraw"] or _has_changed(read, shown)) and not poll["busy"]:
        st.rerun()
    _mount_poller(seconds)


def version_shown(design_id: str) -> int | None:
    drawn: _Drawn | None = st.session_state.get("drawn")
    return drawn.version if drawn and drawn.design_id == design_id else None


@st.fragment
def _poll_design() -> None:
    """The browser sets the pace, not `run_every`: only it knows when a redraw would get in someone's way."""
    drawn: _Drawn = st.session_state["drawn"]
    poll, canvas_data = _take_poll(), None
    if poll and (poll["redraw"] or drawn.dark != is_dark() or _is_behind(drawn)):
        if not poll["busy"]:
            st.rerun()
        canvas_data = _for_the_canvas(drawn)
    _mount_poller(_SECONDS_BETWEEN_POLLS, canvas_data)


def _count_full_run() -> None:
    st.session_state["full-runs"] = st.session_state.get("full-runs", 0) + 1


def _mount_poller(seconds: float, canvas_data: Document | None = None) -> None:
    def polled() -> None:
        st.session_state["poll"] = st.session_state.get("syncing", {}).get("poll")

    data = {"run": st.session_state["full-runs"], "seconds": seconds, "canvas": canvas_data}
    _MOUNT(key="syncing", data=data, on_poll_change=polled)


def _take_poll() -> Document | None:
    """One from before the last full run is ignored: it knows nothing of that run's dialog or address."""
    poll: Document | None = st.session_state.pop("poll", None)
    return poll if poll and poll["run"] == st.session_state["full-runs"] else None


def _is_behind(drawn: _Drawn) -> bool:
    def latest() -> tuple[int | None, str]:
        return workspace().designs.version_of(drawn.design_id), workspace().versions.last_named(
            drawn.design_id
        )

    return any(_has_changed(*each) for each in [(latest, (drawn.version, drawn.last_named)), *drawn.followed])


def _has_changed(read: Callable[[], object], shown: object) -> bool:
    try:
        return read() != shown
    except InputError:
        return True  # the page itself says what is wrong


def _for_the_canvas(drawn: _Drawn) -> Document | None:
    try:
        return drawn.canvas_data(workspace().designs.open(drawn.design_id)) if drawn.canvas_data else None
    except InputError:
        return None
