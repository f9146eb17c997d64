"""The graph's state, which is also the `s` that nodes, routers and tools are given.

Their `s` is a scratch copy. What they write to it is recorded, and then applied by the kernel's rules.
"""

from collections.abc import Callable, Container, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, ClassVar, NoReturn

from langchain_core.messages import AnyMessage
from langgraph.graph.message import add_messages
from pydantic import TypeAdapter

from designer.expressions.compiled import Assignment, Expression, with_part
from designer.expressions.scope import add_seconds
from designer.expressions.tables import Row, RowChange, Table
from designer.model.kinds import ChannelName
from designer.model.value_checks import value_error
from designer.values import Value
from simulator.export.langgraph.agent.runtime.operators import decimals
from simulator.kernel.context import Context, Halt
from simulator.kernel.definition import AgentDefinition, TableOperation
from simulator.kernel.routing import became_true
from simulator.kernel.state import ConversationState
from simulator.kernel.table_operations import operate
from simulator.kernel.trace import Attempted

_TABLE_CHANGES = TypeAdapter(dict[str, tuple[RowChange, ...]])
_MIRRORED = (
    *("outcome", "began", "channel", "usual", "turns", "misses", "message", "intent"),
    *("confidence", "emotion", "elapsed", "attachment"),
)


class StuckError(Exception):
    """Ends the conversation as stuck, with this reason."""


class NoOutcomeError(StuckError):
    """A mock has no outcome that can happen, so no attempt is made."""


def stuck(reason: str) -> NoReturn:
    raise StuckError(reason)


def no_outcome(reason: str) -> NoReturn:
    raise NoOutcomeError(reason)


def constant_write(name: str, keys: Sequence[Value], value: Value) -> Assignment:
    def constant(value: Value) -> Callable[[object], Value]:
        return lambda _: value

    return Assignment(name, name, tuple(map(constant, keys)), Expression("", constant(value)))


def invalid(error: StuckError) -> Expression:
    return Expression("", lambda _: None, error)


def failing_write(error: StuckError) -> Assignment:
    return Assignment("", "", (), invalid(error))


@dataclass
class Recorder:
    """What one call of a node's function, a router or a tool is told, and what it does."""

    agent: AgentDefinition
    moment: ConversationState
    # A tool's outputs, which are checked against its contract afterwards.
    unchecked: Container[str] = ()

    events: Sequence[str] = ()
    went_well: bool = False
    picked: str | None = None
    # If given, only arrows that name one of these events are tried.
    naming: Sequence[str] | None = None
    overriding: dict[str, Value] = field(default_factory=dict)

    writes: list[Assignment] = field(default_factory=list)
    # The arrow that a router is testing: the events that it names, or that it has only a condition.
    arrow_events: Sequence[str] = ()
    arrow_has_condition: bool = False
    return_to: str = ""
    # What a mock does to a sample table.
    operation: TableOperation | None = None
    # The variables as the recorded writes leave them.
    values: dict[str, Value] = field(default_factory=dict)
    error: StuckError | None = None

    def run(self, function: Callable[[Any], Any], s: "Conversation") -> Any:
        """The function's result, or None if it got stuck. Applying the writes then ends the conversation."""
        self.values = dict(self.moment.variables)
        vars(s).update(deepcopy(self.values), _recorder=self)
        try:
            result = function(s)
            for name, value in list(self.values.items()):
                if getattr(s, name) != value:  # changed in place
                    s.put(name, [], getattr(s, name))
        except StuckError as error:
            self.error = error
            self.writes.append(failing_write(error))
            return None
        return result

    def test_arrow(self, events: Sequence[str] = (), has_condition: bool = False) -> None:
        self.arrow_events, self.arrow_has_condition = events, has_condition


