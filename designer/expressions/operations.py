"""The operators and functions of expressions. Operands of the wrong type give null, never an error."""

import ast
import operator
from collections.abc import Callable
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Decimal
from functools import reduce
from typing import Any

from designer.values import MAX_VALUE_SIZE, Value, is_oversized

Binary = Callable[[Value, Value], Value]


def _arithmetic(operate: Binary) -> Binary:
    def on_numbers(left: Value, right: Value) -> Value:
        if type(left) is not Decimal or type(right) is not Decimal:
            return None
        try:
            return operate(left, right)
        except ArithmeticError:
            return None

    return on_numbers


_add_numbers = _arithmetic(operator.add)


def bounded(items: list[Value]) -> list[Value]:
    """Replaces an oversized list by one just past the size limit, so that it can grow no further."""
    return [None] * (MAX_VALUE_SIZE + 1) if is_oversized(items) else items


def add(left: Value, right: Value) -> Value:
    if type(left) is type(right) and isinstance(left, str | list):
        # One past the limit, so that writing the result is refused as too big.
        return (left + right)[: MAX_VALUE_SIZE + 1] if isinstance(left, str) else bounded(left + right)
    return _add_numbers(left, right)


def _ordering(compare: Binary) -> Binary:
    return lambda left, right: (
        type(left) is type(right) and type(left) in (Decimal, str) and compare(left, right)
    )


def is_in(item: Value, whole: Value) -> bool:
    if isinstance(whole, list):
        return item in whole
    return isinstance(item, str) and isinstance(whole, str | dict) and item in whole


def field(value: Value, name: str) -> Value:
    if isinstance(value, dict):
        return value.get(name)
    return [field(item, name) for item in value] if isinstance(value, list) else None


def position(value: Value, index: Value) -> int | None:
    """The index as a place in this list or text, if there is such a place."""
    if isinstance(value, list | str) and type(index) is Decimal and -len(value) <= index < len(value):
        return int(index) if index == int(index) else None
    return None


def item(value: Value, index: Value) -> Value:
    if isinstance(index, str):
        return field(value, index)
    place = position(value, index)
    return None if place is None else value[place]


def negative(value: Value) -> Value:
    return -value if type(value) is Decimal else None


def absolute(value: Value) -> Value:
    return abs(value) if type(value) is Decimal else None


def length(value: Value) -> Value:
    if value is None:
        return Decimal(0)
    return Decimal(len(value)) if isinstance(value, str | list | dict) else None


def _extreme(pick: Callable[[Any], Value]) -> Callable[..., Value]:
    def of(*values: Value) -> Value:
        among = values[0] if len(values) == 1 and isinstance(values[0], list) else values
        return pick(among) if set(map(type, among)) in ({Decimal}, {str}) else None

    return of


def total(values: Value) -> Value:
    if not isinstance(values, list):
        return None
    return reduce(_add_numbers, values, Decimal(0))


_round_to = _arithmetic(lambda n, places: n.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP))


def rounded(number: Value, places: Value = Decimal(0)) -> Value:
    return _round_to(number, places)


def where(records: Value, name: Value, wanted: Value) -> Value:
    if not isinstance(records, list) or not isinstance(name, str):
        return None
    return [record for record in records if isinstance(record, dict) and record.get(name) == wanted]


def _between(seconds_in_unit: int) -> Binary:
    def span(start: Value, end: Value) -> Value:
        try:
            if start[2] == end[2] == ":":
                first, last = (datetime.combine(date.min, time.fromisoformat(t)) for t in (start, end))
            else:
                first, last = map(datetime.fromisoformat, (start, end))
            return Decimal(str((last - first).total_seconds())) / seconds_in_unit
        except (TypeError, ValueError, LookupError):
            return None

    return span


subtract, multiply, divide = map(_arithmetic, (operator.sub, operator.mul, operator.truediv))
below, at_most, above, at_least = map(_ordering, (operator.lt, operator.le, operator.gt, operator.ge))
smallest, largest = _extreme(min), _extreme(max)
days_between, hours_between = _between(86_400), _between(3600)

BINARY: dict[type[ast.AST], Binary] = {
    ast.Add: add,
    ast.Sub: subtract,
    ast.Mult: multiply,
    ast.Div: divide,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: below,
    ast.LtE: at_most,
    ast.Gt: above,
    ast.GtE: at_least,
    ast.In: is_in,
    ast.NotIn: lambda part, whole: not is_in(part, whole),
}

# Each with the fewest and the most arguments that it takes.
FUNCTIONS: dict[str, tuple[Callable[..., Value], int, int]] = {
    "len": (length, 1, 1),
    "min": (smallest, 1, 99),
    "max": (largest, 1, 99),
    "sum": (total, 1, 1),
    "abs": (absolute, 1, 1),
    "round": (rounded, 1, 2),
    "where": (where, 3, 3),
    "days_between": (days_between, 2, 2),
    "hours_between": (hours_between, 2, 2),
}
