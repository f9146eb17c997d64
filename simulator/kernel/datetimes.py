"""A datetime that is given in two halves: the day in one message, and the time in another."""

from typing import Literal

from designer.model import Variable
from designer.model.value_checks import value_error
from designer.values import Value

Half = Literal["date", "time"]
_HALVES: dict[Half, Variable] = {"date": Variable(type="date"), "time": Variable(type="time")}
_DAY = len("2026-01-05")


def half_of(variable: Variable, value: Value) -> Half | None:
    """Which half of a datetime the value is. A day that is out of range at any time is none."""
    if variable.type != "datetime" or not isinstance(value, str):
        return None
    half = next((half for half, shape in _HALVES.items() if not value_error(shape, value)), None)
    first, last = (
        limit[:_DAY] if isinstance(limit, str) else value for limit in (variable.min, variable.max)
    )
    return None if half == "date" and not first <= value <= last else half


def joined(variable: Variable, value: Value, known: Value) -> Value:
    """A half with the other half of what is known, which is a half or a whole. Else the value as it is."""
    half = half_of(variable, value)
    if half is None or not isinstance(known, str) or half_of(variable, known) == half:
        return value
    day, time = (known, known) if half_of(variable, known) else (known[:_DAY], known[_DAY + 1 :])
    day, time = (value, time) if half == "date" else (day, value)
    return f"{day}T{time}{':00' if len(time) == len('15:00') else ''}"
