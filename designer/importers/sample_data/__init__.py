"""Sample data from a sheet: pasted cells, CSV or a workbook become rows with typed columns.

A new spelling of a number, a date or a yes goes in `cells`.
"""

from dataclasses import dataclass, replace
from pathlib import PurePath
from statistics import median_high

from designer.analysis.columns import as_heading, column_type
from designer.edits import id_for
from designer.errors import InputError, file_too_large
from designer.expressions.tables import Row
from designer.formats.decoding import text_of
from designer.i18n import sentences, tr, tr_noop
from designer.importers import MAX_IMPORT_BYTES, ending_of, result
from designer.importers.columns import check_width, quoted, row_of, titles_left_out, unique_headings
from designer.importers.result import NO_HEADER, Choices, ChosenRoles, Header
from designer.importers.sample_data.cells import (
    Column,
    Spelling,
    is_a_value,
    read_column,
    read_column_as,
    spelling_in,
)
from designer.importers.sheets import HEADER_WITHIN, Rows, likeliest_separator, split_rows
from designer.importers.workbooks import in_sheet, workbook_in, written_workbook
from designer.values import Value

COLUMN_TYPES = {
    "text": tr_noop("text"),
    "number": tr_noop("number"),
    "money": tr_noop("money"),
    "boolean": tr_noop("yes/no"),
    "date": tr_noop("date"),
    "time": tr_noop("time"),
    "datetime": tr_noop("date and time"),
}
_TOTALS = ("total", "totals", "grand total", "sum", "合计", "总计")  # not shown
_NO_CHOICES = Choices()


@dataclass(frozen=True)
class DataTable:
    # That of the file or the sheet, if it came from one.
    name: str
    columns: list[str]
    rows: list[Row]
    # What was left out, and why a column that looks like numbers or dates was kept as text.
    notes: list[str]
    # A column's role is its type.
    header: Header


def read_data_text(text: str, spelling: Spelling, choices: Choices = _NO_CHOICES) -> DataTable:
    if len(text) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    return _typed("", split_rows(text, likeliest_separator(text)), spelling, choices.roles_in(""))


def read_data_file(
    filename: str, content: bytes, spelling: Spelling, choices: Choices = _NO_CHOICES
) -> list[DataTable]:
    """A table for each sheet that has anything in it. The first also notes what the workbook leaves out."""
    if len(content) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    stem = PurePath(filename).stem
    if ending_of(filename) != "xlsx":
        return [replace(read_data_text(text_of(content), spelling, choices), name=stem)]
    workbook, tables = workbook_in(content), []
    for name, rows in workbook.sheets.items():
        try:
            table = _typed(name, rows, spelling, choices.roles_in(name))
        except InputError as error:
            raise type(error)(in_sheet(name, error)) from None
        if len(workbook.sheets) == 1:
            tables.append(replace(table, name=stem))
        else:
            tables.append(replace(table, notes=[in_sheet(name, note) for note in table.notes]))
    if not tables:
        raise InputError(sentences(tr("It is empty."), *workbook.left_out))
    tables[0].notes.extend(workbook.left_out)
    return tables


def data_template() -> bytes:
    """A table with a column of each common type."""
    rows = [
        [tr("Name"), tr("Day"), tr("Time"), tr("Price"), tr("Available")],
        [tr("Check-up"), "2026-01-08", "9:00", "40.00", tr("yes")],
        [tr("Consultation"), "2026-01-20", "15:30", "65.50", tr("no")],
    ]
    return written_workbook({tr("Slots"): rows})


def _start_of(rows: Rows) -> tuple[int, str]:
    """The place of the first row that is about as wide as most, and so is no title.

    If that row holds a number, a date or a time, it is no header either, and that cell is given too.
    """
    filled = [sum(map(bool, cells)) for _, cells in rows[:HEADER_WITHIN]]
    if not filled:
        raise InputError(tr("It is empty."))
    width = median_high([count for count in filled if count > 1] or [1])
    for place, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        value = next(filter(is_a_value, cells), "")
        if filled[place] >= width or (not value and _is_a_header_with_gaps(rows, place, width)):
            return place, value
    raise AssertionError("some row has the usual width")  # not shown


def _is_a_header_with_gaps(rows: Rows, place: int, width: int) -> bool:
    """A header may leave columns unnamed, but then the row under it is data and not the real header."""
    filled = sum(map(bool, rows[place][1]))
    return filled > max(width - filled, 1) and any(map(is_a_value, rows[place + 1][1]))


def _names_of(headings: list[str]) -> list[str]:
    names: list[str] = []
    for number, heading in enumerate(headings, 1):
        names.append(id_for(heading.replace("#", " no") or tr("Column {number}", number=number), names))
    return names


def _typed(sheet: str, rows: Rows, spelling: Spelling, chosen: ChosenRoles) -> DataTable:
    check_width(rows)
    place, value = _start_of(rows)
    has_headings, notes = not chosen.get(NO_HEADER, value), titles_left_out(rows[:place])
    if value and NO_HEADER not in chosen:
        notes.append(
            tr(
                "Line {line} has “{value}”, so it is read as data and the columns have no names.",
                line=rows[place][0],
                value=value,
            )
        )
    written = rows[place][1] if has_headings else [""] * max(len(cells) for _, cells in rows[place:])
    columns = _columns_in(rows[place + has_headings :], written, notes)
    spelling = spelling_in(columns.values(), spelling)
    shown, values = [], {}
    for heading, column in columns.items():
        sample = next((quoted(text) for _, text in column.cells if text), "")
        if chosen.get(heading) == "":
            kind = ""
            notes.append(tr("The column “{heading}” is not used.", heading=heading))
        else:
            kind, values[column.name] = _values_of(column, chosen.get(heading), spelling, notes)
        shown.append(result.Column(heading, kind, sample))
    typed = [dict(zip(values, cells, strict=True)) for cells in zip(*values.values(), strict=True)]
    header = Header(sheet, shown, COLUMN_TYPES, frozenset(COLUMN_TYPES), None if has_headings else False)
    return DataTable(sheet, list(values), typed, notes, header)


def _columns_in(rows: Rows, written: list[str], notes: list[str]) -> dict[str, Column]:
    """By their headings as a preview shows them."""
    names = _names_of(written)
    body = [
        row_of(line, cells, names, dict(enumerate(names)), len(names))
        for line, cells in rows
        if cells != written
    ]
    if body and next(filter(None, (body[-1][name] for name in names))).lower().rstrip(":：") in _TOTALS:
        notes.append(tr("Line {line} is a total, so it was left out.", line=body.pop().line))
    return {
        heading: Column(name, [(row.line, row[name]) for row in body])
        for name, heading, cell in zip(names, unique_headings(written), written, strict=True)
        if cell or any(row[name] for row in body)
    }


def _values_of(
    column: Column, chosen: str | None, spelling: Spelling, notes: list[str]
) -> tuple[str, list[Value]]:
    """The column's type and its values."""

    def type_of(values: list[Value]) -> str | None:
        return column_type([{column.name: value} for value in values], column.name)

    reasons: list[str] = []
    values = read_column(column, spelling, reasons)
    if (found := type_of(values) or "text") == chosen or chosen not in COLUMN_TYPES:
        notes += reasons
        return found, values
    values = read_column_as(column, chosen, spelling, notes)
    # A design stores cells and no types.
    if (counted := type_of(values)) and counted != chosen:
        notes.append(
            tr(
                "“{column}” still counts as {type}, by its name or by how its cells are written.",
                column=as_heading(column.name),
                type=tr(COLUMN_TYPES[counted]),
            )
        )
    return chosen, values
