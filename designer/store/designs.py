"""Stored designs: the latest version of each, and the edits that led to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from secrets import token_hex

from sqlite_utils import Database

from designer.edits import Edit, Place, difference
from designer.errors import InputError
from designer.formats import write_design
from designer.formats.table_lines import lift_rows, write_tables
from designer.formats.yaml_reader import MAX_BYTES, MAX_WRITTEN_ENTRIES, is_too_dense
from designer.i18n import tr, tr_noop
from designer.model import Design, revalidate
from designer.store.conflicts import refuse_on_conflict
from designer.store.database import DataFile, timestamp
from designer.store.deltas import VERSION_TEXTS
from designer.store.errors import UnreadableError
from designer.store.undo import Stack, StackName, Step, after_step, edits_as_json, edits_from_json
from designer.values import Document, from_json, to_json

FIRST_VERSION = tr_noop("At the start")


@dataclass(frozen=True)
class StoredDesign:
    id: str
    version: int
    design: Design


@dataclass(frozen=True)
class Listing:
    id: str
    name: str
    changed_at: str
    deleted_at: str | None
    version: int
    # The sample that it began as.
    sample: str | None


@dataclass(frozen=True)
class Receipt:
    """The idempotency key of a canvas gesture, so that one which is sent twice is applied once."""

    canvas: str
    seq: int


@lru_cache(maxsize=32)
def design_from_json(document: str) -> Design:
    try:
        return revalidate(from_json(document))
    except (InputError, ValueError):
        raise UnreadableError(tr("This design cannot be read.")) from None


class DesignStore:
    def __init__(self, file: DataFile, actor: str, author: str = "") -> None:
        """Undo and redo are per `author`. Without one, they cover this store's own edits."""
        self._file = file
        self._actor = actor
        # Tells this tab's edits from those of others with the same actor.
        self._tab = token_hex(6)
        self._author = author or self._tab

    def create(self, design: Design, sample: str | None = None) -> str:
        _refuse_if_outgrown(design, to_json(design.document()), before={})
        with self._file.writing() as db:
            return insert_design(db, design, 1, sample)

    def get(self, design_id: str) -> StoredDesign:
        with self._file.reading() as db:
            return latest(db, design_id)

    def version_of(self, design_id: str) -> int | None:
        """The design's version number, or None once it is deleted. Cheap enough to poll every second."""
        with self._file.reading() as db:
            sql = "select version from designs where id = ? and deleted_at is null"
            return next((int(version) for (version,) in db.execute(sql, [design_id])), None)

    def listing(self) -> list[Listing]:
        sql = "select id, name, changed_at, deleted_at, version, sample from designs order by changed_at desc"
        with self._file.reading() as db:
            return [Listing(**row) for row in db.query(sql)]

    def set_deleted(self, design_id: str, deleted: bool) -> None:
        with self._file.writing() as db:
            db.execute(
                "update designs set deleted_at = ? where id = ?",
                [timestamp() if deleted else None, design_id],
            )

    def change(
        self,
        design_id: str,
        changed: Callable[[Design], Design],
        receipt: Receipt | None = None,
        keep_as: str = "",
        saw: int | None = None,
    ) -> None:
        """Change the latest version in one transaction, as one step to undo.

        With `keep_as`, the version that is replaced is kept under that name. The first one always is.
        With `saw`, the version that its author had before them, it may not touch what others changed since.
        """
        with self._file.writing() as db:
            if receipt and not _is_new(db, receipt):
                return
            stored = latest(db, design_id)
            if inverse := self._save(db, stored, changed(stored.design), receipt, keep_as, saw):
                self._stack(db, design_id, "undo").push(inverse)
                self._stack(db, design_id, "redo").clear()

    def take_step(self, design_id: str, name: StackName, receipt: Receipt | None = None) -> None:
        """Undo or redo. A step that is refused is dropped, so that the ones before it can be reached."""
        with self._file.writing() as db:
            if receipt and not _is_new(db, receipt):
                return
            stored, stack = latest(db, design_id), self._stack(db, design_id, name)
            if (step := stack.top()) is None:
                return
            stack.remove(step)
            try:
                design = after_step(db, design_id, self._author, stored.design, step)
                inverse = self._save(db, stored, design, receipt)
            except InputError:
                db.commit()
                raise
            if inverse:
                self._stack(db, design_id, "redo" if name == "undo" else "undo").push(inverse)

    def has_step(self, design_id: str, name: StackName) -> bool:
        with self._file.reading() as db:
            return bool(self._stack(db, design_id, name))

    def next_undo(self, design_id: str) -> list[Edit]:
        with self._file.reading() as db:
            step = self._stack(db, design_id, "undo").top()
        return step.edits if step else []

    def _stack(self, db: Database, design_id: str, name: StackName) -> Stack:
        return Stack(db, design_id, self._author, name)

    def _save(
        self,
        db: Database,
        stored: StoredDesign,
        design: Design,
        receipt: Receipt | None,
        keep_as: str = "",
        saw: int | None = None,
    ) -> Step | None:
        """Saves the design and returns the inverse step. Any refusal comes before anything is written."""
        before, after = stored.design.document(), design.document()
        edits = difference(before, after)
        if not edits:
            return None
        canvas, version = receipt.canvas if receipt else self._tab, stored.version + 1
        if saw is not None:
            refuse_on_conflict(stored.design, edits, self._changed_by_others(db, stored.id, saw, canvas))
        row = _row(after, version)
        _refuse_if_outgrown(design, str(row["document"]), before)
        if keep_as or stored.version == 1:
            keep_version(db, stored, keep_as or FIRST_VERSION, automatic=True)
        db.table("designs").update(stored.id, row)
        by = {"actor": self._actor, "author": self._author, "tab": self._tab, "canvas": canvas}
        db.table("edits").insert(
            by | {"design": stored.id, "version": version, "at": timestamp(), "edits": edits_as_json(edits)}
        )
        return Step(version, difference(after, before))

    def _changed_by_others(self, db: Database, design_id: str, since: int, canvas: str) -> list[Place]:
        """The places that other tabs have edited since a version.

        A reloaded tab is known by its canvas, which keeps its name while it has gestures left to send.
        """
        sql = "select edits from edits where design = ? and version > ? and tab is not ? and canvas is not ?"
        rows = db.execute(sql, [design_id, since, self._tab, canvas])
        return [edit.place for (edits,) in rows for edit in edits_from_json(edits)]

    def acknowledge(self, receipt: Receipt) -> None:
        """Marks a gesture that was refused or changes nothing as done, so that it is not tried again."""
        with self._file.writing() as db:
            _is_new(db, receipt)

    def acknowledged(self, canvas: str) -> int:
        with self._file.reading() as db:
            return next(
                (int(seq) for (seq,) in db.execute("select seq from canvases where id = ?", [canvas])), 0
            )


