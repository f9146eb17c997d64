"""A design compiled for running: expressions and routing tables are worked out once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import cast

from designer.analysis.plan_search import Step
from designer.analysis.planner import step_of
from designer.analysis.references import references
from designer.expressions import (
    Assignment,
    Compiler,
    Expression,
    Template,
    UnknownNameError,
    compile_assignment,
    compile_template,
)
from designer.i18n import speaking
from designer.model import AnywhereArrow, Arrow, Capability, Design, GoalStatus, Outcome, State, Variable
from designer.model.builtins import REPAIR_INTENTS
from designer.model.call_graph import can_return
from designer.model.consent import Passes, passes_on, question_kind
from designer.model.kinds import RepairName
from designer.model.repair import REPAIRS, Rewording
from designer.values import Value
from simulator.kernel.context import Context
from simulator.kernel.definition import (
    AgentDefinition,
    ChoiceDefinition,
    Handoff,
    RepairLines,
    Resume,
    StateDefinition,
    ToolDefinition,
)
from simulator.kernel.goals import goal_status
from simulator.kernel.interpreter.dataflow import (
    compile_item_list,
    compile_operation,
    compile_task,
    read_on_entry,
    read_on_leaving,
)
from simulator.kernel.interpreter.repair_lines import repair_lines
from simulator.kernel.interpreter.routes import Route, first_match, log_search
from simulator.kernel.lookups import value_of
from simulator.kernel.state import ConversationState
from simulator.kernel.trace import ArrowCheck, Reason, Snapshot, Verdict


class Node(StateDefinition):
    """A compiled state."""

    choices: list[Route]
    offers: list[Route]
    reprompts: list[Template]

    def __init__(self, program: "Program", name: str, state: State) -> None:
        self.id, self.state, self.kind = name, state, state.kind
        self.set = program.assignments(state.set)
        self.say, self.instruction, self.why = map(
            program.template, (state.say, state.instruction, state.why)
        )
        self.reprompts = [compile_template(program.compiler, line) for line in state.reprompt]
        self.collect, self.always_ask = state.collect, state.always_ask
        self.asks_for = tuple(n for n in state.collect if n in program.collected and state.kind == "ask")
        self.achieve = state.achieve if state.plans else []
        self.tools = [n for n in state.use if not (state.plans and state.allow) or n in state.allow]
        self.outcome, self.timeout = state.outcome, state.timeout
        self.handoff = Handoff(state.handoff.to, state.handoff.include) if state.handoff else None
        self.task, self.is_menu = program.design.task_of(name), program.design.is_menu(name)
        self.run, self._program = state.run if state.kind == "task" else "", program

        routes = program.routes(name, state.next)
        self.guarded = [route for route in routes if not route.arrow.plain]
        self.plain = [route for route in routes if route.arrow.plain]
        # The arrows from anywhere, and then its own guarded ones.
        self.tried_first = [*program.anywhere, *self.guarded]
        self.dead_end = not routes
        self.choices = self.plain if len(self.plain) > 1 else []
        self.offers = self.choices if state.kind == "ask" and not state.collect else []

    @cached_property
    def reads_on_entry(self) -> list[str]:
        return [n for n in read_on_entry(self._program.compiler, self.state) if n in self._program.collected]

    @cached_property
    def reads_on_leaving(self) -> dict[str, list[str]]:
        read = read_on_leaving(self._program.compiler, self.state)
        collected = {to: sorted(names & self._program.collected) for to, names in read.items()}
        return {to: names for to, names in collected.items() if names}

    @cached_property
    def collects_consent(self) -> bool:
        asked = [self._program.variables[name] for name in self.asks_for]
        if [variable.type for variable in asked] != ["boolean"]:
            return False
        return question_kind(self.state.say or asked[0].prompt) == "consent"

    @cached_property
    def passes_on(self) -> Passes | None:
        return None if self.is_menu else passes_on(self.state)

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
        """Its own arrows' events come first."""
        escapes = (route for route in self.tried_first if route.anywhere and self.id not in route.skipped_in)
        named = (event for route in (*self.guarded, *escapes) for event in route.arrow.event)
        return tuple(dict.fromkeys(named))


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    when: Expression | None
    set: list[Assignment]


