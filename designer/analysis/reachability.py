"""Static reachability: the flow as a graph, and the arrows that each state and event can lead to."""

from collections import defaultdict
from collections.abc import Iterator

import networkx as nx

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


def final_outcomes(design: Design, capability: str) -> Iterator[tuple[str, Outcome]]:
    """The outcomes that a call can end with, after its fallbacks have been tried."""
    chain = design.with_fallbacks([capability])
    for name in chain:
        for key, outcome in (design.capabilities[name].outcomes or {"ok": Outcome()}).items():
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
