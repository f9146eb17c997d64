"""Generates graph.py, with the destinations by which LangGraph draws each node."""

from collections.abc import Iterator

from designer.model.builtins import HERE
from simulator.export.langgraph.agent.runtime.driver import listener_name
from simulator.export.langgraph.routers import Routers
from simulator.export.langgraph.source import call, literal, module
from simulator.export.langgraph.task_moves import TaskMoves
from simulator.export.langgraph.writer import Writer
from simulator.kernel import Node, Route

_BUILD = '''def build_graph(checkpointer: BaseCheckpointSaver | None = None) -> CompiledStateGraph:
    """Interrupts need a checkpointer. The default lasts as long as the process."""
    return builder.compile(checkpointer=checkpointer or InMemorySaver())


# For langgraph.json: the LangGraph server brings its own checkpointer.
graph = builder.compile()'''
_AWAITS = {"ask": "message", "wait": "event"}


def graph_source(writer: Writer, routers: Routers) -> str:
    start = writer.program.start
    agent = call(
        "Agent",
        "State",
        "nodes",
        "settings",
        start=literal(start),
        anywhere=routers.from_anywhere(),
        tasks="TASKS" if writer.program.tasks else None,
        asides="answer_to" if writer.program.answers_asides else None,
    )
    lines = [
        f"driver = Driver({agent})",
        "",
        "builder = StateGraph(State)",
        'builder.add_edge(START, "begin")',
    ]
    destinations = _Destinations(writer, routers)
    lines.append(_add_node("begin", "driver.begin", destinations.named(destinations.moves.into(start))))
    for task, nodes in writer.nodes_by_task().items():
        lines += ["", *writer.heading(task)]
        lines += [line for node in nodes for line in _add_state(writer, destinations, node)]
    summary = (
        "The graph. Each node names the next one itself, and `destinations` only say how it is drawn. "
        "A repair or an override may lead to any node, and is not drawn."
    )
    return module("agent.graph", summary, lines, [_BUILD])


class _Destinations:
    def __init__(self, writer: Writer, routers: Routers) -> None:
        self._writer, self._routers, self.moves = writer, routers, TaskMoves(writer.program)
        self.has_digressions = routers.has_digressions
        self.taken = {writer.nodes[name] for name in writer.program.nodes}

    def named(self, states: list[str]) -> list[str]:
        writer = self._writer
        return [literal(writer.nodes[name]) if name in writer.program.nodes else "END" for name in states]

    def along(self, node: Node, routes: list[Route]) -> list[str]:
        return self.named([state for route in routes for state in self.moves.into(route.to, node.task)])

    def exits(self, node: Node, chooser: str | None) -> list[str]:
        if node.kind == "return":
            ending = self.moves.after_ending(node) if node.task else []
            return self.named([*_return_points(self._writer), *ending])
        if node.kind == "end":
            return self.named(self.moves.after_ending(node))
        routes = [*node.guarded, *self._routers.anywhere_from(node), *([] if chooser else node.plain)]
        ending = self.moves.after_ending(node) if node.dead_end else []
        others = self.named([*self.moves.started_at(node), *ending])
        return self.along(node, routes) + [literal(chooser)] * bool(chooser) + others


def _add_state(writer: Writer, destinations: _Destinations, node: Node) -> Iterator[str]:
    name, taken = writer.nodes[node.id], destinations.taken
    listener = listener_name(name, _AWAITS[node.kind], taken) if node.kind in _AWAITS else None
    chooser = listener_name(name, "choice", taken) if _leaves_a_choice(node) else None
    exits = destinations.exits(node, chooser)
    if listener:
        # An ask is passed if it has its values, and a wait may be over when a digression comes back.
        passes = node.collect if node.kind == "ask" else destinations.has_digressions
        onward = [literal(listener), *(exits if passes else [])]
        yield _add_node(name, f"driver.enter(nodes.{name})", onward)
        yield _add_node(listener, "driver.listen", [*exits, literal(listener)])
    else:
        yield _add_node(name, f"driver.enter(nodes.{name})", exits)
    if chooser:
        yield _add_node(chooser, "driver.listen", destinations.along(node, node.plain))


def _add_node(name: str, action: str, destinations: list[str]) -> str:
    listed = list(dict.fromkeys(destinations)) or ["END"]
    return call(
        "builder.add_node",
        literal(name),
        action,
        destinations=f"({', '.join(listed)}{',' * (len(listed) == 1)})",
    )


def _leaves_a_choice(node: Node) -> bool:
    return node.state.leads_on and bool(node.choices) and not node.offers


def _return_points(writer: Writer) -> list[str]:
    flow, places = writer.design.flow, list[str]()
    for source, arrow in flow.arrows():
        if arrow.return_to != HERE:
            places.append(arrow.return_to)
        else:
            places += [source] if source else [name for name, state in flow.states.items() if state.leads_on]
    return [place for place in places if place in flow.states]
