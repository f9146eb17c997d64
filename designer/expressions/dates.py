"""Normalises the dates and times in a design. They compare as text, so each has one spelling."""

import re
from collections.abc import Callable
from datetime import datetime, time

from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.model import Variable
from designer.model.value_checks import value_error
from designer.values import Value, show

# Takes a text, the expected type and the current time. Gives the ISO value, or None.
Reader = Callable[[str, str, datetime], str | None]

EXAMPLES = {"date": "2026-01-31", "time": "14:30", "datetime": "2026-01-31 14:30"}
_SHAPES = {kind: Variable.model_validate({"type": kind}) for kind in EXAMPLES}
_SHOULD_BE = {
    "date": tr_noop("“{text}” should be a date, such as {example}."),
    "time": tr_noop("“{text}” should be a time, such as {example}."),
    "datetime": tr_noop("“{text}” should be a date and a time, such as {example}."),
}
# A text that reads alike on both days does not depend on the day when it is read.
_TWO_DAYS = (datetime(2026, 1, 5, 12), datetime(2031, 8, 21, 7, 20))
_THE_PRESENT = {"today": "today", "今天": "today", "今日": "today", "now": "now", "现在": "now"}
# What only a date or a time has, unlike a number, a code or a word such as “May”.
_EVIDENT = re.compile(r"\d[:：]\d\d|\d ?[ap]\.?m|点|\d{4}\D", re.IGNORECASE)
_LONGEST = 60

_reader: Reader = lambda text, kind, now: None  # noqa: E731


def provide_date_reader(reader: Reader) -> None:
    """Injects the date parser of the chat, which lives in a higher layer."""
    global _reader
    _reader = reader


def fixed_value(value: Value, kind: str) -> str | None:
    """The normalised ISO text. None if it cannot be parsed or is relative, as “Friday” is."""
    text = show(value).strip()
    if not value_error(_SHAPES[kind], text):
        return _spelled(text, kind)
    readings = _readings(text, kind)
    return readings.pop() if len(readings) == 1 else None


def read_date(text: str, kind: str) -> str:
    if value := fixed_value(text, kind):
        return value
    message = (
        tr_noop("“{text}” depends on the day when it is read. Write it in full, such as {example}.")
        if any(_readings(text, kind))
        else _SHOULD_BE[kind]
    )
    raise InputError(tr(message, text=text, example=EXAMPLES[kind]))


def evident_kind(value: Value) -> str | None:
    """Infers date, time or datetime for a value with no declared type, such as a rule's."""
    if not isinstance(value, str) or not _EVIDENT.search(value):
        return None
    return next((kind for kind in EXAMPLES if fixed_value(value, kind)), None)


def the_present(value: Value, kind: str) -> str | None:
    """The built-in name for a word such as “today”, where a value of this kind can be compared with it."""
    name = _THE_PRESENT.get(show(value).strip().lower())
    return name if name == {"date": "today", "datetime": "now"}.get(kind) else None


def _readings(text: str, kind: str) -> set[str | None]:
    return {_reader(text, kind, now) for now in _TWO_DAYS} if len(text) <= _LONGEST else {None}


def _spelled(text: str, kind: str) -> str:
    if kind == "time":
        return time.fromisoformat(text).isoformat("seconds").removesuffix(":00")
    return datetime.fromisoformat(text).isoformat(timespec="seconds") if kind == "datetime" else text
