"""Fragments that cannot blank the page.

A fragment draws at the position that it had in the last full run. If the browser has no such position,
Streamlit's front end throws "Bad delta path index" and shows nothing more.
"""

from collections.abc import Callable
from functools import wraps
from typing import NoReturn, ParamSpec

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

P = ParamSpec("P")


def redrawn_every(seconds: float) -> Callable[[Callable[P, None]], Callable[P, None]]:
    """A fragment on a timer, alone in a container.

    When it runs, Streamlit drops what it has drawn and not yet sent, but still sends what follows it.
    Anything after it in the same container would then arrive with a gap before it.
    """

    def decorate(draw: Callable[P, None]) -> Callable[P, None]:
        fragment = st.fragment(draw, run_every=seconds)

        @wraps(draw)
        def alone(*args: P.args, **kwargs: P.kwargs) -> None:
            with st.container():
                fragment(*args, **kwargs)

        return alone

    return decorate


def stop_page() -> NoReturn:
    """`st.stop` removes the rest of the page but keeps its fragments, which a late request would run."""
    if context := get_script_run_ctx():
        context.fragment_storage.clear(context.shared.new_fragment_ids.snapshot())
    st.stop()
