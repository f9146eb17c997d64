"""Boxes, groups and arrows as another program drew them."""

from dataclasses import dataclass, field
from itertools import islice

from designer.errors import InputError
from designer.i18n import commas, tr
from designer.model import Language
from designer.model.flow import MAX_STATES
from designer.values import Document

MAX_ARROWS = 10_000
MAX_NESTING = 40

_PLACES_SHOWN = 20


@dataclass
class DrawnBox:
    label: str = ""
    # What its shape stands for, which is also what it is called if it has no label.
    role: str = "step"
    group: str = ""
    note: str = ""
    # The group of the task that it runs.
    runs: str = ""
    is_menu: bool = False
    # Keys of its state, where the format says what a box does. Otherwise that is guessed from its words.
    behaviour: Document = field(default_factory=dict)


@dataclass
class DrawnGroup:
    label: str
    parent: str = ""


@dataclass
class DrawnTask:
    """What makes a group a task. It requires other groups."""

    id: str = ""
    start: str = ""
    phrases: list[str] = field(default_factory=list)
    requires: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class DrawnArrow:
    source: str
    target: str
    label: str = ""
    note: str = ""
    event: str = ""
    weight: int = 1


@dataclass
class Chart:
    name: str = ""
    note: str = ""
    # None leaves it to the labels.
    language: Language | None = None
    start: str = ""
    boxes: dict[str, DrawnBox] = field(default_factory=dict)
    groups: dict[str, DrawnGroup] = field(default_factory=dict)
    tasks: dict[str, DrawnTask] = field(default_factory=dict)
    arrows: list[DrawnArrow] = field(default_factory=list)
    anywhere: list[DrawnArrow] = field(default_factory=list)
    tools: Document = field(default_factory=dict)
    # The ends that were added for another outcome, with the drawn end that each copies.
    copies: dict[str, str] = field(default_factory=dict)
    # Each kind of loss, with the places where it happened.
    losses: dict[str, dict[str, None]] = field(default_factory=dict)

    def box(self, name: str) -> DrawnBox:
        if name not in self.boxes:
            # Groups and markers count as boxes until the whole chart has been read.
            if len(self.boxes) >= 2 * MAX_STATES:
                raise too_many_boxes()
            self.boxes[name] = DrawnBox()
        return self.boxes[name]

    def join(self, source: str, target: str, label: str = "", note: str = "") -> None:
        if len(self.arrows) >= MAX_ARROWS:
            raise too_many_arrows()
        self.arrows.append(DrawnArrow(source, target, label, note))

    def lose(self, what: str, place: str) -> None:
        self.losses.setdefault(what, {})[place] = None

    def left_out(self) -> list[str]:
        told = []
        for what, places in self.losses.items():
            listed, more = commas(islice(places, _PLACES_SHOWN)), len(places) - _PLACES_SHOWN
            if more > 0:
                listed = tr("{places} and {count} more", places=listed, count=more)
            told.append(tr("{loss}: {places}.", loss=what, places=listed))
        return told

    def groups_around(self, group: str) -> list[str]:
        """The group and those that hold it, innermost first."""
        chain: list[str] = []
        while group:
            if len(chain) >= MAX_NESTING:
                raise InputError(
                    tr("The diagram's groups are nested more than {most} deep.", most=MAX_NESTING)
                )
            chain.append(group)
            group = self.groups[group].parent
        return chain


def too_many_boxes() -> InputError:
    return InputError(tr("The diagram has more than {most:,} boxes. Split it into parts.", most=MAX_STATES))


def too_many_arrows() -> InputError:
    return InputError(tr("The diagram has more than {most:,} arrows. Split it into parts.", most=MAX_ARROWS))


def quoted(text: str) -> str:
    words = " ".join(text.split())
    return f"“{words[:40]}…”" if len(words) > 40 else f"“{words}”"
