"""A span of a message that could be a value, its clause, and the text that no span has claimed."""

import re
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
    for mention in mentions:
        text = text[: mention.start] + CLAIMED * (mention.end - mention.start) + text[mention.end :]
    return text


CLAUSE_BREAK = re.compile(
    r"[;!?\n()]|(?<!\d)[,.]|[,.](?!\d)| - |\b(?:but|so|however|though|although|because|while|whereas)\b"
    r"|\band(?= (?:i|we|also|is|are|do|does|what|how|can|will)\b)|但是?|不过|可是|所以|因为|另外|那就"
    r"|(?<=[\u3400-\u9fff]) +"
    r"(?=[\u3400-\u9fff])"
)


def clause_around(text: str, mention: Mention) -> tuple[str, str]:
    """The folded words of its clause before it, and those after it."""
    before, after = text[max(0, mention.start - 160) : mention.start], text[mention.end : mention.end + 160]
    return CLAUSE_BREAK.split(before)[-1], CLAUSE_BREAK.split(after)[0]
