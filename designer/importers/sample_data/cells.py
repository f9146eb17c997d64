"""Reads the cells of a column as the one type that fits them all."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from decimal import Decimal

from designer.analysis.columns import as_heading, names_a_code, names_money
from designer.errors import InputError
from designer.expressions.dates import fixed_value
from designer.i18n import tr
from designer.text.normalize import any_of, name_as_words
from designer.values import Value

_YES_OR_NO = dict.fromkeys(["yes", "y", "true", "✓", "✔", "√", "是", "有", "对"], True)  # not shown
_YES_OR_NO |= dict.fromkeys(["no", "n", "false", "✗", "✘", "×", "否", "无", "没有", "不是"], False)
_BITS = {"1": True, "0": False}
# What people put in a column of numbers or dates for want of one.
_NOTHING = frozenset(["", "-", "--", "–", "—", "/", "n/a", "#n/a", "na", "null", "none", "nan"])

_CURRENCY = re.compile(r"(?:us|hk)?\$|[¥£€元块]|usd|eur|gbp|rmb|cny")
_AMOUNTS = {
    False: re.compile(r"(?:\d{1,3}(?:[, ']\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?0?\d)?|\.\d+"),
    True: re.compile(r"(?:\d{1,3}(?:[. ']\d{3})+|\d+)(?:,\d+)?"),
}
# A leading zero, or more digits than anyone writes in a quantity without grouping them.
_CODE = re.compile(r"\+?(?:0\d+|\d{9,}(?:\.0)?)|\+[\d ]{7,}")

_MONTHS = "january february march april may june july august september october november december"  # not shown
_MONTH_NUMBERS = {name[:size]: n for n, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, None)}
_WEEKDAY = re.compile(r"\(?(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?|(?:周|星期)[一二三四五六日天])\)?,?")
_YEAR_FIRST = re.compile(r"(?:(\d{4}) ?[-/.年] ?|(?=\d\d? ?月))(\d\d?) ?[-/.月] ?(\d\d?) ?[日号]?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)")
_NAMED_MONTH = re.compile(
    r"(?:(\d\d?)(?:st|nd|rd|th)?(?: of)?[-/. ]*([a-z]+)|([a-z]+)[-/. ]*(\d\d?)(?:st|nd|rd|th)?)"
    r"(?:[-/., ]+(\d{4}|\d\d))?"
)
_CLOCK = r"(上午|下午|晚上)? ?(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?|(?= ?[ap]))(?: ?([ap])\.?m\.?)?"
_TIME = re.compile(_CLOCK)
_DATE_AND_TIME = re.compile(rf"(.{{4,}}?)(?:t|,? (?:at )?|(?<=日))({_CLOCK})(?:z|\+00:00)?")
# A sheet's date that has lost its format is a count of days.
_NAMES_A_DATE = re.compile(any_of("date|day|born|birthday|dob", "日期|生日"))  # not shown
_FIRST_SHEET_DAY = date(1899, 12, 30)
_LONGEST = 40
# A two-digit year further ahead than this is of the last century, as in a date of birth.
_YEARS_AHEAD = 15


class AmbiguousDatesError(InputError):
    """Nothing in the table tells whether the day or the month comes first."""


@dataclass(frozen=True)
class Spelling:
    # For dates that name none.
    year: int
    day_first: bool | None = None
    decimal_comma: bool = False


@dataclass(frozen=True)
class Column:
    name: str
    # Each with its line.
    cells: Sequence[tuple[int, str]]


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("−", "-").replace("’", "'").split())


def _yes_or_no(text: str, _: Spelling) -> Value:
    return _YES_OR_NO.get(text)


def _number(text: str, spelling: Spelling) -> Value:
    bare, currencies = _CURRENCY.subn("", text)
    signed = re.fullmatch(r" ?(?:\( ?(.+?) ?\)|([-+]?) ?(.+?)) ?", bare)
    digits = signed and (signed[1] or signed[3])
    if not signed or not digits or not _AMOUNTS[spelling.decimal_comma].fullmatch(digits):
        return None
    point = "," if spelling.decimal_comma else "."
    number = Decimal(re.sub(rf"[^-+\de{point}]", "", digits).replace(",", "."))
    # Two decimal places are what marks a stored column as money.
    number += Decimal("0.00") if currencies else 0
    return -number if signed[1] or signed[2] == "-" else number


def _full_year(digits: str | None, spelling: Spelling) -> int:
    if not digits or len(digits) == 4:
        return int(digits or spelling.year)
    return 2000 + int(digits) - (100 if 2000 + int(digits) > spelling.year + _YEARS_AHEAD else 0)


def _date(text: str, spelling: Spelling) -> Value:
    text = _WEEKDAY.sub("", text).strip(" ,")
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = found[1], int(found[2]), found[3]
    elif found := _YEAR_LAST.fullmatch(text):
        day, number = found.group(1, 3) if spelling.day_first else found.group(3, 1)
        year, month = found[4], int(number)
    elif found := _NAMED_MONTH.fullmatch(text):
        year, month, day = found[5], _MONTH_NUMBERS.get(found[2] or found[3], 0), found[1] or found[4]
    else:
        return None
    with suppress(ValueError):
        return date(_full_year(year, spelling), month, int(day)).isoformat()
    return None


def _time(text: str, _: Spelling) -> Value:
    if not (found := _TIME.fullmatch(text)):
        return fixed_value(text, "time") if re.fullmatch(r".{1,5}点.{0,4}", text) else None
    hour, half = int(found[2]), found[1] or found[5]
    if half and hour <= 12:
        hour = hour % 12 + (0 if half in ("a", "上午") else 12)
    with suppress(ValueError):
        return time(hour, int(found[3] or 0), int(found[4] or 0)).isoformat().removesuffix(":00")
    return None


def _datetime(text: str, spelling: Spelling) -> Value:
    found = _DATE_AND_TIME.fullmatch(text)
    day, clock = (found[1], found[2]) if found else (text, "0:00")
    day, clock = _date(day, spelling), _time(clock, spelling)
    return day and clock and f"{day}T{time.fromisoformat(clock).isoformat()}"


_READERS: dict[str, Callable[[str, Spelling], Value]] = {
    "boolean": _yes_or_no,
    "number": _number,
    "date": _date,
    "time": _time,
    "datetime": _datetime,
}


def read_cell(text: str, kind: str, spelling: Spelling) -> Value:
    """None if it is not of that type."""
    if kind not in (*_READERS, "money"):
        return text or None
    return _READERS.get(kind, _number)(_plain(text), spelling) if len(text) <= _LONGEST else None


def is_blank(text: str) -> bool:
    return _plain(text) in _NOTHING


def is_a_value(text: str) -> bool:
    """Whether it is a number, a date or a time, and so no heading."""
    spellings = (Spelling(2000), Spelling(2000, day_first=True, decimal_comma=True))
    kinds = ("number", "time", "datetime")
    return any(read_cell(text, kind, each) is not None for kind in kinds for each in spellings)


def _day_and_month(text: str) -> tuple[int, int] | None:
    """The first two numbers of a date such as 01/02/2026, in the order written."""
    found = _YEAR_LAST.match(_WEEKDAY.sub("", _plain(text[:_LONGEST])).strip(" ,"))
    return (int(found[1]), int(found[3])) if found and is_a_value(text) else None


def spelling_in(columns: Iterable[Column], given: Spelling) -> Spelling:
    """What any cell shows of how the whole table is written, such as 25/01/2026 or 12,50."""
    texts = {text for each in columns if not names_a_code(each.name) for _, text in each.cells}
    texts = {text for text in texts if len(text) <= _LONGEST and re.search(r"\d[-/.,]\d", text)}
    orders = {pair[0] > 12 for pair in map(_day_and_month, texts) if pair and max(pair) > 12}
    styles = [replace(given, decimal_comma=comma) for comma in (False, True)]
    fits = {tuple(read_cell(text, "number", style) is not None for style in styles) for text in texts}
    return Spelling(
        given.year,
        orders.pop() if len(orders) == 1 else given.day_first,
        (False, True) in fits and (True, False) not in fits,
    )


def check_date_order(column: Column, spelling: Spelling) -> None:
    for line, text in column.cells if spelling.day_first is None else ():
        if (pair := _day_and_month(text)) and pair[0] != pair[1] and max(pair) <= 12:
            raise AmbiguousDatesError(
                tr(
                    "Line {line}, “{column}”: “{text}” could be {one} or {other}. "
                    "Say which comes first, or write the year first.",
                    line=line,
                    column=as_heading(column.name),
                    text=text,
                    one=read_cell(text, "datetime", replace(spelling, day_first=True))[:10],
                    other=read_cell(text, "datetime", replace(spelling, day_first=False))[:10],
                )
            )


def read_column(column: Column, spelling: Spelling, notes: list[str]) -> list[Value]:
    """Its values. If a few cells keep it from being numbers or dates, `notes` gets the first of them."""
    texts = list(dict.fromkeys(text for _, text in column.cells if not is_blank(text)))
    if _NAMES_A_DATE.search(name_as_words(column.name)) and all(map(_sheet_day, texts)):
        return [_sheet_day(text) for _, text in column.cells]
    for kind in _kinds_for(column.name, texts):
        values, misfits = _read_all(texts, kind, spelling)
        if len(misfits) > len(texts) // 3:
            continue
        if misfits:
            notes.append(
                tr(
                    "“{column}” is kept as text, because line {line} has “{text}”.",
                    column=as_heading(column.name),
                    line=next(line for line, text in column.cells if text == misfits[0]),
                    text=misfits[0][:_LONGEST],
                )
            )
            break
        if kind == "datetime":
            check_date_order(column, spelling)
        if kind == "datetime" and all(value.endswith("T00:00:00") for value in values.values()):
            values = {text: value[:10] for text, value in values.items()}
        if kind == "number" and any(_CURRENCY.search(_plain(text)) for text in texts):
            values = {text: value + Decimal("0.00") for text, value in values.items()}
        return [values.get(text) for _, text in column.cells]
    # Some programs write a code that they took for a number as 1001.0.
    ending = ".0" if all(re.fullmatch(r"\d+\.0", text) for text in texts) else ""
    return [text.removesuffix(ending) or None for _, text in column.cells]


def read_column_as(column: Column, kind: str, spelling: Spelling, notes: list[str]) -> list[Value]:
    """Its values as the type that a person chose. A cell that does not fit is empty, and goes in `notes`."""
    if kind in ("date", "datetime"):
        check_date_order(column, spelling)
    values = []
    for line, text in column.cells:
        values.append(_as_chosen(text, kind, spelling))
        if values[-1] is None and not is_blank(text):
            notes.append(
                tr(
                    "Line {line}: “{cell}” does not fit the type of “{column}”, so the cell is empty.",
                    line=line,
                    cell=text[:_LONGEST],
                    column=as_heading(column.name),
                )
            )
    return values


def _as_chosen(text: str, kind: str, spelling: Spelling) -> Value:
    if (value := read_cell(text, kind, spelling)) is None:
        return _sheet_day(text) if kind == "date" else _BITS.get(text) if kind == "boolean" else None
    return (
        value + Decimal("0.00") if kind == "money" else value.normalize() + 0 if kind == "number" else value
    )


def _sheet_day(text: str) -> str | None:
    return (
        (_FIRST_SHEET_DAY + timedelta(int(text))).isoformat() if re.fullmatch(r"[1-5]\d{4}", text) else None
    )


def _kinds_for(name: str, texts: list[str]) -> list[str]:
    holds_codes = names_a_code(name) or (
        not names_money(name) and any(_CODE.fullmatch(_plain(text)) for text in texts)
    )
    return [kind for kind in _READERS if texts and kind != "date" and not (holds_codes and kind == "number")]


def _read_all(texts: list[str], kind: str, spelling: Spelling) -> tuple[dict[str, Value], list[str]]:
    values, misfits = {}, []
    for text in texts:
        values[text] = read_cell(text, kind, spelling)
        if values[text] is None:
            misfits.append(text)
            if len(misfits) > len(texts) // 3:
                break
    return values, misfits
