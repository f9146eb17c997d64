"""The whole state of a conversation between two transitions. It holds no history, so it does not grow."""

from collections.abc import Container
from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import Annotated, Literal

from pydantic import BeforeValidator

from designer.expressions.scope import add_seconds
from designer.expressions.tables import RowChange
from designer.model.kinds import ChannelName, Ending, OutcomeKind, TaskEnding, TaskStatus
from designer.values import Value
from simulator.kernel.trace import ProposalKind, PushReason

Awaiting = Literal["message", "attempt", "choice", "event"]
# How the current state was reached, which is the outcome if it has no arrows.
Reached = Literal["success", "failure", "abandoned"]
# The status of an answered ask: no message since it was left or corrected; one since; asking again; or to
# be passed in silence, because a correction has gone back to before it.
Standing = Literal["just_left", "earlier", "open", "stands"]
# What the agent asks in place of an ask's own question: whether to go on with a paused task, or at the menu.
BuiltInQuestion = Literal["go_on", "anything_else"]


# Return points and marks are never changed. They are not frozen, which takes three times as long to make.
@dataclass(unsafe_hash=True, slots=True)
class ReturnPoint:
    """Where a `return` goes back to, and what had been done there."""

    state: str
    # Whether a digression interrupted the state, which then goes on and does not start afresh.
    interrupted: bool = False
    reached: Reached = "success"
    # The events of work that had gone well.
    events: tuple[str, ...] | None = None
    # When a wait's timeout began to run, if it is running still.
    since: Decimal | None = None
    question: BuiltInQuestion | None = None


@dataclass(frozen=True, slots=True)
class Frame:
    """An open task on the stack."""

    task: str
    why: PushReason
    # The state at which it begins, once all that it requires has succeeded.
    start: str
    # The place to go back to after it, and that place's own return points.
    back: ReturnPoint | None = None
    returns: tuple[ReturnPoint, ...] = ()
    # While it is paused: its values, and whether another run of it has succeeded.
    saved: dict[str, Value] = field(default_factory=dict)
    done_meanwhile: bool = False


@dataclass(unsafe_hash=True, slots=True)
class Mark:
    """The first step that read a variable's present value, which is where a correction of it goes back to.

    With no variable, it is an ask, a plan or a `task` state passed after such a step. With no point, a tool
    has changed something since, so there is no going back.
    """

    variable: str
    # How many tasks were open.
    depth: int
    point: ReturnPoint | None = None
    returns: tuple[ReturnPoint, ...] = ()


def _return_point(stored: object) -> object:
    """Records of earlier releases hold only the state's name."""
    return {"state": stored} if isinstance(stored, str) else stored


@dataclass(slots=True)
class Write:
    variable: str
    route: list[Value]
    value: Value


@dataclass(slots=True)
class CallProgress:
    """A call under way. Parallel tools run in turn as lanes, each from the same variables and time."""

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
class ConversationState:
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
    returns: tuple[Annotated[ReturnPoint, BeforeValidator(_return_point)], ...] = ()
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
    # Whether the message may hold a secret, and so is never said back.
    message_is_secret: bool = field(default=False, compare=False)

    reached: Reached = "success"
    # The point that `entering` goes on from, after a digression.
    resuming: ReturnPoint | None = None
    # The seconds of a wait's timeout that had run before a digression came back to it.
    waited: Decimal = Decimal(0)
    # The asks that were left answered, and whose values nothing but a correction has changed since.
    answered: dict[str, Standing] = field(default_factory=dict)
    # Whether the last message was a no that replaced nothing, with no ask put since.
    said_no: bool = False
    # By capability that can have an outage: the outcome that lasts, or "" once it has answered otherwise.
    outages: dict[str, str] = field(default_factory=dict)

    # The open tasks, outermost first, and the requested ones that have yet to start.
    frames: tuple[Frame, ...] = ()
    queued: tuple[str, ...] = ()
    question: BuiltInQuestion | None = None
    # Each task's last ending, those that have succeeded, and those that were ever requested.
    endings: dict[str, TaskEnding] = field(default_factory=dict)
    done: tuple[str, ...] = ()
    requested: tuple[str, ...] = ()
    # The variables that a finished run of a task used, and that no message has given since.
    spent: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()

    table_changes: dict[str, tuple[RowChange, ...]] = field(default_factory=dict)
    # By variable: a pick that came before its list, and the few items that an ambiguous one fitted.
    early_picks: dict[str, Value] = field(default_factory=dict)
    shortlists: dict[str, list[Value]] = field(default_factory=dict)

    @property
    def running_from(self) -> int:
        """The place in `frames` of the latest requested task. Those before it are paused."""
        for place in range(len(self.frames) - 1, 0, -1):
            if self.frames[place].why == "request":
                return place
        return 0

    @property
    def running(self) -> tuple[Frame, ...]:
        """The latest requested task, and those that it is running."""
        return self.frames[self.running_from :]

    @property
    def task(self) -> str:
        """The innermost open task, or "" if there is none."""
        return self.frames[-1].task if self.frames else ""

    def status_of(self, task: str) -> TaskStatus | None:
        is_open = task in self.queued or any(frame.task == task for frame in self.frames)
        return "open" if is_open else self.endings.get(task)

    @property
    def asks_again(self) -> bool:
        """Whether this ask waits for an answer although it has all its values."""
        return self.answered.get(self.state) == "open"

    @property
    def over(self) -> bool:
        return self.outcome != "waiting"

    @property
    def now(self) -> str:
        return add_seconds(self.began, self.elapsed)

    def drop_halves(self, names: Container[str]) -> None:
        if self.partial:
            self.partial = {name: half for name, half in self.partial.items() if name not in names}

    def copy(self) -> "ConversationState":
        copied = ConversationState(*_STATE_FIELDS(self))
        copied.variables, copied.visits, copied.calls = (
            self.variables.copy(),
            self.visits.copy(),
            self.calls.copy(),
        )
        copied.call = self.call and self.call.copy()
        return copied


_CALL_FIELDS, _STATE_FIELDS = (attrgetter(*each.__slots__) for each in (CallProgress, ConversationState))
