"""Tolerant CSV and table reading: any common separator, a title above, empty rows, columns in any order."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from designer.errors import InputError
from designer.i18n import tr, trc
from designer.model.error_messages import library_phrase

MAX_ROWS = 20_000

# Each column, with the headings that it goes by.
Columns = Mapping[str, Sequence[str]]
# A row's line, and its cells.
Cells = tuple[int, list[str]]
Rows = list[Cells]

SEPARATORS = "\t,;|"
HEADER_WITHIN = 20


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    # The columns that were found, and the headings that are none of them.
    columns: list[str]
    others: list[str]


def split_rows(text: str, separator: str) -> Rows:
    """Each row that has anything in it, with the line that it starts on."""
    return list(_rows_of(text, separator))


def _rows_of(text: str, separator: str) -> Iterator[Cells]:
    text = re.sub(r"(?m)^```.*$", "", unicodedata.normalize("NFC", text))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    count, line = 0, 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                count += 1
                yield line, [cell.strip().replace("\r\n", "\n") for cell in cells]
            if count > MAX_ROWS:
                raise InputError(
                    tr("Line {line}: a table can have at most {most:,} rows.", line=line, most=MAX_ROWS)
                )
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            tr(
                "Line {line}: this cannot be read as a table: {error}.",
                line=line,
                error=library_phrase(error),
            )
        ) from None


def table_in_text(text: str, columns: Columns, required: Sequence[str]) -> Table | None:
    """The table in delimited text, or None if no separator gives a header with the required columns."""
    tables = (table_in(_rows_of(text, separator), columns, required) for separator in SEPARATORS)
    return max(filter(None, tables), key=lambda table: len(table.columns), default=None)


def table_in(rows: Iterable[Cells], columns: Columns, required: Sequence[str]) -> Table | None:
    """The table under a header with the required columns, or None if the first rows hold no such header."""
    rows = iter(rows)
    by_heading = {
        _plain(heading): name for name, headings in columns.items() for heading in (name, *headings)
    }
    for line, header in islice(rows, HEADER_WITHIN):
        named = [by_heading.get(_plain(cell), "") for cell in header]
        if set(required) <= set(named):
            if twice := next((name for name in named if name and named.count(name) > 1), None):
                both = trc("between two", " and ").join(
                    f"“{cell}”" for cell, name in zip(header, named, strict=True) if name == twice
                )
                raise InputError(
                    tr(
                        "Line {line}: the columns {both} both mean “{twice}”. Keep one of them.",
                        line=line,
                        both=both,
                        twice=twice,
                    )
                )
            others = [cell for cell, name in zip(header, named, strict=True) if cell and not name]
            return Table(rows_under(header, rows, named), list(filter(None, named)), others)
    return None


def rows_under(header: list[str], rows: Iterable[Cells], names: list[str]) -> list[Row]:
    """Without the header's repeats. A column whose name is empty is left out."""
    return [_row(at, cells, names) for at, cells in rows if cells != header and not _is_a_rule(cells)]


def _is_a_rule(cells: list[str]) -> bool:
    """A row of dashes, as under the header of a Markdown table."""
    return not "".join(cells).strip("-–—:= ")


def _row(line: int, cells: list[str], named: list[str]) -> Row:
    if any(cells[len(named) :]):
        raise InputError(
            tr(
                "Line {line} has more cells than the header. Put a text that holds the separator in quotes.",
                line=line,
            )
        )
    return Row(line, {name: cell for name, cell in zip(named, cells, strict=False) if name})


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading)).casefold()
