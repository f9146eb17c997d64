"""A design compiled for running: expressions and routing tables are worked out once."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from designer.analysis.references import references
from designer.expressions import (
    Assignment,
    Compiler,
    Expression,
    Template,
    compile_assignment,
    compile_template,
)
from designer.model import AnywhereArrow, Arrow, Capability, Design, Outcome, State
from designer.model.builtins import REPAIR_INTENTS
from designer.model.call_graph import can_return
from designer.model.consent import Passes, passes_on, question_kind
from designer.model.kinds import RepairName
from designer.model.repair import REPAIRS, Rewording
from designer.values import Value
from simulator.kernel.repair_lines import RepairLines, repair_lines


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
    why: Template | None
    guarded: list[Route]
    plain: list[Route]
    # The arrows from anywhere, and then its own guarded ones.
    tried_first: list[Route]
    # Those of an ask's variables that a message can give.
    asks_for: tuple[str, ...]

    @cached_property
    def dead_end(self) -> bool:
        return not self.guarded and not self.plain

    @cached_property
    def hands_on_ending(self) -> bool:
        """Whether the way in which it was reached can still decide how the conversation ends."""
        return self.dead_end or self.state.kind == "step"

    @cached_property
    def passes_on(self) -> Passes | None:
        return passes_on(self.state)

    @cached_property
    def needs_a_yes(self) -> bool:
        """Whether only a yes takes its single plain arrow."""
        return self.passes_on == "yes"

    @cached_property
    def wants_a_yes(self) -> bool:
        """Whether it goes on at a yes, by its plain arrow or by one for `affirm`."""
        return self.needs_a_yes or any("affirm" in route.events for route in self.guarded)

    @cached_property
    def asks_yes_or_no(self) -> bool:
        """Whether its question, or the label of its single plain arrow, calls for a yes or a no."""
        if self.state.kind != "ask" or self.state.collect:
            return False
        return self.passes_on in ("yes", "no") or question_kind(self.state.say or self.state.label) != "open"

    @cached_property
    def takes_any_reply(self) -> bool:
        return self.passes_on in ("any", "not_no")

    @cached_property
    def catch_all(self) -> Route | None:
        """The arrow that any ordinary reply takes."""
        return self.plain[0] if self.takes_any_reply and self.plain else None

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

    @cached_property
    def can_last(self) -> bool:
        return any(result.outcome.lasts for result in self.results.values())

    @cached_property
    def weights(self) -> dict[str, Decimal]:
        """Of the outcomes that are left to chance."""
        return {name: result.outcome.weight for name, result in self.results.items() if not result.when}

    @cached_property
    def outages(self) -> dict[str, Decimal]:
        """Those of them that last. One that is alone has no share, and is just what happens otherwise."""
        lasting = {name: weight for name, weight in self.weights.items() if self.results[name].outcome.lasts}
        return lasting if len(lasting) < len(self.weights) else {}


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
        # The repairs that are on, each with the design's own wording if it has one.
        self.repairs: dict[RepairName, Template | None] = {}
        for repair in REPAIRS:
            setting = design.repair[repair] if repair in design.repair else not _is_own_intent(design, repair)
            if setting:
                self.repairs[repair] = self.template(setting.say if isinstance(setting, Rewording) else "")
        self.repair_intents = tuple(repair for repair in self.repairs if repair in REPAIR_INTENTS)

    @cached_property
    def lines(self) -> RepairLines:
        return repair_lines(self.design)

    @cached_property
    def can_return(self) -> frozenset[str]:
        return can_return(self.design.flow)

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
            self.template(state.why),
            guarded,
            plain=[route for route in routes if route.arrow.plain],
            tried_first=[*self.anywhere, *guarded],
            asks_for=tuple(n for n in state.collect if n in self.collected and state.kind == "ask"),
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


def _is_own_intent(design: Design, name: str) -> bool:
    """An intent that a design declares and tests in a condition has a meaning of the design's own."""
    if name not in design.intents or name not in REPAIR_INTENTS:
        return False
    document = design.model_dump(exclude_unset=True, exclude={"scenarios"})
    quoted = re.compile(rf"""['"]{name}['"]""")
    return any(each.role == "expression" and quoted.search(each.text) for each in references(document))
