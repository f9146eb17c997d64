"""Showing the design to an audience, and inviting them to try it on their phones."""

import streamlit as st

from designer.i18n import tr_noop
from pages.widgets.present import guest_link, look_form, playlist, show
from pages.widgets.shell.frame import design_page, page

if "show" in st.query_params:
    with page(tr_noop("Present")):
        show.show(st.query_params.get("design", ""))
else:
    with design_page(tr_noop("Present")) as design_id:
        show.forget_the_show()
        scenarios, look, guests = st.columns([3, 3, 4], gap="medium")
        with scenarios:
            playlist.playlist(design_id)
        with look:
            look_form.look_form(design_id)
        with guests:
            guest_link.guest_link(design_id)
