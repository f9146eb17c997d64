"""Fragments that belong to no one design: people's own patterns, and the boxes that they copied."""

from contextlib import suppress

from designer.errors import InputError
from designer.i18n import tr
from designer.model import Design
from designer.store.database import DataFile, timestamp
from designer.store.designs import design_from_json
from designer.store.errors import UnreadableError
from designer.values import to_json

_CLIPS_KEPT = 100


def pattern_name_taken(name: str) -> InputError:
    return InputError(
        tr("There is a pattern called “{name}” already. Give this one another name.", name=name)
    )


class PatternStore:
    def __init__(self, file: DataFile) -> None:
        self._file = file

    def patterns(self) -> dict[str, Design | None]:
        """The saved patterns by name, newest first. One that cannot be read is None."""
        patterns = dict[str, Design | None]()
        with self._file.reading() as db:
            for name, document in db.execute("select name, document from patterns order by at desc"):
                patterns[name] = None
                with suppress(UnreadableError):
                    patterns[name] = design_from_json(document)
        return patterns

    def save_pattern(self, name: str, fragment: Design) -> None:
        with self._file.writing() as db:
            row = [name, timestamp(), to_json(fragment.document())]
            if not db.execute("insert or ignore into patterns values (?, ?, ?)", row).rowcount:
                raise pattern_name_taken(name)

    def delete_pattern(self, name: str) -> None:
        with self._file.writing() as db:
            db.execute("delete from patterns where name = ?", [name])

    def save_clip(self, clip_id: str, fragment: Design) -> None:
        with self._file.writing() as db:
            row = [clip_id, timestamp(), to_json(fragment.document())]
            db.execute("insert or ignore into clips values (?, ?, ?)", row)
            newest = "select id from clips order by at desc limit ?"
            db.execute(f"delete from clips where id not in ({newest})", [_CLIPS_KEPT])

    def clip(self, clip_id: str) -> Design:
        with self._file.reading() as db:
            row = db.execute("select document from clips where id = ?", [clip_id]).fetchone()
        if row is None:
            raise InputError(
                tr("Those boxes were copied long ago, or in another Tableread. Copy them again.")
            )
        return design_from_json(row[0])
