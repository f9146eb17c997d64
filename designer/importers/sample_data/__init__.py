"""Sample data from a sheet: pasted cells, CSV or a workbook become rows with typed columns.

A new spelling of a number, a date or a yes goes in `cells`.
"""

from dataclasses import dataclass, replace
from pathlib import PurePath
from statistics import median_high

from designer.edits import id_for
from designer.errors import InputError, file_too_large
from designer.expressions.tables import Row
from designer.formats.decoding import text_of
from designer.i18n import tr
from designer.importers import MAX_IMPORT_BYTES, ending_of
from designer.importers.columns import row_of
from designer.importers.sample_data.cells import Column, Spelling, is_a_value, read_column, spelling_in
from designer.importers.sheets import HEADER_WITHIN, Cells, Rows, likeliest_separator, split_rows
from designer.importers.workbooks import workbook_in

SHEET_ENDINGS = ("csv", "tsv", "txt", "xlsx")
_TOTALS = ("total", "totals", "grand total", "sum", "合计", "总计")  # not shown


@dataclass(frozen=True)
class DataTable:
    # That of the file or the sheet, if it came from one.
    name: str
    columns: list[str]
    rows: list[Row]
    # What was left out, and why a column that looks like numbers or dates was kept as text.
    notes: list[str]


def read_data_text(text: str, spelling: Spelling) -> DataTable:
    if len(text) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    return _typed(split_rows(text, likeliest_separator(text)), spelling)


def read_data_file(filename: str, content: bytes, spelling: Spelling) -> list[DataTable]:
    """A table for each sheet that has anything in it."""
    if len(content) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    stem = PurePath(filename).stem
    if ending_of(filename) != "xlsx":
        return [replace(read_data_text(text_of(content), spelling), name=stem)]
    sheets = {name: rows for name, rows in workbook_in(content).sheets.items()}
    if len(sheets) < 2:
        return [replace(_typed(next(iter(sheets.values()), []), spelling), name=stem)]
    tables = []
    for name, rows in sheets.items():
        try:
            tables.append(replace(_typed(rows, spelling), name=name))
        except InputError as error:
            raise type(error)(tr("Sheet “{name}”: {what}", name=name, what=error)) from None
    return tables


def _header_of(rows: Rows) -> int:
    """The place of the first row that is about as wide as most, and so is no title."""
    filled = [sum(map(bool, cells)) for _, cells in rows[:HEADER_WITHIN]]
    if not filled:
        raise InputError(tr("It is empty."))
    width = median_high([count for count in filled if count > 1] or [1])
    for place, (line, cells) in enumerate(rows[:HEADER_WITHIN]):
        value = next(filter(is_a_value, cells), None)
        if filled[place] >= width and value:
            raise InputError(
                tr(
                    "Line {line} should name the columns, but has “{value}”. Put their names above the rows.",
                    line=line,
                    value=value,
                )
            )
        if not value and _is_wide_enough(rows, place, width - filled[place]):
            return place
    raise AssertionError("a row of the usual width is a header or an error")  # not shown


def _is_wide_enough(rows: Rows, place: int, lacking: int) -> bool:
    """A header may leave columns unnamed, but then the row under it is data and not the real header."""
    if lacking <= 0:
        return True
    return sum(map(bool, rows[place][1])) > max(lacking, 1) and any(map(is_a_value, rows[place + 1][1]))


def _names_of(header: Cells) -> list[str]:
    names: list[str] = []
    for number, heading in enumerate(header[1], 1):
        names.append(id_for(heading.replace("#", " no") or tr("Column {number}", number=number), names))
    return names


def _typed(rows: Rows, spelling: Spelling) -> DataTable:
    place = _header_of(rows)
    names, headings = _names_of(rows[place]), rows[place][1]
    body = [
        row_of(line, cells, names, dict(enumerate(names)), len(names))
        for line, cells in rows[place + 1 :]
        if cells != headings
    ]
    notes = []
    if body and next(filter(None, (body[-1][name] for name in names))).lower().rstrip(":：") in _TOTALS:
        notes.append(tr("Line {line} is a total, so it was left out.", line=body.pop().line))
    columns = [
        Column(name, [(row.line, row[name]) for row in body])
        for name, heading in zip(names, headings, strict=True)
        if heading or any(row[name] for row in body)
    ]
    spelling = spelling_in(columns, spelling)
    values = [read_column(column, spelling, notes) for column in columns]
    kept = [column.name for column in columns]
    typed = [dict(zip(kept, cells, strict=True)) for cells in zip(*values, strict=True)]
    return DataTable("", kept, typed, notes)
