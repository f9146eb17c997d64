"""Showing the design to an audience, and inviting them to try it on their phones."""

import streamlit as st

from designer.translation import later
from pages.widgets.frame import design_page, page
from pages.widgets.present import inviting, programme, show

if "show" in st.query_params:
    with page(later("Present")):
        show.show(st.query_params.get("design", ""))
else:
    with design_page(later("Present")) as design_id:
        show.forget_the_show()
        scenarios, guests = st.columns([2, 3], gap="large")
        with scenarios:
            programme.programme(design_id)
        with guests:
            inviting.inviting(design_id)
