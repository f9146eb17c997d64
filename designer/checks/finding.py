"""A fault in a design, and where it is."""

from dataclasses import dataclass
from typing import Literal

from designer.expressions import NOUNS
from designer.model import Design, Section

Severity = Literal["error", "warning", "advice"]


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    place: tuple[str, ...]
    message: str

    def is_within(self, place: tuple[str, ...]) -> bool:
        return self.place[: len(place)] == place


def owner(design: Design, place: tuple[str, ...]) -> str:
    """The part that a place belongs to, in words that can start a sentence."""
    match place:
        case ("flow", "states", state, "next", *_):
            return f"An arrow from “{design.label_of('states', state)}”"
        case ("flow", "states", state, *_):
            return f"“{design.label_of('states', state)}”"
        case ("flow", "anywhere", *_):
            return "An arrow from anywhere"
        case ("flow", *_):
            return "The start of the flow"
    sections: list[Section] = [section for section in NOUNS if section == place[0]]
    if sections:
        return f"The {NOUNS[sections[0]]} “{design.label_of(sections[0], place[1])}”"
    return "The reminder"
