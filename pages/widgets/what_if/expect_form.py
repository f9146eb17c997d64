"""What a scenario expects: the ending, boxes and words in view, and the rest folded away."""

from collections.abc import Callable
from decimal import Decimal
from typing import get_args

import streamlit as st

from designer.edits import Draft
from designer.i18n import tr, trc
from designer.model.kinds import ExpectedRepair
from designer.model.repair import repair_label, repairs_open_to
from designer.values import Document, Value
from pages.widgets.components.form import Form, by_label
from pages.widgets.editor.forms.conditions import condition
from pages.widgets.shell.session import literal
from pages.widgets.what_if.nested_fields import (
    UNLABELLED,
    entries,
    inner_form,
    pick,
    replacing,
    small_button,
    values,
)
from pages.widgets.what_if.scenario_extras_form import extra_expectations
from simulator.conversation.event_words import TASK_STATUSES, task_status_words
from simulator.conversation.verdict import STATUSES
from simulator.scenarios.expectations import expecting_what_happened
from simulator.scenarios.mismatch_text import CAUSES, ENDINGS
from simulator.workspace.scenarios import ScenarioResult

_NO_CAUSE = _NEVER_STARTED = "none"
# A path is edited this many steps at a time, since a loop has hundreds.
_STEPS_IN_VIEW = 25


class _Claims(Form):
    """Presents the list in `holds` as one condition, for the condition builder to edit."""

    def value(self, field: str) -> Value:
        claims = super().value(field) or []
        loose = len(claims) > 1
        return " and ".join(f"({c})" if loose and (" or " in c or " if " in c) else c for c in claims)

    def store(self, draft: Draft, field: str, new: Value) -> None:
        inner_form(self, *self.place).store(draft, field, [new] if new else [])


def expect_form(scenario: Form, result: ScenarioResult) -> None:
    form, held = scenario.within("expect"), scenario.value("expect") or {}
    expect = scenario.design.scenarios[scenario.place[-1]].expect
    st.button(
        tr("Expect what happens now"),
        icon=":material/done_all:",
        size="small",
        help=tr("Takes the ending, the path, the goals, the tasks and the broken constraints from this run."),
        on_click=scenario.saving(
            "expect", lambda _: expecting_what_happened(expect, result.history, result.unmet)
        ),
    )
    form.one_of(
        "outcome",
        tr("Expected ending"),
        {"": tr("Not checked")} | {name: tr(words) for name, words in ENDINGS.items()},
        placeholder=tr("Not checked"),
    )
    form.some_of("visited", tr("Passes through"), form.labels("states"))
    form.lines("said", tr("The agent says"))
    folds: list[tuple[str, list[str], Callable[[Form, Document, ScenarioResult], None]]] = [
        (tr("The exact path"), ["path"], _path),
        (tr("Goals"), ["goals"], _goals),
        *([(tr("Tasks"), ["tasks"], _tasks)] if form.design.tasks or "tasks" in held else []),
        (tr("What must not happen"), ["not_visited", "not_said", "violations"], _forbidden),
        (tr("Values and conditions"), ["variables", "holds"], _values),
        (tr("Tool calls, time and cause"), ["calls", "elapsed", "cause"], _costs),
        (tr("Repairs"), ["repairs"], _repairs),
        (
            tr("Handoff, plan and channel"),
            ["handoff", "plan", "signals", "overrides", "fits"],
            extra_expectations,
        ),
    ]
    failed = {failure.wanted if failure.key == "unknown" else failure.key for failure in result.unmet}
    for label, keys, fields in folds:
        if failed.intersection(keys):
            fold = form.fold(tr("{checks} · fails", checks=label), keys[0], ":material/close:")
        elif held.keys() & keys:
            fold = form.fold(tr("{checks} · holds", checks=label), keys[0], ":material/check:")
        else:
            fold = form.fold(label, keys[0])
        if fold.open:
            with fold, st.container(gap="xsmall"):
                fields(form, held, result)


def _path(form: Form, held: Document, _: ScenarioResult) -> None:
    path, states, first = held.get("path") or [], form.labels("states"), 0
    if len(path) > _STEPS_IN_VIEW:
        starts = range(0, len(path), _STEPS_IN_VIEW)
        first = st.selectbox(
            tr("From step"),
            starts,
            format_func=lambda n: str(n + 1),
            key=form.key("from-step"),
            placeholder=trc("placeholder", "Pick"),
        )

    def with_at(place: int) -> Callable[[str], Value]:
        return lambda state: [*path[:place], state, *path[place + 1 :]]

    for place, state in list(enumerate(path))[first : first + _STEPS_IN_VIEW]:
        with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="center"):
            st.markdown(f"**{place + 1}**", width=26)
            label = tr("Step {number}", number=place + 1)
            pick(form, "path", label, states, state, with_at(place), str(place), **UNLABELLED)
            small_button(tr("Remove"), form.key(f"unstep{place}"), replacing(form, "path", path, place))
    pick(
        form,
        "path",
        tr("Add a step"),
        states,
        None,
        with_at(len(path)),
        "add",
        placeholder=tr("Add a step"),
        **UNLABELLED,
    )
    if "path" in held:
        small_button(tr("Do not check the path"), form.key("no-path"), form.saving("path", lambda _: None))


