"""The whole state of a conversation at one moment. It holds no history, so it does not grow."""

from collections.abc import Container
from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import Literal

from designer.expressions.scope import later
from designer.model import Ending
from designer.model.data import OutcomeKind
from designer.model.extras import ChannelName
from designer.values import Value
from simulator.kernel.happenings import ProposalKind

Awaiting = Literal["message", "attempt", "choice", "event"]


@dataclass(slots=True)
class Write:
    variable: str
    route: list[Value]
    value: Value


@dataclass(slots=True)
class CallProgress:
    """Capabilities that run side by side are worked through as lanes, each from the same starting point."""

    variables_before: dict[str, Value]
    started_at: Decimal
    finished_at: Decimal
    # The capability of this lane, then each fallback that it has come to.
    chain: tuple[str, ...] = ()
    retries: int = 0
    waited: Decimal = Decimal(0)
    results: tuple[tuple[str, OutcomeKind], ...] = ()
    writes: tuple[Write, ...] = ()
    # A planner's steps still to come and those it has taken, and whether another plan may yet be offered.
    plan: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    open_to_plans: bool = False

    def copy(self) -> "CallProgress":
        return CallProgress(*_CALL_FIELDS(self))


@dataclass(slots=True)
class Moment:
    """Variables, visits, calls and the call are changed in place; every other field is replaced."""

    began: str
    variables: dict[str, Value] = field(default_factory=dict)
    visits: dict[str, int] = field(default_factory=dict)
    calls: dict[str, int] = field(default_factory=dict)
    asked: tuple[str, ...] = ()
    turns: int = 0
    misses: int = 0
    message: str | None = None
    intent: str | None = None
    confidence: Decimal | None = None
    emotion: Decimal = Decimal(0)
    elapsed: Decimal = Decimal(0)

    state: str = ""
    entering: str | None = None
    awaiting: Awaiting | None = None
    outcome: Ending = "waiting"
    steps: int = 0
    inputs_in_step: int = 0
    entered_at: Decimal = Decimal(0)
    last_ask: str | None = None
    returns: tuple[str, ...] = ()
    # Arrows from anywhere, with only a condition, that have fired and not yet been found false again.
    fired: tuple[str, ...] = ()
    violations: tuple[str, ...] = ()
    call: CallProgress | None = None

    channel: ChannelName = "web"
    attachment: str | None = None
    # This user's latest choices in earlier conversations, and the values that a yes would now store.
    usual: dict[str, list[Value]] = field(default_factory=dict)
    proposal: dict[str, Value] | None = None
    # The day or the time of a datetime variable, while the other half is still to come.
    partial: dict[str, Value] = field(default_factory=dict)
    # Of the capabilities that an ordering rule puts first, those that have gone well.
    succeeded: tuple[str, ...] = ()
    proposal_kind: ProposalKind = "change"
    # Whether doubtful values have been read back at this ask since it last made progress.
    read_back: bool = False
    # All that the agent said after one message, and that message's turn. They decide nothing.
    last_lines: tuple[str, ...] = field(default=(), compare=False)
    last_lines_turn: int = field(default=0, compare=False)

    @property
    def over(self) -> bool:
        return self.outcome != "waiting"

    @property
    def now(self) -> str:
        return later(self.began, self.elapsed)

    def drop_halves(self, names: Container[str]) -> None:
        if self.partial:
            self.partial = {name: half for name, half in self.partial.items() if name not in names}

    def copy(self) -> "Moment":
        twin = Moment(*_MOMENT_FIELDS(self))
        twin.variables, twin.visits, twin.calls = self.variables.copy(), self.visits.copy(), self.calls.copy()
        twin.call = self.call and self.call.copy()
        return twin


_CALL_FIELDS, _MOMENT_FIELDS = (attrgetter(*each.__slots__) for each in (CallProgress, Moment))
