"""Tableread's home page. Start it with `tableread` or `make run`."""

import streamlit as st

from designer.translation import later
from pages.widgets.frame import page
from pages.widgets.home import home

with page(later("Home")), st.container(key="home"):
    home()