def _refuse_if_outgrown(design: Design, document: str, before: Document) -> None:
    """Refuses a design whose file would be too large to open. Writing it is slow, so only near a limit."""
    size = len(document.encode())
    if (size > MAX_BYTES // 3 or is_too_dense(document)) and size > len(to_json(before).encode()):
        rows = write_tables(design.tables)
        rest = to_json(design.model_dump(exclude_unset=True, exclude={"tables"}))
        is_far_off = len(rows.encode()) + 3 * len(rest.encode()) <= MAX_BYTES
        if is_far_off and not is_too_dense(lift_rows(rows).rest + rest):
            return
        written = write_design(design)
        if len(written.encode()) > MAX_BYTES:
            raise InputError(tr("The design would be larger than {size} MB.", size=MAX_BYTES // 1_000_000))
        if is_too_dense(lift_rows(written).rest):
            raise InputError(
                tr("The design would have more than {most:,} entries.", most=MAX_WRITTEN_ENTRIES)
            )


def _row(document: Document, version: int) -> dict[str, str | int]:
    return {
        "name": document.get("name", ""),
        "version": version,
        "document": to_json(document),
        "changed_at": timestamp(),
    }


def insert_design(db: Database, design: Design, version: int, sample: str | None = None) -> str:
    design_id = token_hex(6)
    db.table("designs").insert({"id": design_id, "sample": sample} | _row(design.document(), version))
    return design_id


def latest(db: Database, design_id: str) -> StoredDesign:
    row = db.execute(
        "select version, document from designs where id = ? and deleted_at is null", [design_id]
    ).fetchone()
    if row is None:
        raise InputError(tr("That design is not here. If it was deleted, Home can restore it."))
    return StoredDesign(design_id, row[0], design_from_json(row[1]))


def keep_version(
    db: Database, stored: StoredDesign, name: str, signed_by: str = "", automatic: bool = False
) -> None:
    facts = {"design": stored.id, "name": name, "at": timestamp(), "signed_by": signed_by}
    text_hash = VERSION_TEXTS.add(db, stored.id, to_json(stored.design.document()))
    db.table("versions").insert(facts | {"automatic": automatic, "text_hash": text_hash})


def _is_new(db: Database, receipt: Receipt) -> bool:
    """Records the receipt, and tells whether it had not been seen before."""
    sql = """insert into canvases values (?, ?)
        on conflict (id) do update set seq = excluded.seq where excluded.seq > seq"""
    return db.execute(sql, [receipt.canvas, receipt.seq]).rowcount == 1
