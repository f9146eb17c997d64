"""One capability's contract: a summary for the room, and a tab for editing each part."""

import streamlit as st

from designer.contracts.edits import set_needed
from designer.contracts.impact import broken_inputs
from designer.contracts.links import goals_needing, states_using
from designer.edits import Draft
from designer.i18n import current_language, tr, trc
from pages.widgets.capabilities.inputs_outputs import inputs, outputs
from pages.widgets.capabilities.overview import state_link
from pages.widgets.capabilities.sandbox import sandbox
from pages.widgets.capabilities.selection import pick
from pages.widgets.components.contract_summary import error_items, input_items, output_items
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form, by_label
from pages.widgets.components.named_parts import identity, remove_button
from pages.widgets.editor.forms.data_forms import model_fields, recovery_fields
from pages.widgets.editor.forms.outcomes import outcome_list
from pages.widgets.editor.forms.table_tool_form import table_tool_fields
from pages.widgets.shell.session import literal
from simulator.workspace.diagrams import DesignPart


def contract(form: Form) -> None:
    sections = {
        trc("a contract", "About"): _about,
        tr("Inputs"): inputs,
        tr("Outputs"): outputs,
        trc("a contract", "Errors"): _errors,
        tr("Sandbox"): sandbox,
    }
    tabs = st.tabs(list(sections), key=f"contract-tab-{current_language()}", on_change="rerun")
    for tab, fill in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab, st.container(gap="xsmall"):
                fill(form)


def _about(form: Form) -> None:
    design, name = form.design, form.place[-1]
    purpose = form.bind("purpose", lambda _, text: text.strip())
    st.text_area(
        tr("Purpose"), form.value("purpose") or "", 68, placeholder=tr("The one job that it does"), **purpose
    )
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        form.one_of("layer", tr("Layer"), _layer_names(), width=160)
        form.text("owner", tr("Owner"), placeholder=tr("Who answers for it"))
        form.text("version", tr("Version"), width=80)
    table_tool_fields(form)
    _needed_by(form)
    sections = {
        tr("Inputs"): input_items(design, name, broken_inputs(design).get(name, {})),
        tr("Outputs"): output_items(design, name),
        trc("a contract", "Errors"): error_items(design, name),
    }
    facts = [item for title, items in sections.items() if items for item in (Item(title, "heading"), *items)]
    if facts:
        feed("contract-summary", "facts", facts)
    _used_in(form)
    form.problems()
    with form.fold(tr("Name and note"), "name"):
        form.text("label", tr("Label"))
        identity(form, "capabilities", lambda new: pick(DesignPart("capabilities", new)))
    remove_button(form)


def _layer_names() -> dict[str, str]:
    return {
        "perception": trc("a layer", "Perception"),
        "reasoning": trc("a layer", "Reasoning"),
        "action": trc("a layer", "Action"),
        "metacognition": trc("a layer", "Metacognition"),
    }


def _needed_by(form: Form) -> None:
    design, name = form.design, form.place[-1]
    goals = {key: goal for key, goal in design.goals.items() if goal.needs or not goal.children}
    ids = by_label({key: goal.label or key for key, goal in goals.items()})
    shown = [label for label, key in ids.items() if name in goals[key].needs]

    def relink(draft: Draft, chosen: list[str]) -> None:
        for label in [label for label in (*shown, *chosen) if (label in shown) != (label in chosen)]:
            set_needed(
                draft, ids.get(label) or draft.find_or_add("goals", label.strip()), name, label in chosen
            )

    st.multiselect(
        tr("Goals that need it"),
        list(ids),
        shown,
        **form.on_new("needed", shown, relink),
        placeholder=tr("Only as a backup")
        if goals_needing(design, name)
        else tr("None yet. Pick, or type a new goal"),
        accept_new_options=True,
        select_all=False,
        wrap=True,
    )


def _used_in(form: Form) -> None:
    states = states_using(form.design, form.place[-1])
    if not states:
        st.caption(tr("No box uses it yet. On the Flow page, make one call it."))
    for state in states:
        state_link(form, state, tr("Used in {box}", box=literal(form.design.label_of("states", state))))


def _errors(form: Form) -> None:
    if items := error_items(form.design, form.place[-1]):
        feed("contract-errors", "facts", items)
    st.markdown(f"**{tr('Every way it can turn out')}**")
    outcome_list(form, otherwise="error")
    with form.fold(tr("Retries and backup"), "recovery"):
        recovery_fields(form)
    model_fields(form)
