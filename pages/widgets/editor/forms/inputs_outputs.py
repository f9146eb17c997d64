"""The parts of a tool's form for what goes in and what comes back."""

import streamlit as st

from designer.contracts.edits import add_output, give_value, remove_input, set_required
from designer.contracts.impact import broken_inputs, unkept_promises
from designer.edits import Draft
from designer.expressions.dates import EXAMPLES
from designer.formats.form_values import read_typed, write_typed
from designer.i18n import tr
from designer.model import Variable
from pages.widgets.components.contract_summary import PROMISES, breakage_words, input_items, output_items
from pages.widgets.components.feed import feed
from pages.widgets.components.form import Form, by_label, translated
from pages.widgets.components.links import box_link
from pages.widgets.components.named_parts import remove_button
from pages.widgets.components.optional_entries import OptionalEntries
from pages.widgets.components.part_picker import picked_entry, show_entry
from pages.widgets.components.variable_kind import kind_field
from pages.widgets.editor.forms.data_forms import ORDERED_TYPES, pattern_field
from pages.widgets.shell.session import literal


def _input_form(form: Form, variable: str) -> Form:
    """A required input needs no entry in `takes`, but an optional one is nothing without it."""
    holders = OptionalEntries(
        form.place, only_if=lambda draft: variable in (draft.get((*form.place, "inputs")) or [])
    )
    return form.within("takes", variable).made_on_demand(holders)


def inputs(form: Form) -> None:
    design, name = form.design, form.place[-1]
    taken = design.capabilities[name].all_inputs
    ids = by_label(form.labels("variables"), also=taken)
    shown = [label for variable in taken for label in ids if ids[label] == variable]

    def relink(draft: Draft, chosen: list[str]) -> None:
        draft.need(form.place)
        for label in [label for label in shown if label not in chosen]:
            remove_input(draft, name, ids[label])
        for label in [label for label in chosen if label not in shown and label.strip()]:
            variable = ids.get(label) or draft.find_or_add("variables", label.strip())
            set_required(draft, name, variable, True)
            show_entry(form, "input", variable)

    st.multiselect(
        tr("What goes in"),
        list(ids),
        shown,
        placeholder=tr("Pick a variable, or type a new name"),
        accept_new_options=True,
        select_all=False,
        wrap=True,
        **form.on_new("inputs", shown, relink),
    )
    for variable, states in broken_inputs(design).get(name, {}).items():
        _breakage(form, variable, states)


def input_limits(form: Form) -> None:
    design, name = form.design, form.place[-1]
    capability = design.capabilities[name]
    st.caption(
        tr("Checked before each call. If one is missing or outside its limits, the tool is not called.")
    )
    feed("tool-inputs", "facts", input_items(design, name))
    labels = {each: design.label_of("variables", each) for each in capability.all_inputs}
    variable = picked_entry(form, "input", tr("Input to set up"), labels)
    _required_box(form, variable, variable in capability.inputs)
    _terms_fields(_input_form(form, variable))


def _required_box(form: Form, variable: str, required: bool) -> None:
    def switch(draft: Draft, on: bool) -> None:
        set_required(draft, form.place[-1], variable, on)

    st.checkbox(tr("Required"), required, **form.on_new(f"required-{variable}", required, switch))


def _breakage(form: Form, variable: str, states: list[str]) -> None:
    st.warning(literal(breakage_words(form.design, variable, states)), icon=":material/warning:")
    with st.container(horizontal=True, vertical_alignment="center"):
        relax = form.change(lambda draft: set_required(draft, form.place[-1], variable, False))
        st.button(tr("Make it optional"), key=form.key(f"relax-{variable}"), size="small", on_click=relax)
        for state in states:
            box_link(
                form.design_id, state, tr("Go to {box}", box=literal(form.design.label_of("states", state)))
            )


