"""The presenter's keyboard shortcuts, and the timer of a show that plays by itself."""

import threading
from collections.abc import Callable, Mapping

import streamlit as st

from pages.widgets.shell.mount import component
from pages.widgets.shell.session import guarded

_MOUNT = component(__file__, ["presenter_keys"])
_KEY = "presenter-keys"


def presenter_keys(commands: Mapping[str, Callable[[], None]], place: str, seconds: float | None) -> None:
    """The keys give "next", "back", "play" and "leave". The clock gives "next" after `seconds`."""

    def pressed() -> None:
        presses = st.session_state[_KEY].get("presses") or []
        handled, lock = st.session_state.setdefault("presses-handled", (set[int](), threading.Lock()))
        # The script run that a new key press replaces may still be running.
        with lock:
            for number, command in presses:
                if number not in handled and command in commands:
                    commands[command]()
                handled.add(number)

    with st.container(key="presenter-keys-holder"):
        _MOUNT(key=_KEY, data={"place": place, "seconds": seconds}, on_presses_change=guarded(pressed))
