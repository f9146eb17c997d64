"""Trace events: the record of what each transition did and said.

They are never changed, though not frozen: a frozen dataclass takes three times as long to make.
"""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Discriminator

from designer.analysis.plan_search import Flaw
from designer.expressions.tables import RowChange
from designer.model.kinds import Ending, GoalStatus, OutcomeKind, RepairName, TaskEnding
from designer.model.value_checks import Misfit
from designer.values import Value
from simulator.kernel.inputs import Meaning

ProposalKind = Literal["usual", "change", "unsure"]
# Why a task runs: a message or an arrow asked for it, another task requires it, a `task` state runs it,
# or an arrow with `return_to` led to it from inside another.
PushReason = Literal["request", "requirement", "run", "digression"]
ModelJob = Literal["understand", "word", "act", "plan", "customer", "draft"]
Verdict = Literal[
    "taken", "other_event", "false", "already_fired", "skipped", "not_well", "offered", "broken"
]
Reason = Literal[
    "end",  # an end state
    "no_arrows",  # a state with no arrows at all, whose work went well
    "no_match",  # no arrow for what happened
    "left",
    "no_event",
    "no_start",
    "no_target",
    "no_return",
    "no_outcome",
    "bad_write",
    "fault",  # a bad expression
    "unknown_name",
    "too_many_steps",
    "too_many_inputs",
    "too_many_tasks",  # nested too deeply
    "tasks_over",  # the user wants nothing more, or there is no menu to go back to
    "task_ending",  # a `task` state outside the tasks has no arrow for how its task ended
]


@dataclass(slots=True)
class Snapshot:
    variables: dict[str, Value]
    goals: dict[str, GoalStatus]
    elapsed: Decimal
    now: str


@dataclass(slots=True)
class Began:
    kind: Literal["began"] = "began"


@dataclass(slots=True)
class Entered:
    state: str
    before: Snapshot | None = None
    at: Decimal = Decimal(0)
    # Back at a `task` state whose task has ended. It is no new visit.
    after_task: bool = False
    kind: Literal["entered"] = "entered"


@dataclass(slots=True)
class Said:
    text: str
    # What a model should say in its place, with the value of each `{hole}` in that.
    instruction: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    # Once a model has worded it: the text that it replaced.
    placeholder: str | None = None
    # The items that the text lists, for a channel that has buttons.
    items: tuple[str, ...] = ()
    kind: Literal["said"] = "said"


@dataclass(slots=True)
class ModelCall:
    """A request to a model. The rules never log one: the caller that consults the model adds it."""

    job: ModelJob
    model: str
    # Empty when no request was sent.
    prompt: list[dict[str, str]] = field(default_factory=list)
    reply: str = ""
    tokens_in: int | None = None
    tokens_out: int | None = None
    seconds: Decimal = Decimal(0)
    failure: str = ""
    # Whether this failure was the last, so that the offline layer stood in.
    fell_back: bool = False
    kind: Literal["model_call"] = "model_call"


@dataclass(slots=True)
class Heard:
    """A message, or a silence when there is no meaning."""

    text: str | None
    meaning: Meaning | None
    events: tuple[str, ...]
    # Why a value was not stored: "ambiguous", "not_asked", "to_confirm", "half" (of a datetime),
    # "repair" (the message asked for one), "paused" (its task is), "too_late" (to correct it),
    # "early" (a pick that is held until its list comes) or the check that it failed.
    dropped: dict[str, str] = field(default_factory=dict)
    attachment: str | None = None
    # Whether it answered the question for a secret.
    to_secret: bool = False
    kind: Literal["heard"] = "heard"


@dataclass(slots=True)
class Missed:
    count: int
    kind: Literal["missed"] = "missed"


@dataclass(slots=True)
class Repaired:
    name: RepairName
    # The variables of a correction, or the tasks of a switch, a queue or a drop.
    subjects: tuple[str, ...] = ()
    # For a correction: the state that it goes back to, or whether the old values had to stay.
    back_to: str = ""
    too_late: bool = False
    kind: Literal["repaired"] = "repaired"


