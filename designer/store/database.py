"""The SQLite file: connections, transactions, integrity checks, migrations and owner-only permissions."""

import errno
import os
import sqlite3
import stat
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from sqlite_utils import Database, Migrations

from designer.i18n import tr_noop
from designer.store import errors
from designer.store.errors import StorageError

# The default data folder also holds the downloaded sentence model.
_ALSO_OURS = ("encoder", ".DS_Store")


def keep_private(database: Path) -> None:
    """Restricts the database files to their owner, and their folder too unless it holds anything else."""
    with suppress(OSError):  # some drives have no modes
        beside = list(database.parent.iterdir())
        ours = [path for path in beside if path.name.startswith(database.name)]
        if all(path in ours or path.name in _ALSO_OURS for path in beside):
            ours.append(database.parent)
        for path in ours:
            with suppress(FileNotFoundError):  # the log goes with the last connection
                if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                    path.chmod(mode & 0o700)


_SECONDS_TO_WAIT_FOR_A_WRITER = 30
_SMALLEST_PAGE = 512
_NO_FOLDER = tr_noop("The data folder {path} cannot be used: {why}.")
_BY_ERRNO = {errno.ENOSPC: errors.FULL, errno.EACCES: errors.READ_ONLY, errno.EROFS: errors.READ_ONLY}


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass
class _Shared:
    """What all of this process's users of one file have in common."""

    # SQLite's writers poll for their turn, so among hundreds one could wait for ever.
    write_lock: threading.RLock = field(default_factory=threading.RLock)
    # Checking reads every page, so it is done once, and again only after a sign of damage.
    is_sound: bool = False


_shared: dict[Path, _Shared] = {}


class DataFile:
    """One SQLite database. A connection is bound to its thread, so each use opens its own."""

    def __init__(self, path: Path, migrations: Sequence[Migrations]) -> None:
        """Opens and migrates the file.

        Nothing is written until it is known to be intact, ours and not newer.
        """
        self.path = path
        self._shared = _shared.setdefault(path, _Shared())
        self._make_folder()
        with self._shared.write_lock:
            self._check_pages()
            is_behind = self._needs_migration(migrations)
            keep_private(path)
            if is_behind:
                with self._connected() as db:
                    db.execute("PRAGMA journal_mode = WAL")  # not shown
                with self.writing() as db:
                    for each in migrations:
                        each.apply(db)

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with self._connected(even_if_full=True) as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """A write transaction. It takes the lock at once, because a deferred start fails under contention."""
        with self._shared.write_lock:
            self._check_pages()
            with self._connected() as db:
                db.execute("BEGIN IMMEDIATE")
                yield db
                db.commit()

    def _make_folder(self) -> None:
        folder = self.path.parent
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.exists()  # raises if the folder may not be entered
        except OSError as error:
            raise StorageError(_BY_ERRNO.get(error.errno or 0, _NO_FOLDER), folder, error.strerror) from None

    def _check_access(self) -> None:
        """Refuses a read-only file. Even reading it would leave read-only WAL files that block writers."""
        if any(each.exists() and not os.access(each, os.W_OK) for each in (self.path.parent, self.path)):
            raise StorageError(errors.READ_ONLY, self.path)

    def _check_pages(self) -> None:
        if self._shared.is_sound:
            return
        # SQLite takes the missing end of a page for zeros.
        if self.path.is_file() and self.path.stat().st_size % _SMALLEST_PAGE and not self._has_a_wal():
            raise StorageError(errors.DAMAGED, self.path)
        with self._inspecting() as db:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()  # not shown
        if verdict != "ok":
            raise StorageError(errors.DAMAGED, self.path)
        self._shared.is_sound = True

    def _needs_migration(self, migrations: Sequence[Migrations]) -> bool:
        with closing(Database(memory=True, execute_plugins=False)) as empty:
            known = {(each.name, step.name) for each in migrations for step in each.pending(empty)}
        applied, log = set(), Migrations.migrations_table
        with self._inspecting() as db:
            tables = db.table_names()
            if log in tables:
                applied = {(row.get("migration_set"), row.get("name")) for row in db.table(log).rows}
        if tables and not applied & known:
            raise StorageError(errors.FOREIGN, self.path)
        if applied - known:
            raise StorageError(errors.NEWER, self.path)
        return applied != known

    def _has_a_wal(self) -> bool:
        return self.path.with_name(f"{self.path.name}-wal").exists()

    @contextmanager
    def _inspecting(self) -> Iterator[Database]:
        """A connection that leaves a crash's WAL alone. One that may write would checkpoint it on closing."""
        with self._connected(even_if_full=True, mode="ro" if self._has_a_wal() else "rwc") as db:
            yield db

    @contextmanager
    def _connected(self, even_if_full: bool = False, mode: str = "rwc") -> Iterator[Database]:
        self._check_access()
        try:
            try:
                connection = self._connect(mode)
            except sqlite3.Error as error:
                if not even_if_full or errors.fault_behind(error) != errors.FULL:
                    raise
                # Sharing the file takes a little room on the disk, and having it alone takes none.
                connection = self._connect("rw", locking="EXCLUSIVE")
            with closing(connection):
                yield Database(connection, execute_plugins=False)
        except sqlite3.Error as error:
            fault = errors.fault_behind(error)
            if fault == errors.DAMAGED:
                self._shared.is_sound = False
            raise StorageError(fault, self.path, error) from None

    def _connect(self, mode: str, locking: str = "NORMAL") -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?mode={mode}"
        connection = sqlite3.connect(address, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER, uri=True)
        try:
            connection.executescript(  # not shown
                f"PRAGMA locking_mode = {locking}; PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;"
                "PRAGMA schema_version"
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection
