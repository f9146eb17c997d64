"""routers.py: each decision as a function that gives the next node."""

from designer.model.builtins import HERE, REPAIR_INTENTS
from designer.model.events import events_at
from simulator.export.langgraph.expressions import COMPARISON, Code, joined
from simulator.export.langgraph.source import block, call, comment, docstring, if_any, literal, module
from simulator.export.langgraph.writer import Writer, stuck
from simulator.kernel import Node, Route, untroubled_routes

_BAD_NEWS = ("quit", "gave_up", "timeout")


def choices(node: Node) -> dict[str, Route]:
    """The plain arrows by their labels. A label that comes again is numbered."""
    named: dict[str, Route] = {}
    for place, route in enumerate(node.plain, 1):
        named[f"{route.label} ({place})" if route.label in named else route.label] = route
    return named


def has_open_choice(node: Node) -> bool:
    return node.state.leads_on and len(node.plain) > 1 and not node.offers


class Routers:
    """Each method writes a router when it is first needed, and gives the code that names it."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._functions: dict[str, list[str]] = {}
        self._choice_nodes: dict[str, str] = {}
        nodes = writer.program.nodes.values()
        self._sources = {id(route): node for node in nodes for route in (*node.guarded, *node.plain)}

    def source(self) -> str:
        summary = "The decisions. Each router gives the next node, or None if no arrow matches."
        return module(summary, *self._functions.values())

    def choice_node(self, node: Node) -> str:
        if node.id not in self._choice_nodes:
            names = self._writer.nodes
            self._choice_nodes[node.id] = names.fresh(f"{names[node.id]}_choice")
        return self._choice_nodes[node.id]

    def from_anywhere(self) -> str | None:
        routes = self._writer.program.anywhere
        if not routes:
            return None
        if "from_anywhere" not in self._functions:
            body = block("if s.own_arrows_only", ["return None"]) if self._writer.digressions else []
            body += [line for route in routes for line in self._arrow(route)]
            self._add("from_anywhere", "Arrows that are tried before a state's own.", [*body, "return None"])
        return "routers.from_anywhere"

    def anywhere_from(self, node: Node) -> list[Route]:
        """The arrows from anywhere that can be taken from this state."""
        possible = set(events_at(self._writer.design, node.id))
        return [
            route
            for route in self._writer.program.anywhere
            if node.id not in route.skipped_in
            and (node.state.kind in ("ask", "wait") or not route.events or route.events & possible)
        ]

    def onward(self, node: Node) -> list[str]:
        """The end of a node's function. A step that decides nothing needs no router."""
        if node.state.kind == "step" and not node.guarded and not self.anywhere_from(node):
            return self._when_it_went_well(node)
        return [f"return {self.after(node)}(s)"]

    def after(self, node: Node) -> str:
        body = []
        if self.anywhere_from(node) and self.from_anywhere():
            body += block("if to := from_anywhere(s)", ["return to"])
        body += [line for route in node.guarded for line in self._arrow(route)]
        last = self._when_it_went_well(node)
        if node.offers:
            body += self._picks(node)
        elif node.state.kind == "step":
            body += last or ["return None"]
        else:
            body += [*(block("if s.went_well", last) if last else []), "return None"]
        return self._add(
            f"after_{self._writer.nodes[node.id]}", f"Where to go from {self._label(node)}.", body
        )

    def before_repair(self, node: Node) -> str | None:
        routes = [route for route in node.guarded if not route.events.isdisjoint(REPAIR_INTENTS)]
        if not routes:
            return None
        body = [*(line for route in routes for line in self._arrow(route)), "return None"]
        summary = f"The arrows of {self._label(node)} that come before a built-in repair."
        return self._add(f"before_repair_at_{self._writer.nodes[node.id]}", summary, body)

    def chosen(self, node: Node) -> str:
        summary = f"The choice that {self._label(node)} leaves open."
        return self._add(f"chosen_at_{self._writer.nodes[node.id]}", summary, self._picks(node))

    def skip(self, node: Node) -> str | None:
        """The arrow for the step having gone well, for an operator who skips it."""
        good = untroubled_routes(self._writer.design, node)
        ways = [*(route for route in good if not route.when), *node.plain, *good]
        if not self._writer.overrides or not ways:
            return None
        body = []
        for route in good:
            if not route.when:
                break
            body += block(f"if {self._writer.criterion(route.when)}", self._take(route))
        summary = f"Where an operator's skip leads from {self._label(node)}."
        return self._add(f"skip_{self._writer.nodes[node.id]}", summary, body + self._take(ways[0]))

    def go_to(self, state: str) -> str:
        known = state in self._writer.design.flow.states
        return (
            f"return {literal(self._writer.nodes[state]) if known else stuck(f'there is no state {state}')}"
        )

    def _label(self, node: Node) -> str:
        return f"“{self._writer.design.label_of('states', node.id)}”"

    def _add(self, name: str, summary: str, body: list[str]) -> str:
        self._functions[name] = block(f"def {name}(s: State) -> str | None", [*docstring(summary), *body])
        return f"routers.{name}"

    def _picks(self, node: Node) -> list[str]:
        tests = (
            block(f"if s.picked == {literal(label)}", self._take(r)) for label, r in choices(node).items()
        )
        return [*(line for test in tests for line in test), "return None"]

    def _when_it_went_well(self, node: Node) -> list[str]:
        if len(node.plain) > 1:
            return [] if node.offers else [f"return {literal(self.choice_node(node))}"]
        if node.plain:
            return self._take(node.plain[0])
        return ["return s.end(s.reached_as)"] if node.dead_end else []

    def _arrow(self, route: Route) -> list[str]:
        if route.when and self._writer.code(route.when).truth is False:
            return comment(f"Never taken, since its condition is {route.when.source}: {route.arrow.to}")
        tests = []
        if skipped := sorted(route.skipped_in):
            text = f"!= {literal(skipped[0])}" if len(skipped) == 1 else f"not in {literal(tuple(skipped))}"
            tests.append(Code(f"s.at {text}", COMPARISON))
        if route.events:
            tests.append(Code(call("s.happened", *map(literal, route.arrow.event))))
        if route.when:
            when = self._writer.code(route.when)
            if route.anywhere and not route.events:
                when = Code(call("s.became_true", literal(route.key), when.text))
            tests.append(when)
        return [*comment(route.arrow.label), *block(f"if {joined('and', tests).text}", self._take(route))]

    def _take(self, route: Route) -> list[str]:
        return [*self._noting(route), *self._writer.writes(route.arrow.set), self.go_to(route.arrow.to)]

    def _noting(self, route: Route) -> list[str]:
        """The runtime is told of an arrow only where a later ending, ask or return can depend on it."""
        writer, back, source = self._writer, route.arrow.return_to, self._sources.get(id(route))
        if source:
            matters = source.id in writer.asks_twice or (writer.has_dead_ends and source.state.kind != "step")
        else:
            matters = writer.has_dead_ends or bool(writer.asks_twice)
        if not matters and not back:
            return []
        causes = [each for each in _BAD_NEWS if each in route.events or (route.when and not route.events)]
        how = "here" if source else "event" if route.events else "condition"
        return [
            call(
                "s.take_arrow",
                *map(literal, causes),
                back="s.at" if back == HERE else if_any(back),
                how=if_any(back == HERE and how),
            )
        ]
