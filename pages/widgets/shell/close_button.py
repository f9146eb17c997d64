"""The button that closes a side panel."""

from collections.abc import Callable

import streamlit as st

from designer.i18n import tr


def close_button(close: Callable[[], None]) -> None:
    st.button(tr("Close"), icon=":material/close:", type="tertiary", size="small", on_click=close)
