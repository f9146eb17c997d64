"""Checks for goals that lack a success criterion, a failure threshold, a KPI or a capability."""

from collections.abc import Iterator
from functools import partial

from designer.checks.finding import Finding, Fix, named
from designer.edits import Draft, fixes
from designer.expressions import literal
from designer.expressions.syntax import tokenize
from designer.i18n import tr
from designer.model import Design, Goal


def incomplete_goals(design: Design) -> Iterator[Finding]:
    states = design.flow.states
    ends = [
        n
        for n, s in states.items()
        if s.outcome == "success" and (s.kind == "end" or (s.kind == "step" and not s.next))
    ]
    # Each with a label. A task that nobody asks for, such as a verification, is no success in itself.
    criteria = [
        *((design.label_of("tasks", n), f"done({literal(n)})") for n, t in design.tasks.items() if t.intent),
        *((design.label_of("states", n), f"visited({literal(n)})") for n in ends if not design.task_of(n)),
    ]
    if states and not design.goals:
        start = Fix(tr("Start the goal tree"), partial(_first_goals, criteria=criteria)) if criteria else None
        yield Finding("no_goals", "advice", ("goals",), tr("No goal says what counts as success."), start)
    for name, goal in design.goals.items():
        place, subject = ("goals", name), named(design, "goals", name)
        if goal.children:
            continue
        if not goal.success:
            fix = None
            for label, success in criteria[:1]:
                meet = partial(Draft.put, place=(*place, "success"), value=success)
                fix = Fix(tr("Count it met at {box}", box=f"“{label}”"), meet)
            yield Finding(
                "goal_without_criterion",
                "warning",
                place,
                tr("The goal {goal} does not say when it is met.", goal=subject),
                fix,
            )
            continue
        if not goal.failure:
            fix = Fix(tr("Count it failed after too many turns"), partial(_fails_when_slow, goal=name))
            yield Finding(
                "goal_without_threshold",
                "advice",
                place,
                tr("The goal {goal} does not say when it has failed.", goal=subject),
                fix,
            )
        if not goal.kpi:
            yield Finding(
                "goal_without_kpi",
                "advice",
                place,
                tr("The goal {goal} has no business measure.", goal=subject),
            )


def _first_goals(draft: Draft, criteria: list[tuple[str, str]]) -> None:
    """Starts the goal tree with a leaf for each way to succeed, so that any of them meets the root."""
    root = draft.add("goals", fixes.words(draft, "served")) if len(criteria) > 1 else None
    leaves = [draft.add("goals", label, success=success) for label, success in criteria]
    if root:
        draft.put(("goals", root, "any"), leaves)


def _fails_when_slow(draft: Draft, goal: str) -> None:
    draft.put(("goals", goal, "failure"), fixes.turn_limit(draft))


def unserved_goals(design: Design) -> Iterator[Finding]:
    """Leaf goals that no capability serves. A sketch with no capabilities at all is exempt."""
    return without_a_capability(design) if design.capabilities else iter(())


def without_a_capability(design: Design) -> Iterator[Finding]:
    for name, goal in design.goals.items():
        if not (goal.children or design.with_fallbacks(goal.needs) or _is_met_by_a_person(design, goal)):
            message = tr("The goal {goal} has no tool.", goal=named(design, "goals", name))
            yield Finding("goal_without_capability", "advice", ("goals", name), message)


def _is_met_by_a_person(design: Design, goal: Goal) -> bool:
    """Whether every box that its criterion names is a handoff."""
    boxes = [design.flow.states[name] for name in boxes_in_criterion(design, goal)]
    return bool(boxes) and all(box.handoff or box.outcome == "handoff" for box in boxes)


def boxes_in_criterion(design: Design, goal: Goal) -> list[str]:
    texts = (t.value for t in tokenize(goal.success) if t.kind == "literal" and isinstance(t.value, str))
    return [text for text in texts if text in design.flow.states]
