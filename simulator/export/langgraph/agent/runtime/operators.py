"""Operators for conditions and formulas where a value may be None.

They are the kernel's, and also take Python's own numbers. Operands of the wrong type give None.
"""

import operator
from collections.abc import Callable
from decimal import Decimal
from functools import reduce

from designer.expressions import operations
from designer.values import MASK, Value, show


def decimals(value: Value) -> Value:
    """A copy of the value in which every number is a Decimal."""
    if isinstance(value, list):
        return [decimals(part) for part in value]
    if isinstance(value, dict):
        return {key: decimals(part) for key, part in value.items()}
    return Decimal(str(value)) if type(value) in (int, float) else value


def _on_decimals(operate: Callable[..., Value]) -> Callable[..., Value]:
    return lambda *operands: operate(*map(decimals, operands))


add = _on_decimals(operations.add)
subtract = _on_decimals(operations.subtract)
multiply = _on_decimals(operations.multiply)
divide = _on_decimals(operations.divide)
absolute = _on_decimals(operations.absolute)
rounded = _on_decimals(operations.rounded)
total = _on_decimals(operations.total)
equal = _on_decimals(operator.eq)
above = _on_decimals(operations.above)
at_least = _on_decimals(operations.at_least)
below = _on_decimals(operations.below)
at_most = _on_decimals(operations.at_most)
smallest = _on_decimals(operations.smallest)
largest = _on_decimals(operations.largest)
length = _on_decimals(operations.length)
is_in = _on_decimals(operations.is_in)
where = _on_decimals(operations.where)
days_between = _on_decimals(operations.days_between)
hours_between = _on_decimals(operations.hours_between)


def get(value: Value, *keys: Value) -> Value:
    """Follows fields and indexes. A field of a list is that field of each item."""
    return reduce(operations.item, map(decimals, keys), value)


def masked(value: Value) -> str:
    """For saying something that was worked out from a secret."""
    return MASK if show(value) else ""
