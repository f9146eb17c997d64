"""The one SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlite_utils import Database, Migrations

from designer.errors import InputError

_SECONDS_TO_WAIT_FOR_A_WRITER = 30


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class DataFile:
    """A connection is bound to its thread, so each use opens its own."""

    def __init__(self, path: Path, migrations: Sequence[Migrations]) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"The data folder {path.parent} cannot be used: {error.strerror}.") from None
        with self.reading() as db:
            db.execute("PRAGMA journal_mode = WAL")
        with self.writing() as db:
            for each in migrations:
                each.apply(db)

    @contextmanager
    def reading(self) -> Iterator[Database]:
        try:
            with closing(sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER)) as connection:
                connection.execute("PRAGMA foreign_keys = ON")
                yield Database(connection, execute_plugins=False)
        except sqlite3.Error as error:
            raise InputError(
                f"The database {self.path} cannot be used: {error}. Nothing was changed."
            ) from None

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All or nothing. It takes the write lock at once: a deferred start fails under contention."""
        with self.reading() as db:
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.commit()
