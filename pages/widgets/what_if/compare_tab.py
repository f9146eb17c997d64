"""Trying a change without making it, or setting two versions side by side."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import TypeVar
from zlib import crc32

import streamlit as st

from designer.edits import Place
from designer.errors import InputError
from designer.i18n import current_language, tr, tr_noop, trc, trn
from designer.model import Design
from designer.parameters import parameters_of, set_parameters, turned
from designer.values import Value, to_json
from pages.widgets.components.form import Form
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import literal, notify, workspace
from pages.widgets.what_if import comparison_results, trial_values, two_versions
from pages.widgets.what_if.figures import add_style, switch
from pages.widgets.what_if.sweep_chart import show_sweep
from simulator.batches.ab_test import Comparison, compare
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED
from simulator.batches.intervals import Difference
from simulator.batches.sensitivity import Costs, Sweep, costs, sweep, sweep_values
from simulator.jobs import Report
from simulator.kernel import Program
from simulator.workspace.scenarios import broken_by

T = TypeVar("T")

_CLOSER_RUNS = 40_000
_A_CHANGE, _TWO_VERSIONS = tr_noop("Try a change"), tr_noop("Two versions")
_DIFFERENCE, _SWEEP, _COSTS = tr_noop("Difference"), tr_noop("Sweep"), tr_noop("What costs most")


def compare_tab(form: Form) -> None:
    if not form.design.flow.states:
        st.info(tr("Draw a flow first. You can then try changes to it here, without making them."))
        return
    add_style()
    wished = trial_values.read_trial_values(form.design)
    with st.container(horizontal=True, wrap=False, key="comparing"):
        with st.container(key="wishes", gap="xsmall"):
            of_versions, versions = _of_versions(), None
            if of_versions:
                versions = two_versions.pick_versions(form)
            else:
                _trying(form, wished)
        with st.container(key="results", gap="xsmall"):
            try:
                if versions:
                    _difference(form, versions.ids, versions.before, versions.after)
                elif not of_versions:
                    _results(form, wished)
            except InputError as error:
                st.error(literal(str(error)))


def _of_versions() -> bool:
    """The address says which, so that a link can lead to a comparison."""

    def switched() -> None:
        two_versions.ask_for_versions(st.session_state["compare-what"] == _TWO_VERSIONS)

    st.session_state["compare-what"] = _TWO_VERSIONS if two_versions.are_asked_for() else _A_CHANGE
    st.segmented_control(
        tr("What to compare"),
        [_A_CHANGE, _TWO_VERSIONS],
        required=True,
        format_func=tr,
        key="compare-what",
        on_change=switched,
        label_visibility="collapsed",
        size="small",
    )
    return two_versions.are_asked_for()


def _changed(design: Design, wished: dict[Place, Value]) -> bool:
    return any(
        wished.get(parameter.place, parameter.value) != parameter.value for parameter in parameters_of(design)
    )


def _trying(form: Form, wished: dict[Place, Value]) -> None:
    save = form.change(partial(set_parameters, values=wished))

    def keep() -> None:
        version = workspace().designs.version_of(form.design_id)
        save()
        if workspace().designs.version_of(form.design_id) != version:
            trial_values.write_trial_values({})
            _tell_of_keeping(form.design, workspace().designs.open(form.design_id).design)

    trial_values.trial_value_fields(form.design, wished)
    trial_values.suggested_trials(form.design, wished)
    if _changed(form.design, wished):
        st.button(tr("Keep this change"), type="primary", icon=":material/check:", on_click=keep)


def _tell_of_keeping(before: Design, after: Design) -> None:
    notify(tr("The change is in the design. Undo on the Flow page takes it back."), good=True)
    if broken := broken_by(before, after):
        warning = trn(
            "{count} scenario no longer passes: “{name}”.",
            "{count} scenarios no longer pass, such as “{name}”.",
            len(broken),
            name=after.label_of("scenarios", broken[0]),
        )
        notify(warning)


def _results(form: Form, wished: dict[Place, Value]) -> None:
    design, view = form.design, switch(tr("Which results"), [_DIFFERENCE, _SWEEP, _COSTS], "compare-view")
    if view == _COSTS:
        _costs(form, wished)
    elif view == _SWEEP:
        _sweep(form, wished)
    elif _changed(design, wished):
        _difference(form, list(wished.items()), design, turned(design, wished))
    else:
        st.info(
            tr("Give it a new value on the left.")
            if wished
            else tr("Pick something to change on the left. The design itself stays as it is.")
        )


def _difference(form: Form, question: object, before: Design, after: Design) -> None:
    work = partial(compare, Program(before), Program(after), _runs(question), USUAL_SEED)
    if found := _answer(form, Comparison, question, work, tr("Playing both sides")):
        comparison_results.show_comparison(form.design_id, found)
        _look_closer(question, list(found.rates.values()))


def _costs(form: Form, wished: dict[Place, Value]) -> None:
    question = list(wished.items())
    work = partial(costs, turned(form.design, wished), _runs(question), USUAL_SEED)
    if found := _answer(form, Costs, question, work, tr("Putting each right in turn")):
        comparison_results.show_costs(found)
        _look_closer(question, [gain for _, gain in found.gains])


def _sweep(form: Form, wished: dict[Place, Value]) -> None:
    parameters = {
        k.label: k for k in parameters_of(form.design) if k.place in wished and isinstance(k.value, Decimal)
    }
    if not parameters:
        st.info(
            tr(
                "Pick a chance, a delay or a numeric rule on the left, "
                "to see the result over its whole range."
            )
        )
        return
    parameter = parameters[
        st.selectbox(
            tr("What to sweep"),
            list(parameters),
            placeholder=trc("placeholder", "Pick"),
            label_visibility="collapsed",
        )
        if len(parameters) > 1
        else next(iter(parameters))
    ]
    values, others = (
        sweep_values(parameter, wished[parameter.place]),
        {p: v for p, v in wished.items() if p != parameter.place},
    )
    work = partial(sweep, form.design, parameter, values, others, USUAL_RUNS, USUAL_SEED)
    if found := _answer(form, Sweep, [parameter.place, values, list(others.items())], work, tr("Sweeping")):
        show_sweep(found)


def _mark_of(question: object) -> str:
    """For the address, so that a reload finds the closer look again."""
    return f"{crc32(to_json(question).encode()):x}"


def _runs(question: object) -> int:
    return _CLOSER_RUNS if st.query_params.get("closer") == _mark_of(question) else USUAL_RUNS


def _look_closer(question: object, changes: list[Difference]) -> None:
    """More conversations are only worth the wait where a change cannot be told from noise."""
    if _runs(question) < _CLOSER_RUNS and any(each.change and each.is_noise for each in changes):
        st.button(
            tr("Look closer, with {runs:,} conversations", runs=_CLOSER_RUNS),
            icon=":material/zoom_in:",
            size="small",
            on_click=lambda: st.query_params.update(closer=_mark_of(question)),
        )


def _answer(form: Form, kind: type[T], question: object, work: Callable[[Report], T], doing: str) -> T | None:
    """Each question has a bench of its own, so that two browsers do not cancel each other's."""
    name = to_json([kind.__name__, question, _runs(question), current_language()])
    slot = workspace().experiments.slot(form.design_id, name, kind, stored=True)
    earlier, st.session_state["asked"] = st.session_state.get("asked"), slot
    if earlier and earlier != slot:
        earlier.abandon()
    if slot.latest is None or slot.latest.is_outdated(form.design):
        slot.start(form.design, work)
    return result_of(slot.latest, doing, again=lambda: slot.start(form.design, work))
