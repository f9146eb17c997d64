"""The Compare tab: trying a change without saving it, or comparing two versions."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import TypeVar
from zlib import crc32

import streamlit as st

from designer.edits import Place
from designer.errors import InputError
from designer.i18n import tr, tr_noop, trc, trn
from designer.model import Design
from designer.parameters import parameters_of
from designer.values import Value, to_json
from pages.widgets.components.form import Form
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import guarded, literal, notify, workspace
from pages.widgets.shell.syncing import version_shown
from pages.widgets.what_if import comparison_results, trial_values, two_versions
from pages.widgets.what_if.assumptions import assumptions_notice
from pages.widgets.what_if.figures import add_style, switch
from pages.widgets.what_if.sweep_chart import show_sweep
from simulator.workspace.experiments import Experiment
from simulator.workspace.what_if import (
    COSTS_RUNS,
    USUAL_RUNS,
    WIN,
    Comparison,
    Difference,
)

T = TypeVar("T")

# Looking closer plays this many times as many conversations.
_CLOSER = 5
_A_CHANGE, _TWO_VERSIONS = tr_noop("Try a change"), tr_noop("Two versions")
_DIFFERENCE, _SWEEP, _COSTS = tr_noop("Difference"), tr_noop("Sweep"), tr_noop("What costs most")


def compare_tab(form: Form) -> None:
    if not form.design.flow.states:
        st.info(tr("Draw a flow first. You can then try changes to it here, without making them."))
        return
    add_style()
    values = trial_values.read_trial_values(form.design)
    with st.container(horizontal=True, wrap=False, key="comparing"):
        with st.container(key="wishes", gap="xsmall"):
            of_versions, versions = _compares_versions(), None
            if of_versions:
                versions = two_versions.pick_versions(form)
            else:
                _trial_value_panel(form, values)
        with st.container(key="results", gap="xsmall"):
            try:
                if versions:
                    _compare_versions(form, versions)
                elif not of_versions:
                    _results(form, values)
            except InputError as error:
                st.error(literal(str(error)))


def _compares_versions() -> bool:
    """Draws the mode switch, and gives whether versions are compared. The mode is kept in the address."""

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


def _changed(design: Design, values: dict[Place, Value]) -> bool:
    return any(
        values.get(parameter.place, parameter.value) != parameter.value for parameter in parameters_of(design)
    )


def _trial_value_panel(form: Form, values: dict[Place, Value]) -> None:
    saw = version_shown(form.design_id)

    def keep() -> None:
        if (broken := workspace().what_if.keep_values(form.design_id, values, saw)) is not None:
            trial_values.write_trial_values({})
            _announce_kept(broken)

    trial_values.trial_value_fields(form.design, values)
    trial_values.suggested_trials(form.design, values)
    if _changed(form.design, values):
        st.button(tr("Keep this change"), type="primary", icon=":material/check:", on_click=guarded(keep))


def _announce_kept(broken: list[str]) -> None:
    notify(tr("The change is in the design. Undo on the Flow page takes it back."), good=True)
    if broken:
        warning = trn(
            "{count} scenario no longer passes: “{name}”.",
            "{count} scenarios no longer pass, such as “{name}”.",
            len(broken),
            name=broken[0],
        )
        notify(warning)


def _results(form: Form, values: dict[Place, Value]) -> None:
    design, view = form.design, switch(tr("Which results"), [_DIFFERENCE, _SWEEP, _COSTS], "compare-view")
    if view == _COSTS:
        _costs(form, values)
    elif view == _SWEEP:
        _sweep(form, values)
    elif _changed(design, values):
        compare = partial(workspace().what_if.compare_values, form.design_id, design, values)
        _difference(form, list(values.items()), compare)
    else:
        st.info(
            tr("Give it a new value on the left.")
            if values
            else tr("Pick something to change on the left. The design itself stays as it is.")
        )


def _compare_versions(form: Form, versions: two_versions.TwoVersions) -> None:
    pair = versions.ids, versions.before, versions.after
    _difference(
        form, versions.ids, partial(workspace().what_if.compare_designs, form.design_id, form.design, *pair)
    )


def _difference(form: Form, question: object, compare: Callable[[int, bool], Experiment[Comparison]]) -> None:
    if found := _result(partial(compare, _runs(question, USUAL_RUNS)), tr("Playing both sides")):
        comparison_results.show_comparison(form, found)
        telling = [rate for measure, rate in found.rates.items() if measure in (WIN, ("fate", "harmed"))]
        _look_closer(question, telling, USUAL_RUNS)


def _costs(form: Form, values: dict[Place, Value]) -> None:
    question = [_COSTS, *values.items()]
    ask = partial(
        workspace().what_if.rank_costs, form.design_id, form.design, values, _runs(question, COSTS_RUNS)
    )
    if found := _result(ask, tr("Putting each right in turn")):
        comparison_results.show_costs(form, found)
        _look_closer(question, [each.rates[WIN] for _, each in found.gains], COSTS_RUNS)


def _sweep(form: Form, values: dict[Place, Value]) -> None:
    parameters = {
        k.label: k for k in parameters_of(form.design) if k.place in values and isinstance(k.value, Decimal)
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
    ask = partial(workspace().what_if.sweep_parameter, form.design_id, form.design, values, parameter)
    if found := _result(ask, tr("Sweeping")):
        show_sweep(found)
        assumptions_notice(form)


def _checksum(question: object) -> str:
    """Names a question in the address, so that a reload keeps its larger number of runs."""
    return f"{crc32(to_json(question).encode()):x}"


def _runs(question: object, usual: int) -> int:
    return usual * _CLOSER if st.query_params.get("closer") == _checksum(question) else usual


def _look_closer(question: object, changes: list[Difference], usual: int) -> None:
    """More conversations are only worth the wait where a change cannot be told from noise."""
    if _runs(question, usual) == usual and any(each.change and each.is_noise for each in changes):
        st.button(
            tr("Look closer, with {runs:,} conversations", runs=usual * _CLOSER),
            icon=":material/zoom_in:",
            size="small",
            on_click=lambda: st.query_params.update(closer=_checksum(question)),
        )


def _result(ask: Callable[[bool], Experiment[T]], doing: str) -> T | None:
    """`ask` takes whether to start again, after a cancel."""
    return result_of(ask(False), doing, again=lambda: ask(True))
