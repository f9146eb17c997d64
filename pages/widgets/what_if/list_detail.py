"""What the Scenarios and Customers tabs share: a list on the left, and which of it is open on the right."""

from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

_STYLE = (Path(__file__).parent / "list_detail.css").read_text(encoding="utf-8")


def two_panes() -> tuple[DeltaGenerator, DeltaGenerator]:
    st.html(f"<style>{_STYLE}</style>")
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        return st.container(key="roster", gap="xsmall"), st.container(key="rehearsal", gap="xsmall")


def keep_open(parameter: str, name: str | None) -> None:
    """Note the open item in the address, so that it survives a reload."""
    if name is None:
        st.query_params.pop(parameter, None)
    else:
        st.query_params[parameter] = name
