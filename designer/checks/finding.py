"""A fault in a design, and where it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from designer.edits import Draft
from designer.expressions import NOUNS
from designer.model import Design, Section

Severity = Literal["error", "warning", "advice"]

_MOST_NAMED = 3


@dataclass(frozen=True)
class Fix:
    label: str
    # Worked out only when it is previewed or applied, since a large design has many.
    work: Callable[[Draft], object]


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    place: tuple[str, ...]
    message: str
    fix: Fix | None = field(default=None, compare=False)
    # Tells apart findings of one kind at one place.
    subject: str = ""

    @property
    def key(self) -> str:
        return f"{self.code} {'.'.join(self.place)} {self.subject}".rstrip()

    def is_within(self, place: tuple[str, ...]) -> bool:
        return self.place[: len(place)] == place


def deleting(place: tuple[str, ...]) -> Callable[[Draft], None]:
    return lambda draft: draft.put(place, None)


def named(design: Design, section: Section, part_id: str) -> str:
    return f"“{design.label_of(section, part_id)}”"


def listed(design: Design, section: Section, part_ids: Iterable[str]) -> str:
    names = [named(design, section, part_id) for part_id in dict.fromkeys(part_ids)]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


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
        case ("agents", agent, *_):
            return f"The sub-agent “{design.agents[agent].label or agent}”"
        case ("ordering", rule, *_):
            return f"The ordering rule “{design.ordering[rule].label or rule}”"
        case ("knowledge", name, *_):
            entry = design.knowledge[name]
            return f"The knowledge entry “{entry.label or next(iter(entry.questions), name)}”"
    sections: list[Section] = [section for section in NOUNS if section == place[0]]
    if sections:
        return f"The {NOUNS[sections[0]]} “{design.label_of(sections[0], place[1])}”"
    return "The reminder"
