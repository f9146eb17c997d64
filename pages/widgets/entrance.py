"""Asking for the passcode, when the app serves the room."""

import os
from functools import cache

import streamlit as st

from designer.errors import InputError
from designer.translation import tr
from pages.widgets.fragments import stop_page
from pages.widgets.visitor import language_switch, visitor
from simulator.door import Door
from simulator.resources import PASSCODE_VARIABLE

_door_with = cache(Door)


def has_a_passcode() -> bool:
    return bool(os.environ.get(PASSCODE_VARIABLE))


def _door() -> Door:
    return _door_with(os.environ.get(PASSCODE_VARIABLE, ""))


def stop_unless_admitted() -> None:
    """This machine is asked too: behind a proxy or a tunnel, everyone seems to come from it."""
    if _door().admits(visitor().recall("ticket")):
        return
    with st.container(key="entrance"):
        st.title("Tableread", anchor=False)  # not shown: a name
        with st.form("passcode", clear_on_submit=True):
            typed = st.text_input(tr("Passcode"), type="password", max_chars=200, autocomplete="off")
            tried = st.form_submit_button(tr("Come in"), type="primary")
        if tried:
            try:
                visitor().keep("ticket", _door().ticket_for(typed, st.context.ip_address or ""))
                st.rerun()
            except InputError as error:
                st.error(str(error))
        st.caption(tr("A guest needs no passcode: scan the code on the screen."))
        language_switch()
    stop_page()
