"""Checks for timeouts, tool outcomes and other cases that no arrow handles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from designer.analysis.call_results import results_at
from designer.analysis.reachability import escapes_at, takers
from designer.checks.finding import Finding, Fix, listed, named
from designer.edits import Draft, fixes
from designer.expressions.clauses import split_condition
from designer.i18n import tr, tr_noop
from designer.model import Arrow, Design, State
from designer.model.kinds import GOOD_KINDS

_OPPOSITES = {"true": "false", "set": "unset", "==": "!=", ">": "<=", "<": ">=", "in": "not in"}  # not shown
_SILENT_ON_ERROR = tr_noop("When {tools} fails, {box} has no arrow for it, and the agent goes silent.")
_SILENT_ON_EMPTY = tr_noop(
    "When {tools} finds nothing, {box} has no arrow for it, and the agent goes silent."
)


def dead_states(design: Design) -> Iterator[Finding]:
    for name, state in design.flow.states.items():
        if state.kind != "wait":
            continue
        place, box = ("flow", "states", name), named(design, "states", name)
        if all(arrow.event == ["timeout"] for arrow in state.next):
            message = tr("{box} is a dead state, and names no event that revives it.", box=box)
            yield Finding(
                "no_revival",
                "warning",
                place,
                message,
                Fix(tr("Add an event that revives it"), partial(_revive, wait=name)),
            )
        plan = Fix(tr("Add a time limit and a second plan"), partial(fixes.add_second_plan, wait=name))
        if state.timeout is None:
            yield Finding(
                "no_timeout",
                "warning",
                place,
                tr("At {box} the user can be left waiting for ever.", box=box),
                plan,
            )
        elif not takers([*escapes_at(design, name), *state.next], {"timeout"}, went_well=False)[1]:
            yield Finding(
                "unhandled_timeout",
                "warning",
                place,
                tr("When time runs out at {box}, the agent goes silent.", box=box),
                plan,
            )


def _revive(draft: Draft, wait: str) -> None:
    end = fixes.add_box(draft, "taken_over", kind="end", outcome="handoff")
    draft.add_arrow(wait, 0, event=[fixes.words(draft, "happens")], to=end)


def unhandled_outcomes(design: Design) -> Iterator[Finding]:
    for name, state in design.flow.states.items():
        if state.kind != "call":
            continue
        place, box = ("flow", "states", name), named(design, "states", name)
        arrows = [*escapes_at(design, name), *state.next]
        results = results_at(design, state)
        unanswered = [
            r for r in results if r.kind not in GOOD_KINDS and not takers(arrows, r.events, False)[1]
        ]
        if state.plans:
            if unanswered:
                message = tr(
                    "When no plan is left, {box} has no arrow for it, and the agent goes silent.", box=box
                )
                fix = Fix(
                    tr("Hand over to a person"), partial(fixes.hand_over_on, state=name, event="no_plan")
                )
                yield Finding("unhandled_error", "warning", place, message, fix)
            continue
        for kind, silent, label, mend in (
            ("error", _SILENT_ON_ERROR, tr("Hand over to a person"), _on_error),
            ("empty", _SILENT_ON_EMPTY, tr("Tell the user so"), fixes.answer_empty),
        ):
            if tools := [result.tool for result in unanswered if result.kind == kind]:
                message = tr(silent, tools=listed(design, "capabilities", tools), box=box)
                fix = Fix(label, partial(mend, call=name))
                yield Finding(f"unhandled_{kind}", "warning", place, message, fix)
        ways = {
            kind: {
                id(arrow)
                for result in results
                if result.kind == kind
                for arrow in takers(arrows, result.events, False)[0]
                if arrow.event
            }
            for kind in ("error", "empty")
        }
        if ways["error"] & ways["empty"]:
            message = tr(
                "{box} tells the user the same whether nothing was found or a system failed.", box=box
            )
            yield Finding(
                "empty_taken_for_error",
                "advice",
                place,
                message,
                Fix(
                    tr("Give finding nothing an arrow of its own"),
                    partial(fixes.answer_empty, call=name, position=0),
                ),
            )


def _on_error(draft: Draft, call: str) -> None:
    fixes.hand_over_on(draft, call, "error")


def no_otherwise(design: Design) -> Iterator[Finding]:
    for name, state in design.flow.states.items():
        arrows = [*escapes_at(design, name), *state.next]
        open_cases = (
            events for events in _good_results(design, state) if not _is_covered(state, arrows, events)
        )
        if state.next and next(open_cases, None) is not None:
            box = named(design, "states", name)
            message = tr(
                "If none of the arrows from {box} applies, the agent goes silent: it has no “otherwise”.",
                box=box,
            )
            fix = Fix(
                tr("Add an arrow for every other case, to a person"),
                partial(fixes.add_otherwise, state=name),
            )
            yield Finding("no_otherwise", "warning", ("flow", "states", name), message, fix)


def _is_covered(state: State, arrows: list[Arrow], events: set[str]) -> bool:
    """Whether some arrow surely applies.

    That is an unconditional one, one of two complementary conditions, or a test that a collected variable is
    set.
    """
    might, sure = takers(arrows, events, went_well=True)
    conditions = (split_condition(arrow.when) for arrow in might if arrow in state.next)
    tests = {c.clauses[0] for c in conditions if c and len(c.clauses) == 1}
    return sure or any(
        replace(test, test=_OPPOSITES.get(test.test, "")) in tests
        or (test.test == "set" and test.subject in state.collect)
        for test in tests
    )


def _good_results(design: Design, state: State) -> list[set[str]]:
    """The events of each way in which the state's work can go well."""
    if state.kind == "call" and state.use:
        return [result.events for result in results_at(design, state) if result.kind in GOOD_KINDS]
    if state.kind == "task":
        return [{"success"}]
    return [set()] if state.kind == "step" else [{"filled"}] if state.kind == "ask" and state.collect else []
