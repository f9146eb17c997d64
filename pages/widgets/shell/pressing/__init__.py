"""A press counts even if a redraw moves or replaces its button before the release."""

import streamlit as st

from pages.widgets.shell.mount import component

_MOUNT = component(__file__, ["pressing"])


def follow_presses() -> None:
    with st.container(key="pressing-holder"):
        _MOUNT(key="pressing")
