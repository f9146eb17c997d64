"""Asking for the passcode, when the app is served to other computers."""

import os
from functools import cache

import streamlit as st

from designer.errors import InputError
from designer.i18n import tr
from pages.widgets.shell.fragments import stop_page
from pages.widgets.shell.visitor import language_switch, visitor
from simulator.server.app_files import PASSCODE_VARIABLE
from simulator.server.passcode import PasscodeGate

_gate_with = cache(PasscodeGate)


def has_a_passcode() -> bool:
    return bool(os.environ.get(PASSCODE_VARIABLE))


def _gate() -> PasscodeGate:
    return _gate_with(os.environ.get(PASSCODE_VARIABLE, ""))


def stop_unless_admitted() -> None:
    """This machine is asked too: behind a proxy or a tunnel, everyone seems to come from it."""
    if _gate().admits(visitor().recall("ticket")):
        return
    with st.container(key="entrance"):
        st.title("Tableread", anchor=False)  # not shown: a name
        with st.form("passcode", clear_on_submit=True):
            typed = st.text_input(tr("Passcode"), type="password", max_chars=200, autocomplete="off")
            tried = st.form_submit_button(tr("Come in"), type="primary")
        if tried:
            try:
                visitor().keep("ticket", _gate().ticket_for(typed, st.context.ip_address or ""))
                st.rerun()
            except InputError as error:
                st.error(str(error))
        st.caption(tr("A guest needs no passcode: scan the code on the screen."))
        language_switch()
    stop_page()
