"""The sheets of an Excel workbook, as rows of text."""

import io
import unicodedata
import warnings
import zipfile
from datetime import datetime
from itertools import islice

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.sheets import MAX_ROWS, Rows
from designer.model.error_messages import library_phrase

MAX_UNPACKED_BYTES = 50_000_000
_MOST_COLUMNS = 60
# A file can name a row far beyond the last that Excel has, and every empty one before it would be read.
_LAST_ROW = 2**20


def sheets_in(content: bytes) -> dict[str, Rows]:
    """Each sheet's rows, by its name. A formula gives its last saved value."""
    from openpyxl import load_workbook  # slow to import, and most commands never need it

    try:
        _refuse_past_the_limit(
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        )
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets: dict[str, Rows] = {}
            characters = 0
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs write a wrong size
                cells = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), _LAST_ROW)
                rows = sheets[sheet.title] = []
                for line, row in islice((each for each in enumerate(cells, 1) if any(each[1])), MAX_ROWS + 1):
                    # A text is stored once, however many cells show it.
                    characters += sum(len(cell) for cell in row if isinstance(cell, str))
                    _refuse_past_the_limit(characters)
                    rows.append((line, list(map(_text, row))))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets out whatever the part that it was reading raised
        raise InputError(
            tr(
                "This is no Excel workbook, or it is damaged or has a password ({error}).",
                error=library_phrase(error),
            )
        ) from None
    if long := next((name for name, rows in sheets.items() if len(rows) > MAX_ROWS), None):
        raise InputError(tr("The sheet “{long}” has more than {most:,} rows.", long=long, most=MAX_ROWS))
    return sheets


def _refuse_past_the_limit(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            tr("Unpacked, the workbook is larger than {most} MB.", most=MAX_UNPACKED_BYTES // 1_000_000)
        )


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return "" if value is None else unicodedata.normalize("NFC", str(value)).strip()
