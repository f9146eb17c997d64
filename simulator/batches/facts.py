"""What a persona knows: one value, one of several, or any whole number in a range."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from designer.errors import InputError
from designer.expressions.reads import Quantity
from designer.i18n import tr
from designer.model import Variable
from designer.model.fields import LARGEST_AMOUNT
from designer.model.value_checks import value_error
from designer.values import Value, show
from simulator.statespace import ReadSet


def as_value_of(variable: Variable | None, value: Value) -> Value:
    kind = variable.type if variable else None
    if kind == "text" and isinstance(value, Decimal):
        return show(value)
    return [value] if kind == "list" and not isinstance(value, list) else value


@dataclass(frozen=True)
class Fact:
    # None for a fact that only names a field of a record.
    variable: Variable | None
    values: Sequence[Value]

    def __getitem__(self, number: int) -> Value:
        value = self.values[number]
        return as_value_of(self.variable, Decimal(value) if type(value) is int else value)

    def starts(self, name: str, read_set: ReadSet) -> Sequence[int]:
        """The first index of each range of values that the design cannot tell apart."""
        variable, quantity, span = self.variable, Quantity("variable", name), self.values
        if (
            variable is None
            or not isinstance(span, range)
            or variable.type not in ("number", "money")
            or variable.pattern
            or read_set.grows(quantity)
            or quantity in read_set.reads.whole
            or Quantity("built_in", "message") in read_set.reads
        ):
            return range(len(span))
        limits = [*read_set.thresholds(quantity), variable.min, variable.max, *variable.options]
        edges = {math.floor(n) + past for n in limits if isinstance(n, Decimal) for past in (0, 1)}
        starts, tests, last = [], read_set.tests(quantity), None
        for start in sorted({0, *(edge - span.start for edge in edges if edge in span)}):
            looks = [value_error(variable, self[start]), *(test.holds(self[start]) for test in tests)]
            if looks != last:
                starts.append(start)
            last = looks
        return starts


def read_fact(variable: Variable | None, written: Value, where: str) -> Fact:
    match written:
        case {"between": [Decimal() as low, Decimal() as high]} if len(written) == 1:
            if max(abs(low), abs(high)) > LARGEST_AMOUNT**2 // 1000:
                raise InputError(
                    tr("{where}: the ends of “between” can have at most 15 digits.", where=where)
                )
            if not (span := range(math.ceil(low), math.floor(high) + 1)):
                raise InputError(
                    tr(
                        "{where}: there is no whole number from {low} to {high}.",
                        where=where,
                        low=show(low),
                        high=show(high),
                    )
                )
            return Fact(variable, span)
        case {"one_of": [_, *_] as options} if len(written) == 1 and None not in options:
            return Fact(variable, options)
        case {"between": _}:
            raise InputError(tr("{where}: “between” takes two numbers, such as [10, 900].", where=where))
        case {"one_of": _}:
            raise InputError(
                tr("{where}: “one_of” takes a list with at least one value, and no empty one.", where=where)
            )
    return Fact(variable, [written])
