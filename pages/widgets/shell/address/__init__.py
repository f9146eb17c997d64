"""Adding to the address without a new entry in the browser's history, which `st.query_params` adds."""

import streamlit as st

from pages.widgets.shell.mount import component

_MOUNT = component(__file__, ["address"])


def complete_the_address(**wanted: str) -> None:
    """Each is added unless the address has it."""
    missing = {name: value for name, value in wanted.items() if name not in st.query_params}
    with st.container(key="address-holder"):
        _MOUNT(key="address", data={"given": st.query_params.to_dict(), "missing": missing})
