"""Tableread's home page. Start it with `tableread` or `make run`."""

import streamlit as st

from designer.i18n import tr_noop
from pages.widgets.home.screen import home
from pages.widgets.shell.frame import page

with page(tr_noop("Home")), st.container(key="home"):
    home()
