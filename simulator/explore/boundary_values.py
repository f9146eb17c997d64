"""Boundary values to try: a plausible one, and those on both sides of each comparison in the design."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import islice, pairwise

from designer.analysis.references import references
from designer.expressions.reads import Quantity
from designer.expressions.scope import with_row
from designer.expressions.syntax import tokenize
from designer.expressions.tables import cell_key
from designer.model import Variable
from designer.model.value_checks import value_error
from designer.values import Value, leaves, to_json
from simulator.explore.table_values import TableValues
from simulator.kernel import ConversationState
from simulator.runner.mock_values import mock_values
from simulator.statespace import ReadSet

_MOST_OF_THE_DESIGNS_NUMBERS = 6
_SMALL_STEP = Decimal("0.001")
_PRINTED = {"date": "%Y-%m-%d", "time": "%H:%M", "datetime": "%Y-%m-%dT%H:%M:%S"}


class BoundaryValues:
    def __init__(self, read_set: ReadSet) -> None:
        program = read_set.program
        # A value that is only looked up needs a hit and a miss, and no extremes.
        self._read_set = ReadSet(program, read_set.goals, lookups=False) if program.tables else read_set
        self._design, self._item_lists, self.tables = program.design, program.item_lists, TableValues(program)
        document = program.design.model_copy(update={"tables": {}, "scenarios": {}}).document()
        self._sources = [each.text for each in references(document) if each.role == "expression"]
        self._known: dict[str, list[Value]] = {}

    def of(self, name: str, moment: ConversationState) -> list[Value]:
        if name in self._item_lists:
            return self.tables.picks(name, moment)
        values, variable = self._around_comparisons(name, moment), self._design.variables[name]
        if (found := self.tables.hits(name, moment)) is None:
            return values
        hits, cells = found
        if not self._read_set.reads.minds_value(Quantity("variable", name)):
            values = []
        if all(cell_key(value) in cells for value in values):
            values = [*values, *islice((v for v in self._strangers(variable) if cell_key(v) not in cells), 1)]
        fitting = (value for value in (*hits, *values) if not value_error(variable, value))
        return list({cell_key(value): value for value in fitting}.values())

    def _strangers(self, variable: Variable) -> Iterator[Value]:
        """Valid values, of which some are unlikely to be in any table."""
        yield from mock_values(self._design, variable)
        yield from (v for v in self._extreme_values("", variable) if not value_error(variable, v))

    def _around_comparisons(self, name: str, moment: ConversationState) -> list[Value]:
        """A variable that is only tested against constants gets one value for each way that can go."""
        quantity, variable = Quantity("variable", name), self._design.variables[name]
        rivals = self._rivals(quantity, moment)
        if (key := repr([name, rivals])) not in self._known:
            fitting = [
                v for v in self._candidates(name, rivals) if v is not None and not value_error(variable, v)
            ]
            tests = self._read_set.tests(quantity)
            whole = quantity in self._read_set.reads.whole or self._read_set.grows(quantity)
            distinct: dict[str, Value] = {}
            for value in fitting:
                distinct.setdefault(to_json(value if whole else [test.holds(value) for test in tests]), value)
            self._known[key] = list(distinct.values())
        return self._known[key]

    def levels(
        self, built_in: str, moment: ConversationState, lowest: Decimal, usual: Decimal
    ) -> list[Decimal]:
        """Levels of emotion or confidence, up to 1, that the design can tell from `usual`."""
        quantity = Quantity("built_in", built_in)
        rivals = leaves(self._rivals(quantity, moment))
        marks = sorted(
            {lowest, Decimal(1), *(n for n in rivals if isinstance(n, Decimal) and lowest < n < 1)}
        )
        levels = [*marks, *((low + high) / 2 for low, high in pairwise(marks))]
        if quantity in self._read_set.reads.whole:
            return levels
        tests = self._read_set.tests(quantity)
        kinds = {repr([test.holds(n) for test in tests]): n for n in reversed(levels)}
        kinds.pop(repr([test.holds(usual) for test in tests]), None)
        return list(kinds.values())

    def _rivals(self, quantity: Quantity, moment: ConversationState) -> list[Value]:
        """What it is compared with. In a tool's `only`, that may be a cell of any row."""
        rivals = self._read_set.reads.rivals.get(quantity, {}).values()
        rows = self.tables.rows_tested_against(quantity.name) if rivals else []
        return [rival(with_row(moment, row)) for row in rows or [None] for rival in rivals]

    def _candidates(self, name: str, rivals: list[Value]) -> Iterator[Value]:
        variable = self._design.variables[name]
        plausible = mock_values(self._design, variable)
        yield from (
            islice(plausible, 1)
            if variable.type in ("number", "money") and not variable.options
            else plausible
        )
        constants = [test.constant for test in self._read_set.tests(Quantity("variable", name))]
        compared = list(leaves([rivals, constants]))
        for rival in compared:
            yield from _around(variable, rival, [n for n in compared if isinstance(n, Decimal)])
        if Quantity("variable", name) in self._read_set.reads.whole:
            yield from self._extreme_values(name, variable)

    def _extreme_values(self, name: str, variable: Variable) -> Iterator[Value]:
        """Extreme values, which lie on both sides of a threshold even when arithmetic hides it."""
        numbers = self._numbers_beside(name)
        if variable.type in ("number", "money"):
            largest = max([Decimal(1000), *map(abs, numbers)])
            yield Decimal(0) if variable.min is None else variable.min
            yield largest * 1000 if variable.max is None else variable.max
            yield from (n + step for n in numbers for step in (0, 1))
        elif variable.type in ("date", "datetime"):
            noon = datetime.fromisoformat(f"{self._design.settings.today}T12:00")
            for days in (1, 3650, *(int(n) + 1 for n in numbers if 1 < n < 3650)):
                with suppress(OverflowError):
                    yield from (f"{noon + timedelta(d):{_PRINTED[variable.type]}}" for d in (days, -days))
        elif variable.type == "text":
            yield from [text for entry in self._design.knowledge.values() for text in entry.questions][:1]
        elif variable.type == "time":
            yield from ("00:00", "23:59")
        elif variable.type == "list":
            yield list(variable.options)

    def _numbers_beside(self, name: str) -> list[Decimal]:
        """The numbers in the expressions that name the variable, including the values of rules."""
        numbers: list[Value] = []
        for tokens in map(tokenize, self._sources):
            if any((token.kind, token.value) == ("name", name) for token in tokens):
                numbers += [self._design.rules.get(t.value) if t.kind == "field" else t.value for t in tokens]
        return list(dict.fromkeys(n for n in numbers if isinstance(n, Decimal)))[
            :_MOST_OF_THE_DESIGNS_NUMBERS
        ]


def _around(variable: Variable, rival: Value, others: list[Decimal]) -> Iterator[Value]:
    yield [rival] if variable.type == "list" else rival
    if isinstance(rival, Decimal):
        for sign in (1, -1):
            whole_step = rival + sign
            crosses = value_error(variable, whole_step) or any(0 < (n - rival) * sign <= 1 for n in others)
            yield rival + sign * _SMALL_STEP if crosses else whole_step
    elif isinstance(rival, str) and variable.type in _PRINTED:
        with suppress(ValueError, OverflowError):
            at = datetime.fromisoformat(f"{date(2000, 1, 1)}T{rival}" if variable.type == "time" else rival)
            step = timedelta(days=1) if variable.type == "date" else timedelta(minutes=1)
            yield from (f"{at + sign * step:{_PRINTED[variable.type]}}" for sign in (1, -1))


def refused_value(variable: Variable) -> Value:
    """A value that fails the variable's checks: out of range, or else of another type."""
    beyond = [
        limit + step for limit, step in ((variable.max, 1), (variable.min, -1)) if isinstance(limit, Decimal)
    ]
    return next(value for value in (*beyond, "?", Decimal(0), {}) if value_error(variable, value))
