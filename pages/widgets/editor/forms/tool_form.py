"""A tool's form, on the Tools page and at a box: the common case first, and the rest in single folds."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from designer.contracts.edits import set_needed
from designer.contracts.links import goals_needing, states_using
from designer.edits import Draft
from designer.i18n import tr, tr_noop
from pages.widgets.components.contract_summary import error_items
from pages.widgets.components.feed import feed
from pages.widgets.components.form import Form, by_label, maker, translated
from pages.widgets.components.links import box_link
from pages.widgets.components.named_parts import identity, remove_button
from pages.widgets.components.part_picker import picked_entry
from pages.widgets.editor.forms.inputs_outputs import input_limits, inputs, outputs
from pages.widgets.editor.forms.outcomes import outcome_labels, outcome_list
from pages.widgets.editor.forms.sample_calls import sample_calls
from pages.widgets.editor.forms.table_tool_form import table_tool_fields
from pages.widgets.shell.session import literal

LAYERS = {
    "perception": tr_noop("Finds out"),
    "reasoning": tr_noop("Decides"),
    "action": tr_noop("Changes something"),
    "metacognition": tr_noop("Checks its own work"),
}


def tools_of_a_box(form: Form, tools: list[str]) -> None:
    """One tool's form at a time. `form` is the box's."""
    labels = {name: form.design.label_of("capabilities", name) for name in tools}
    labels = {name: label for name, label in labels.items() if name in form.design.capabilities}
    if not labels:
        return
    with st.container(gap="xsmall", key="box-tool"):
        name = picked_entry(form, "tool", tr("Which one to set up"), labels) if len(labels) > 1 else None
        tool_form(form.part("capabilities", name or next(iter(labels))))


def tool_form(form: Form, renamed: Callable[[str], None] | None = None) -> None:
    """`renamed` is told the tool's new id."""
    tool = form.design.capabilities[form.place[-1]]
    form.problems()
    form.text("label", tr("Name of the tool"), placeholder=form.place[-1])
    with st.container(gap="xsmall"):
        inputs(form)
    with st.container(gap="xsmall"):
        table_tool_fields(form)
    with st.container(gap="xsmall"):
        outcome_list(form)
    folds: list[tuple[str, str, Callable[[Form], None]]] = [
        ("about", tr("Purpose, goals and owner"), partial(_about, renamed=renamed)),
        ("outputs", tr("What comes back"), outputs),
        ("recovery", tr("Retries and backup"), _recovery),
        ("samples", tr("Sample calls"), sample_calls),
        ("model", tr("Played by a model"), _model),
    ]
    if tool.all_inputs:
        folds.insert(1, ("inputs", tr("Limits on what goes in"), input_limits))
    with st.container(gap=None, key="tool-folds"):
        for name, label, fill in folds:
            if (fold := form.fold(label, name)).open:
                with fold, st.container(gap="xsmall"):
                    fill(form)


def _about(form: Form, renamed: Callable[[str], None] | None) -> None:
    form.paragraph("purpose", tr("Purpose"), placeholder=tr("The one job that it does"))
    terms = tr("Its band on the map. Also known as perception, reasoning, action and metacognition.")
    form.one_of("layer", tr("Kind of job"), translated(LAYERS), help=terms)
    _needed_by(form)
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        form.text("owner", tr("Owner"), placeholder=tr("Who answers for it"))
        form.text("version", tr("Version"), width=80)
    _used_in(form)
    identity(form, "capabilities", renamed)
    remove_button(form, tr("Delete the tool"))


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
        box_link(
            form.design_id, state, tr("Used in {box}", box=literal(form.design.label_of("states", state)))
        )


def _recovery(form: Form) -> None:
    if items := error_items(form.design, form.place[-1]):
        feed("tool-errors", "facts", items)
    retry = form.within("retry")
    retry.some_of("outcomes", tr("Try again after"), outcome_labels(form))
    retry.lines("waits", tr("Seconds to wait before each new try"), "number")
    if retry.value("outcomes") and not retry.value("waits"):
        st.caption(tr("There is one new try for each wait, so none yet."))
    others = {key: label for key, label in form.labels("capabilities").items() if key != form.place[-1]}
    form.one_of(
        "fallback", tr("Backup after an error"), {"": tr("None")} | others, make=maker("capabilities")
    )
    form.flag("background", tr("In the background: nobody waits for it"))


def _model(form: Form) -> None:
    about = tr("With a real model, it picks the outcome and gives the values. Without one, chance decides.")
    example = tr("Judge how urgent the complaint is")
    form.paragraph("prompt", tr("What the tool does"), help=about, placeholder=example)
    form.parts("outputs", tr("Variables that it gives"), "variables")
