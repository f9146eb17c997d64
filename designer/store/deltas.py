"""Delta compression, and tables of long texts that are each stored as a delta from an earlier one."""

import hashlib
from dataclasses import dataclass

import zstandard
from sqlite_utils import Database

from designer.i18n import tr
from designer.store.errors import UnreadableError

# Above the JSON of any design that can be opened.
_MOST_BYTES = 100_000_000
_LEVEL = 6


def delta(base: str, text: str) -> bytes:
    """The text as a zstd delta against `base`. With an empty `base`, it is the whole text, compressed."""
    earlier, content = base.encode(), text.encode()
    # The usual window and table would lose sight of the far end of a large base.
    reach = max(10, (len(earlier) + len(content)).bit_length())
    parameters = zstandard.ZstdCompressionParameters.from_level(
        _LEVEL, window_log=min(reach, 27), hash_log=min(reach - 1, 23), write_checksum=1
    )
    return zstandard.ZstdCompressor(dict_data=_dictionary(earlier), compression_params=parameters).compress(
        content
    )


def patched(base: str, change: bytes) -> str:
    """Applies a delta. Raises ValueError if it is damaged, or was made against another base."""
    if not 0 <= size_of(change) <= _MOST_BYTES:
        raise ValueError("no size, or too large")  # not shown
    try:
        return zstandard.ZstdDecompressor(_dictionary(base.encode())).decompress(change).decode()
    except zstandard.ZstdError as error:
        raise ValueError(error) from None


def size_of(change: bytes) -> int:
    """The size in bytes of the text that a delta gives, read from its header."""
    try:
        return zstandard.frame_content_size(change)
    except zstandard.ZstdError as error:
        raise ValueError(error) from None


def _dictionary(content: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(content, dict_type=zstandard.DICT_TYPE_RAWCONTENT)


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class TextTable:
    """A content-addressed table of texts. It is append-only, since later rows build on earlier ones."""

    name: str

    def add(self, db: Database, series: str, text: str) -> str:
        """Stores a text and returns its hash. The texts of one `series` are expected to be alike."""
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
    """The base of a skip delta: the number without its lowest bit, so a chain is at most log n long."""
    return number & (number - 1)


def _unreadable() -> UnreadableError:
    return UnreadableError(tr("An earlier version of this design cannot be read."))


VERSION_TEXTS = TextTable("version_texts")