def outputs(form: Form) -> None:
    design, name = form.design, form.place[-1]
    gives, unkept = design.capabilities[name].gives, unkept_promises(design, name)
    st.caption(
        tr("Checked after each answer. If one is missing or outside its limits, the call counts as an error.")
    )
    with st.container(gap="xsmall"):
        for variable, outcomes in unkept.items():
            for outcome in outcomes:
                _missing_value(form, variable, outcome)
    _output_adder(form)
    if gives:
        feed("tool-outputs", "facts", output_items(design, name))
        labels = {each: design.label_of("variables", each) for each in gives}
        part = form.within("gives", picked_entry(form, "output", tr("Output to set up"), labels))
        part.one_of("promised", tr("The tool promises it"), translated(PROMISES), "ok")
        _terms_fields(part)
        remove_button(part, tr("Remove this output"))


def _missing_value(form: Form, variable: str, outcome: str) -> None:
    design, name = form.design, form.place[-1]
    label, when = design.label_of("variables", variable), design.outcome_label(name, outcome)
    warning = tr(
        "“{outcome}” gives no “{variable}”, although the tool promises it.", outcome=when, variable=label
    )
    st.warning(literal(warning), icon=":material/warning:")

    def give(draft: Draft, text: str) -> None:
        kind = form.part("variables", variable).value("type")
        give_value(draft, name, outcome, variable, read_typed(text, kind))

    asked = tr("A typical “{variable}” for “{outcome}”", variable=label, outcome=when)
    st.text_input(literal(asked), **form.on_new(f"value-{variable}-{outcome}", "", give))


def _terms_fields(form: Form) -> None:
    form.text("meaning", tr("What it means"))
    form.text("field", tr("The tool's own name for it"), placeholder="order_no")
    variable = form.design.variables.get(form.place[-1])
    if variable is None:
        st.error(tr("Its variable has been deleted."))
        return
    kind_field(form.part("variables", form.place[-1]))
    if variable.type in ORDERED_TYPES:
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            _bound(form, "min", tr("At least"), variable)
            _bound(form, "max", tr("At most"), variable)
    if variable.options:
        _options(form, variable)
    elif variable.type in ("text", "list"):
        form.lines("options", tr("Only these values"), "text" if variable.type == "text" else None)
    if variable.type in ("text", "list") or form.value("pattern") or form.value("max_length"):
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            most = (
                tr("At most this many items")
                if variable.type == "list"
                else tr("At most this many characters")
            )
            form.number("max_length", most, None)
            pattern_field(form)
    _rare_limits(form)


def _rare_limits(form: Form) -> None:
    """These come from an API's file, and show only where they are set."""
    labels = {
        "above": tr("More than"),
        "below": tr("Less than"),
        "multiple_of": tr("A multiple of (1 for whole numbers)"),
        "min_length": tr("At least this long"),
    }
    for field, label in labels.items():
        if form.value(field) is not None:
            form.typed(field, label, "number")


def _bound(form: Form, field: str, label: str, variable: Variable) -> None:
    form.typed(field, label, variable.type, placeholder=EXAMPLES.get(variable.type))


def _options(form: Form, variable: Variable) -> None:
    chosen = form.value("options") or []
    values = {write_typed(option): option for option in (*variable.options, *chosen)}
    st.multiselect(
        tr("Only these values"),
        list(values),
        list(dict.fromkeys(map(write_typed, chosen))),
        placeholder=tr("Any of its options"),
        select_all=False,
        wrap=True,
        **form.bind("options", lambda _, picked: [values[text] for text in picked]),
    )


def _output_adder(form: Form) -> None:
    name = form.place[-1]
    gives = list(form.design.capabilities[name].gives)
    ids = by_label({each: label for each, label in form.labels("variables").items() if each not in gives})

    def add(draft: Draft, picked: str | None) -> None:
        if picked and picked.strip():
            variable = ids.get(picked) or draft.find_or_add("variables", picked.strip())
            add_output(draft, name, variable)
            show_entry(form, "output", variable)

    st.selectbox(
        tr("New output"),
        list(ids),
        None,
        placeholder=tr("Pick a variable, or type a new name"),
        accept_new_options=True,
        **form.on_new(f"new-output-{len(gives)}", None, add),
    )
