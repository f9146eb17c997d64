"""The values that designs and conversations hold: JSON, with every number a Decimal."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any, TypeAlias

import simplejson

Value: TypeAlias = Any
Document: TypeAlias = dict[str, Any]

MASK = "••••"
# Characters and items together, so that a value which doubles in a loop is stopped.
MAX_VALUE_SIZE = 100_000
MAX_VALUE_DEPTH = 30
# Beyond this many digits a number is shown with an exponent.
_PLAIN_DIGITS = 30
_WIDE = Context(prec=2 * _PLAIN_DIGITS, rounding=ROUND_HALF_UP)


def to_json(data: Any) -> str:
    return simplejson.dumps(data, ensure_ascii=False)


def from_json(text: str) -> Any:
    return simplejson.loads(text, parse_float=Decimal, parse_int=Decimal)


def show_number(number: Decimal) -> str:
    if not number:
        return "0"
    trimmed = number.normalize(_WIDE)
    return format(trimmed, "f") if abs(number.adjusted()) < _PLAIN_DIGITS else str(trimmed)


def show_money(amount: Value) -> str:
    if not isinstance(amount, Decimal) or amount == amount.to_integral_value():
        return show(amount)
    return format(amount.quantize(Decimal("0.01"), context=_WIDE), "f")


def show(value: Value) -> str:
    """A value as display text."""
    match value:
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case Decimal():
            return show_number(value)
        case list():
            return ", ".join(map(show, value))
        case dict():
            return ", ".join(f"{name}: {show(part)}" for name, part in value.items())
    return str(value)


def is_oversized(value: Value) -> bool:
    if not isinstance(value, (list, dict)):
        return isinstance(value, str) and len(value) > MAX_VALUE_SIZE
    size, waiting = 0, [(value, 1)]
    for part, depth in waiting:
        size += len(part)
        if size > MAX_VALUE_SIZE or depth > MAX_VALUE_DEPTH:
            return True
        if isinstance(part, dict):
            size += sum(map(len, map(str, part)))
        for item in part.values() if isinstance(part, dict) else part:
            if type(item) is str:
                size += len(item)
            elif type(item) in (list, dict):
                waiting += [(item, depth + 1)]
    return size > MAX_VALUE_SIZE


def leaves(value: Value) -> Iterator[Value]:
    """Every text, number and yes/no inside a value."""
    if isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    elif value is not None:
        yield value


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"
