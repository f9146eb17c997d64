"""Checks for ways round what a task requires.

The kernel runs the requirements on every way into a task's boxes. What is left is the task's tools used
elsewhere, a way in that skips its first steps, and a required task that succeeds when it should not.
"""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from designer.analysis.call_results import results_at
from designer.analysis.columns import table_of
from designer.analysis.definite_assignment import done_marker, known_on_arrival
from designer.analysis.reachability import escapes_at
from designer.analysis.tasks import is_for_a_setback, required_by, successful_ends
from designer.analysis.usage import Use, behind_formulas, names_in, uses
from designer.checks.finding import Finding, Fix, named, owner
from designer.edits import Draft, Place, arrows_of, fixes, place_of
from designer.i18n import tr
from designer.model import Arrow, Capability, Design, State
from designer.model.consent import question_kind
from designer.model.kinds import BAD_KINDS


def _required_tasks(design: Design) -> list[str]:
    return [name for name in design.tasks if any(name in task.requires for task in design.tasks.values())]


class _Call(NamedTuple):
    box: str
    tool: str
    # The required tasks that have surely succeeded by then.
    after: list[str]


def unprotected_tools(design: Design) -> Iterator[Finding]:
    required = _required_tasks(design)
    known = known_on_arrival(design) if required else {}
    calls = [
        _Call(name, tool, [task for task in required if done_marker(task) in known[name]])
        for name, state in design.flow.states.items()
        if name in known and state.kind == "call"
        for tool in design.with_fallbacks(state.use)
    ]
    protected = [call for call in calls if call.after and design.task_of(call.box)]
    for call in calls:
        skipped = ((task, other) for other in protected for task in _skipped(design, call, other))
        if found := next(skipped, None):
            yield _unprotected(design, call, *found)


def _skipped(design: Design, call: _Call, protected: _Call) -> list[str]:
    """The requirements that `call` does without, although it does the same as a protected call."""
    tool, task = design.capabilities[call.tool], design.task_of(call.box)
    if call.tool != protected.tool and (
        call.after or not _writes_alike(tool, design.capabilities[protected.tool])
    ):
        return []
    lacking = [each for each in protected.after if each not in call.after]
    # A verification may use the same tools before it has succeeded, unless they change something.
    is_part_of_it = any(task in (each, *required_by(design, each)) for each in lacking)
    return [] if is_part_of_it and (call.tool != protected.tool or not tool.changes_something) else lacking


def _writes_alike(tool: Capability, protected: Capability) -> bool:
    """Adding a row, as a newcomer who registers does, is not like changing or removing one."""
    both_write = {tool.verb, protected.verb}.isdisjoint({None, "find"})
    return (
        both_write
        and table_of(tool) == table_of(protected)
        and (tool.verb != "add" or protected.verb == "add")
    )


def _unprotected(design: Design, call: _Call, required: str, protected: _Call) -> Finding:
    tool = design.capabilities[call.tool]
    parts = {
        "box": named(design, "states", call.box),
        "required": named(design, "tasks", required),
        "task": named(design, "tasks", design.task_of(protected.box)),
    }
    if call.tool == protected.tool:
        message = tr(
            "{box} can use {tool} without {required}, although {task} uses it only after that.",
            tool=named(design, "capabilities", call.tool),
            **parts,
        )
    else:
        message = tr(
            "{box} can change the table “{table}” without {required}, which {task} needs for that.",
            table=table_of(tool),
            **parts,
        )
    fix = requiring(design, call.box, required)
    is_public = tool.find and not tool.changes_something and _is_about_nobody(design, call, required)
    place = (*place_of("states", call.box), "use")
    return Finding(
        "skipped_requirement", "advice" if is_public else "warning", place, message, fix, call.tool
    )


def _is_about_nobody(design: Design, call: _Call, required: str) -> bool:
    """Whether a search lists rows, and reads nothing that the required task finds out."""
    find = design.capabilities[call.tool].find
    into = design.variables.get(find.into) if find else None
    used = uses(design)
    read = (use.variable for use in used if not use.writes and use.place[:2] == ("capabilities", call.tool))
    is_personal = not _learnt_in(design, required, used).isdisjoint(behind_formulas(design, read))
    return into is not None and into.type == "list" and not is_personal


def _learnt_in(design: Design, task: str, used: list[Use]) -> set[str]:
    boxes = design.states_in(task)
    tools = design.with_fallbacks([tool for name in boxes for tool in design.flow.states[name].use])
    owners = {*(place_of("states", name) for name in boxes), *(place_of("capabilities", t) for t in tools)}
    return {use.variable for use in used if use.writes and owners & {use.place[:2], use.place[:3]}}


def required_task_giving(design: Design, variable: str) -> str:
    """The required task that finds a variable out, or "" if there is none."""
    required = _required_tasks(design)
    used = uses(design) if required else []
    return next((task for task in required if variable in _learnt_in(design, task, used)), "")


def requiring(design: Design, box: str, required: str) -> Fix | None:
    """The fix that puts a required task before a box. None where that would close a circle."""
    task, first = design.task_of(box), named(design, "tasks", required)
    if not task:
        return Fix(
            tr("Run {earlier} just before", earlier=first), partial(_run_first, box=box, task=required)
        )
    if task in (required, *required_by(design, required)) or required in required_by(design, task):
        return None
    label = tr("Make {task} require {required}", task=named(design, "tasks", task), required=first)
    return Fix(label, partial(_require, task=task, required=required))


def _require(draft: Draft, task: str, required: str) -> None:
    draft.need(("tasks", task)).setdefault("requires", []).append(required)


