"""The presenter's keyboard shortcuts, and the timer of a show that plays by itself."""

import threading
from collections.abc import Callable, Mapping

import streamlit as st

from pages.widgets.shell.mount import component
from pages.widgets.shell.session import guarded

_MOUNT = component(__file__, ["presenter_keys"])


def presenter_keys(commands: Mapping[str, Callable[[], None]], place: str, seconds: float | None) -> None:
    """The keys give "next", "back", "play" and "leave". The clock gives "next" after `seconds`."""

    def pressed() -> None:
        presses = st.session_state["presenter_keys"].get("presses") or []
        heard, lock = st.session_state.setdefault("remote-heard", (set[int](), threading.Lock()))
        # The script run that a new key press replaces may still be running.
        with lock:
            for number, command in presses:
                if number not in heard and command in commands:
                    commands[command]()
                heard.add(number)

    with st.container(key="remote-holder"):
        _MOUNT(key="remote", data={"place": place, "seconds": seconds}, on_presses_change=guarded(pressed))
