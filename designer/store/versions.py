"""Versions of a design that are kept, to compare, restore and sign off."""

import re
from dataclasses import dataclass

from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.model import Design
from designer.store.database import DataFile, timestamp
from designer.store.deltas import VERSION_TEXTS
from designer.store.designs import FIRST_VERSION, design_from_json, keep_version, latest

LONGEST_NAME = 80
BEFORE_RESTORING = tr_noop("Before restoring “{name}”")


@dataclass(frozen=True)
class Version:
    id: int
    name: str
    at: str
    # Empty unless it was signed off.
    signed_by: str
    # Kept by Tableread, and not named by a person.
    automatic: bool
    # What running it showed when it was signed, as JSON. Empty if that was not recorded.
    evidence: str = ""


def given_name(text: str, otherwise: str) -> str:
    """A typed name, tidied. `otherwise` is the error for an empty one."""
    text = " ".join(text.split())
    if not text:
        raise InputError(otherwise)
    if len(text) > LONGEST_NAME:
        raise InputError(tr("A name can have at most {count} characters.", count=LONGEST_NAME))
    return text


def _translated(automatic_name: str) -> str:
    """An automatic version's name, which is stored in English, in the reader's language."""
    if restored := re.fullmatch(BEFORE_RESTORING.format(name="(.*)"), automatic_name):
        return tr(BEFORE_RESTORING, name=_translated(restored[1]))
    return tr(FIRST_VERSION) if automatic_name == FIRST_VERSION else automatic_name


class VersionStore:
    def __init__(self, file: DataFile) -> None:
        self._file = file

    def keep(
        self, design_id: str, name: str, signed_by: str = "", seen: int | None = None, evidence: str = ""
    ) -> None:
        """Keep the latest version, unless it is no longer the one that was `seen`."""
        with self._file.writing() as db:
            stored = latest(db, design_id)
            if seen not in (None, stored.version):
                raise InputError(tr("The design changed just now. Look at it again, and then sign it off."))
            same_name = "select 1 from versions where design = ? and name = ? and not automatic"
            if db.execute(same_name, [design_id, name]).fetchone():
                raise InputError(
                    tr("There is a version called “{name}” already. Give this one another name.", name=name)
                )
            keep_version(db, stored, name, signed_by)
            sql = "update versions set evidence = ? where design = ? and name = ? and not automatic"
            db.execute(sql, [evidence, design_id, name])

    def sign(self, version_id: int, signed_by: str, evidence: str) -> None:
        with self._file.writing() as db:
            db.table("versions").update(
                version_id, {"signed_by": signed_by, "at": timestamp(), "evidence": evidence}
            )

    def listing(self, design_id: str) -> list[Version]:
        """The design's versions, newest first."""
        sql = """select id, name, at, signed_by, automatic, evidence from versions
            where design = ? order by id desc"""
        with self._file.reading() as db:
            rows = db.execute(sql, [design_id])
            return [
                Version(n, _translated(name) if automatic else name, at, signer, bool(automatic), evidence)
                for n, name, at, signer, automatic, evidence in rows
            ]

    def last_named(self, design_id: str) -> str:
        with self._file.reading() as db:
            sql = "select max(at) from versions where design = ? and not automatic"
            return db.execute(sql, [design_id]).fetchone()[0] or ""

    def design_of(self, design_id: str, version_id: int) -> Design:
        with self._file.reading() as db:
            sql = "select text_hash from versions where design = ? and id = ?"
            row = db.execute(sql, [design_id, version_id]).fetchone()
            if row is None:
                raise InputError(tr("That version is not here."))
            return design_from_json(VERSION_TEXTS.get(db, row[0]))
