"""Tabs that the address names in English, whatever language their labels are in."""

from collections.abc import Mapping, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from designer.i18n import tr

_PARAMETER = "tab"


def open_tab(
    names: Sequence[str], key: str, parts: Mapping[str, str] | None = None
) -> tuple[str, DeltaGenerator]:
    """Draws a tab for each name, which is marked with `tr_noop`, and gives the open one to be filled.

    The address may instead name one of the `parts`, which has the tab that each is in.
    """
    by_label = {tr(name): name for name in names}

    def switched() -> None:
        if (picked := by_label.get(st.session_state[key], name)) != name:
            st.query_params[_PARAMETER] = picked

    asked_for = st.query_params.get(_PARAMETER, "")
    asked_for = (parts or {}).get(asked_for, asked_for)
    name = asked_for if asked_for in names else names[0]
    st.session_state[key] = tr(name)
    return name, st.tabs(list(by_label), key=key, on_change=switched)[names.index(name)]
