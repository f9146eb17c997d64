"""In a drop-down that accepts new names, Enter picks the option whose name was typed in part."""

import streamlit as st

from designer.i18n import tr, trc
from pages.widgets.shell.mount import component

_MOUNT = component(__file__, ["drop_downs"])


def prefer_existing_names() -> None:
    # A drop-down that asks for a value is left alone: 10 is not short for 100.
    asking_for_values = [tr("Pick, or type a value"), trc("value", "Nothing")]
    with st.container(key="drop-downs-holder"):
        _MOUNT(key="drop-downs", data={"placeholdersOfValues": asking_for_values})
