"""What a check reports: a `Finding`, its `Fix`, and helpers that name parts in its message."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from designer.edits import Draft
from designer.expressions import NOUNS
from designer.i18n import all_of, tr, trc
from designer.model import Design, Section, Variable
from designer.model.repair import repair_label
from designer.values import Value, show

Severity = Literal["error", "warning", "advice"]

_MOST_NAMED = 3


@dataclass(frozen=True)
class Fix:
    """A one-click edit, offered by a check, a gap, a review question or a failure narrative."""

    label: str
    # Worked out only when it is previewed or applied, since a large design has many.
    work: Callable[[Draft], object] = field(compare=False)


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
        names[_MOST_NAMED:] = [trc("last in a list", "{count} more", count=len(names) - _MOST_NAMED)]
    return all_of(names)


def quoted_value(variable: Variable, value: Value, longest: int) -> str:
    return trc("kept secret", "a value") if variable.secret else f"“{show(value)[:longest]}”"


def owner(design: Design, place: tuple[str, ...]) -> str:
    """The part that a place belongs to, in words that can start a sentence."""
    match place:
        case ("flow", "states", state, "next", *_):
            return tr("An arrow from “{box}”", box=design.label_of("states", state))
        case ("flow", "states", state, *_):
            return f"“{design.label_of('states', state)}”"
        case ("flow", "anywhere", *_):
            return tr("An arrow from anywhere")
        case ("flow", *_):
            return tr("The start of the flow")
        case ("agents", agent, *_):
            return tr("The sub-agent “{name}”", name=design.agents[agent].label or agent)
        case ("repair", repair, *_):
            return tr("The repair “{name}”", name=repair_label(repair))
        case ("ordering", rule, *_):
            return tr("The ordering rule “{name}”", name=design.ordering[rule].label or rule)
        case ("knowledge", name, *_):
            entry = design.knowledge[name]
            return tr("The knowledge entry “{name}”", name=entry.label or next(iter(entry.questions), name))
    sections: list[Section] = [section for section in NOUNS if section == place[0]]
    if sections:
        return tr(
            "The {noun} “{name}”", noun=tr(NOUNS[sections[0]]), name=design.label_of(sections[0], place[1])
        )
    return tr("The reminder")
