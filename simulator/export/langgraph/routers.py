"""Generates routers.py: each decision as a function that gives the next state."""

from designer.model.builtins import HERE
from designer.model.events import events_at
from simulator.export.langgraph.expressions import COMPARISON, Code, joined
from simulator.export.langgraph.source import block, call, comment, docstring, literal, module
from simulator.export.langgraph.writer import Writer
from simulator.kernel import Node, Route, untroubled_routes


def choices(node: Node) -> dict[str, Route]:
    """A state's several plain arrows, by their labels. A label that comes again is numbered."""
    named: dict[str, Route] = {}
    for place, route in enumerate(node.choices, 1):
        named[f"{route.label} ({place})" if route.label in named else route.label] = route
    return named


class Routers:
    """Each method adds a router if one is needed, and gives the code that names it."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._by_task: dict[str, list[list[str]]] = {}
        self.has_digressions = any(route.return_to == HERE for route in writer.program.anywhere)
        if routes := writer.program.anywhere:
            body = [line for route in routes for line in self._arrow(route)]
            self._add("from_anywhere", "Arrows that are tried before a state's own.", [*body, "return None"])

    def source(self) -> str:
        summary = "The decisions. Each router gives the next state, or None if no arrow matches."
        parts = []
        for task, functions in self._by_task.items():
            parts += [self._writer.heading(task), *functions]
        return module("agent.routers", summary, *parts)

    def from_anywhere(self) -> str | None:
        return "routers.from_anywhere" if self._writer.program.anywhere else None

    def anywhere_from(self, node: Node) -> list[Route]:
        """The arrows from anywhere that can be taken from this state."""
        possible = set(events_at(self._writer.design, node.id))
        return [
            route
            for route in self._writer.program.anywhere
            if node.id not in route.skipped_in
            and (node.kind in ("ask", "wait") or not route.events or route.events & possible)
        ]

    def after(self, node: Node) -> str | None:
        """Only the next state's id, if the state decides nothing."""
        if node.dead_end or not node.state.leads_on:
            return None
        if _decides_nothing(node):
            return literal(node.plain[0].to)
        body = [line for route in node.guarded for line in self._arrow(route, _takes_input(node))]
        for key, route in choices(node).items():
            body += block(f"if s.picked == {literal(key)}", self._take(route))
        if len(node.plain) != 1:
            body.append("return None")
        elif node.kind == "step":
            body += self._take(node.plain[0])
        else:
            body += [*block("if s.went_well", self._take(node.plain[0])), "return None"]
        summary = f"Where to go from {self._label(node)}."
        return self._add(f"after_{self._writer.nodes[node.id]}", summary, body, node.task)

    def skip(self, node: Node) -> str | None:
        """The arrow for the state having gone well, for an operator who skips it."""
        good = untroubled_routes(self._writer.design, node)
        ways = [*(route for route in good if not route.when), *node.plain, *good]
        if not (self._writer.overrides and ways and _takes_input(node)) or _decides_nothing(node):
            return None
        body = []
        for route in good:
            if not route.when:
                break
            body += block(f"if {self._writer.criterion(route.when)}", self._skip_along(route))
        summary = f"Where an operator's skip leads from {self._label(node)}."
        body += self._skip_along(ways[0])
        return self._add(f"skip_{self._writer.nodes[node.id]}", summary, body, node.task)

    def _label(self, node: Node) -> str:
        return f"“{self._writer.design.label_of('states', node.id)}”"

    def _add(self, name: str, summary: str, body: list[str], task: str = "") -> str:
        function = block(f"def {name}(s: State) -> str | None", [*docstring(summary), *body])
        self._by_task.setdefault(task, []).append(function)
        return f"routers.{name}"

    def _arrow(self, route: Route, after_an_input: bool = False) -> list[str]:
        if route.when and self._writer.code(route.when).truth is False:
            return comment(f"Never taken, since its condition is {route.when.source}: {route.to}")
        tests = []
        if skipped := sorted(route.skipped_in):
            text = f"!= {literal(skipped[0])}" if len(skipped) == 1 else f"not in {literal(tuple(skipped))}"
            tests.append(Code(f"s.at {text}", COMPARISON))
        if route.events:
            tests.append(Code(call("s.happened", *map(literal, route.arrow.event))))
        elif after_an_input:
            tests.append(Code("s.on_any_event"))
        if route.when:
            when = self._writer.code(route.when)
            if route.anywhere and not route.events:
                when = Code(call("s.became_true", literal(route.key), when.text))
            tests.append(when)
        return [*comment(route.arrow.label), *block(f"if {joined('and', tests).text}", self._take(route))]

    def _skip_along(self, route: Route) -> list[str]:
        return ["s.apply_override()"] * bool(route.set) + self._take(route)

    def _take(self, route: Route) -> list[str]:
        back = [call("s.take_arrow", back=literal(route.return_to))] if route.return_to else []
        note = "" if route.to in self._writer.program.nodes else "  # There is no such state."
        return [*back, *self._writer.writes(route.arrow.set), f"return {literal(route.to)}{note}"]


def _decides_nothing(node: Node) -> bool:
    return not node.guarded and len(node.plain) == 1 and not (node.plain[0].set or node.plain[0].return_to)


def _takes_input(node: Node) -> bool:
    return node.state.leads_on and (node.kind in ("ask", "wait") or bool(node.choices))
