"""A datetime that is given in two halves: the day in one message, and the time in another."""

from dataclasses import dataclass
from typing import Literal

from designer.model.value_checks import VariableLimits, value_error
from designer.values import Value

Half = Literal["date", "time"]


@dataclass(frozen=True)
class _AnyOfType:
    type: str
    options: tuple[()] = ()
    pattern: str = ""
    min: None = None
    max: None = None
    source: None = None


_HALVES: dict[Half, VariableLimits] = {"date": _AnyOfType("date"), "time": _AnyOfType("time")}
_DAY = len("2026-01-05")


def half_of(variable: VariableLimits, value: Value) -> Half | None:
    """Which half of a datetime the value is, if any. A day outside the variable's range does not count."""
    if variable.type != "datetime" or not isinstance(value, str):
        return None
    half = next((half for half, shape in _HALVES.items() if not value_error(shape, value)), None)
    first, last = (
        limit[:_DAY] if isinstance(limit, str) else value for limit in (variable.min, variable.max)
    )
    return None if half == "date" and not first <= value <= last else half


def joined(variable: VariableLimits, value: Value, known: Value) -> Value:
    """Completes a half from `known`, the other half or a whole datetime. Other values are unchanged."""
    half = half_of(variable, value)
    if half is None or not isinstance(known, str) or half_of(variable, known) == half:
        return value
    day, time = (known, known) if half_of(variable, known) else (known[:_DAY], known[_DAY + 1 :])
    day, time = (value, time) if half == "date" else (day, value)
    return f"{day}T{time}{':00' if len(time) == len('15:00') else ''}"
