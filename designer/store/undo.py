"""Per-author undo and redo stacks, with conflict detection against others' edits."""

from dataclasses import asdict, dataclass
from typing import Literal

from sqlite_utils import Database

from designer.checks.finding import owner
from designer.checks.references import unresolved
from designer.edits import ClashError, Edit, Place
from designer.edits.core import apply_edit, overwrite
from designer.i18n import tr
from designer.model import Design, validate
from designer.store.conflicts import called
from designer.values import from_json, to_json

UNDO_DEPTH = 200

StackName = Literal["undo", "redo"]


def edits_as_json(edits: list[Edit]) -> str:
    return to_json(list(map(asdict, edits)))


def edits_from_json(text: str) -> list[Edit]:
    return [
        Edit(tuple(e["place"]), e["old"], e["new"], None if e["position"] is None else int(e["position"]))
        for e in from_json(text)
    ]


@dataclass(frozen=True)
class Step:
    # The version that it takes back.
    version: int
    edits: list[Edit]


class Stack:
    _ROWS = "from undo_steps where design = ? and author = ? and stack = ?"  # not shown

    def __init__(self, db: Database, design_id: str, author: str, name: StackName) -> None:
        self._db, self._key = db, [design_id, author, name]

    def __bool__(self) -> bool:
        return bool(self._db.execute(f"select 1 {self._ROWS} limit 1", self._key).fetchone())

    def top(self) -> Step | None:
        sql = f"select version, edits {self._ROWS} order by version desc limit 1"  # not shown
        row = self._db.execute(sql, self._key).fetchone()
        return Step(row[0], edits_from_json(row[1])) if row else None

    def push(self, step: Step) -> None:
        row = [*self._key, step.version, edits_as_json(step.edits)]
        self._db.execute("insert into undo_steps values (?, ?, ?, ?, ?)", row)
        too_old = f"select version {self._ROWS} order by version desc limit 1 offset ?"  # not shown
        sql = f"delete {self._ROWS} and version <= ({too_old})"  # not shown
        self._db.execute(sql, [*self._key * 2, UNDO_DEPTH])

    def remove(self, step: Step) -> None:
        self._db.execute(f"delete {self._ROWS} and version = ?", [*self._key, step.version])  # not shown

    def clear(self) -> None:
        self._db.execute(f"delete {self._ROWS}", self._key)


def after_step(db: Database, design_id: str, author: str, design: Design, step: Step) -> Design:
    """The design after an undo or redo step.

    Refused if that would overwrite another author's edit, or leave a dangling reference after one.
    """
    document = design.document()
    for edit in step.edits:
        try:
            apply_edit(document, edit)
        except ClashError:
            message = tr(
                "That step was skipped, because someone else has changed {what} since.",
                what=called(design, edit.place),
            )
            raise ClashError(message) from None
    after = validate(document)
    others = "select 1 from edits where design = ? and version > ? and author is not ? limit 1"
    if db.execute(others, [design_id, step.version, author]).fetchone():
        broken = unresolved(after) - unresolved(design)
        # Undoing the fix of a dangling reference is meant to break it again.
        if broken and (broken := broken - unresolved(_before(db, design_id, design, step.version))):
            message = tr(
                "That step was skipped. After someone else's edits, it would break this: {part}.",
                part=_holder(after, min(broken)[0]),
            )
            raise ClashError(message)
    return after


def _before(db: Database, design_id: str, now: Design, version: int) -> Design:
    """The design as it was before that version, though perhaps in another order."""
    document = now.document()
    sql = "select edits from edits where design = ? and version >= ? order by version desc"
    for (edits,) in db.execute(sql, [design_id, version]):
        for edit in reversed(edits_from_json(edits)):
            overwrite(
                document, Edit(edit.place, edit.new, edit.old, edit.position if edit.is_splice else None)
            )
    return validate(document)


def _holder(design: Design, place: Place) -> str:
    match place:
        case ("scenarios", name, *_):
            return tr("The scenario “{name}”", name=design.label_of("scenarios", name))
        case ("personas", name, *_):
            return tr("The persona “{name}”", name=design.personas[name].label or name)
        case ("review", "remarks", name, *_):
            return f"“{design.review.remarks[name].label}”"
    return owner(design, place)
