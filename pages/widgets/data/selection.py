"""Which table, entry or variable is open. It is kept in the address, to survive a reload and be linked to."""

from collections.abc import Collection

import streamlit as st

_PARAMETER = "part"


def opened_among(names: Collection[str]) -> str:
    """Empty if the address names none of them."""
    name = st.query_params.get(_PARAMETER, "")
    return name if name in names else ""


def open_part(name: str = "") -> None:
    if name:
        st.query_params[_PARAMETER] = name
    else:
        st.query_params.pop(_PARAMETER, None)
