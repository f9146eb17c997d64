"""Forms for a contract's inputs and outputs."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from designer.contracts.edits import add_output, give_value, remove_input, set_required
from designer.contracts.impact import broken_inputs, unkept_promises
from designer.edits import Draft
from designer.expressions.dates import EXAMPLES
from designer.formats.form_values import read_typed, write_typed
from designer.i18n import tr
from designer.model import Variable
from pages.widgets.capabilities.overview import state_link
from pages.widgets.components.contract_summary import PROMISES, breakage_words, need_words
from pages.widgets.components.form import Form, by_label, translated
from pages.widgets.components.named_parts import JUST_ADDED, remove_button
from pages.widgets.components.optional_entries import OptionalEntries
from pages.widgets.editor.forms.data_forms import ORDERED_TYPES, TYPES, pattern_field
from pages.widgets.shell.session import literal


def _input_form(form: Form, variable: str) -> Form:
    """A required input needs no entry in `takes`, but an optional one is nothing without it."""
    holders = OptionalEntries(
        form.place, only_if=lambda draft: variable in (draft.get((*form.place, "inputs")) or [])
    )
    return form.within("takes", variable).made_on_demand(holders)


def inputs(form: Form) -> None:
    design, name = form.design, form.place[-1]
    capability, broken = design.capabilities[name], broken_inputs(design).get(name, {})
    st.caption(
        tr("Checked before each call. If one is missing or outside its limits, the tool is not called.")
    )
    for variable, states in broken.items():
        _breakage(form, variable, states)
    for variable in capability.all_inputs:
        required = variable in capability.inputs
        part = _input_form(form, variable)
        fold = part.fold(
            f"{design.label_of('variables', variable)} · {need_words(required)}",
            "terms",
            expanded=_is_new(form, variable),
        )
        if fold.open:
            with fold, st.container(gap="xsmall"):
                _required_box(form, variable, required)
                _terms_fields(part)
                remove = form.change(partial(remove_input, capability=name, variable=variable))
                st.button(
                    tr("Remove this input"),
                    key=part.key("remove"),
                    icon=":material/delete:",
                    type="tertiary",
                    on_click=remove,
                )
    _variable_adder(
        form,
        "input",
        tr("New input"),
        capability.all_inputs,
        lambda draft, new: set_required(draft, name, new, True),
    )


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
            state_link(form, state, tr("Go to {box}", box=literal(form.design.label_of("states", state))))


def outputs(form: Form) -> None:
    design, name = form.design, form.place[-1]
    gives, unkept = design.capabilities[name].gives, unkept_promises(design, name)
    st.caption(
        tr("Checked after each answer. If one is missing or outside its limits, the call counts as an error.")
    )
    for variable, outcomes in unkept.items():
        for outcome in outcomes:
            _missing_value(form, variable, outcome)
    for variable in gives:
        part, label = form.within("gives", variable), design.label_of("variables", variable)
        fold = part.fold(label, "terms", expanded=_is_new(form, variable))
        if fold.open:
            with fold, st.container(gap="xsmall"):
                part.one_of("promised", tr("The tool promises it"), translated(PROMISES), "ok")
                _terms_fields(part)
                remove_button(part, tr("Remove this output"))
    _variable_adder(
        form, "output", tr("New output"), list(gives), lambda draft, new: add_output(draft, name, new)
    )


def _missing_value(form: Form, variable: str, outcome: str) -> None:
    design, name = form.design, form.place[-1]
    label, when = design.label_of("variables", variable), design.outcome_label(name, outcome)
    warning = tr(
        "“{outcome}” gives no “{variable}”, so it breaks the contract.", outcome=when, variable=label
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
    form.part("variables", form.place[-1]).one_of("type", tr("It holds"), translated(TYPES), "text")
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


def _variable_adder(
    form: Form, side: str, label: str, taken: list[str], add: Callable[[Draft, str], None]
) -> None:
    ids = by_label({name: text for name, text in form.labels("variables").items() if name not in taken})
    key = form.key(f"add-{side}")

    def added() -> None:
        picked, st.session_state[key] = (st.session_state[key] or "").strip(), None

        def work(draft: Draft) -> None:
            variable = ids.get(picked) or draft.find_or_add("variables", picked)
            add(draft, variable)
            st.session_state[JUST_ADDED] = (*form.place, variable)

        if picked:
            form.change(work)()

    placeholder = tr("Pick a variable, or type a new name")
    st.selectbox(
        label, list(ids), None, key=key, on_change=added, placeholder=placeholder, accept_new_options=True
    )


def _is_new(form: Form, variable: str) -> bool:
    return bool(st.session_state.get(JUST_ADDED) == (*form.place, variable))
