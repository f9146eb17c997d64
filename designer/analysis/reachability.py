"""Static reachability: the flow as a graph, and the arrows that each state and event can lead to."""

from collections import defaultdict
from collections.abc import Iterator

import networkx as nx

from designer.analysis.table_rows import can_match_no_row
from designer.analysis.tasks import first_menu, requested_at, required_by
from designer.model import AnywhereArrow, Arrow, Design, Outcome
from designer.model.call_graph import return_targets
from designer.model.events import events_at

# Each arrow into a state, with the state that it leaves.
Inbound = dict[str, list[tuple[str, Arrow]]]


def escapes_at(design: Design, name: str) -> list[AnywhereArrow]:
    """The arrows from anywhere that could be taken at a state."""
    state = design.flow.states[name]
    applying = [a for a in design.flow.anywhere if state.leads_on and name not in (a.to, *a.except_in)]
    if not any(arrow.event for arrow in applying):
        return applying
    heard = {*design.intents, "quit"} if state.kind == "wait" else set()
    possible = heard.union(events_at(design, name))
    return [arrow for arrow in applying if not arrow.event or not possible.isdisjoint(arrow.event)]


def inbound_arrows(design: Design) -> Inbound:
    inbound: Inbound = defaultdict(list)
    for name, state in design.flow.states.items():
        for arrow in [*state.next, *escapes_at(design, name)] if state.leads_on else []:
            inbound[arrow.to].append((name, arrow))
    return inbound


def outcomes_of(design: Design, capability: str) -> Iterator[tuple[str, Outcome]]:
    """How one attempt can end. A table adds `empty`, and a find writes its `into` before the `set`."""
    tool = design.capabilities[capability]
    outcomes, into = tool.outcomes or {"ok": Outcome()}, [tool.find.into] if tool.find else []
    for key, outcome in outcomes.items():
        if outcome.kind == "ok" and any(into):
            yield key, outcome.model_copy(update={"set": dict.fromkeys(into, True) | outcome.set})
        else:
            yield key, outcome
    if any(outcome.kind == "ok" for outcome in outcomes.values()) and can_match_no_row(design, capability):
        yield "empty", Outcome(kind="empty", set=dict.fromkeys(filter(None, into)))


def final_outcomes(design: Design, capability: str) -> Iterator[tuple[str, Outcome]]:
    """The outcomes that a call can end with, after its fallbacks have been tried."""
    chain = design.with_fallbacks([capability])
    for name in chain:
        for key, outcome in outcomes_of(design, name):
            if outcome.kind != "error" or name == chain[-1]:
                yield key, outcome
        if not any(outcome.kind == "error" for outcome in design.capabilities[name].outcomes.values()):
            break


def takers(arrows: list[Arrow], events: set[str], went_well: bool) -> tuple[list[Arrow], bool]:
    """The arrows that might be taken on these events, and whether one surely is."""
    might = []
    for arrow in arrows:
        if not arrow.plain and (not arrow.event or not events.isdisjoint(arrow.event)):
            might.append(arrow)
            if not arrow.when:
                return might, True
    plain = [arrow for arrow in arrows if arrow.plain] if went_well else []
    return might + plain, bool(plain)


def flow_graph(design: Design) -> "nx.DiGraph[str]":
    """The states and their own arrows. A return leads to each state that it can come back to."""
    flow = design.flow
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(flow.states)
    back_from = return_targets(flow)
    for name, state in flow.states.items():
        targets = [arrow.to for arrow in state.next] if state.leads_on else back_from.get(name, [])
        graph.add_edges_from((name, target) for target in targets if target in flow.states)
    return graph


def unreached_states(design: Design) -> set[str]:
    """The states that no conversation can get to, by arrows or by starting a task."""
    flow, menu = design.flow, first_menu(design)
    starts = {task: design.start_of(task) for task in design.tasks}
    left, waiting, opened = dict(flow.states), [flow.first], {""}
    while waiting:
        if (state := left.pop(name := waiting.pop(), None)) is None:
            continue
        started = [*requested_at(design, name), *([state.run] if state.kind == "task" else [])]
        if (task := design.task_of(name)) not in opened:
            opened.add(task)
            started += required_by(design, task)
            waiting.append(menu)
        waiting += [starts[each] for each in started if each in starts]
        for arrow in flow.arrows_open_at(name) if state.leads_on else []:
            waiting += [arrow.to, arrow.return_to]
    return set(left)
