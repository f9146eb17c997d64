"""The agent's modules, presented to the kernel as an `AgentDefinition`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from operator import attrgetter
from string import Formatter
from types import ModuleType
from typing import Any, cast

from designer.expressions.compiled import Assignment, Expression, Template
from designer.model.builtins import REPAIR_INTENTS
from designer.values import Value
from simulator.export.langgraph.agent.runtime.conversation import (
    Conversation,
    Recorder,
    StuckError,
    constant_write,
    failing_write,
    invalid,
)
from simulator.export.langgraph.agent.runtime.declarations import (
    TOOLS,
    Formula,
    Line,
    Node,
    Router,
    Tool,
    Variable,
)
from simulator.export.langgraph.agent.runtime.operators import decimals
from simulator.export.langgraph.agent.runtime.run import Run
from simulator.kernel.context import Context
from simulator.kernel.definition import (
    AgentDefinition,
    ArrowDefinition,
    ChoiceDefinition,
    ItemList,
    RepairLines,
    Resume,
    StateDefinition,
    TaskDefinition,
)
from simulator.kernel.lifecycle import blank_state
from simulator.kernel.state import ConversationState
from simulator.kernel.trace import Reason


class _State(StateDefinition):
    def __init__(self, agent: "Agent", node: Node) -> None:
        self.declared, self._settings = node, agent.settings
        self.id, self.kind = node.id or node.name, node.kind
        self.say, self.instruction, self.why = map(agent.template, (node.say, node.instruction, node.why))
        self.reprompts = [agent.template(line) or Template("", []) for line in node.reprompts]
        self.collect, self.always_ask = node.collect, node.always_ask
        self.asks_for = tuple(name for name in node.collect if name in agent.collected)
        self.choices, self.dead_end = node.choices, node.then is None
        self.offers = node.choices if node.kind == "ask" and not node.collect else ()
        self.tools = [each if isinstance(each, str) else each.name for each in node.use]
        self.achieve, self.timeout = node.achieve, decimals(node.timeout)
        self.handoff, self.outcome = node.handoff, node.outcome
        self.task, self.run, self.is_menu = node.task, node.run, node.is_menu

    @property
    def reads_on_entry(self) -> Sequence[str]:
        return self.declared.reads

    @property
    def reads_on_leaving(self) -> Mapping[str, Sequence[str]]:
        return self.declared.router_reads

    @property
    def collects_consent(self) -> bool:
        return self.declared.collects_consent

    @property
    def passes_on(self) -> str | None:
        return None if self.choices or self.is_menu else self.declared.passes_on

    @property
    def wants_a_yes(self) -> bool:
        return self.id in self._settings.WANT_A_YES

    @property
    def named_events(self) -> Sequence[str]:
        return tuple(self._settings.NAMED_EVENTS.get(self.id, ()))


class Agent(AgentDefinition):
    nodes: dict[str, _State]
    tools: dict[str, Tool]
    variables: dict[str, Variable]

    def __init__(
        self,
        state: type[Conversation],
        nodes: ModuleType,
        settings: ModuleType,
        start: str,
        anywhere: Router | None = None,
        tasks: Mapping[str, TaskDefinition] | None = None,
        asides: Callable[[str], Mapping[str, str] | None] | None = None,
    ) -> None:
        self.state_class, self.settings, self.start, self._anywhere = state, settings, start, anywhere
        self.tasks, self.tables, self._asides = tasks or {}, state.sample_tables, asides
        self.language, self.channel, self.intents = settings.LANGUAGE, settings.CHANNEL, settings.OWN_INTENTS
        self.max_misses, self.max_steps = settings.MAX_MISSES, settings.MAX_STEPS
        self.min_confidence = decimals(settings.MIN_CONFIDENCE)
        self.tools = TOOLS
        self.come_first = frozenset(name for each in TOOLS.values() for name in each.after)

        defaults = state()
        writable = {
            each.name: replace(each.metadata["variable"], initial=decimals(getattr(defaults, each.name)))
            for each in fields(state)
            if "variable" in each.metadata
        }
        formulas = {name: each.variable for name, each in vars(state).items() if isinstance(each, Formula)}
        declared = [each for each in vars(nodes).values() if isinstance(each, Node)]
        self.variables = writable | formulas
        self.formulas = {name: self._reader(name) for name in formulas}
        self.secrets = frozenset(name for name, each in self.variables.items() if each.secret)
        self.secret_columns = frozenset(settings.SECRET_COLUMNS)
        self.collected = frozenset(name for each in declared for name in each.collect if name in writable)
        self.prompts = {name: self.template(each.prompt) for name, each in self.variables.items()}
        self.item_lists = {
            name: ItemList(self._items(each.source), self._show(each.show), each.source_reads)
            for name, each in writable.items()
            if each.source
        }
        self.nodes = {each.id or each.name: _State(self, each) for each in declared}

        blank = self._view(blank_state(self, "2000-01-01T00:00:00"))
        self.constraints = {name: self._constraint(name) for name in blank.constraints()}
        self.repairs = {name: self.template(line) for name, line in settings.REPAIRS.items()}
        self.repair_intents = [name for name in self.repairs if name in REPAIR_INTENTS]
        self.resume = None
        if resume := decimals(settings.RESUME):
            self.resume = Resume(resume["hours"], resume["remind_after"], self.template(resume["reminder"]))

    @property
    def lines(self) -> RepairLines:
        return cast(RepairLines, self.settings.LINES)

    @property
    def can_return(self) -> list[str]:
        return list(self.settings.CAN_RETURN)

    def template(self, line: str | Line, of_a_row: bool = False) -> Template | None:
        line = Line(line) if isinstance(line, str) else line
        pieces: list[str | Expression] = []
        for text, name, _, _ in Formatter().parse(line.text):
            pieces.append(text)
            if name in line.holes:
                function = line.holes[name]
                pieces.append(self._expression(name, function, function.__code__.co_names, of_a_row))
            elif name:
                pieces.append(self._reader(name))
        return Template(line.text, pieces) if line.text else None

    def _items(self, source: Callable[[Any], Value] | StuckError) -> Expression:
        return invalid(source) if isinstance(source, StuckError) else self._expression("", source)

    def _show(self, show: str | Line | StuckError) -> Template | None:
        if isinstance(show, StuckError):
            return Template("", [invalid(show)])
        return self.template(show, of_a_row=True)

    def _view(self, moment: ConversationState) -> Conversation:
        s = self.state_class()
        s.mirror(moment)
        return s

    def _expression(
        self, name: str, function: Callable[..., Value], reads: Sequence[str] = (), of_a_row: bool = False
    ) -> Expression:
        def evaluate(scope: Any) -> Value:
            s = self._view(scope)
            return decimals(function(s, scope.row) if of_a_row else function(s))

        # The kernel masks a message that is said back, if it may hold a secret.
        return Expression(name, evaluate, lookups={"message": evaluate} if "message" in reads else {})

    def _reader(self, name: str) -> Expression:
        reader = self._expression(name, attrgetter(name), reads=[name])
        reader.reveals = {name, *self.variables.get(name, Variable()).reveals}
        return reader

    def _constraint(self, name: str) -> Expression:
        return self._expression(name, lambda s: s.constraints()[name])

    @property
    def answers_asides(self) -> bool:
        return bool(self._asides) and "aside" in self.repairs

    def answer_to_aside(self, message: str) -> str:
        entry = self._asides(message) if self._asides else None
        return entry["answer"] if entry else ""

    def writes_on_entry(self, context: Context) -> list[Assignment]:
        recorder = Recorder(self, context.moment)
        recorder.run(self.nodes[context.moment.state].declared.on_entry, cast(Run, context).scratch())
        return recorder.writes

    def find_arrow(
        self,
        context: Context,
        events: Sequence[str],
        went_well: bool,
        picked: ChoiceDefinition | None,
        own_only: bool,
    ) -> ArrowDefinition | None:
        if not own_only and (arrow := self._route(context, self._anywhere, events=events)):
            return arrow
        then = self.nodes[context.moment.state].declared.then
        return self._route(context, then, events=events, went_well=went_well, picked=picked and picked.key)

    def find_interrupting_arrow(
        self, context: Context, events: Sequence[str], naming: Sequence[str]
    ) -> ArrowDefinition | None:
        arrow = self._route(context, self._anywhere, events=events)
        if arrow or not naming:
            return arrow
        then = self.nodes[context.moment.state].declared.then
        return self._route(context, then, events=events, naming=naming)

    def chosen_arrow(self, context: Context, choice: ChoiceDefinition) -> ArrowDefinition:
        then = self.nodes[context.moment.state].declared.then
        arrow = self._route(context, then, picked=choice.key, naming=())
        return arrow or context.end("stuck", "no_match", choice.key)

    def skip_arrow(self, context: Context, overriding: dict[str, Value]) -> ArrowDefinition | None:
        node = self.nodes[context.moment.state].declared
        router = node.then if isinstance(node.then, str) else node.skip
        return self._route(context, router, went_well=True, overriding=overriding)

    def _route(self, context: Context, router: Router | str | None, **told: Any) -> ArrowDefinition | None:
        recorder = Recorder(self, context.moment, **told)
        if callable(router):
            to = recorder.run(router, cast(Run, context).scratch())
        else:
            to = router if recorder.went_well else None
        if to is None and not recorder.error:
            return None
        # A router that got stuck gives an arrow whose last write ends the conversation.
        return ArrowDefinition(
            key="",
            to=to or "",
            events=frozenset(recorder.arrow_events),
            has_condition=recorder.arrow_has_condition,
            anywhere=router is self._anywhere,
            return_to=recorder.return_to,
            set=recorder.writes,
        )

    def assignments(self, entries: dict[str, Value], literal: bool = False) -> list[Assignment]:
        return [
            constant_write(name, [], value)
            if name in self.variables and name not in self.formulas
            else failing_write(StuckError(f"there is no variable {name}"))
            for name, value in entries.items()
        ]

    def fault_in(self, expression: Expression) -> tuple[Reason, str, str]:
        return "fault", "", str(expression.error)

    def snapshot(self, moment: ConversationState) -> None:
        """The checkpointer keeps the earlier states."""