@dataclass
class Conversation:
    """What every conversation keeps, beside the agent's own variables."""

    # The transcript, with secrets masked. A chat client adds the user's messages to it.
    messages: Annotated[list[AnyMessage], add_messages] = field(default_factory=list)
    outcome: str = "waiting"
    reason: str = ""
    # What the agent has said since the last input.
    said: list[str] = field(default_factory=list)
    # Why the last input was not accepted.
    refused: str = ""
    # The current state's id, and all that have been entered.
    at: str = ""
    path: list[str] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    planned: list[str] = field(default_factory=list)
    overrides: int = 0
    handoff: dict[str, Any] | None = None

    # Input for a new conversation, and for a user's return after the end.
    began: str = ""
    channel: ChannelName | None = None
    usual: dict[str, list[Any]] = field(default_factory=dict)
    hours_away: Decimal = Decimal(0)
    someone_else: bool = False

    # Copies of parts of `kernel_state`, for reading.
    turns: int = 0
    misses: int = 0
    message: str | None = None
    intent: str | None = None
    confidence: Decimal | None = None
    emotion: Decimal = Decimal(0)
    attachment: str | None = None
    elapsed: Decimal = Decimal(0)
    asked: list[str] = field(default_factory=list)
    violations: list[str] = field(default_factory=list)
    call_counts: dict[str, int] = field(default_factory=dict)
    visit_counts: dict[str, int] = field(default_factory=dict)
    # Each started task's last ending, or "open", and the tasks that have succeeded.
    task_statuses: dict[str, str | None] = field(default_factory=dict)
    tasks_done: list[str] = field(default_factory=list)
    # For the mocks: by tool, the outcome that lasts. It is empty once the tool has answered otherwise.
    outages: dict[str, str] = field(default_factory=dict)

    # Ids in `messages`: those still to be heard, one that came before any question, and the last one seen.
    unheard: list[str] = field(default_factory=list)
    opener: str = ""
    last_message_id: str = ""
    # By id, the text that stands for each message that held a secret.
    masked_messages: dict[str, str] = field(default_factory=dict)

    # The kernel's `ConversationState` as plain data, without the variables.
    kernel_state: dict[str, Any] = field(default_factory=dict)

    sample_tables: ClassVar[Mapping[str, Table]] = {}
    _recorder: ClassVar[Recorder]

    def mirror(self, moment: ConversationState) -> None:
        vars(self).update(moment.variables, **{name: getattr(moment, name) for name in _MIRRORED})
        self.asked, self.violations = list(moment.asked), list(moment.violations)
        self.call_counts, self.visit_counts = dict(moment.calls), dict(moment.visits)
        started = (*moment.endings, *(frame.task for frame in moment.frames), *moment.queued)
        self.task_statuses = {task: moment.status_of(task) for task in started}
        self.tasks_done, self.outages = list(moment.done), dict(moment.outages)
        self._table_changes = moment.table_changes

    def __setattr__(self, name: str, value: Value) -> None:
        if "_recorder" in vars(self) and name in self._recorder.values:
            self.put(name, [], value)
        else:
            super().__setattr__(name, value)

    def put(self, name: str, keys: Sequence[Value], value: Value) -> None:
        """Writes a variable, or the part of it that the keys lead to."""
        recorder, keys, value = self._recorder, decimals(list(keys)), decimals(value)
        recorder.writes.append(constant_write(name, keys, value))
        try:
            whole = with_part(recorder.values[name], keys, value)
        except LookupError:
            stuck(f"{name} has no such place to write to")
        if name not in recorder.unchecked and value_error(recorder.agent.variables[name], whole):
            stuck(f"{name} cannot hold the value written to it")
        recorder.values[name], vars(self)[name] = whole, deepcopy(whole)

    @cached_property
    def _table_changes(self) -> dict[str, tuple[RowChange, ...]]:
        return _TABLE_CHANGES.validate_python(self.kernel_state.get("table_changes", {}))

    def rows_of(self, table: str) -> list[Row]:
        """A sample table, with this conversation's changes."""
        return self.sample_tables[table].as_changed(self._table_changes.get(table, ()))

    def apply_to_table(self, operation: TableOperation) -> None:
        """Records a mock's operation, and tries it on a copy, so that the mock can read the result."""
        recorder, trial = self._recorder, Context(self._recorder.agent, self._recorder.moment.copy())
        recorder.operation = operation
        # If it ends the conversation here, it does so again when the kernel applies it.
        with suppress(Halt):
            for found in operate(trial, operation, Attempted("", "", "ok", Decimal(0), Decimal(0))):
                recorder.values[found.variable] = found.value.evaluate(trial.moment)
                vars(self)[found.variable] = deepcopy(recorder.values[found.variable])
        self._table_changes = trial.moment.table_changes

    def constraints(self) -> dict[str, Any]:
        return {}

    @property
    def over(self) -> bool:
        return self.outcome != "waiting"

    @property
    def now(self) -> str:
        return add_seconds(self.began, self.elapsed)

    @property
    def today(self) -> str:
        return self.now[:10]

    def calls(self, tool: str) -> int:
        return self.call_counts.get(tool, 0)

    def visited(self, state: str) -> bool:
        return state in self.visit_counts

    def visit_count(self, state: str) -> int:
        return self.visit_counts.get(state, 0)

    # A router begins each arrow with one of the next five tests, which tells the kernel what kind it is.

    def happened(self, *events: str) -> bool:
        recorder = self._recorder
        recorder.test_arrow(events)
        is_tried = recorder.naming is None or any(event in recorder.naming for event in events)
        return is_tried and any(event in recorder.events for event in events)

    @property
    def on_any_event(self) -> bool:
        """For an arrow with only a condition. False while a repair or a choice is being routed."""
        self._recorder.test_arrow(has_condition=True)
        return self._recorder.naming is None

    def became_true(self, arrow: str, condition: object) -> bool:
        """True once, and again only after the condition has been found false."""
        self._recorder.test_arrow(has_condition=True)
        return became_true(self._recorder.moment, arrow, condition)

    @property
    def went_well(self) -> bool:
        self._recorder.test_arrow()
        return self._recorder.went_well

    @property
    def picked(self) -> str | None:
        self._recorder.test_arrow()
        return self._recorder.picked

    def take_arrow(self, back: str) -> None:
        """Leaves a return point: a state's id, or "here" to come back to the current one."""
        self._recorder.return_to = back

    def apply_override(self) -> None:
        """A skip picks its arrow by the old values. The arrow's writes then read the operator's."""
        self._recorder.values.update(self._recorder.overriding)
        vars(self).update(deepcopy(self._recorder.overriding))
