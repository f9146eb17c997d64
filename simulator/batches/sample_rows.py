"""The rows from which a customer makes up a fact, so that the tools that match on it find something."""

import random
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from designer.expressions.scope import with_row
from designer.expressions.tables import Row, cell_key
from designer.model.tables import columns_of
from designer.values import Value
from simulator.batches.user_state import Held, held
from simulator.kernel import ConversationState, Program, TableOperation, blank_moment

# Every further row multiplies the situations that a batch and the exact odds work out.
MOST_ROWS_DRAWN = 10


class Lookup(NamedTuple):
    """A tool's operation, with the column that it compares with each variable that a user gives."""

    tool: str
    operation: TableOperation
    columns: dict[str, str]


class Reference(NamedTuple):
    """A column whose values name rows of another table, by a column in which no value repeats."""

    table: str
    column: str
    parent: str
    key: str


class SampleRows:
    def __init__(self, program: Program) -> None:
        self._program, self._tables = program, program.design.tables
        self.lookups = sorted(_lookups(program), key=lambda each: each.operation.verb != "find")
        self._suitable = lru_cache(maxsize=4096)(self._find_suitable)

    def lookup_of(self, name: str, tasks: Sequence[str]) -> Lookup | None:
        """One that matches on the variable, in the first of the tasks that has any."""
        matching = [each for each in self.lookups if name in each.columns]
        nearest = (each for task in tasks for each in matching if each.tool in self._tools_in[task])
        return next(nearest, matching[0] if matching else None)

    def positions(
        self,
        lookup: Lookup,
        moment: ConversationState,
        facts: dict[str, Value],
        own: dict[str, int],
        refused: frozenset[Held],
        tasks: Sequence[str],
    ) -> list[int]:
        """Rows that suit the facts and the customer's `own` rows, and that give the tasks work to do."""
        operation = lookup.operation
        if operation.table in own and not self._is_about_another(lookup, facts):
            return [own[operation.table]]
        where = {
            column: None if expression.error else expression.evaluate(moment)
            for column, expression in operation.where.items()
        } | {column: facts.get(name) for name, column in lookup.columns.items()}
        links = {
            each.column: self._tables[each.parent][own[each.parent]].get(each.key)
            for each in self._references
            if each.table == operation.table and each.parent in own
        }
        constants = {column: where[column] for column, each in operation.where.items() if not each.source}
        # Whoever knows its email gives the zip code of that row, although another tool matches on each.
        known = {
            column: facts[name]
            for each in self.lookups
            if each.operation.table == operation.table and not self._is_about_another(lookup, facts)
            for name, column in each.columns.items()
            if name in facts and column not in where
        }
        for cells in (links | known | where, links | where, where, constants):
            wanted = tuple(held(column, value) for column, value in cells.items() if value is not None)
            if found := self._suitable(lookup.tool, wanted, refused, tuple(tasks)):
                return [each for each in found if each != own.get(operation.table)] or found
        return []

    def _is_about_another(self, lookup: Lookup, facts: dict[str, Value]) -> bool:
        """Whether the customer knows one of its columns under another name, as with a payer and a payee."""
        alike = (each for each in self.lookups if each.operation.table == lookup.operation.table)
        return any(
            name in facts and name not in lookup.columns and column in lookup.columns.values()
            for each in alike
            for name, column in each.columns.items()
        )

    def _find_suitable(
        self, tool: str, where: tuple[Held, ...], refused: frozenset[Held], tasks: tuple[str, ...]
    ) -> list[int]:
        lookup = next(each for each in self.lookups if each.tool == tool)
        operation, blank = lookup.operation, blank_moment(self._program)
        rows = dict(self._program.tables[operation.table].matching((), {c.name: c.value for c in where}))

        def prefer(better: dict[int, Row]) -> dict[int, Row]:
            return better or rows

        if turned_down := {lookup.columns[each.name] for each in refused if each.name in lookup.columns}:
            tried = {held(lookup.columns.get(each.name, ""), each.value) for each in refused}
            rows = prefer(
                {n: r for n, r in rows.items() if any(held(c, r.get(c)) not in tried for c in turned_down)}
            )
        if only := operation.only:
            rows = prefer({n: row for n, row in rows.items() if only.holds(with_row(blank, row))})
        tools = {name for task in tasks for name in self._tools_in[task]}
        needed = {o.table for name in tools if (o := self._program.tools[name].operation) and o.verb != "add"}
        for each in self._references:
            if each.parent == operation.table and each.table in needed:
                named = set(self._cells(each.table, each.column))
                rows = prefer({n: row for n, row in rows.items() if cell_key(row.get(each.key)) in named})
        return sorted(random.Random(0).sample(list(rows), min(len(rows), MOST_ROWS_DRAWN)))

    @cached_property
    def _tools_in(self) -> dict[str, set[str]]:
        program = self._program
        tools = {task: set[str]() for task in ("", *program.tasks)}
        for node in program.nodes.values():
            tools[node.task].update(program.design.with_fallbacks(node.state.use))
        return tools

    @cached_property
    def _references(self) -> list[Reference]:
        cells = {
            (table, column): self._cells(table, column)
            for table, rows in self._tables.items()
            for column in columns_of(rows)
        }
        values = {place: set(column) for place, column in cells.items()}
        keys = [place for place, column in cells.items() if 0 < len(column) == len(values[place])]
        found: dict[tuple[str, str], Reference] = {}
        for (table, column), named in values.items():
            for parent, key in keys if named else ():
                # Small numbers are alike in any two columns, so their names must agree too.
                is_named_so = column in parent or (key in column and column != "id")
                is_likely = is_named_so or not isinstance(next(iter(named)), Decimal)
                if parent != table and is_likely and 2 * len(named & values[parent, key]) > len(named):
                    found.setdefault((table, parent), Reference(table, column, parent, key))
        return list(found.values())

    def _cells(self, table: str, column: str) -> list[Hashable]:
        cells = (row.get(column) for row in self._tables[table])
        return [cell_key(cell) for cell in cells if isinstance(cell, str | Decimal)]


def _lookups(program: Program) -> Iterator[Lookup]:
    for name, tool in program.tools.items():
        if (operation := tool.operation) and operation.table in program.tables:
            compared = {each.source.strip(): column for column, each in operation.where.items()}
            if columns := {name: column for name, column in compared.items() if name in program.collected}:
                yield Lookup(name, operation, columns)
