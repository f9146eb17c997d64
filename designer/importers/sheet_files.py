"""A workbook or a file of delimited text as sheets, and the table that each sheet holds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from designer.errors import InputError
from designer.formats.decoding import text_of
from designer.i18n import sentences, tr
from designer.importers.columns import Layout, Table, rows_in_text
from designer.importers.result import Header, UnknownColumnsError
from designer.importers.sheets import MAX_ROWS, Rows
from designer.importers.workbooks import Workbook, in_sheet, workbook_in

SHEET_ENDINGS = ("csv", "tsv", "txt", "xlsx")


@dataclass(frozen=True)
class Tables:
    by_sheet: dict[str, Table]
    # Also of the sheets whose columns are unknown, so that a person can name them.
    headers: list[Header]
    # The sheets, and the parts of a workbook, that are in no table.
    unread: list[str]


def sheets_in(
    filename: str, content: bytes, layouts: Sequence[Layout], most_rows: int = MAX_ROWS
) -> Workbook:
    """Delimited text is one sheet with no name."""
    if PurePath(filename).suffix.lower() == ".xlsx":
        return workbook_in(content, most_rows)
    return Workbook({"": rows_in_text(text_of(content), layouts, most_rows)}, [])


def tables_in(
    sheets: Mapping[str, Rows], read: Callable[[str, Rows], Table], unread: Sequence[str]
) -> Tables:
    """A sheet whose columns are unknown is left out if another can be read."""
    tables: dict[str, Table] = {}
    headers: list[Header] = []
    doubts: dict[str, str] = {}
    for name, rows in sheets.items():
        try:
            tables[name] = read(name, rows)
            headers.append(tables[name].header)
        except UnknownColumnsError as doubt:
            headers += doubt.headers
            doubts[name] = in_sheet(name, doubt)
        except InputError as error:
            raise InputError(in_sheet(name, error)) from None
    if doubts and not tables:
        raise UnknownColumnsError(next(iter(doubts.values())), headers)
    if not tables:
        raise InputError(sentences(tr("It is empty."), *unread))
    unknown = [in_sheet(name, tr("its columns are not known, so it is not read.")) for name in doubts]
    return Tables(tables, headers, [*unread, *unknown])
