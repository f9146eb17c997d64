"""A stretch of a message that could be a value, and the text that is still unclaimed."""

from dataclasses import dataclass, field
from typing import Literal

from designer.values import Value

Kind = Literal["number", "amount", "date", "time", "datetime", "option", "code", "flag"]

CLAIMED = "\x00"


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    kind: Kind
    value: Value = None
    # Options, codes and flags belong to particular variables, each of which has its own spelling.
    owners: dict[str, Value] = field(default_factory=dict)
    # It could be something else, so it needs a cue or a question that asks for it.
    faint: bool = False
    # The same time in the other half of the day, if the message does not say which.
    otherwise: Value = None


def claim(text: str, mentions: list[Mention]) -> str:
    """The text with these mentions blanked out. Every character keeps its place."""
    characters = list(text)
    for mention in mentions:
        characters[mention.start : mention.end] = CLAIMED * (mention.end - mention.start)
    return "".join(characters)
