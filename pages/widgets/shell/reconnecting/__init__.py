"""Drawing the page afresh when its connection comes back.

After a restart, or a phone's long sleep, the server has forgotten the page's fragments and ignores their
requests, so a page that polls from a fragment would never update.
"""

import streamlit as st

from pages.widgets.shell.mount import component

_MOUNT = component(__file__, ["reconnecting"])


def redraw_on_reconnecting() -> None:
    """Call it outside any fragment."""
    with st.container(key="reconnecting-holder"):
        _MOUNT(key="reconnecting", on_back_change=lambda: None)