class Tool(ToolDefinition):
    """A compiled capability."""

    def __init__(self, program: "Program", name: str, capability: Capability) -> None:
        self._design, self._name, self.capability = program.design, name, capability
        self.results = {
            key: Result(outcome, program.optional(outcome.when), program.assignments(outcome.set))
            for key, outcome in (capability.outcomes or {"ok": Outcome()}).items()
        }
        self.outcomes = {key: result.outcome.kind for key, result in self.results.items()}
        self.inputs, self.takes, self.gives = capability.inputs, capability.takes, capability.gives
        self.retry_on, self.waits = capability.retry.outcomes, capability.retry.waits
        self.fallback, self.background = capability.fallback, capability.background
        self.operation = compile_operation(program.compiler, capability)
        self.changes_something = capability.changes_something

    @cached_property
    def step(self) -> Step:
        return step_of(self._design, self._name)

    @cached_property
    def can_last(self) -> bool:
        return any(result.outcome.lasts for result in self.results.values())

    @cached_property
    def weights(self) -> dict[str, Decimal]:
        """The weight of each outcome that is left to chance."""
        return {name: result.outcome.weight for name, result in self.results.items() if not result.when}

    @cached_property
    def outages(self) -> dict[str, Decimal]:
        """The weights of the outcomes that last, unless there are no others to chance."""
        lasting = {name: weight for name, weight in self.weights.items() if self.results[name].outcome.lasts}
        return lasting if len(lasting) < len(self.weights) else {}


@dataclass(frozen=True)
class Criteria:
    trigger: Expression | None
    success: Expression | None
    failure: Expression | None


