"""Sticky notes. They are part of the `layout`, so they affect no run, comparison or sign-off."""

from dataclasses import dataclass
from decimal import Decimal
from math import hypot

from designer.edits import Draft, Place
from designer.edits.core import removed_meanwhile
from designer.edits.review import add_remark
from designer.errors import InputError
from designer.i18n import tr
from designer.layout.diagrams import DiagramName
from designer.layout.free_spot import placed_boxes
from designer.layout.geometry import Point, Rect
from designer.layout.stored import FARTHEST, as_numbers
from designer.layout.task_views import OVERVIEW, view_of
from designer.layout.text_metrics import CAPTION_SIZE, letter
from designer.model import Design, validate
from designer.values import Value

MOST_NOTES, LONGEST_NOTE = 200, 500
_NOTES: Place = ("layout", "notes")
_WIDTH, _PADDING, _LEAST_HEIGHT = 180, 10, 64
# A note is beside a box up to this gap.
_BESIDE = 80
_STEP = 30


@dataclass(frozen=True)
class Note:
    text: str
    diagram: DiagramName
    task: str
    rect: Rect


def notes_of(design: Design) -> dict[str, Note]:
    """Those that can be read. One whose task has gone is on the overview."""
    stored = design.layout.get("notes")
    notes = {name: _read(design, note) for name, note in stored.items()} if isinstance(stored, dict) else {}
    return dict([(name, note) for name, note in notes.items() if note and isinstance(name, str)][:MOST_NOTES])


def _read(design: Design, stored: Value) -> Note | None:
    match stored:
        case {"text": str(text), "at": [Decimal() as x, Decimal() as y]} if all(
            number.is_finite() and abs(number) < FARTHEST for number in (x, y)
        ):
            text, task = text[:LONGEST_NOTE], stored.get("task")
            lines = (letter(line, CAPTION_SIZE, _WIDTH - 2 * _PADDING, 99) for line in text.splitlines())
            height = max(sum(each.h for each in lines) + 2 * _PADDING, _LEAST_HEIGHT)
            rect = Rect(float(x), float(y), _WIDTH, height)
            if stored.get("diagram") == "goals":
                return Note(text, "goals", OVERVIEW, rect)
            return Note(
                text, "flow", task if isinstance(task, str) and task in design.tasks else OVERVIEW, rect
            )
    return None


def add_note(draft: Draft, name: str, text: str, diagram: DiagramName, task: str, at: Point) -> None:
    if len(notes_of(draft.design)) >= MOST_NOTES:
        raise InputError(tr("A design can have at most {count} sticky notes.", count=MOST_NOTES))
    if not isinstance(draft.get(_NOTES), dict):
        draft.put(_NOTES, None)
    view = {"task": task} if task else {"diagram": diagram} if diagram == "goals" else {}
    draft.put((*_NOTES, name), {"text": _checked(text), "at": as_numbers([at])} | view)


def reword_note(draft: Draft, name: str, text: str) -> None:
    _needed(draft, name)
    draft.put((*_NOTES, name, "text"), _checked(text))


def move_note(draft: Draft, name: str, to: Point) -> None:
    _needed(draft, name)
    draft.put((*_NOTES, name, "at"), as_numbers([to]))


def remove_note(draft: Draft, name: str) -> None:
    if name in notes_of(draft.design):
        draft.put((*_NOTES, name), None)


def make_question(draft: Draft, name: str) -> None:
    """Replaces a note by an open question, which is pinned to the box or the goal that it was beside."""
    note = _needed(draft, name)
    is_flow = note.diagram == "flow"
    parts = draft.design.section("states" if is_flow else "goals")
    boxes = {box: rect for box, rect in _boxes(draft.design, note.diagram, note.task).items() if box in parts}
    box = _box_beside(note, boxes)
    pin = {"state" if is_flow else "goal": box} if box else {}
    add_remark(draft, "question", " ".join(note.text.split()), "", pin)
    remove_note(draft, name)


def carry_notes(draft: Draft, diagram: DiagramName, task: str) -> None:
    """After a tidy-up, moves each note along with the box that it was beside, and off any that it covers."""
    notes = {
        n: note for n, note in notes_of(draft.design).items() if (note.diagram, note.task) == (diagram, task)
    }
    if not notes:
        return
    before, after = (_boxes(design, diagram, task) for design in (draft.design, validate(draft.document)))
    taken = list(after.values())
    for name, note in notes.items():
        rect, side = note.rect, 1
        if box := _box_beside(note, before):
            side = 1 if rect.x >= before[box].x else -1
            rect = rect.moved(after[box].x - before[box].x, after[box].y - before[box].y)
        while any(rect.overlap(other) for other in taken):
            rect = rect.moved(side * _STEP, 0)
        taken.append(rect)
        move_note(draft, name, rect.centre)


def _boxes(design: Design, diagram: DiagramName, task: str) -> dict[str, Rect]:
    return placed_boxes(design, view_of(design, diagram, task))


def _box_beside(note: Note, boxes: dict[str, Rect]) -> str | None:
    def gap(box: str) -> float:
        one, other = note.rect, boxes[box]
        across, down = (
            abs(one.x - other.x) - (one.w + other.w) / 2,
            abs(one.y - other.y) - (one.h + other.h) / 2,
        )
        return hypot(max(across, 0), max(down, 0))

    nearest = min(boxes, key=lambda box: (gap(box), -note.rect.overlap(boxes[box])), default=None)
    return nearest if nearest and gap(nearest) <= _BESIDE else None


def _needed(draft: Draft, name: str) -> Note:
    if note := notes_of(draft.design).get(name):
        return note
    raise removed_meanwhile()


def _checked(text: str) -> str:
    if not 0 < len(text.strip()) <= LONGEST_NOTE:
        raise InputError(tr("A sticky note holds from 1 to {count} characters.", count=LONGEST_NOTE))
    return text.strip()
