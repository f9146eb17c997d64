"""Checks for tasks that cannot start: empty ones, ones that nothing starts, and circular requirements."""

from collections.abc import Iterator
from functools import partial

import networkx as nx

from designer.analysis.reachability import unreached_states
from designer.checks.finding import Finding, Fix, listed, named, owner
from designer.edits import Draft, fixes, place_of
from designer.i18n import tr
from designer.model import Design


def unstartable_tasks(design: Design) -> Iterator[Finding]:
    unreached = unreached_states(design) if design.tasks else set()
    for name, task in design.tasks.items():
        place, boxes = ("tasks", name), design.states_in(name)
        part = owner(design, place)
        if not boxes:
            fix = Fix(tr("Give it a box that leads to a person"), partial(fixes.add_first_box, task=name))
            yield Finding("empty_task", "error", place, tr("{part} has no boxes.", part=part), fix)
        elif task.start in design.flow.states and task.start not in boxes:
            message = tr(
                "{part} starts at {box}, which is not one of its boxes.",
                part=part,
                box=named(design, "states", task.start),
            )
            head = _likely_start(design, boxes)
            label = tr("Start it at {box}", box=named(design, "states", head))
            fix = Fix(label, partial(Draft.put, place=(*place, "start"), value=head))
            yield Finding("start_outside_task", "error", (*place, "start"), message, fix)
        elif design.flow.first in design.flow.states and unreached.issuperset(boxes):
            yield _never_started(design, name)


def _likely_start(design: Design, boxes: list[str]) -> str:
    """A box that leads on, and that no other box of the task leads to."""
    states = design.flow.states
    led_to = {arrow.to for name in boxes for arrow in states[name].next if arrow.to != name}
    return min(boxes, key=lambda name: (not states[name].next, name in led_to))


def _never_started(design: Design, name: str) -> Finding:
    place, intent = ("tasks", name), design.tasks[name].intent
    part = owner(design, place)
    if not intent:
        message = tr("{part} never starts: nobody can ask for it, and no running task needs it.", part=part)
        fix = Fix(tr("Let people ask for it"), partial(_give_an_intent, task=name))
        return Finding("unreachable_task", "warning", place, message, fix)
    message = tr(
        "{part} never starts: there is no question at which {intent} is free to start it.",
        part=part,
        intent=named(design, "intents", intent),
    )
    return Finding("unreachable_task", "warning", place, message)


def _give_an_intent(draft: Draft, task: str) -> None:
    label = draft.design.label_of("tasks", task)
    draft.put(("tasks", task, "intent"), draft.add("intents", label, examples=[label]))


def shared_intents(design: Design) -> Iterator[Finding]:
    firsts: dict[str, str] = {}
    for name, task in design.tasks.items():
        if task.intent and (first := firsts.setdefault(task.intent, name)) != name:
            message = tr(
                "{intent} is meant to start both {first} and {second}, but only ever starts the first.",
                intent=named(design, "intents", task.intent),
                first=named(design, "tasks", first),
                second=named(design, "tasks", name),
            )
            fix = Fix(tr("Give the second an intent of its own"), partial(_give_an_intent, task=name))
            yield Finding("shared_intent", "warning", ("tasks", name, "intent"), message, fix)


def requirement_cycles(design: Design) -> Iterator[Finding]:
    tasks = design.tasks
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_edges_from((name, required) for name, task in tasks.items() for required in task.requires)
    for cycle in nx.strongly_connected_components(graph):
        if within := [(a, b) for a in tasks if a in cycle for b in tasks[a].requires if b in cycle]:
            message = tr(
                "The requirements go in a circle through {tasks}, so none of them can start.",
                tasks=listed(design, "tasks", (task for task, _ in within)),
            )
            # Any other requirement may be the one that keeps strangers out.
            backwards = [(a, b) for a, b in within if a == b or (tasks[b].intent and not tasks[a].intent)]
            fix = None
            for task, required in backwards[:1]:
                label = tr(
                    "Let {task} start without {required}",
                    task=named(design, "tasks", task),
                    required=named(design, "tasks", required),
                )
                rest = [each for each in tasks[task].requires if each != required] or None
                fix = Fix(label, partial(Draft.put, place=("tasks", task, "requires"), value=rest))
            yield Finding("requirement_cycle", "error", ("tasks", within[0][0], "requires"), message, fix)


def boxes_with_no_task(design: Design) -> Iterator[Finding]:
    for name, state in design.flow.states.items():
        if state.kind == "task" and not state.run:
            message = tr("{box} does not say which task it runs.", box=named(design, "states", name))
            yield Finding("no_task_to_run", "error", (*place_of("states", name), "run"), message)
