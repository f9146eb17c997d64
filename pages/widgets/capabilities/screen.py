"""The Capabilities page: a toolbar, then the map with its panel, or the state schema."""

from pathlib import Path

import streamlit as st

from designer.i18n import tr, trc
from pages.widgets.capabilities.capability_map import capability_map
from pages.widgets.capabilities.contract import contract
from pages.widgets.capabilities.overview import add_and_open, goal_panel, overview, state_panel
from pages.widgets.capabilities.schema_table import schema_table
from pages.widgets.capabilities.selection import pick, picked_in
from pages.widgets.components.form import Form, by_label
from pages.widgets.components.named_parts import adder
from pages.widgets.editor.forms.tables_form import table_dialog
from pages.widgets.shell.close_button import close_button
from pages.widgets.shell.session import literal, workspace
from pages.widgets.shell.undo_buttons import undo_and_redo
from simulator.workspace.diagrams import DesignPart

_STYLE = (Path(__file__).parent / "capabilities.css").read_text(encoding="utf-8")
_PANELS = {"capabilities": contract, "goals": goal_panel, "states": state_panel}


def capabilities_screen(design_id: str) -> None:
    st.html(f"<style>{_STYLE}</style>")
    design = workspace().designs.open(design_id).design
    form, picked = (
        Form(design_id, design, design.document(), workspace().review.findings(design)),
        picked_in(design),
    )
    table_dialog(design_id)
    if _tools(form, picked) == "schema":
        with st.container(key="schema"):
            schema_table(design)
        return
    with st.container(horizontal=True, wrap=False):
        with st.container(key="map"):
            _map(form, picked)
        with st.container(key="contract", gap="xsmall"):
            if picked:
                _heading(form, picked)
                _PANELS[picked.section](form.part(*picked))
            else:
                overview(form)


def _tools(form: Form, picked: DesignPart | None) -> str | None:
    """Gives the view that is chosen."""
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="map-tools"):
        views = {"map": trc("of capabilities", "Map"), "schema": tr("State schema")}
        view = st.segmented_control(
            trc("noun", "View"),
            list(views),
            default="map",
            format_func=views.__getitem__,
            required=True,
            label_visibility="collapsed",
        )
        undo_and_redo(form.design_id)
        st.space("stretch")
        if view == "map" and form.design.capabilities:
            _chooser(form, picked)
    return view


def _chooser(form: Form, picked: DesignPart | None) -> None:
    ids = by_label(form.labels("capabilities"))
    names = [DesignPart("capabilities", name) for name in ids.values()]
    key = form.key(f"open-{picked}")

    def choose() -> None:
        if (name := ids.get(st.session_state[key])) and DesignPart("capabilities", name) != picked:
            pick(DesignPart("capabilities", name))

    st.selectbox(
        tr("Open a contract"),
        list(ids),
        names.index(picked) if picked in names else None,
        key=key,
        on_change=choose,
        placeholder=tr("Open a contract"),
        label_visibility="collapsed",
        width=500,
    )


def _map(form: Form, picked: DesignPart | None) -> None:
    if not form.design.capabilities:
        with st.container(key="first-step"):
            st.markdown(f"#### {tr('What must the agent be able to do?')}")
            st.markdown(tr("Name one job with a verb and a noun, and press Enter. The map grows from there."))
            adder(form, tr("First capability"), tr("Look up the order"), add_and_open)
    elif (clicked := capability_map(form.design, picked)) and clicked != picked:
        pick(clicked)
        st.rerun()


def _heading(form: Form, picked: DesignPart) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(f"**{literal(form.design.label_of(*picked))}**", width="stretch")
        close_button(lambda: pick(None))
