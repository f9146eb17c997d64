"""Delimited text as rows of cells, whichever separator it has."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from designer.errors import InputError
from designer.i18n import tr
from designer.model.error_messages import library_phrase

MAX_ROWS = 20_000

# A row's line, and its cells.
Cells = tuple[int, list[str]]
Rows = list[Cells]

SEPARATORS = "\t,;|，"
HEADER_WITHIN = 20

_FENCE = re.compile(r"(?m)^```.*$")


def split_rows(text: str, separator: str, most_rows: int = MAX_ROWS) -> Rows:
    """Each row that has anything in it, with the line that it starts on."""
    rows: Rows = []
    for line, cells, written in _records(text, separator):
        if len(written) > 1:
            _check_quotes(line, written, separator)
        if len(rows) == most_rows:
            raise InputError(
                tr("Line {line}: a table can have at most {most:,} rows.", line=line, most=most_rows)
            )
        rows.append((line, cells))
    return rows


def first_rows(text: str, separator: str) -> Rows:
    """The start of the text, to judge a separator by. A wrong one is no error."""
    try:
        return [(line, cells) for line, cells, _ in islice(_records(text, separator), 3 * HEADER_WITHIN)]
    except InputError:
        return []


def likeliest_separator(text: str) -> str:
    """The one that gives most of the first rows the same number of cells."""

    def regularity(separator: str) -> tuple[int, int]:
        widths = Counter(len(cells) for _, cells in first_rows(text, separator))
        lines, width = max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
        # Only a sheet puts tabs in, while a single column may have commas in some of its cells.
        is_regular = lines > 0 if separator == "\t" else 2 * lines > widths.total() or lines > 2
        return (lines, width if separator != "\t" else len(text)) if is_regular else (0, 0)

    return max(SEPARATORS, key=regularity)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each row's line, its cells, and the lines that it was read from."""
    written: list[str] = []

    def lines() -> Iterator[str]:
        for each in io.StringIO(text, newline=""):
            written.append(_FENCE.sub("", unicodedata.normalize("NFC", each)))
            yield written[-1]

    line = 1
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if not _is_a_rule(cells) and not re.fullmatch(r"sep=.\s*", written[0]):
                yield line, [_cell(cell, separator) for cell in cells], written.copy()
            line += len(written)
            written.clear()
    except csv.Error as error:
        _check_quotes(line, written[:-1], separator)
        raise InputError(
            tr(
                "Line {line}: this cannot be read as a table: {error}.",
                line=line,
                error=library_phrase(error),
            )
        ) from None


def _cell(cell: str, separator: str) -> str:
    if separator == "|":  # a Markdown table
        cell = re.sub(r"\*\*([^*]+)\*\*", r"\1", re.sub(r"(?i)<br ?/?>", "\n", cell))
    return cell.replace("\0", "").strip().replace("\r\n", "\n").replace("\xa0", " ")


def _is_a_rule(cells: list[str]) -> bool:
    """An empty row, or one of dashes as under the header of a Markdown table."""
    return not re.search(r"[^-–—:=\s]", "".join(cells))


def _check_quotes(line: int, written: list[str], separator: str) -> None:
    """A quote that is left open would swallow the rows below it."""
    tidy = (re.sub(rf'" +(?={re.escape(separator)}|\r?$)', '"', each) for each in written)
    try:
        list(csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise InputError(
            tr("Line {line} opens a quote that it does not close. Close it, or take it out.", line=line)
        ) from None
