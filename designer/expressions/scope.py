"""The conversation as expressions see it: variables, built-in names and history functions."""

from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Protocol, cast

from designer.expressions.tables import RowChange
from designer.model.kinds import ChannelName, Section
from designer.values import Value


class Scope(Protocol):
    variables: dict[str, Value]
    visits: dict[str, int]
    calls: dict[str, int]
    asked: tuple[str, ...]
    turns: int
    misses: int
    message: str | None
    intent: str | None
    confidence: Decimal | None
    emotion: Decimal
    elapsed: Decimal
    began: str
    channel: ChannelName
    attachment: str | None
    done: tuple[str, ...]
    table_changes: dict[str, tuple[RowChange, ...]]


class _RowScope:
    def __init__(self, scope: Scope, row: Value) -> None:
        self._scope, self.row = scope, row

    def __getattr__(self, name: str) -> Value:
        return getattr(self._scope, name)


def with_row(scope: Scope, row: Value) -> Scope:
    """The scope of a tool's `only` or a variable's `show`, in which `row` is one row or item."""
    return cast(Scope, _RowScope(scope, row))


Evaluate = Callable[[Scope], Value]


def add_seconds(began: str, seconds: Decimal) -> str:
    try:
        return (datetime.fromisoformat(began) + timedelta(seconds=int(seconds))).isoformat()
    except OverflowError:
        return datetime.max.isoformat(timespec="seconds")


BUILT_INS: dict[str, Evaluate] = {
    "turns": lambda scope: Decimal(scope.turns),
    "misses": lambda scope: Decimal(scope.misses),
    "message": lambda scope: scope.message,
    "intent": lambda scope: scope.intent,
    "confidence": lambda scope: scope.confidence,
    "emotion": lambda scope: scope.emotion,
    "elapsed": lambda scope: scope.elapsed,
    "channel": lambda scope: scope.channel,
    "attachment": lambda scope: scope.attachment,
    "now": lambda scope: add_seconds(scope.began, scope.elapsed),
    "today": lambda scope: add_seconds(scope.began, scope.elapsed)[:10],
}

# Functions that look back over the conversation, each with the section that its argument names.
HISTORY: dict[str, tuple[Section, Callable[[Scope, str], Value]]] = {
    "visited": ("states", lambda scope, name: name in scope.visits),
    "visits": ("states", lambda scope, name: Decimal(scope.visits.get(name, 0))),
    "calls": ("capabilities", lambda scope, name: Decimal(scope.calls.get(name, 0))),
    "done": ("tasks", lambda scope, name: name in scope.done),
    "asked": ("intents", lambda scope, name: name in scope.asked),
}
