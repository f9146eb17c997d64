"""The sheets of an Excel workbook, as rows of text."""

import io
import re
import unicodedata
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.sheets import MAX_ROWS, Rows
from designer.model.error_messages import library_phrase

MAX_UNPACKED_BYTES = 50_000_000
_MOST_COLUMNS = 60
# A file can name a row far beyond the last that Excel has, and every empty one before it would be read.
_LAST_ROW = 2**20

# What openpyxl's streaming reader passes over, in a sheet's XML. Its full reader builds every cell of a
# merged range, however large.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,2})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_PAST_THE_COLUMNS = re.compile(rb'c r="((?:B[I-Z]|[C-Z][A-Z]|[A-Z]{3})\d{1,7})"[^<>/]*>')
_UNSAVED_FORMULA = re.compile(rb'c r="(\w{2,10})"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?!<v>[^<])')
_DRAWING = re.compile(rb"<(?:\w+:)?(?:legacyD|d)rawing ")


@dataclass(frozen=True)
class Workbook:
    # The rows of each visible sheet that has any, by its name.
    sheets: dict[str, Rows]
    left_out: list[str]


def in_sheet(name: str, what: object) -> str:
    return tr("Sheet “{name}”: {what}", name=name, what=what) if name else str(what)


def workbook_in(content: bytes, most_rows: int = MAX_ROWS) -> Workbook:
    """A formula gives its last saved value, and a merged cell counts for each row that it spans."""
    from openpyxl import load_workbook  # slow to import, and most commands never need it

    reader = _Reader(most_rows)
    try:
        _refuse_past_the_limit(
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        )
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                reader.read(sheet)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets out whatever the part that it was reading raised
        raise InputError(
            tr(
                "This is no Excel workbook, or it is damaged or has a password ({error}).",
                error=library_phrase(error),
            )
        ) from None
    return reader.workbook


def written_workbook(sheets: Mapping[str, Sequence[Sequence[str]]]) -> bytes:
    """A template to fill in: each sheet's first row is its header."""
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(list(row))
        for number, column in enumerate(sheet.columns, 1):
            column[0].font = Font(bold=True)
            longest = max(len(str(cell.value or "").encode()) for cell in column)
            sheet.column_dimensions[get_column_letter(number)].width = longest + 4
            for cell in column:
                cell.data_type = "s"  # never a formula
    book.save(content := io.BytesIO())
    return content.getvalue()


class _Reader:
    def __init__(self, most_rows: int) -> None:
        self.workbook = Workbook({}, [])
        self._most_rows = most_rows
        # A text is stored once, however many cells show it, so the file's size does not bound this.
        self._characters = 0

    def read(self, sheet: Any) -> None:
        if sheet.sheet_state != "visible":
            self.workbook.left_out.append(in_sheet(sheet.title, tr("it is hidden.")))
            return
        if rows := self._rows(sheet):
            self.workbook.sheets[sheet.title] = rows
        with sheet._get_source() as source:
            xml = source.read()
        self._fill_merged(rows, xml)
        self.workbook.left_out.extend(in_sheet(sheet.title, note) for note in _unread(xml))

    def _rows(self, sheet: Any) -> Rows:
        sheet.reset_dimensions()  # some programs write a wrong size
        rows: Rows = []
        values = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), _LAST_ROW)
        for line, row in enumerate(values, 1):
            if row.count(None) < len(row):
                self._count(sum(len(cell) for cell in row if isinstance(cell, str)))
                rows += [(line, cells)] if any(cells := list(map(_text, row))) else []
            if len(rows) > self._most_rows:
                raise InputError(
                    tr(
                        "The sheet “{long}” has more than {most:,} rows.",
                        long=sheet.title,
                        most=self._most_rows,
                    )
                )
        return rows

    def _fill_merged(self, rows: Rows, xml: bytes) -> None:
        from openpyxl.utils import column_index_from_string

        lines = [line for line, _ in rows]
        for letters, top, bottom in _MERGED.findall(xml):
            column, first = column_index_from_string(letters.decode()) - 1, bisect_left(lines, int(top))
            if column < _MOST_COLUMNS and lines[first : first + 1] == [int(top)]:
                text, spanned = rows[first][1][column], rows[first + 1 : bisect_right(lines, int(bottom))]
                self._count((len(text) + 10) * len(spanned))
                for _, cells in spanned:
                    cells[column] = text

    def _count(self, characters: int) -> None:
        self._characters += characters
        _refuse_past_the_limit(self._characters)


def _unread(xml: bytes) -> list[str]:
    notes = []
    if far := _PAST_THE_COLUMNS.search(xml):
        notes.append(
            tr(
                "cells past the first {most} columns, such as {cell}.",
                most=_MOST_COLUMNS,
                cell=far[1].decode(),
            )
        )
    if formula := _UNSAVED_FORMULA.search(xml):
        notes.append(
            tr(
                "formulas with no saved value, such as {cell}. Save it in Excel first.",
                cell=formula[1].decode(),
            )
        )
    if _DRAWING.search(xml):
        notes.append(tr("its comments, shapes and pictures."))
    return notes


def _refuse_past_the_limit(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            tr("Unpacked, the workbook is larger than {most} MB.", most=MAX_UNPACKED_BYTES // 1_000_000)
        )


def _text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    # Excel writes a carriage return as _x000D_, and an emoji as two such halves.
    text = unescape(str(value)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)).strip().replace("\xa0", " ")
