"""Structural checks: unreachable states, arrows that leave an end, and cycles in the goal tree."""

from collections.abc import Iterator
from functools import partial

import networkx as nx

from designer.analysis.reachability import unreached_states
from designer.checks.finding import Finding, Fix, deleting, listed, named, owner
from designer.edits import Draft, arrows_of
from designer.edits.flow import remove_state
from designer.edits.goals import detach
from designer.i18n import commas, sentences, tr
from designer.model import Design


def unreachable_states(design: Design) -> Iterator[Finding]:
    flow = design.flow
    if not flow.states:
        yield Finding("no_states", "advice", ("flow", "states"), tr("The flow has no states yet."))
    if flow.first not in flow.states:
        return
    # A whole task that nothing starts is a finding of its own.
    unreached = unreached_states(design)
    idle = {
        name
        for task in design.tasks
        if unreached.issuperset(inside := design.states_in(task))
        for name in inside
    }
    lost: nx.DiGraph[str] = nx.DiGraph()
    lost.add_nodes_from(name for name in flow.states if name in unreached and name not in idle)
    for name in lost:
        for arrow in flow.arrows_open_at(name) if flow.states[name].leads_on else []:
            lost.add_edges_from((name, to) for to in (arrow.to, arrow.return_to) if to in lost)
    order = {name: position for position, name in enumerate(flow.states)}
    pieces = [sorted(piece, key=order.__getitem__) for piece in nx.weakly_connected_components(lost)]
    for piece in sorted(pieces, key=lambda piece: order[piece[0]]):
        head = next((name for name in piece if not lost.in_degree(name)), piece[0])
        place, rest = ("flow", "states", head), [name for name in piece if name != head]
        message = tr(
            "{part} is never reached: no arrows lead to it from the start.", part=owner(design, place)
        )
        if rest:
            message = sentences(
                message, tr("The same goes for {boxes}.", boxes=listed(design, "states", rest))
            )
        fix = Fix(
            tr("Delete these {count} boxes", count=len(piece)) if rest else tr("Delete it"),
            partial(_remove, states=piece),
        )
        yield Finding("unreachable_state", "warning", place, message, fix)


def _remove(draft: Draft, states: list[str]) -> None:
    for state in states:
        remove_state(draft, state)


def unused_arrows(design: Design) -> Iterator[Finding]:
    for name, state in design.flow.states.items():
        if state.next and not state.leads_on:
            place = ("flow", "states", name)
            box = owner(design, place)
            if state.kind != "end":
                message = tr("{box} goes back, so its arrows are never taken.", box=box)
            elif design.task_of(name) and state.outcome in ("success", "failure"):
                message = tr("{box} ends its task, so its arrows are never taken.", box=box)
            else:
                message = tr("{box} ends the conversation, so its arrows are never taken.", box=box)
            yield Finding(
                "unused_arrow",
                "warning",
                (*place, "next"),
                message,
                Fix(tr("Delete them"), deleting(arrows_of(name))),
            )


def goal_cycles(design: Design) -> Iterator[Finding]:
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_edges_from((name, child) for name, goal in design.goals.items() for child in goal.children)
    for cycle in nx.strongly_connected_components(graph):
        members = [name for name in design.goals if name in cycle]
        if len(cycle) > 1 or any(graph.has_edge(name, name) for name in cycle):
            labels = commas(named(design, "goals", name) for name in members)
            message = tr(
                "A goal cannot be part of itself, but the tree goes in a circle through {goals}.",
                goals=labels,
            )
            yield Finding(
                "goal_cycle",
                "error",
                ("goals", members[0]),
                message,
                Fix(tr("Break the circle"), partial(_break_cycle, cycle=members)),
            )


def _break_cycle(draft: Draft, cycle: list[str]) -> None:
    for parent in cycle:
        detach(draft, parent, cycle[0])
