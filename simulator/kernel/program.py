"""A design compiled for running: expressions and routing tables are worked out once."""

from dataclasses import dataclass
from functools import cached_property

from designer.expressions import (
    Assignment,
    Compiler,
    Expression,
    Template,
    compile_assignment,
    compile_template,
)
from designer.model import AnywhereArrow, Arrow, Capability, Design, Outcome, State
from designer.values import Value


@dataclass(frozen=True)
class Route:
    key: str
    arrow: Arrow
    label: str
    events: frozenset[str]
    when: Expression | None
    set: list[Assignment]
    anywhere: bool
    skipped_in: frozenset[str]


@dataclass(frozen=True)
class Node:
    id: str
    state: State
    set: list[Assignment]
    say: Template | None
    instruction: Template | None
    reprompts: list[Template]
    guarded: list[Route]
    plain: list[Route]
    # The arrows from anywhere, and then its own guarded ones.
    tried_first: list[Route]

    @cached_property
    def dead_end(self) -> bool:
        return not self.guarded and not self.plain

    @cached_property
    def takes_any_reply(self) -> bool:
        return not self.state.collect and (len(self.plain) == 1 or self.dead_end)

    @cached_property
    def catch_all(self) -> Route | None:
        """The arrow that any ordinary reply takes."""
        return self.plain[0] if self.state.kind == "ask" and self.takes_any_reply and self.plain else None

    @cached_property
    def named_events(self) -> tuple[str, ...]:
        """By its own arrows, and then by those from anywhere that apply here."""
        escapes = (route for route in self.tried_first if route.anywhere and self.id not in route.skipped_in)
        named = (event for route in (*self.guarded, *escapes) for event in route.arrow.event)
        return tuple(dict.fromkeys(named))

    @cached_property
    def offers(self) -> list[Route]:
        """The arrows that a message picks among by their labels."""
        return (
            self.plain if self.state.kind == "ask" and not self.state.collect and len(self.plain) > 1 else []
        )


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    when: Expression | None
    set: list[Assignment]


@dataclass(frozen=True)
class Tool:
    capability: Capability
    results: dict[str, Result]


@dataclass(frozen=True)
class Criteria:
    trigger: Expression | None
    success: Expression | None
    failure: Expression | None


class Program:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.compiler = Compiler(design)
        self.collected = design.collected
        self.secrets = frozenset(name for name, variable in design.variables.items() if variable.secret)
        self.come_first = frozenset(rule.first for rule in design.ordering.values())
        self.formulas = {n: self.compiler.formula(n) for n, v in design.variables.items() if v.formula}
        self.prompts = {name: self.template(variable.prompt) for name, variable in design.variables.items()}
        self.anywhere = self._routes("*", list(design.flow.anywhere))
        self.nodes = {name: self._node(name, state) for name, state in design.flow.states.items()}
        self.tools = {name: self._tool(capability) for name, capability in design.capabilities.items()}
        self.goals = {
            name: Criteria(*map(self._optional, (goal.trigger, goal.success, goal.failure)))
            for name, goal in design.goals.items()
        }
        self.constraints = {
            name: self.compiler.expression(constraint.always)
            for name, constraint in design.constraints.items()
            if constraint.always
        }

    def route(self, state: str, key: str) -> Route | None:
        """One of the arrows that can be taken from a state."""
        node = self.nodes.get(state)
        routes = [*node.guarded, *node.plain, *self.anywhere] if node else self.anywhere
        return next((route for route in routes if route.key == key), None)

    def assignments(self, entries: dict[str, Value], literal: bool = False) -> list[Assignment]:
        return [compile_assignment(self.compiler, key, value, literal) for key, value in entries.items()]

    def template(self, source: str) -> Template | None:
        return compile_template(self.compiler, source) if source else None

    def _optional(self, source: str) -> Expression | None:
        return self.compiler.expression(source) if source else None

    def _node(self, name: str, state: State) -> Node:
        routes = self._routes(name, state.next)
        guarded = [route for route in routes if not route.arrow.plain]
        return Node(
            name,
            state,
            self.assignments(state.set),
            self.template(state.say),
            self.template(state.instruction),
            [compile_template(self.compiler, line) for line in state.reprompt],
            guarded,
            plain=[route for route in routes if route.arrow.plain],
            tried_first=[*self.anywhere, *guarded],
        )

    def _routes(self, source: str, arrows: list[Arrow]) -> list[Route]:
        return [
            Route(
                arrow.id or f"{source}#{place}",
                arrow,
                self.design.choice_label(arrow),
                frozenset(arrow.event),
                self._optional(arrow.when),
                self.assignments(arrow.set),
                isinstance(arrow, AnywhereArrow),
                frozenset([arrow.to, *arrow.except_in] if isinstance(arrow, AnywhereArrow) else []),
            )
            for place, arrow in enumerate(arrows)
        ]

    def _tool(self, capability: Capability) -> Tool:
        outcomes = capability.outcomes or {"ok": Outcome()}
        results = {n: Result(o, self._optional(o.when), self.assignments(o.set)) for n, o in outcomes.items()}
        return Tool(capability, results)
