"""Every way to get stuck, to loop or to break a constraint, each with a shortest conversation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import networkx as nx

from designer.values import Document
from simulator.conversation.history import History
from simulator.explore.graph import Graph, Move, answers_on
from simulator.jobs import Report, unwatched
from simulator.kernel import Program
from simulator.runner.replay import play_answers
from simulator.scenarios.record import made_up_scenario
from simulator.search_budget import EXPLORE_BUDGET

GapKind = Literal["stuck", "loop", "violation"]


@dataclass(frozen=True)
class Gap:
    kind: GapKind
    state: str
    event: str | None
    history: History
    scenario: Document
    # The states of a loop, from `state` on.
    circle: tuple[str, ...] = ()


@dataclass(frozen=True)
class Exploration:
    program: Program
    complete: bool
    moments: int
    gaps: list[Gap]
    # The states that no conversation was found to enter.
    unreached: list[str]
    # Whether a larger budget would try more. After a complete search, that is more twists (see `graph`).
    has_more: bool = False
    # Whether only some of a table's rows, or of the items on offer, were tried.
    left_rows_out: bool = False


@dataclass(frozen=True)
class _Candidate:
    kind: GapKind
    state: str
    event: str | None
    move: Move
    circle: tuple[str, ...] = ()


def explore(program: Program, budget: int = EXPLORE_BUDGET, report: Report = unwatched) -> Exploration:
    graph = Graph(program, budget, report=report)
    nearest: dict[tuple[str, str, str | None], _Candidate] = {}
    for seen in sorted([*_on_single_moves(graph), *_loops(graph)], key=lambda s: graph.cost_through(s.move)):
        nearest.setdefault((seen.kind, seen.state, seen.event), seen)
    gaps: dict[tuple[str, str, str | None], Gap] = {}
    for gap in (_shown(graph, seen) for seen in nearest.values()):
        gaps.setdefault((gap.kind, gap.state, gap.event), gap)
    entered = {state for move in graph.moves for state in move.effect.entered}
    unreached = [state for state in program.nodes if state not in entered]
    left_out = graph.has_more, graph.left_rows_out
    return Exploration(program, graph.complete, len(graph.moments), list(gaps.values()), unreached, *left_out)


def _on_single_moves(graph: Graph) -> Iterator[_Candidate]:
    for move in graph.moves:
        yield from (_Candidate("violation", state, name, move) for state, name in move.effect.breaches)
        if (end := graph.ends.get(move.target)) and end.outcome == "stuck":
            event = end.subject if end.reason == "no_match" else ""
            yield _Candidate("stuck", end.state, event or None, move)
        elif move.target in graph.runaways:
            circle = tuple(dict.fromkeys(move.effect.entered))
            yield _first_in(graph, circle, move)


def _loops(graph: Graph) -> Iterator[_Candidate]:
    """Loops with no exit (attracting components). Getting stuck after too many misses is no exit."""
    silent = {n for n, end in graph.ends.items() if (end.reason, end.subject) == ("no_match", "gave_up")}
    network = graph.network.copy()
    network.remove_nodes_from(silent)
    network.add_edges_from((repeat, move.source) for repeat, move in graph.repeats.items())
    closed = [group for group in nx.attracting_components(network) if group <= graph.tried]
    group_of = {node: number for number, group in enumerate(closed) for node in group}
    circles: list[dict[str, None]] = [{} for _ in closed]
    ways_in: list[list[Move]] = [[] for _ in closed]
    for move in graph.moves:
        if move.target in group_of and move.source in group_of:
            circles[group_of[move.target]].update(dict.fromkeys(move.effect.entered))
        elif move.target in group_of:
            ways_in[group_of[move.target]].append(move)
    for circle, moves in zip(circles, ways_in, strict=True):
        way_in = min(moves, key=graph.cost_through, default=None)
        # With no step in it, it is a wait that no event ends, or an ask that can only give up.
        if way_in and (circle or graph.moments[way_in.target].awaiting == "event"):
            yield _first_in(graph, tuple(circle) or (graph.moments[way_in.target].state,), way_in)


def _first_in(graph: Graph, circle: tuple[str, ...], move: Move) -> _Candidate:
    path = [state for each in graph.way_through(move) for state in each.effect.entered]
    in_order = tuple(dict.fromkeys([*(state for state in path if state in circle), *circle]))
    return _Candidate("loop", in_order[0], None, move, in_order)


def _shown(graph: Graph, seen: _Candidate) -> Gap:
    """Replays the path to a gap. If that exceeds `max_steps` first, the gap is reported as a loop."""
    history = History(play_answers(graph.program, answers_on(graph.way_through(seen.move))))
    scenario = made_up_scenario(graph.program, history)
    if history.moment.outcome == "loop":
        scenario["expect"] = {"outcome": "loop", "visited": list(dict.fromkeys(history.path))}
        reached = seen.kind == "loop" or seen.event in history.moment.violations
        if not reached:
            circle = tuple(state for state, visits in history.moment.visits.items() if visits > 1)
            return Gap("loop", (circle or history.path[-1:])[0], None, history, scenario, circle)
    return Gap(seen.kind, seen.state, seen.event, history, scenario, seen.circle)
