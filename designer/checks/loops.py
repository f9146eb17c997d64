"""Check for cycles in the flow (strongly connected components) that have no exit or no bound."""

from collections.abc import Iterator
from functools import partial

import networkx as nx

from designer.analysis.reachability import escapes_at, flow_graph
from designer.analysis.tasks import is_on
from designer.analysis.usage import behind_formulas, names_in
from designer.checks.finding import Finding, Fix, listed
from designer.edits.fixes import add_way_out
from designer.expressions import formula_in
from designer.expressions.syntax import tokenize
from designer.i18n import tr
from designer.model import Design
from designer.model.builtins import BUILT_IN_EVENTS

_COUNTERS = {"visits", "calls", "turns", "elapsed"}


def flow_cycles(design: Design) -> Iterator[Finding]:
    states, graph = design.flow.states, flow_graph(design)
    order = {name: place for place, name in enumerate(states)}
    ways_on = graph.copy()
    # Giving up, leaving and failing are no way to finish the job.
    for name in states:
        escapes = (
            arrow
            for arrow in escapes_at(design, name)
            if not BUILT_IN_EVENTS.keys() >= {*arrow.event} or arrow.when
        )
        ways_on.add_edges_from(
            (name, arrow.to) for arrow in escapes if arrow.to in states and not arrow.return_to
        )
    for cycle in nx.strongly_connected_components(graph):
        members = sorted(cycle, key=order.__getitem__)
        if len(cycle) == 1 and not graph.has_edge(members[0], members[0]):
            continue
        at = next((name for name in members if states[name].leads_on), members[0])
        place, through = ("flow", "states", at), listed(design, "states", members)
        fix = Fix(tr("Leave for a person after too many rounds"), partial(add_way_out, state=at))
        if all(target in cycle for name in cycle for target in ways_on[name]):
            yield Finding(
                "no_way_to_end",
                "warning",
                place,
                tr("Once at {boxes}, a conversation can never end.", boxes=through),
                fix,
            )
        elif not _is_bounded(design, cycle) and not _can_be_dropped(design, cycle):
            waits = any(states[name].kind in ("ask", "wait", "task") for name in cycle)
            message = tr("A conversation can go round {boxes} any number of times.", boxes=through)
            yield Finding("unbounded_loop", "advice" if waits else "warning", place, message, fix)


def _can_be_dropped(design: Design, cycle: set[str]) -> bool:
    """Whether each round waits for a user who can drop the task. Guessing at a requirement needs a bound."""
    required = {name for task in design.tasks.values() for name in task.requires}
    tasks = {design.task_of(name) for name in cycle}
    asks = any(design.flow.states[name].kind == "ask" for name in cycle)
    return asks and is_on(design, "drop") and tasks.isdisjoint({"", *required})


def _is_bounded(design: Design, cycle: set[str]) -> bool:
    """Whether some arrow's condition reads a number that grows with each round."""
    states = [design.flow.states[name] for name in cycle]
    arrows = [
        arrow for name in cycle for arrow in (*design.flow.states[name].next, *escapes_at(design, name))
    ]
    tools = [design.capabilities[tool] for state in states for tool in design.with_fallbacks(state.use)]
    outcomes = [outcome for tool in tools for outcome in tool.outcomes.values()]
    sets = [s.set for s in states] + [arrow.set for arrow in arrows] + [outcome.set for outcome in outcomes]
    counted = {
        t
        for entries in sets
        for t, value in entries.items()
        if t in names_in(design, formula_in(value) or "")
    }
    return any(
        not _COUNTERS.isdisjoint(token.value for token in tokenize(when) if token.kind == "name")
        or not counted.isdisjoint(behind_formulas(design, names_in(design, when)))
        for when in {arrow.when for arrow in arrows} | {outcome.when for outcome in outcomes}
    )