def _run_first(draft: Draft, box: str, task: str) -> None:
    earlier = draft.add("states", draft.design.label_of("tasks", task), kind="task", run=task)
    fixes.insert_before(draft, box, earlier)
    draft.add_arrow(earlier, to=box)


def ways_in_midway(design: Design) -> Iterator[Finding]:
    required = _required_tasks(design)
    for place, target, sources in _jumps(design) if required else ():
        task = design.task_of(target)
        if not task or sources <= {task} or target == (start := design.start_of(task)):
            continue
        if (task in required or design.tasks[task].requires) and successful_ends(design, task, target):
            message = tr(
                "{part} leads into the middle of {task}, at {box}, and so skips its first steps.",
                part=owner(design, place),
                task=named(design, "tasks", task),
                box=named(design, "states", target),
            )
            label = tr("Lead to {box} instead", box=named(design, "states", start))
            fix = Fix(label, partial(Draft.put, place=place, value=start))
            yield Finding("skipped_requirement", "warning", place, message, fix)


def _jumps(design: Design) -> Iterator[tuple[Place, str, set[str]]]:
    """Each field that leads to a state, with that state and the tasks that it can be taken from."""
    flow = design.flow
    yield ("flow", "start"), flow.first, {""}
    for source, arrow in flow.arrows():
        at = [source] if source else [name for name in flow.states if arrow in escapes_at(design, name)]
        for key in ("to", "return_to"):
            yield (*_place_of(design, source, arrow), key), getattr(arrow, key), set(map(design.task_of, at))


def _place_of(design: Design, source: str | None, arrow: Arrow) -> Place:
    arrows: list[Arrow] = [*(design.flow.states[source].next if source else design.flow.anywhere)]
    return (*arrows_of(source), arrow.id or str(arrows.index(arrow)))


class _Progress(NamedTuple):
    """How far a path through a required task has got with its check."""

    box: str
    check: Literal["not_made", "passed", "failed"] = "not_made"
    # The arrow on which it failed.
    arrow: Place = ()
    # How a box with no arrows would end.
    went_well: bool = True


def unearned_successes(design: Design) -> Iterator[Finding]:
    for task in _required_tasks(design):
        paths, ends = _paths_through(design, task), successful_ends(design, task)
        has_a_check = any(_can_fail(design, design.flow.states[path.box]) for path in paths)
        for end in ends:
            state = design.flow.states[end]
            arrivals = [path for path in paths if path.box == end and (path.went_well or state.kind == "end")]
            unearned = [p for p in arrivals if p.check == "failed" or (p.check == "not_made" and has_a_check)]
            if unearned and state.kind not in ("call", "task"):
                yield _unearned(design, task, unearned, is_only_way=len(unearned) == len(arrivals))


def _unearned(design: Design, task: str, paths: list[_Progress], is_only_way: bool) -> Finding:
    end, failures = paths[0].box, [path.arrow for path in paths if path.arrow]
    parts = {"task": named(design, "tasks", task), "box": named(design, "states", end)}
    if failures:
        message = tr("{task} counts as passed at {box} even when its check has gone badly.", **parts)
    else:
        message = tr("{task} counts as passed at {box} even when its check was never made.", **parts)
    fix = None
    if is_only_way:
        fix = Fix(tr("Let the task fail there"), partial(fixes.mark_as_failure, state=end))
    elif len(failures) == len(paths):
        fix = Fix(tr("Let the task fail in that case"), partial(_fail_on, task=task, arrows=failures))
    return Finding("skipped_requirement", "warning", place_of("states", end), message, fix)


def _fail_on(draft: Draft, task: str, arrows: list[Place]) -> None:
    end = fixes.add_box(draft, "not_passed", kind="end", outcome="failure", group=task)
    for place in arrows:
        draft.need(place)["to"] = end


def _can_fail(design: Design, state: State) -> bool:
    return state.kind == "task" or any(result.kind in BAD_KINDS for result in results_at(design, state))


def _paths_through(design: Design, task: str) -> list[_Progress]:
    inside = set(design.states_in(task))
    found: dict[_Progress, None] = {}
    waiting = [_Progress(design.start_of(task))]
    while waiting:
        if (path := waiting.pop()) not in found and path.box in inside:
            found[path] = None
            state = design.flow.states[path.box]
            for arrow in [*state.next, *escapes_at(design, path.box)] if state.leads_on else []:
                onward = _after(design, path, arrow)
                waiting += [onward, onward._replace(box=arrow.return_to)]
    return list(found)


def _after(design: Design, path: _Progress, arrow: Arrow) -> _Progress:
    state = design.flow.states[path.box]
    is_own, is_setback = arrow in state.next, is_for_a_setback(design, state, arrow)
    onward = path._replace(box=arrow.to, went_well=path.went_well if state.kind == "step" else not is_setback)
    is_refusal = arrow.event == ["deny"] and question_kind(state.say or state.label) == "consent"
    tools = [design.capabilities[name] for name in design.with_fallbacks(state.use)]
    # Once the check is passed, neither an action that fails nor a no undoes it.
    is_aftermath = path.check == "passed" and (is_refusal or any(tool.changes_something for tool in tools))
    if (is_setback or is_refusal) and not is_aftermath:
        place = _place_of(design, path.box if is_own else None, arrow)
        return onward._replace(check="failed", arrow=path.arrow or place)
    tested = behind_formulas(design, (name for each in state.next for name in names_in(design, each.when)))
    decides = not design.collected.isdisjoint(tested) if path.check == "failed" else bool(tested)
    is_checked = _can_fail(design, state) or state.kind == "wait" or decides
    return onward._replace(check="passed", arrow=()) if is_own and is_checked else onward
