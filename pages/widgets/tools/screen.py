"""The Tools page: the map, and beside it the form of what is picked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from designer.i18n import tr
from designer.model import Section
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder
from pages.widgets.editor.forms.tool_form import tool_form
from pages.widgets.shell.close_button import close_button
from pages.widgets.shell.session import literal, workspace
from pages.widgets.shell.undo_buttons import undo_and_redo
from pages.widgets.tools.overview import add_and_open, goal_panel, overview, state_panel
from pages.widgets.tools.selection import pick, picked_in
from pages.widgets.tools.tool_map import tool_map
from simulator.workspace.diagrams import DesignPart

_STYLE = (Path(__file__).parent / "tools.css").read_text(encoding="utf-8")
_PANELS: dict[Section, Callable[[Form], None]] = {
    "capabilities": partial(tool_form, renamed=lambda new: pick(DesignPart("capabilities", new))),
    "goals": goal_panel,
    "states": state_panel,
}


def tools_screen(design_id: str) -> None:
    st.html(f"<style>{_STYLE}</style>")
    design = workspace().designs.open(design_id).design
    form = Form(design_id, design, design.document(), workspace().review.findings(design))
    picked = picked_in(design)
    with st.container(horizontal=True, wrap=False):
        with st.container(key="map"):
            _map(form, picked)
        with st.container(key="map-panel", gap="xsmall"):
            _heading(form, picked)
            if picked:
                _PANELS[picked.section](form.part(*picked))
            else:
                overview(form)


def _map(form: Form, picked: DesignPart | None) -> None:
    if not form.design.capabilities:
        with st.container(key="first-step"):
            st.markdown(f"#### {tr('What must the agent be able to do?')}")
            st.markdown(tr("Name one job with a verb and a noun, and press Enter. The map grows from there."))
            adder(form, tr("First tool"), tr("Look up the order"), add_and_open)
    elif (clicked := tool_map(form.design, picked)) and clicked != picked:
        pick(clicked)
        st.rerun()


def _heading(form: Form, picked: DesignPart | None) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        title = literal(form.design.label_of(*picked)) if picked else tr("Tools")
        st.markdown(f"**{title}**", width="stretch")
        undo_and_redo(form.design_id)
        if picked:
            close_button(lambda: pick(None))
