"""Whether a value may be written to a variable."""

import re
from collections.abc import Callable
from datetime import date, datetime, time
from decimal import Decimal
from typing import Literal

import regex

from designer.model.data import Variable
from designer.values import Value, show

Misfit = Literal["type", "option", "pattern", "min", "max", "size"]

# Characters and items together, so that a value which doubles in a loop is stopped.
MAX_VALUE_SIZE = 100_000
MAX_VALUE_DEPTH = 30
PATTERN_SECONDS = 0.2

_DATE, _TIME = r"\d{4}-\d\d-\d\d", r"\d\d:\d\d(:\d\d(\.\d+)?)?"
_CALENDAR: dict[str, tuple[str, Callable[[str], object]]] = {
    "date": (_DATE, date.fromisoformat),
    "time": (_TIME, time.fromisoformat),
    "datetime": (f"{_DATE}[T ]{_TIME}", datetime.fromisoformat),
}
_PYTHON_TYPES: dict[str, type[Value]] = {
    "number": Decimal,
    "money": Decimal,
    "boolean": bool,
    "list": list,
    "record": dict,
}


def misfit(variable: Variable, value: Value) -> Misfit | None:
    """The check that the value fails, if any. In a list, options and pattern hold for each item."""
    if value is None:
        return None
    if variable.type != "choice" and not _has_type(variable.type, value):
        return "type"
    if _too_big(value):
        return "size"
    items = value if variable.type == "list" else [value]
    if (variable.options or variable.type == "choice") and any(i not in variable.options for i in items):
        return "option"
    if variable.pattern and not all(_matches(variable.pattern, show(item)) for item in items):
        return "pattern"
    if type(variable.min) is type(value) and isinstance(value, Decimal | str) and value < variable.min:
        return "min"
    if type(variable.max) is type(value) and isinstance(value, Decimal | str) and value > variable.max:
        return "max"
    return None


def pattern_error(pattern: str) -> str | None:
    try:
        regex.compile(pattern)
    except regex.error as error:
        return str(error)
    return None


def _matches(pattern: str, text: str) -> bool:
    try:
        return regex.fullmatch(pattern, text, timeout=PATTERN_SECONDS) is not None
    except (regex.error, TimeoutError):
        return False


def _has_type(name: str, value: Value) -> bool:
    if not isinstance(value, _PYTHON_TYPES.get(name, str)):
        return False
    if name not in _CALENDAR:
        return True
    shape, parse = _CALENDAR[name]
    try:
        parse(value)
    except ValueError:
        return False
    return re.fullmatch(shape, value) is not None


def _too_big(value: Value) -> bool:
    size, waiting = 0, [(value, 0)]
    while waiting:
        part, depth = waiting.pop()
        size += len(part) if isinstance(part, str | list | dict) else 0
        if size > MAX_VALUE_SIZE or depth > MAX_VALUE_DEPTH:
            return True
        if isinstance(part, list | dict):
            waiting += [(item, depth + 1) for item in (part.values() if isinstance(part, dict) else part)]
    return False
