"""The inputs of a conversation: everything that can be given to it from outside."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Discriminator

from designer.values import Value

MAX_MESSAGE_LENGTH = 2000


@dataclass(frozen=True)
class Meaning:
    intent: str | None = None
    also: tuple[str, ...] = ()
    values: dict[str, Value] = field(default_factory=dict)
    emotion: Decimal | None = None
    confidence: Decimal = Decimal(1)
    # Values that may have been meant. They are read back, and stored only after a yes.
    unsure: dict[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Message:
    meaning: Meaning
    text: str | None = None
    # What gave the meaning: the offline NLU, a model, or a correction by hand. None if it came as it is.
    source: Literal["offline", "llm", "room"] | None = None
    # The persona that a model was playing, if a model wrote the text.
    persona: str | None = None
    # The name of a mock file that came with it, and how sure speech recognition was of it.
    attachment: str | None = None
    speech: Decimal | None = None
    kind: Literal["message"] = "message"


@dataclass(frozen=True)
class Silence:
    kind: Literal["silence"] = "silence"


@dataclass(frozen=True)
class Choose:
    arrow: str
    kind: Literal["choose"] = "choose"


@dataclass(frozen=True)
class ToolResult:
    outcome: str
    set: dict[str, Value] = field(default_factory=dict)
    kind: Literal["tool_result"] = "tool_result"


@dataclass(frozen=True)
class OutsideEvent:
    name: str
    set: dict[str, Value] = field(default_factory=dict)
    kind: Literal["outside_event"] = "outside_event"


@dataclass(frozen=True)
class TimePasses:
    seconds: Decimal
    kind: Literal["time_passes"] = "time_passes"


@dataclass(frozen=True)
class ComeBack:
    hours: Decimal
    # Another user, who must get nothing of this one's.
    someone_else: bool = False
    kind: Literal["come_back"] = "come_back"


@dataclass(frozen=True)
class NoOutcome:
    """Given for a tool attempt when none of its outcomes can happen."""

    kind: Literal["no_outcome"] = "no_outcome"


@dataclass(frozen=True)
class NoEvent:
    """Given at a wait for which no event will ever come."""

    kind: Literal["no_event"] = "no_event"


@dataclass(frozen=True)
class Leave:
    """The user abandons the conversation."""

    kind: Literal["leave"] = "leave"


@dataclass(frozen=True)
class OperatorReply:
    text: str
    kind: Literal["operator_reply"] = "operator_reply"


@dataclass(frozen=True)
class Override:
    set: dict[str, Value] = field(default_factory=dict)
    # Go on as if the step had gone well, or else straight to a state.
    skip: bool = False
    to: str = ""
    kind: Literal["override"] = "override"


@dataclass(frozen=True)
class Plan:
    steps: tuple[str, ...]
    kind: Literal["plan"] = "plan"


Input = Annotated[
    Message
    | Silence
    | Choose
    | ToolResult
    | NoOutcome
    | OutsideEvent
    | NoEvent
    | TimePasses
    | Leave
    | ComeBack
    | OperatorReply
    | Override
    | Plan,
    Discriminator("kind"),
]
