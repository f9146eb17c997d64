"""Values to try that come from data: those that hit a table's rows, and the items on offer."""

from collections.abc import Hashable, Sequence
from decimal import Decimal

from designer.expressions.reads import Quantity, Reads, note_reads
from designer.expressions.tables import cell_key
from designer.values import Value, show
from simulator.kernel import ConversationState, Program, TableOperation, has_its_list, items_on_offer
from simulator.statespace.fingerprints import Fingerprints

MOST_ROWS_TRIED = 8
# A column with more values than this names its rows, and does not sort them into kinds.
_MOST_KINDS = 12


class TableValues:
    def __init__(self, program: Program) -> None:
        self._program, self._fingerprint = program, Fingerprints()
        operations = (tool.operation for tool in program.tools.values())
        self._operations = [o for o in operations if o and o.verb != "add" and o.table in program.tables]
        self._columns = [
            {column: self._variables_in(value.source) for column, value in operation.where.items()}
            for operation in self._operations
        ]
        self._filtered_by = [self._variables_in(o.only.source if o.only else "") for o in self._operations]
        self._known: dict[Hashable, tuple[list[Value], frozenset[Hashable]]] = {}
        self._samples: dict[Hashable, list[Value]] = {}
        self.left_some_out = False

    def hits(self, name: str, moment: ConversationState) -> tuple[list[Value], frozenset[Hashable]] | None:
        """Some cells that a `where` compares with the variable, and the keys of all. None if none does."""
        found = [
            self._cells(place, column, name, moment)
            for place, columns in enumerate(self._columns)
            for column, names in columns.items()
            if names == {name}
        ]
        if not found:
            return None
        cells = {cell_key(cell): cell for some, _ in found for cell in some}
        is_text = self._program.variables[name].type == "text"
        values = [show(cell) if is_text else cell for cell in cells.values()]
        return values, frozenset[Hashable]().union(*(keys for _, keys in found))

    def rows_tested_against(self, name: str) -> list[Value]:
        """Some rows of each table whose `only` reads the variable."""
        operations = zip(self._operations, self._filtered_by, strict=True)
        tables = dict.fromkeys(operation.table for operation, names in operations if name in names)
        return [row for table in tables for row in self._sample(self._program.tables[table].rows)]

    def picks(self, name: str, moment: ConversationState) -> list[Value]:
        program = self._program
        items = items_on_offer(program, moment, name) if has_its_list(program, moment, name) else []
        some = self._sample(items)
        if program.variables[name].type != "list":
            return some
        return [*([item] for item in some), *([some] if len(some) > 1 else [])]

    def _cells(
        self, place: int, column: str, name: str, moment: ConversationState
    ) -> tuple[list[Value], frozenset[Hashable]]:
        """Of the rows that match the rest of the `where`, as far as that is known."""
        operation = self._operations[place]
        rest = {
            other: value
            for other, expression in operation.where.items()
            if name not in self._columns[place][other] and not expression.error
            if (value := expression.evaluate(moment)) is not None
        }
        changes = moment.table_changes.get(operation.table, ())
        key = (place, column, self._fingerprint([list(rest.items()), changes]))
        if key not in self._known:
            self._known[key] = self._cells_matching(operation, column, rest, moment)
        return self._known[key]

    def _cells_matching(
        self, operation: TableOperation, column: str, where: dict[str, Value], moment: ConversationState
    ) -> tuple[list[Value], frozenset[Hashable]]:
        table, changes = self._program.tables[operation.table], moment.table_changes.get(operation.table, ())
        rows = [row for _, row in table.matching(changes, where) if row.get(column) is not None]
        first_with = {cell_key(row[column]): row for row in reversed(rows)}
        if len(first_with) > MOST_ROWS_TRIED:
            rows = self._sample(rows)
        return list({cell_key(row[column]): row[column] for row in rows}.values()), frozenset(first_with)

    def _sample(self, items: list[Value]) -> list[Value]:
        if len(items) <= MOST_ROWS_TRIED:
            return items
        self.left_some_out = True
        if (key := self._fingerprint(items)) not in self._samples:
            self._samples[key] = most_varied(items)
        return self._samples[key]

    def _variables_in(self, source: str) -> set[str]:
        note_reads(self._program.compiler.for_rows, source, reads := Reads())
        quantities: list[Quantity] = [*reads.whole, *reads.tests]
        return {each.name for each in quantities if each.kind == "variable"}


def most_varied(items: Sequence[Value]) -> list[Value]:
    """A few rows or items that between them show each kind, each empty cell and the extremes of a column."""
    rows = [item if isinstance(item, dict) else {"": item} for item in items]
    traits: list[set[Hashable]] = [set() for _ in rows]
    for column in dict.fromkeys(column for row in rows for column in row):
        cells = [row.get(column) for row in rows]
        keys = list(map(cell_key, cells))
        numbers = [cell for cell in cells if isinstance(cell, Decimal)]
        ordered: list[Value] = [*numbers] or [cell for cell in cells if isinstance(cell, str)]
        notable = {None, *map(cell_key, (min(ordered), max(ordered)) if ordered else ())}
        has_kinds = len(set(keys)) <= min(_MOST_KINDS, len(rows) // 2)
        for own, key in zip(traits, keys, strict=True):
            own.update([(column, key)] if has_kinds or key in notable else ())
    chosen, unseen = [0], set[Hashable]().union(*traits) - traits[0]
    while unseen and len(chosen) < MOST_ROWS_TRIED:
        gains = [len(own & unseen) for own in traits]
        chosen.append(gains.index(max(gains)))
        unseen -= traits[chosen[-1]]
    return [items[place] for place in sorted(chosen)]
