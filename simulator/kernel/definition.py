"""What the rules of conversation need to know about an agent.

Two things implement it: a compiled design, and the Python code of an exported project.
"""

from __future__ import annotations

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Protocol

from designer.analysis.plan_search import Step
from designer.expressions.compiled import Assignment, Expression, Template
from designer.expressions.tables import Table
from designer.model.kinds import ChannelName, Ending, OutcomeKind, RepairName, StateKind, TableVerb
from designer.model.value_checks import ContractLimits, VariableLimits
from designer.values import Value
from simulator.kernel.state import ConversationState
from simulator.kernel.trace import Reason, Snapshot

if TYPE_CHECKING:
    from simulator.kernel.context import Context

# Two wordings of one line. Misses alternate between them, so that no line follows itself.
Pair = Sequence[str]


class VariableDefinition(VariableLimits, Protocol):
    initial: Value
    keep: bool
    usual: bool
    confirm_change: bool


class OutputLimits(ContractLimits, Protocol):
    def is_due(self, kind: str) -> bool:
        """Whether an outcome of this kind must give the output."""


class ChoiceDefinition(Protocol):
    """One of a state's several plain arrows, which is picked by its label."""

    @property
    def key(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def agreement(self) -> str | None:
        """`affirm` if the label is a yes, and `deny` if it is a no."""


@dataclass(frozen=True)
class ArrowDefinition:
    key: str
    to: str
    events: frozenset[str]
    has_condition: bool
    anywhere: bool
    return_to: str
    set: list[Assignment]


@dataclass(frozen=True)
class Handoff:
    to: str
    include: Sequence[str] = ()


class StateDefinition(Protocol):
    id: str
    kind: StateKind
    say: Template | None
    instruction: Template | None
    choices: Sequence[ChoiceDefinition]
    # Whether it has no arrows at all.
    dead_end: bool
    handoff: Handoff | None
    outcome: Ending
    timeout: Decimal | None

    collect: Sequence[str]
    # Those of `collect` that a message can give: no formulas or unknown names.
    asks_for: tuple[str, ...]
    always_ask: bool
    reprompts: Sequence[Template]
    why: Template | None
    # The choices, if it is a message that picks among them.
    offers: Sequence[ChoiceDefinition]

    # With something to `achieve`, these are the tools that the planner may use.
    tools: Sequence[str]
    achieve: Sequence[str]

    # The task that it is in, the one that it runs, and whether it is an ask that only waits for a request.
    task: str
    run: str
    is_menu: bool

    @property
    def reads_on_entry(self) -> Sequence[str]:
        """The collected variables that its `set`, its tools and its lists of items read."""

    @property
    def reads_on_leaving(self) -> Mapping[str, Sequence[str]]:
        """By the target of an own arrow: the collected variables that are read on the way there."""

    @property
    def collects_consent(self) -> bool:
        """Whether all that it collects is a yes or no to a request for leave to act."""

    @property
    def hands_on_ending(self) -> bool:
        """Whether the way in which it was reached can still decide how the conversation ends."""
        return self.dead_end or self.kind == "step"

    @property
    def passes_on(self) -> str | None:
        """Which replies take an ask's single plain arrow: `yes`, `no`, `not_no` or `any`."""

    @property
    def wants_a_yes(self) -> bool: ...

    @property
    def named_events(self) -> Sequence[str]:
        """The events that its own arrows name, and those of the arrows from anywhere that apply here."""


@dataclass(frozen=True)
class TaskDefinition:
    label: str
    start: str
    intent: str = ""
    requires: Sequence[str] = ()
    # The tasks that its states run, the variables that they collect or write, and those they read.
    runs: Sequence[str] = ()
    variables: Sequence[str] = ()
    reads: Sequence[str] = ()


@dataclass(frozen=True)
class TableOperation:
    """`only` and the `values` of a change are evaluated with a row in scope."""

    verb: TableVerb
    table: str
    where: Mapping[str, Expression] = field(default_factory=dict)
    only: Expression | None = None
    # The cells of the row to add, or those to change.
    values: Mapping[str, Expression] = field(default_factory=dict)
    into: str = ""


@dataclass(frozen=True)
class ItemList:
    """The items on offer for a variable. `show` is filled in with an item in scope as `row`."""

    items: Expression
    show: Template | None = None
    # The variables that `items` reads.
    reads: Sequence[str] = ()


class ToolDefinition(Protocol):
    outcomes: Mapping[str, OutcomeKind]
    inputs: Sequence[str]
    takes: Mapping[str, ContractLimits]
    gives: Mapping[str, OutputLimits]
    retry_on: Sequence[str]
    waits: Sequence[Decimal]
    fallback: str
    background: bool
    changes_something: bool

    @property
    def step(self) -> Step: ...


@dataclass(frozen=True)
class Resume:
    """For how many hours an abandoned conversation can be resumed, and when a reminder is sent."""

    hours: Decimal
    remind_after: Decimal
    reminder: Template | None


@dataclass(frozen=True)
class RepairLines:
    """What the built-in repairs and read-backs say, in the agent's language."""

    lines: dict[str, str]
    # How a rephrasing opens, by the cause of the miss.
    openings: dict[str, Pair]
    after_a_no: Pair
    # By the half of a datetime that is known.
    half_needs: dict[str, Pair]
    # By variable: its label, what is needed of it, and why a value for it was refused.
    labels: dict[str, str]
    needs: dict[str, Pair]
    refusals: dict[str, Pair]
    # What is needed at each ask when none of its variables is missing, and at an ask that is not listed.
    asks: dict[str, Pair]
    any_ask: Pair
    # By kind of proposal: the question, and the words for each value in it.
    proposals: dict[str, Pair]
    between_values: str
    between_sentences: str
    between_choices: str


class AgentDefinition(Protocol):
    start: str
    nodes: Mapping[str, StateDefinition]
    tools: Mapping[str, ToolDefinition]
    # The tools that an ordering rule puts before another.
    come_first: frozenset[str]

    # Formulas are among the variables.
    variables: Mapping[str, VariableDefinition]
    formulas: Mapping[str, Expression]
    prompts: Mapping[str, Template | None]
    # The variables that a message may write.
    collected: frozenset[str]
    secrets: frozenset[str]
    constraints: Mapping[str, Expression]
    item_lists: Mapping[str, ItemList]
    tasks: Mapping[str, TaskDefinition]
    tables: Mapping[str, Table]

    # The intents that the agent declares itself.
    intents: Collection[str]
    # The repairs that are on, each with the agent's own wording if any, and those that a user asks for.
    repairs: Mapping[RepairName, Template | None]
    repair_intents: Sequence[RepairName]

    language: str
    channel: ChannelName
    max_misses: int
    max_steps: int
    min_confidence: Decimal
    resume: Resume | None

    @property
    def lines(self) -> RepairLines: ...

    @property
    def can_return(self) -> Container[str]:
        """The states from which a `return` can still be reached."""

    @property
    def answers_asides(self) -> bool:
        """Whether it has knowledge with which to answer side questions."""

    def answer_to_aside(self, message: str) -> str:
        """What the agent's knowledge says to a side question, or "" if nothing."""

    def writes_on_entry(self, context: Context) -> list[Assignment]: ...

    def find_arrow(
        self,
        context: Context,
        events: Sequence[str],
        went_well: bool,
        picked: ChoiceDefinition | None,
        own_only: bool,
    ) -> ArrowDefinition | None:
        """The first match: from anywhere (unless `own_only`), guarded, then picked or single and plain."""

    def find_interrupting_arrow(
        self, context: Context, events: Sequence[str], naming: Sequence[str]
    ) -> ArrowDefinition | None:
        """The first match among the arrows from anywhere, then the own arrows that name one of `naming`."""

    def chosen_arrow(self, context: Context, choice: ChoiceDefinition) -> ArrowDefinition: ...

    def assignments(self, entries: dict[str, Value], literal: bool = False) -> list[Assignment]:
        """For values that come from outside. With `literal`, none is read as a formula."""

    def fault_in(self, expression: Expression) -> tuple[Reason, str, str]:
        """The reason, subject and detail with which an invalid expression ends the conversation."""

    def snapshot(self, moment: ConversationState) -> Snapshot | None:
        """What the trace keeps of a conversation as it enters a state."""
