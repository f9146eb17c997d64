"""Highlights on boxes and links, and how a task's card sums up those within it."""

from dataclasses import dataclass

from designer.analysis.tasks import card_id
from designer.i18n import trn
from designer.model import Design

# The looks that a card counts, the weightiest first, each with its sign.
_COUNTED = {"problem": "!", "caution": "!", "changed": "✎", "losing": "✕", "uncovered": "!"}
_ALIKE = {"added": "changed", "removed": "changed", "part-covered": "uncovered"}


@dataclass(frozen=True)
class Mark:
    """A box's highlight: a CSS class, and a badge so that colour is not the only sign."""

    look: str
    badge: str = ""
    note: str = ""


@dataclass(frozen=True)
class LivePath:
    """Where a conversation has been, for the editable canvas to light up."""

    marks: dict[str, Mark]
    lit: list[str]
    box: str
    # The view goes to the box when this changes. Empty to leave the view alone.
    turn: str

    def over(self, findings: dict[str, Mark]) -> dict[str, Mark]:
        """A finding keeps its badge, except at the box where the conversation is."""
        return self.marks | findings | {box: mark for box, mark in self.marks.items() if box == self.box}


def card_marks(design: Design, boxes: dict[str, Mark], links: dict[str, Mark]) -> dict[str, Mark]:
    marks = {task: _summary(design, task, boxes, links) for task in design.tasks}
    return {card_id(task): mark for task, mark in marks.items() if mark}


def _summary(design: Design, task: str, boxes: dict[str, Mark], links: dict[str, Mark]) -> Mark | None:
    states = design.states_in(task)
    marked = [boxes[name] for name in states if name in boxes]
    if here := next((mark for mark in marked if mark.look in ("active", "stopped")), None):
        return here
    if len(marked) == len(states) and {mark.look for mark in marked} in ({"added"}, {"removed"}):
        return Mark(marked[0].look, marked[0].badge)
    for look, sign in _COUNTED.items():
        if found := [name for name in states if look in _looks_at(design, name, boxes, links)]:
            badge = trn("{sign} in {count} box", "{sign} in {count} boxes", len(found), sign=sign)
            return Mark(look, badge, "\n".join(design.label_of("states", name) for name in found))
    return boxes.get(design.start_of(task)) or next(iter(marked), None)


def _looks_at(design: Design, state: str, boxes: dict[str, Mark], links: dict[str, Mark]) -> set[str]:
    marks = [boxes.get(state), *(links.get(arrow.id) for arrow in design.flow.states[state].next)]
    return {_ALIKE.get(mark.look, mark.look) for mark in marks if mark}
