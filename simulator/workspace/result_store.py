"""Stored results of batches and searches, each with the design that it was computed for."""

import hashlib
import logging
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database, Migrations

import designer
import simulator
from designer.errors import InputError
from designer.model import Design
from designer.store import DataFile, StorageError
from designer.store.deltas import delta, patched
from simulator.workspace import tagged_json

T = TypeVar("T")

MIGRATIONS = Migrations("results")
# Limits across all designs, in compressed bytes. The oldest results are evicted first.
MOST_RESULTS, MOST_BYTES = 200, 20_000_000
# A larger result stays in memory only.
MOST_CHARACTERS = 30_000_000


@MIGRATIONS()
def create_results(db: Database) -> None:
    columns = {"id": int, "design": str, "kind": str, "code": str, "content": bytes}
    db.create_table("results", columns, pk="id").create_index(["design", "kind"], unique=True)


@cache
def code_fingerprint() -> str:
    """A hash of the source. Other code may give other figures, or another conversation from a stored seed."""
    folders = [Path(package.__file__ or "").parent for package in (designer, simulator)]
    sources = (path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()


class ResultStore:
    """A cache: a result that cannot be written or read is treated as missing."""

    def __init__(self, file: DataFile) -> None:
        self._file = file

    def save(self, design_id: str, kind: str, design: Design, result: object) -> None:
        try:
            text = tagged_json.dumps((design, result))
        except TypeError:
            logging.getLogger("tableread").exception("A result could not be stored")
            return
        if len(text) > MOST_CHARACTERS or len(content := delta("", text)) > MOST_BYTES:
            return
        insert = "insert or replace into results (design, kind, code, content) values (?, ?, ?, ?)"
        make_room = """
            delete from results where id in (
                select id from (
                    select id, count(*) over newer as results, sum(length(content)) over newer as bytes
                    from results window newer as (order by id desc)
                ) where results > ? or bytes > ?
            )
        """
        with suppress(StorageError), self._file.writing() as db:
            db.execute(insert, [design_id, kind, code_fingerprint(), content])
            db.execute(make_room, [MOST_RESULTS, MOST_BYTES])

    def load(self, design_id: str, kind: str, shape: type[T]) -> tuple[Design, T] | None:
        sql = "select content from results where design = ? and kind = ? and code = ?"
        with self._file.reading() as db:
            row = db.execute(sql, [design_id, kind, code_fingerprint()]).fetchone()
        with suppress(ValueError, InputError):
            match row and tagged_json.loads(patched("", row[0])):
                case (Design() as design, result) if isinstance(result, shape):
                    return design, result
        return None
