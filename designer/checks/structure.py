"""Faults in the shape of the flow and of the goal tree."""

from collections.abc import Iterator
from functools import partial

import networkx as nx

from designer.checks.finding import Finding, Fix, owner
from designer.edits import Draft, arrows_of
from designer.edits.flow import remove_state
from designer.edits.goals import detach
from designer.model import Design


def unreachable_states(design: Design) -> Iterator[Finding]:
    flow = design.flow
    if not flow.states:
        yield Finding("no_states", "advice", ("flow", "states"), "The flow has no states yet.")
    if flow.first not in flow.states:
        return
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(flow.states)
    for name, state in flow.states.items():
        if state.leads_on:
            arrows = [*state.next, *(arrow for arrow in flow.anywhere if name not in arrow.except_in)]
            graph.add_edges_from((name, to) for arrow in arrows for to in (arrow.to, arrow.return_to) if to)
    reached = nx.descendants(graph, flow.first) | {flow.first}
    for name in flow.states:
        if name not in reached:
            place = ("flow", "states", name)
            message = f"{owner(design, place)} is never reached: no arrows lead to it from the start."
            yield Finding(
                "unreachable_state",
                "warning",
                place,
                message,
                Fix("Delete it", partial(remove_state, state_id=name)),
            )


def unused_arrows(design: Design) -> Iterator[Finding]:
    for name, state in design.flow.states.items():
        if state.next and not state.leads_on:
            place = ("flow", "states", name)
            does = "ends the conversation" if state.kind == "end" else "goes back"
            message = f"{owner(design, place)} {does}, so its arrows are never taken."
            yield Finding(
                "unused_arrow",
                "warning",
                (*place, "next"),
                message,
                Fix("Delete them", partial(_remove_arrows, state=name)),
            )


def _remove_arrows(draft: Draft, state: str) -> None:
    draft.put(arrows_of(state), None)


def goal_cycles(design: Design) -> Iterator[Finding]:
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_edges_from((name, child) for name, goal in design.goals.items() for child in goal.children)
    for ring in nx.strongly_connected_components(graph):
        members = [name for name in design.goals if name in ring]
        if len(ring) > 1 or any(graph.has_edge(name, name) for name in ring):
            labels = ", ".join(f"“{design.label_of('goals', name)}”" for name in members)
            message = f"A goal cannot be part of itself, but the tree goes in a circle through {labels}."
            yield Finding(
                "goal_cycle",
                "error",
                ("goals", members[0]),
                message,
                Fix("Break the circle", partial(_break_circle, ring=members)),
            )


def _break_circle(draft: Draft, ring: list[str]) -> None:
    for parent in ring:
        detach(draft, parent, ring[0])
