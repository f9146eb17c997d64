"""Tabs that the address names in English, whatever language their labels are in."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from designer.i18n import tr

_PARAMETER = "tab"


def open_tab(names: Sequence[str], key: str) -> tuple[str, DeltaGenerator]:
    """Draws a tab for each name, which is marked with `tr_noop`, and gives the open one to be filled."""
    by_label = {tr(name): name for name in names}

    def switched() -> None:
        st.query_params[_PARAMETER] = by_label.get(st.session_state[key], name)

    asked_for = st.query_params.get(_PARAMETER, "")
    name = asked_for if asked_for in names else names[0]
    st.session_state[key] = tr(name)
    return name, st.tabs(list(by_label), key=key, on_change=switched)[names.index(name)]