@dataclass(slots=True)
class TaskStarted:
    task: str
    why: PushReason
    kind: Literal["task_started"] = "task_started"


@dataclass(slots=True)
class TaskEnded:
    task: str
    ending: TaskEnding
    kind: Literal["task_ended"] = "task_ended"


@dataclass(slots=True)
class ArrowCheck:
    arrow: str
    to: str
    verdict: Verdict
    anywhere: bool = False
    values: dict[str, Value] = field(default_factory=dict)


@dataclass(slots=True)
class Tried:
    events: tuple[str, ...]
    trials: list[ArrowCheck]
    kind: Literal["tried"] = "tried"


@dataclass(slots=True)
class Took:
    arrow: str
    source: str
    to: str
    kind: Literal["took"] = "took"


@dataclass(slots=True)
class Breach:
    """An input or an output that does not keep to its capability's contract."""

    variable: str
    why: Misfit | Literal["missing"]
    value: Value = None


@dataclass(slots=True)
class Attempted:
    capability: str
    outcome: str
    result: OutcomeKind
    seconds: Decimal
    waited: Decimal = Decimal(0)
    backup_for: str | None = None
    # The inputs that were not set or not allowed, in which case no attempt was made.
    missing: tuple[str, ...] = ()
    # The inputs outside their limits, or what was wrong with the outputs.
    breaches: tuple[Breach, ...] = ()
    # After a bad output: the outcome that the tool itself reported.
    claimed: str = ""
    background: bool = False
    # For an operation on a table: how many rows it matched, and those that it changed.
    table: str = ""
    matched: int = 0
    rows: tuple[RowChange, ...] = ()
    kind: Literal["attempted"] = "attempted"


@dataclass(slots=True)
class Arrived:
    event: str
    kind: Literal["arrived"] = "arrived"


@dataclass(slots=True)
class Waited:
    seconds: Decimal
    kind: Literal["waited"] = "waited"


@dataclass(slots=True)
class CameBack:
    hours: Decimal
    resumed: bool
    kind: Literal["came_back"] = "came_back"


@dataclass(slots=True)
class HandedOff:
    to: str
    values: dict[str, Value]
    kind: Literal["handed_off"] = "handed_off"


@dataclass(slots=True)
class Violated:
    constraint: str
    values: dict[str, Value] = field(default_factory=dict)
    kind: Literal["violated"] = "violated"


@dataclass(slots=True)
class Ended:
    outcome: Ending
    reason: Reason
    # What the reason is about: a missing state, a variable, a capability, an expression or an event.
    subject: str = ""
    detail: str = ""
    value: Value = None
    kind: Literal["ended"] = "ended"


@dataclass(slots=True)
class Proposed:
    """The agent has named values that a yes would store."""

    why: ProposalKind
    variables: tuple[str, ...]
    kind: Literal["proposed"] = "proposed"


@dataclass(slots=True)
class Planned:
    """With a flaw the plan was refused, and with no steps there is none."""

    steps: tuple[str, ...]
    # Whether it came from a model or a scenario.
    proposed: bool = False
    flaw: Flaw | None = None
    # The step whose result made a new plan necessary.
    after: str = ""
    kind: Literal["planned"] = "planned"


@dataclass(slots=True)
class OperatorSaid:
    text: str
    kind: Literal["operator_said"] = "operator_said"


@dataclass(slots=True)
class Overridden:
    values: dict[str, Value]
    skipped: bool
    kind: Literal["overridden"] = "overridden"


TraceEvent = Annotated[
    Began
    | Entered
    | Said
    | ModelCall
    | Heard
    | Missed
    | Repaired
    | TaskStarted
    | TaskEnded
    | Tried
    | Took
    | Attempted
    | Arrived
    | Waited
    | CameBack
    | HandedOff
    | Violated
    | Proposed
    | Planned
    | OperatorSaid
    | Overridden
    | Ended,
    Discriminator("kind"),
]
