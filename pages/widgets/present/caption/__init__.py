"""A slide's caption, which the presenter can rewrite in place."""

from collections.abc import Callable

import streamlit as st

from designer.i18n import tr
from pages.widgets.shell.mount import component
from pages.widgets.shell.session import guarded
from simulator.presentation.show import ShowPosition

_MOUNT = component(__file__, ["caption"])
_KEY = "caption"
# What two lines hold on a projector. In UTF-8 a wide character counts for more, as it does on the screen.
_MOST_BYTES = 170


def is_long(caption: str) -> bool:
    return len(caption.encode()) > _MOST_BYTES


def slide_caption(
    usual: str,
    look: str = "",
    own: str = "",
    position: ShowPosition | None = None,
    write: Callable[[ShowPosition, str], None] | None = None,
) -> None:
    """Text is sent with its position, because the show may have moved on by the time that it arrives."""

    def written() -> None:
        if write and (sent := st.session_state.get(_KEY, {}).get("written")):
            write(ShowPosition(*sent["position"]), sent["text"])

    data = {
        "usual": usual,
        "own": own,
        "look": look + (" long" if is_long(own or usual) else ""),
        "position": [position.scenario, position.slide] if position and write else None,
        "words": {
            "add": tr("Add a caption"),
            "edit": tr("Edit the caption"),
            "reset": tr("Reset the caption"),
            "hint": tr("Your words for this step. Enter saves them."),
        },
    }
    _MOUNT(key=_KEY, data=data, on_written_change=guarded(written))
