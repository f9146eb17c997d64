"""The agent's name, colour and logo, above a phone that shows them."""

import zlib

import streamlit as st

from designer.edits.logo import LOGO_FORMATS, set_logo
from designer.expressions.describe import describe_line
from designer.i18n import speaking, tr
from designer.model import Design
from pages.widgets.components.form import Form
from pages.widgets.components.phone import Line, phone_frame, phone_screen
from pages.widgets.shell.session import workspace


def look_form(design_id: str) -> None:
    design = workspace().designs.open(design_id).design
    form = Form(design_id, design, design.document(), []).at("look")
    with st.container(key="look", gap="xsmall"):
        with form.fold(tr("Name, colour and logo"), "look", icon=":material/palette:"):
            with st.container(horizontal=True, wrap=False):
                form.text("name", tr("Name that customers see"), placeholder=design.name)
                colour = design.look.colour
                st.color_picker(tr("Colour"), colour, **form.bind("colour", lambda _, new: new, shown=colour))
            _logo(form)
        with phone_frame(design.named_look):
            phone_screen(design.named_look, _preview(design))


def _logo(form: Form) -> None:
    if form.design.look.logo:
        st.button(
            tr("Remove the logo"), icon=":material/close:", on_click=form.saving("logo", lambda _: None)
        )
        return
    key = f"logo-{zlib.crc32(form.design_id.encode())}"

    def uploaded() -> None:
        if picture := st.session_state[key]:
            form.change(lambda draft: set_logo(draft, picture.getvalue()))()

    st.file_uploader(tr("Logo"), LOGO_FORMATS, key=key, on_change=uploaded)


def _preview(design: Design) -> list[Line]:
    first = design.flow.states.get(design.flow.first)
    with speaking(design.language):
        greeting = describe_line(design, first.say) if first and first.say else tr("How can I help?")
        return [Line(greeting, "agent"), Line(tr("Hello!"), "user")]
