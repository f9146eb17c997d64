"""A stretch of a message that could be a value, and the text that is still unclaimed."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from designer.values import Value

Kind = Literal["number", "amount", "date", "time", "datetime", "option", "code", "flag", "all"]

CLAIMED = "\x00"


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    kind: Kind
    # None if the words are of this kind but were not wholly understood.
    value: Value = None
    # Options, codes and flags belong to particular variables, each of which has its own spelling.
    owners: dict[str, Value] = field(default_factory=dict)
    # It could be something else, so it needs a cue or a question that asks for it.
    faint: bool = False
    # The same time in the other half of the day, if the message does not say which.
    otherwise: Value = None
    # A date as read looking back (-1), with no direction (0) and looking ahead (1).
    readings: dict[int, Value] = field(default_factory=dict)
    # The currencies that an amount may be in. Empty if it names none.
    currencies: frozenset[str] = frozenset()
    # For a span of time, the length in minutes of the unit that its value counts.
    unit: Decimal | None = None
    # The 5 of “4 out of 5”.
    out_of: Decimal | None = None

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "amount")

    def overlaps(self, other: "Mention") -> bool:
        return self.start < other.end and other.start < self.end


def claim(text: str, mentions: list[Mention]) -> str:
    """The text with these mentions blanked out. Every character keeps its place."""
    characters = list(text)
    for mention in mentions:
        characters[mention.start : mention.end] = CLAIMED * (mention.end - mention.start)
    return "".join(characters)
