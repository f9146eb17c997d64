"""Database errors, with messages that say what to do."""

import sqlite3
from pathlib import Path

from designer.errors import InputError
from designer.i18n import sentences, tr, tr_noop

FULL = tr_noop(
    "The disk that holds {path} is full, so that was not saved. "
    "Everything before it is safe. Free some space, and try again."
)
READ_ONLY = tr_noop(
    "Tableread may not write to {path}: it or its folder is read-only. Nothing was changed. "
    "Allow writing there, or start Tableread with another folder (--data-dir)."
)
DAMAGED = tr_noop(
    "The database {path} is damaged, and was left as it is. Stop Tableread and put a backup in its place, "
    "or start with another folder (--data-dir) and import your workshop files."
)
FOREIGN = tr_noop(
    "{path} is another program's database, and was left as it is. "
    "Move it away, or start Tableread with another folder (--data-dir)."
)
NEWER = tr_noop(
    "The database {path} was written by a newer Tableread, and was left as it is. "
    "Upgrade Tableread, or start this one with another folder (--data-dir)."
)
LOCKED = tr_noop(
    "Another program is holding {path}, so nothing was changed. Close that program, and try again."
)

# A quota or a limit on file size is reported as a failed write, and not as a full disk.
_BY_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR_WRITE: FULL,
    sqlite3.SQLITE_IOERR_SHMOPEN: FULL,
    sqlite3.SQLITE_IOERR_SHMSIZE: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: LOCKED,
}


class StorageError(InputError):
    """The database file cannot be used. The same action may work later."""

    def __init__(self, fault: str, path: Path, why: object = "") -> None:
        super().__init__(tr(fault, path=path, why=why))


class UnreadableError(InputError):
    """One design or conversation cannot be read. The others can."""

    def __init__(self, what: str) -> None:
        advice = tr("It was saved by a newer Tableread, or is damaged, and was left as it is.")
        super().__init__(sentences(what, advice, tr("Upgrade Tableread, or use a backup.")))


def fault_behind(error: sqlite3.Error) -> str:
    code = getattr(error, "sqlite_errorcode", 0)
    other = tr_noop("The database {path} cannot be used: {why}. Nothing was changed.")
    return _BY_CODE.get(code) or _BY_CODE.get(code & 0xFF, other)
