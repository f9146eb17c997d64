"""The variables and other quantities that can still be read from each state (liveness)."""

from collections.abc import Iterable

import networkx as nx

from designer.expressions import Assignment
from designer.expressions.reads import Quantity, Reads, note_reads
from designer.model.builtins import ASK_EVENTS, BUILT_IN_INTENTS, HERE
from simulator.kernel import ConversationState, Node, Program, Result, ReturnPoint, Route
from simulator.statespace.table_reads import note_item_list, note_operation

# Live wherever an ask can still come.
A_REPLY = Quantity("reply", "")
# Live wherever a task can still start or end.
THE_TASKS = Quantity("tasks", "")


class Liveness:
    def __init__(
        self,
        program: Program,
        replaceable: frozenset[str] = frozenset(),
        observed: Iterable[str] = (),
        always_live: Iterable[Quantity] = (),
    ) -> None:
        """`replaceable` names the variables whose value a message may replace for as long as it is live."""
        self._program, design = program, program.design
        self._replaceable = replaceable
        self._asked_again = asks_led_back_to(program)
        criteria = (
            text for goal in design.goals.values() for text in (goal.trigger, goal.success, goal.failure)
        )
        self._always = self._read_by(
            [*criteria, *observed, *(constraint.always for constraint in design.constraints.values())]
        )
        self._always = self._always.union(always_live)
        self._own = {name: self._read_at(node) for name, node in program.nodes.items()}
        groups = nx.condensation(_graph_of(program))
        ahead: dict[int, frozenset[Quantity]] = {}
        for group in reversed(list(nx.topological_sort(groups))):
            own = (self._own[name] for name in groups.nodes[group]["members"])
            ahead[group] = self._always.union(*own, *(ahead[later] for later in groups.successors(group)))
        self._ahead = {name: ahead[group] for name, group in groups.graph["mapping"].items()}

    def at(self, moment: ConversationState) -> frozenset[Quantity]:
        """The live quantities, including those of each state that a `return` or a correction goes back to."""
        live = self._from(moment.state if moment.entering is None else moment.entering, moment.returns)
        if not (moment.marks and self._replaceable and A_REPLY in live) or self._program.tasks:
            return live
        before = None
        while live is not before:
            before = live
            for mark in moment.marks:
                if mark.point and self.can_replace(mark.variable, live):
                    again = self._from(mark.point.state, mark.returns)
                    live = live if again <= live else again if live <= again else live | again
        return live

    def can_replace(self, name: str, live: frozenset[Quantity]) -> bool:
        return name in self._replaceable and ("variable", name) in live

    def read_in(self, task: str) -> frozenset[Quantity]:
        """What the states of a task read. With "", what those outside the tasks, goals and constraints do."""
        own = (self._own[name] for name, node in self._program.nodes.items() if node.task == task)
        return frozenset[Quantity]().union(*own, () if task else self._always)

    def _from(self, state: str, returns: tuple[ReturnPoint, ...]) -> frozenset[Quantity]:
        here = self._ahead.get(state, self._always)
        return here.union(*(self._ahead.get(point.state, ()) for point in returns)) if returns else here

    def _read_at(self, node: Node) -> frozenset[Quantity]:
        design = self._program.design
        tools = [self._program.tools[name] for name in design.with_fallbacks(node.state.use)]
        results = [result for tool in tools for result in tool.results.values()]
        guarded: list[Route | Result] = [*_routes(node), *results]
        writes: list[Assignment] = [*node.set, *(write for each in guarded for write in each.set)]
        checked = [
            *node.state.collect,
            *node.state.achieve,
            *(n for t in tools for n in (*t.capability.all_inputs, *t.capability.gives)),
        ]
        reads = Reads(whole={Quantity("variable", name) for name in checked})
        for operation in filter(None, (tool.operation for tool in tools)):
            note_operation(self._program, operation, reads)
        return self._read_by(
            [
                *(each.when.source for each in guarded if each.when),
                *(write.value.source for write in writes),
                *(write.target for write in writes if write.route),
                *(design.variables[name].formula for name in checked if name in design.variables),
            ],
            reads,
        ).union(
            (outage_of(n) for n in design.with_fallbacks(node.state.use) if self._program.tools[n].can_last),
            (standing_of(route.arrow.to) for route in _routes(node) if route.arrow.to in self._asked_again),
            # A task that starts over replays its answered asks, even one that no arrow leads to.
            (standing_of(node.id),) if node.task and node.asks_for else (),
            (A_REPLY, Quantity("ask", node.id)) if node.kind == "ask" else (),
            (THE_TASKS,) if _jumps(self._program, node) else (),
        )

    def _read_by(self, sources: Iterable[str], reads: Reads | None = None) -> frozenset[Quantity]:
        reads, lists = reads or Reads(), set(self._program.item_lists)
        for source in sources:
            note_reads(self._program.compiler, source, reads)
        while picked := [name for name in lists if Quantity("variable", name) in reads]:
            lists.difference_update(picked)
            for name in picked:
                note_item_list(self._program, name, reads)
        return frozenset([*reads.whole, *reads.tests])


def standing_of(ask: str) -> Quantity:
    """The quantity for whether an ask was answered before, which an arrow to that ask reads."""
    return Quantity("answered", ask)


def outage_of(capability: str) -> Quantity:
    return Quantity("outage", capability)


def asks_led_back_to(program: Program) -> frozenset[str]:
    """The asks for values that one conversation can enter twice: in a circle, or in a shared detour."""
    flow = _graph_of(program)
    in_circles = {
        name for group in nx.strongly_connected_components(flow) if len(group) > 1 for name in group
    }
    twice = in_circles.union(nx.nodes_with_selfloops(flow))
    for _, arrow in program.design.flow.arrows():
        if arrow.return_to and arrow.to in program.nodes:
            twice |= {arrow.to, *nx.descendants(flow, arrow.to)}
    return frozenset(name for name in twice if program.nodes[name].asks_for)


def reached_in_silence(program: Program, state: str) -> frozenset[str]:
    """The states that an arrow can lead to from one that waits, before any further message comes."""
    found, own_task = set[str](), program.nodes[state].task
    returns = [arrow.return_to for _, arrow in program.design.flow.arrows() if arrow.return_to]
    waiting = [route.arrow.to for route in _needing_no_message(program, program.nodes[state], filled=False)]
    while waiting:
        if (name := waiting.pop()) in program.nodes and name not in found:
            found.add(name)
            node = program.nodes[name]
            if node.run or node.task != own_task:
                return frozenset(program.nodes)
            if node.state.kind == "return":
                waiting += program.nodes if HERE in returns else returns
            waiting += (
                route.arrow.to for route in _needing_no_message(program, node, bool(node.state.collect))
            )
    # A task that ends forgets its answers, and may lead on to any state outside it.
    return frozenset(found).union(
        n for n, node in program.nodes.items() if own_task and node.task != own_task
    )


def _needing_no_message(program: Program, node: Node, filled: bool) -> list[Route]:
    routes = [route for route in _routes(node) if node.id not in route.skipped_in]
    if node.state.kind == "ask":
        events = {"no_input", "gave_up", *["filled"] * filled}
    else:
        own = {event for route in node.guarded for event in route.events}
        outcomes = (program.tools[name].results for name in program.design.with_fallbacks(node.state.use))
        spoken = {*program.design.intents, *BUILT_IN_INTENTS, *ASK_EVENTS}.difference(own, *outcomes)
        events = {event for route in routes for event in route.events} - spoken
    goes_well = filled or node.state.kind != "ask"
    return [r for r in routes if (not events.isdisjoint(r.events) if r.events else r.when or goes_well)]


def _graph_of(program: Program) -> "nx.DiGraph[str]":
    flow: nx.DiGraph[str] = nx.DiGraph()
    flow.add_nodes_from(program.nodes)
    if jumping := [name for name, node in program.nodes.items() if _jumps(program, node)]:
        nx.add_cycle(flow, jumping)
        flow.add_edges_from((jumping[0], name) for name in program.nodes)
    for node in program.nodes.values():
        onward = (name for route in _routes(node) for name in (route.arrow.to, route.arrow.return_to))
        flow.add_edges_from((node.id, name) for name in onward if name in program.nodes)
    return flow


def _jumps(program: Program, node: Node) -> bool:
    """Whether a request or a task's ending can lead on from it with no arrow, and so to any state."""
    return bool(program.tasks) and bool(node.task or node.kind in ("ask", "task"))


def _routes(node: Node) -> list[Route]:
    return [*node.tried_first, *node.plain] if node.state.leads_on else []
