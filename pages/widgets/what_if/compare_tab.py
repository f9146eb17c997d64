"""Trying a change without making it, or setting two versions side by side."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import TypeVar

import streamlit as st

from designer.edits import Place
from designer.errors import InputError
from designer.knobs import knobs_of, turn_all, turned
from designer.model import Design
from designer.values import Value, to_json
from pages.widgets.forms.form import Form, by_label
from pages.widgets.progress import result_of
from pages.widgets.session import literal, notify, workspace
from pages.widgets.what_if import differences, wishes
from pages.widgets.what_if.figures import add_style
from simulator.batches.comparing import Comparison, compare
from simulator.batches.sensitivity import Costs, Sweep, costs, sweep, sweep_values
from simulator.jobs import Report
from simulator.kernel import Program

T = TypeVar("T")

_RUNS = (1000, 4000, 20_000, 100_000)
_NOW = "The design as it is now"


def compare_tab(form: Form) -> None:
    if not form.design.flow.states:
        st.info("Draw a flow first. You can then try changes to it here, without making them.")
        return
    add_style()
    wished = wishes.read_wishes(form.design)
    with st.container(horizontal=True, wrap=False, key="comparing"):
        with st.container(key="wishes", gap="xsmall"):
            of_versions = (
                _switch("Compare", ["Try a change", "Two versions"], "compare-what") == "Two versions"
            )
            versions = _versions(form) if of_versions else None
            if not of_versions:
                _trying(form, wished)
            with form.fold("How many conversations"):
                st.select_slider(
                    "On each side",
                    _RUNS,
                    _RUNS[1],
                    format_func="{:,}".format,
                    key="pairs",
                    persist_state="session",
                )
        with st.container(key="results", gap="xsmall"):
            try:
                if of_versions:
                    _between_versions(form, versions)
                else:
                    _results(form, wished)
            except InputError as error:
                st.error(literal(str(error)))


def _switch(label: str, options: list[str], key: str) -> str:
    return st.segmented_control(
        label, options, default=options[0], required=True, key=key, label_visibility="collapsed", size="small"
    )


def _changed(design: Design, wished: dict[Place, Value]) -> bool:
    return any(wished.get(knob.place, knob.value) != knob.value for knob in knobs_of(design))


def _trying(form: Form, wished: dict[Place, Value]) -> None:
    save = form.change(partial(turn_all, values=wished))

    def keep() -> None:
        version = workspace().library.version_of(form.design_id)
        save()
        if workspace().library.version_of(form.design_id) != version:
            wishes.write_wishes({})
            notify("The change is in the design. Undo on the Flow page takes it back.", good=True)

    wishes.wish_fields(form.design, wished)
    if not wished:
        wishes.suggested_wishes(form.design)
    elif _changed(form.design, wished):
        st.button("Keep this change", type="primary", icon=":material/check:", on_click=keep)


def _versions(form: Form) -> tuple[str, str] | None:
    kept = workspace().versions.kept(form.design_id)
    if not kept:
        st.info("There is only one version so far. Name one on the History page, and then change the design.")
        return None
    ids = by_label({"": _NOW} | {str(version.id): version.name for version in kept})
    return ids[st.selectbox("Before", list(ids), 1)], ids[st.selectbox("After", list(ids))]


def _between_versions(form: Form, versions: tuple[str, str] | None) -> None:
    if versions:
        before, after = (
            workspace().versions.open(form.design_id, int(each)) if each else form.design for each in versions
        )
        _difference(form, versions, before, after)


def _results(form: Form, wished: dict[Place, Value]) -> None:
    design, view = form.design, _switch("Show", ["Difference", "Sweep", "What costs most"], "compare-view")
    if view == "What costs most":
        work = partial(costs, turned(design, wished), _runs(), 0)
        if found := _answer(form, Costs, list(wished.items()), work, "Putting each right in turn"):
            differences.show_costs(found)
    elif view == "Sweep":
        _sweep(form, wished)
    elif _changed(design, wished):
        _difference(form, list(wished.items()), design, turned(design, wished))
    else:
        st.info(
            "Give it a new value on the left."
            if wished
            else "Pick something to change on the left. The design itself stays as it is."
        )


def _difference(form: Form, question: object, before: Design, after: Design) -> None:
    work = partial(compare, Program(before), Program(after), _runs(), 0)
    if found := _answer(form, Comparison, question, work, "Playing both sides"):
        differences.show_comparison(form.design_id, found)


def _sweep(form: Form, wished: dict[Place, Value]) -> None:
    knobs = {k.label: k for k in knobs_of(form.design) if k.place in wished and isinstance(k.value, Decimal)}
    if not knobs:
        st.info(
            "Pick a chance, a delay or a numeric rule on the left, to see the result over its whole range."
        )
        return
    knob = knobs[
        st.selectbox("Sweep", list(knobs), label_visibility="collapsed")
        if len(knobs) > 1
        else next(iter(knobs))
    ]
    values, others = (
        sweep_values(knob, wished[knob.place]),
        {p: v for p, v in wished.items() if p != knob.place},
    )
    work = partial(sweep, form.design, knob, values, others, _runs(), 0)
    if found := _answer(form, Sweep, [knob.place, values, list(others.items())], work, "Sweeping"):
        differences.show_sweep(found)


def _runs() -> int:
    return int(st.session_state.get("pairs", _RUNS[1]))


def _answer(form: Form, kind: type[T], question: object, work: Callable[[Report], T], doing: str) -> T | None:
    """Each question has a bench of its own, so that two browsers do not cancel each other's."""
    bench = workspace().lab.bench(form.design_id, to_json([kind.__name__, question, _runs()]), kind)
    earlier, st.session_state["asked"] = st.session_state.get("asked"), bench
    if earlier and earlier != bench:
        earlier.abandon()
    if bench.latest is None or bench.latest.is_outdated(form.design):
        bench.start(form.design, work)
    return result_of(bench.latest, doing, again=lambda: bench.start(form.design, work))
