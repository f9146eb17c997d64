"""A tool's sample calls, each run afresh whenever the design changes."""

from collections.abc import Iterator

import streamlit as st

from designer.contracts.edits import add_sample, sample_variables
from designer.edits import Draft
from designer.formats.form_values import read_typed, write_typed
from designer.i18n import tr, trc
from designer.model import Design
from designer.values import Value
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form, by_label
from pages.widgets.components.named_parts import adder, remove_button
from pages.widgets.components.part_picker import picked_entry, show_entry
from pages.widgets.components.tool_attempts import attempt_words, breach_words
from pages.widgets.shell.session import literal, workspace
from simulator.narratives.names import clauses, value_words
from simulator.workspace.previews import SampleResult

_MOST_TRIES_OFFERED = 8


def sample_calls(form: Form) -> None:
    design, name = form.design, form.place[-1]
    samples, calls = design.capabilities[name].samples, workspace().previews.sample_calls(design, name)
    if results := calls.results:
        score = tr(
            "Sample calls that go as expected: {passed} of {total}", passed=calls.passed, total=len(results)
        )
        st.markdown(f"**{score}**")
    else:
        st.caption(
            tr("Try the tool without a conversation. Name a usual call first, then ones at its limits.")
        )

    def add(draft: Draft, label: str) -> None:
        show_entry(form, "sample", add_sample(draft, name, label))

    adder(form.within("samples"), tr("New sample call"), tr("A usual order"), add)
    if results:
        titles = {k: f"{'✓' if each.passed else '✕'} {samples[k].label or k}" for k, each in results.items()}
        key = picked_entry(form, "sample", tr("Call to look at"), titles)
        feed("tool-sample", "facts", list(_report(design, calls.endings, samples[key].expect, results[key])))
        _sample_fields(form.within("samples", key), name, calls.endings, results[key])


def _report(design: Design, endings: dict[str, str], expect: str, result: SampleResult) -> Iterator[Item]:
    def listed(values: dict[str, Value]) -> str:
        return clauses(f"{field} = {value_words(value)}" for field, value in values.items())

    if result.sent:
        yield Item(listed(result.sent), lead=tr("Sent:"))
    for attempt in result.attempts:
        yield Item(attempt_words(design, attempt), lead="→")
        for breach in attempt.breaches:
            yield Item(breach_words(design, result.secrets, attempt, breach), "within")
    if result.received:
        yield Item(listed(result.received), lead=tr("Got back:"))
    wanted = f"“{endings.get(expect)}”" if expect else tr("that it goes well")
    if result.fault:
        yield Item(result.fault, "bad", tr("✕ It could not run."))
    elif result.passed:
        yield Item(wanted, "good", tr("✓ As expected:"))
    else:
        yield Item(wanted, "bad", tr("✕ Expected:"))


def _sample_fields(form: Form, name: str, endings: dict[str, str], result: SampleResult) -> None:
    design = form.design
    capability = design.capabilities[name]
    matter = sample_variables(design, name)
    given = form.within("given")
    for variable in [each for each in matter if each in capability.all_inputs]:
        _value_field(given, variable)
    form.one_of("expect", tr("Expected result"), {"": tr("It goes well")} | endings)
    _tries(form.within("force"), result)
    outputs = [each for each in capability.gives if each in design.variables]
    outputs = [each for each in outputs if not design.variables[each].formula]
    for variable in outputs:
        _value_field(form.within("returns"), variable, returned=True)
    if outputs or form.value("omits"):
        labels = {each: design.label_of("variables", each) for each in outputs}
        form.some_of("omits", tr("Leaves out"), labels)
    for variable in dict.fromkeys([*matter, *(form.value("given") or {})]):
        if variable not in matter or variable not in capability.all_inputs:
            _value_field(given, variable)
    form.text("label", tr("Name of this call"))
    remove_button(form, tr("Delete this sample call"))


def _value_field(form: Form, name: str, returned: bool = False) -> None:
    label, variable = literal(form.design.label_of("variables", name)), form.design.variables.get(name)
    label = tr("Returns as {variable}", variable=label) if returned else label
    placeholder = tr("Its usual value") if returned else tr("No value")
    if variable and variable.type == "choice":
        values = {write_typed(o): o for o in (*variable.options, form.value(name)) if o is not None}
        shown = write_typed(form.value(name))
        st.selectbox(
            label,
            [placeholder, *values],
            list(values).index(shown) + 1 if shown in values else 0,
            placeholder=placeholder,
            **form.bind(name, lambda _, picked: values.get(picked)),
        )
    else:
        bound = form.bind(name, lambda _, text: read_typed(text, variable.type if variable else None))
        st.text_input(label, write_typed(form.value(name)), placeholder=placeholder, **bound)


def _tries(form: Form, result: SampleResult) -> None:
    """One drop-down for each try that was made, so that forcing an error brings up the next."""
    made = [attempt for attempt in result.attempts if not attempt.missing][:_MOST_TRIES_OFFERED]
    earlier: dict[str, list[str]] = {}
    for attempt in made:
        before = earlier.setdefault(attempt.capability, [])
        _try_field(form, attempt.capability, list(before))
        before.append(attempt.claimed or attempt.outcome)
    for name in form.at(*form.place[:-1]).value("force") or {}:
        if name not in earlier:
            clear = form.saving(name, lambda _: None)
            label = tr("Stop forcing {tool}", tool=literal(form.design.label_of("capabilities", name)))
            st.button(label, key=form.key(f"clear-{name}"), type="tertiary", on_click=clear)


def _try_field(form: Form, name: str, before: list[str]) -> None:
    design, number = form.design, len(before)
    forced = form.value(name) or []
    labels = {key: design.outcome_label(name, key) for key in design.capabilities[name].outcomes}
    ids = by_label({"": tr("Whatever is likeliest")} | labels, also=forced)

    def chosen(_: Draft, picked: str) -> list[str]:
        return [*before, ids[picked], *forced[number + 1 :]] if ids[picked] else forced[:number]

    st.selectbox(
        tr("{tool}, try {number}", tool=literal(design.label_of("capabilities", name)), number=number + 1),
        list(ids),
        list(ids.values()).index(forced[number]) if number < len(forced) else 0,
        placeholder=trc("placeholder", "Pick"),
        **form.bind(name, chosen, f"try{number}"),
    )