def _goals(form: Form, held: Document, result: ScenarioResult) -> None:
    statuses: dict[str, str] = {status: tr(told.words) for status, told in STATUSES.items()}
    now = result.history.now.goals
    for goal in entries(
        form, "goals", form.labels("goals"), tr("Add a goal"), lambda name: now.get(name, "met")
    ):
        form.within("goals").one_of(goal, literal(form.design.label_of("goals", goal)), statuses)
    if not form.design.goals and "goals" not in held:
        st.caption(tr("No goals yet. Draw them on the Goals page."))


def _tasks(form: Form, held: Document, result: ScenarioResult) -> None:
    design, expected = form.design, held.get("tasks") or {}

    def with_status(task: str) -> Callable[[str], Value]:
        # Null expects something here, and a bound field would drop it.
        return lambda status: expected | {task: None if status == _NEVER_STARTED else status}

    for task in entries(
        form, "tasks", form.labels("tasks"), tr("Add a task"), result.history.moment.status_of
    ):
        labels = {
            status or _NEVER_STARTED: task_status_words(design, task, status) for status in TASK_STATUSES
        }
        label, current = literal(design.label_of("tasks", task)), expected[task] or _NEVER_STARTED
        pick(form, "tasks", label, labels, current, with_status(task), f"task-{task}", **UNLABELLED)


def _forbidden(form: Form, held: Document, _: ScenarioResult) -> None:
    form.some_of("not_visited", tr("Never goes to"), form.labels("states"))
    form.lines("not_said", tr("The agent never says"))
    broken, place = held.get("violations"), (*form.place, "violations")
    ids = by_label(form.labels("constraints"), also=broken or [])
    shown = {name: label for label, name in ids.items()}
    chosen = [shown[name] for name in dict.fromkeys(broken or [])]
    # An empty list expects something here, and a bound field would drop it.
    checked = broken is not None
    switch = form.on_new("violations", checked, lambda draft, on: draft.put(place, [] if on else None))
    if st.checkbox(tr("Breaks no constraint"), checked, **switch) and ids:
        st.multiselect(
            tr("Except these, which it must break"),
            list(ids),
            chosen,
            placeholder=tr("None"),
            select_all=False,
            **form.on_new("excepted", chosen, lambda draft, new: draft.put(place, [ids[n] for n in new])),
        )


def _values(form: Form, _: Document, __: ScenarioResult) -> None:
    values(form, "variables", tr("Add a value at the end"), read=True)
    claims = _Claims(form.design_id, form.design, form.document, form.findings, form.place, form.holders)
    condition(claims, "holds", tr("At the end"))


def _repairs(form: Form, held: Document, _: ScenarioResult) -> None:
    """A list in order, in which a repair may come more than once."""
    repairs, possible = held.get("repairs") or [], repairs_open_to(bool(form.design.tasks))
    labels = {name: repair_label(name) for name in get_args(ExpectedRepair) if name in possible}
    for place, name in enumerate(repairs):
        with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="center"):
            st.markdown(f"**{place + 1}** {repair_label(name)}", width="stretch")
            small_button(
                tr("Remove"), form.key(f"unrepair{place}"), replacing(form, "repairs", repairs, place)
            )
    hint = tr("Add a repair")
    pick(
        form,
        "repairs",
        hint,
        labels,
        None,
        lambda name: [*repairs, name],
        "add",
        placeholder=hint,
        **UNLABELLED,
    )
    if not repairs:
        # An empty list expects something here, and a bound field would drop it.
        checked, where = "repairs" in held, (*form.place, "repairs")
        switch = form.on_new("repairs", checked, lambda draft, on: draft.put(where, [] if on else None))
        st.checkbox(tr("Needs no repair"), checked, **switch)


def _costs(form: Form, held: Document, result: ScenarioResult) -> None:
    calls, tools = result.history.moment.calls, form.labels("capabilities")
    for tool in entries(
        form, "calls", tools, tr("Count a tool's calls"), lambda name: Decimal(calls.get(name, 0))
    ):
        form.within("calls").number(tool, tr("Calls of {tool}", tool=literal(tools.get(tool, tool))), None)
    form.typed("elapsed", tr("Seconds that it takes"), "number", placeholder=tr("Not checked"))
    causes = by_label(
        {"": tr("Not checked")} | {cause or _NO_CAUSE: tr(words) for cause, words in CAUSES.items()}
    )
    current = (held["cause"] or _NO_CAUSE) if "cause" in held else ""
    index = list(causes.values()).index(current)

    def save(draft: Draft, label: str) -> None:
        # Null expects something here: that nothing went wrong.
        expect, picked = draft.get(form.place), causes[label]
        expect.pop("cause", None)
        if picked:
            expect["cause"] = None if picked == _NO_CAUSE else picked

    st.selectbox(
        tr("The story's cause"),
        list(causes),
        index,
        placeholder=trc("placeholder", "Pick"),
        **form.on_new("cause", list(causes)[index], save),
    )
