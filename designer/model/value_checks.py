"""Validation of a value against a variable's type and limits, and against a tool's contract."""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from decimal import Context, Decimal
from typing import Literal, Protocol

from designer.model.pattern_match import all_match
from designer.values import Value, is_oversized, show

Misfit = Literal[
    "type", "option", "pattern", "min", "max", "size", "length", "min_length", "above", "below", "multiple_of"
]

DATE_SHAPE, TIME_SHAPE = r"\d{4}-\d\d-\d\d", r"\d\d:\d\d(:\d\d(\.\d+)?)?"
_CALENDAR: dict[str, tuple[str, Callable[[str], object]]] = {
    "date": (DATE_SHAPE, date.fromisoformat),
    "time": (TIME_SHAPE, time.fromisoformat),
    "datetime": (f"{DATE_SHAPE}[T ]{TIME_SHAPE}", datetime.fromisoformat),
}
_UNTRAPPED = Context(prec=60, traps=[])
_PYTHON_TYPES: dict[str, type[Value]] = {
    "number": Decimal,
    "money": Decimal,
    "boolean": bool,
    "list": list,
    "record": dict,
}


class _Limits(Protocol):
    @property
    def options(self) -> Sequence[Value]: ...
    @property
    def pattern(self) -> str: ...
    @property
    def min(self) -> Value: ...
    @property
    def max(self) -> Value: ...


class VariableLimits(_Limits, Protocol):
    """What a variable may hold."""

    @property
    def type(self) -> str: ...
    @property
    def source(self) -> object:
        """Truthy if its options are worked out during the conversation."""


class ContractLimits(_Limits, Protocol):
    """What a tool may take or give, on top of the variable's own limits."""

    @property
    def above(self) -> Decimal | None: ...
    @property
    def below(self) -> Decimal | None: ...
    @property
    def multiple_of(self) -> Decimal | None: ...
    @property
    def min_length(self) -> int | None: ...
    @property
    def max_length(self) -> int | None: ...


def value_error(variable: VariableLimits, value: Value) -> Misfit | None:
    """The check that the value fails, if any. In a list, options and pattern hold for each item."""
    if value is None:
        return None
    if variable.type != "choice" and not _has_type(variable.type, value):
        return "type"
    if is_oversized(value):
        return "size"
    if variable.type == "choice" and not variable.options and not variable.source:
        return "option"
    return _broken_limit(variable, value, value if variable.type == "list" else [value])


def contract_error(terms: ContractLimits, value: Value) -> Misfit | None:
    if value is None:
        return None
    if isinstance(value, str | list):
        if terms.max_length is not None and len(value) > terms.max_length:
            return "length"
        if terms.min_length is not None and len(value) < terms.min_length:
            return "min_length"
    if isinstance(value, Decimal):
        if terms.above is not None and value <= terms.above:
            return "above"
        if terms.below is not None and value >= terms.below:
            return "below"
        if terms.multiple_of and not _is_multiple(value, terms.multiple_of):
            return "multiple_of"
    return _broken_limit(terms, value, value if isinstance(value, list) else [value])


def _is_multiple(number: Decimal, step: Decimal) -> bool:
    # Unlike `%`, a division also works for a number with more digits than the precision.
    times = _UNTRAPPED.divide(number, step)
    return times == times.to_integral_value()


def _broken_limit(limits: _Limits, value: Value, items: list[Value]) -> Misfit | None:
    if limits.options and any(item not in limits.options for item in items):
        return "option"
    if limits.pattern and not all_match(limits.pattern, tuple(map(show, items))):
        return "pattern"
    if type(limits.min) is type(value) and isinstance(value, Decimal | str) and value < limits.min:
        return "min"
    if type(limits.max) is type(value) and isinstance(value, Decimal | str) and value > limits.max:
        return "max"
    return None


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
