"""Everything that can be given to a conversation from outside."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Discriminator

from designer.errors import InputError
from designer.expressions import formula_in, literal
from designer.i18n import tr
from designer.values import Value

MAX_MESSAGE_LENGTH = 2000


def refuse_if_too_long(text: str) -> None:
    if len(text) > MAX_MESSAGE_LENGTH:
        raise InputError(
            tr(
                "The message has {count} characters; the most is {most}.",
                count=len(text),
                most=MAX_MESSAGE_LENGTH,
            )
        )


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
    # Who read the text: a language layer, or the room in a correction. None for a meaning given as it is.
    source: Literal["offline", "llm", "room"] | None = None
    # Who the model was playing, if it was the model that typed.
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

    @classmethod
    def returning(cls, outcome: str, values: dict[str, Value]) -> "ToolResult":
        """What a tool returns is a value, even when it looks like a formula."""
        return cls(outcome, {n: v if formula_in(v) is None else f"= {literal(v)}" for n, v in values.items()})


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
    """The answer to an attempt for which the design has no outcome that can happen."""

    kind: Literal["no_outcome"] = "no_outcome"


@dataclass(frozen=True)
class NoEvent:
    """The answer at a dead state for which nothing will ever come."""

    kind: Literal["no_event"] = "no_event"


@dataclass(frozen=True)
class Leave:
    """The user goes without a word."""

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