class Program(AgentDefinition):
    nodes: dict[str, Node]
    tools: dict[str, Tool]
    variables: dict[str, Variable]
    formulas: dict[str, Expression]
    prompts: dict[str, Template | None]
    constraints: dict[str, Expression]
    repairs: dict[RepairName, Template | None]
    repair_intents: tuple[RepairName, ...]

    def __init__(self, design: Design) -> None:
        self.design = design
        self.compiler = Compiler(design)
        settings = design.settings
        self.start, self.language, self.channel = design.flow.first, design.language, settings.channel
        self.max_misses, self.max_steps = settings.max_misses, settings.max_steps
        self.min_confidence, self.resume = settings.min_confidence, None
        if resume := settings.resume:
            self.resume = Resume(resume.hours, resume.remind_after, self.template(resume.reminder))
        self.variables, self.collected, self.intents = design.variables, design.collected, design.intents
        self.secrets = frozenset(name for name, variable in design.variables.items() if variable.secret)
        self.come_first = frozenset(rule.first for rule in design.ordering.values())
        self.formulas = {n: self.compiler.formula(n) for n, v in design.variables.items() if v.formula}
        self.prompts = {name: self.template(variable.prompt) for name, variable in design.variables.items()}
        self.item_lists = {
            name: compile_item_list(self.compiler, variable)
            for name, variable in design.variables.items()
            if variable.source and not variable.formula
        }
        self.tables = self.compiler.tables
        self.tasks = {name: compile_task(self.compiler, name, self.collected) for name in design.tasks}
        self.anywhere = self.routes("*", list(design.flow.anywhere))
        self.nodes = {name: Node(self, name, state) for name, state in design.flow.states.items()}
        self.tools = {name: Tool(self, name, capability) for name, capability in design.capabilities.items()}
        self.goals = {
            name: Criteria(*map(self.optional, (goal.trigger, goal.success, goal.failure)))
            for name, goal in design.goals.items()
        }
        self.constraints = {
            name: self.compiler.expression(constraint.always)
            for name, constraint in design.constraints.items()
            if constraint.always
        }
        self.repairs = {}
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

    def optional(self, source: str) -> Expression | None:
        return self.compiler.expression(source) if source else None

    def routes(self, source: str, arrows: list[Arrow]) -> list[Route]:
        return [
            Route(
                arrow.id or f"{source}#{place}",
                arrow.to,
                frozenset(arrow.event),
                bool(arrow.when),
                isinstance(arrow, AnywhereArrow),
                arrow.return_to,
                self.assignments(arrow.set),
                arrow,
                self.design.choice_label(arrow),
                self.optional(arrow.when),
                frozenset([arrow.to, *arrow.except_in] if isinstance(arrow, AnywhereArrow) else []),
            )
            for place, arrow in enumerate(arrows)
        ]

    @cached_property
    def answers_asides(self) -> bool:
        """False if the design has no knowledge, or searches it with `answer_to` itself."""
        if not self.design.knowledge or "aside" not in self.repairs:
            return False
        document = self.design.model_dump(exclude_unset=True, exclude={"scenarios", "tables"})
        return not any(re.search(r"\banswer_to\s*\(", each.text) for each in references(document))

    def answer_to_aside(self, message: str) -> str:
        entry = self.compiler.knowledge.answer_to(message) if self.answers_asides else None
        return str(entry["answer"]) if entry else ""

    def writes_on_entry(self, context: Context) -> list[Assignment]:
        return self.nodes[context.moment.state].set

    def find_arrow(
        self,
        context: Context,
        events: Sequence[str],
        went_well: bool,
        picked: ChoiceDefinition | None,
        own_only: bool,
    ) -> Route | None:
        node, checks = self.nodes[context.moment.state], log_search(context, events)
        guarded = node.guarded if own_only else node.tried_first
        if route := first_match(context, guarded, events, checks) if guarded else None:
            return route
        if picked:
            route = self.chosen_arrow(context, picked)
        elif went_well and len(node.plain) == 1:
            route = node.plain[0]
        if checks is not None:
            passed_over: Verdict = "offered" if went_well else "other_event" if node.offers else "not_well"
            checks += [ArrowCheck(r.key, r.to, "taken" if r is route else passed_over) for r in node.plain]
        return route

    def find_interrupting_arrow(
        self, context: Context, events: Sequence[str], naming: Sequence[str]
    ) -> Route | None:
        own = [r for r in self.nodes[context.moment.state].guarded if not r.events.isdisjoint(naming)]
        return first_match(context, [*self.anywhere, *own], events, log_search(context, events))

    def chosen_arrow(self, context: Context, choice: ChoiceDefinition) -> Route:
        return cast(Route, choice)

    def fault_in(self, expression: Expression) -> tuple[Reason, str, str]:
        if isinstance(expression.error, UnknownNameError):
            return "unknown_name", expression.error.name, ""
        with speaking(self.design.language):
            return "fault", expression.source, str(expression.error)

    def snapshot(self, moment: ConversationState) -> Snapshot:
        return snapshot(self, moment)


def snapshot(program: Program, moment: ConversationState) -> Snapshot:
    variables = {name: value_of(program, moment, name) for name in program.variables}
    return Snapshot(variables, goal_statuses(program, moment), moment.elapsed, moment.now)


def goal_statuses(program: Program, moment: ConversationState) -> dict[str, GoalStatus]:
    statuses: dict[str, GoalStatus] = {}
    for name in program.design.goals_children_first:
        goal, criteria = program.design.goals[name], program.goals[name]
        # A child that is missing, or that closes a cycle, has no status yet and is ignored.
        children = [statuses.get(child, "inactive") for child in goal.children]
        statuses[name] = goal_status(
            moment,
            trigger=not goal.undefined and (not criteria.trigger or criteria.trigger.holds(moment)),
            success=criteria.success and criteria.success.holds(moment),
            failure=criteria.failure and criteria.failure.holds(moment),
            all_of=children if goal.all else (),
            any_of=children,
        )
    return {name: statuses[name] for name in program.goals}


def _is_own_intent(design: Design, name: str) -> bool:
    """Whether the design declares this intent and tests it in a condition, which turns its repair off."""
    if name not in design.intents or name not in REPAIR_INTENTS:
        return False
    document = design.model_dump(exclude_unset=True, exclude={"scenarios"})
    quoted = re.compile(rf"""['"]{name}['"]""")
    return any(each.role == "expression" and quoted.search(each.text) for each in references(document))
