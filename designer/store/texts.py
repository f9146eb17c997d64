"""Tables of long texts that differ little, such as the versions of a design. Each is stored as a delta."""

import hashlib
from dataclasses import dataclass

from sqlite_utils import Database

from designer.store.deltas import delta, patched
from designer.store.faults import UnreadableError
from designer.translation import tr


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class TextTable:
    """Rows are never changed or deleted, since later ones build on them."""

    name: str

    def add(self, db: Database, series: str, text: str) -> str:
        """Gives the text's hash. The texts of one `series` are expected to be alike."""
        key = hash_of(text)
        if not db.execute(f"select 1 from {self.name} where hash = ?", [key]).fetchone():
            db.execute(f"insert into {self.name} (hash) values (?)", [key])
            self.fill(db, series, key, text)
        return key

    def fill(self, db: Database, series: str, key: str, text: str) -> None:
        """Store the text in a row that has only its hash so far."""
        sql = f"select coalesce(max(number) + 1, 0) from {self.name} where series = ?"
        (number,) = db.execute(sql, [series]).fetchone()
        try:
            base = self._numbered(db, series, _base_of(number)) if number else ""
        except UnreadableError:
            self.fill(db, f"{series}+", key, text)  # damage must not stop new work
            return
        sql = f"update {self.name} set series = ?, number = ?, delta = ? where hash = ?"
        db.execute(sql, [series, number, delta(base, text), key])

    def get(self, db: Database, key: str) -> str:
        row = db.execute(f"select series, number from {self.name} where hash = ?", [key]).fetchone()
        if row is None:
            raise _unreadable()
        return self._numbered(db, *row)

    def _numbered(self, db: Database, series: str, number: int) -> str:
        base = self._numbered(db, series, _base_of(number)) if number else ""
        sql = f"select delta from {self.name} where series = ? and number = ?"
        try:
            (change,) = db.execute(sql, [series, number]).fetchone()
            return patched(base, change)
        except (TypeError, ValueError):
            raise _unreadable() from None


def _base_of(number: int) -> int:
    """Skip deltas: without its lowest bit, so that any of n texts is at most log n deltas from the first."""
    return number & (number - 1)


def _unreadable() -> UnreadableError:
    return UnreadableError(tr("An earlier version of this design cannot be read."))


VERSION_TEXTS = TextTable("version_texts")
