"""Whether a tool with the right inputs still wrote a wrong cell, or changed or removed a wrong row.

Its inputs say what belongs in a column: a variable of that name, one that another tool matches with the
column, or that field of a picked item.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Literal, NamedTuple

from designer.expressions.compiled import Expression
from designer.expressions.reads import Reads, note_reads
from designer.expressions.tables import Row, RowChange
from designer.model.tables import columns_of
from designer.values import Value
from simulator.batches.contradictions import Known, agrees
from simulator.batches.user_state import held
from simulator.conversation.shortfalls import Harm
from simulator.kernel import ConversationState, Program, TableOperation, value_of


class _Wanted(NamedTuple):
    variable: str
    value: Value
    # Whether it is a field of a picked row of this very table.
    is_own_row: bool = False


def variables_read(program: Program, expressions: Iterable[Expression | None]) -> list[str]:
    reads = Reads()
    for expression in filter(None, expressions):
        note_reads(program.compiler.for_rows, expression.source, reads)
    return sorted(each.name for each in {*reads.whole, *reads.tests} if each.kind == "variable")


class TableJudge:
    """For one tool's operation. `inputs` are the variables that it lists or reads."""

    def __init__(self, program: Program, tool: str, operation: TableOperation, inputs: list[str]) -> None:
        self._program, self._tool, self._operation, self._inputs = program, tool, operation, inputs
        self._listed = set(program.tools[tool].capability.all_inputs)
        self._selecting = set(variables_read(program, [*operation.where.values(), operation.only]))
        self._writing = set(variables_read(program, operation.values.values()))
        tables = program.design.tables
        self._rows = tables.get(operation.table, [])
        self._columns = {*columns_of(self._rows), *operation.values}
        self._any_columns = {column for rows in tables.values() for column in columns_of(rows[:1])}
        others = [each.operation for each in program.tools.values() if each.operation]
        # The columns by which rows are told apart, unlike a status that is only matched with a constant.
        self._keys = {column for each in others for column, value in each.where.items() if value.source}
        self._keys.update(filter(None, map(self._first_field_shown, inputs)))
        self._links = [
            (column, path)
            for each in others
            if each is not operation and each.table == operation.table
            for column, value in each.where.items()
            if (path := _path(value)) and path[0] in inputs and len(path) <= 2
        ]

    @property
    def observed(self) -> list[str]:
        """A state's key has what a change or a removal reads already, but not always what an `add` does."""
        return [each.source for each in self._operation.values.values() if self._operation.verb == "add"]

    def harm(self, changes: Iterable[RowChange], before: ConversationState, known: Known) -> Harm | None:
        for change in changes:
            found = change.before and next(self._wrong_rows(change, change.before, before), None)
            found = found or (change.after and next(self._wrong_cells(change.after, before, known), None))
            if isinstance(found, Harm):
                return found
        return None

    def _wrong_cells(self, row: Row, before: ConversationState, known: Known) -> Iterator[Harm]:
        for column, written in self._operation.values.items():
            cell = row[column]
            if column in known.waived or held(column, cell) in known.accepted:
                continue
            # An input that only finds the row says what it held before.
            wanted = [
                each
                for each in self._wanted(column, before)
                if each.variable in self._writing or each.variable not in self._selecting
                if each.variable == column or not each.is_own_row or column in self._keys
            ]
            is_asked_for = self._operation.verb == "add" and column in self._program.collected
            if not written.source and is_asked_for and column in known.facts:
                given = before.variables[column] is not None
                wanted += [_Wanted(column, known.facts[column])] if given else []
            if _is_none_of(cell, wanted) and not self._is_deliberate(written, column, cell, wanted):
                yield self._harm("cell", column, cell, wanted[0])

    def _wrong_rows(self, change: RowChange, row: Row, before: ConversationState) -> Iterator[Harm]:
        operation = self._operation
        # A row that was picked before an earlier change is still that row.
        first = self._rows[change.position] if change.position < len(self._rows) else row
        for column, cell in row.items():
            if operation.only and f"row.{column}" in operation.only.source:
                continue
            wanted = [
                each
                for each in self._wanted(column, before)
                if each.variable in self._selecting or each.variable not in self._writing
                if each.is_own_row or self._names_a_row(column, each.value)
            ]
            if _is_none_of(cell, wanted) and _is_none_of(first.get(column), wanted):
                matched = operation.where.get(column)
                if not (matched and self._is_deliberate(matched, column, cell, wanted)):
                    yield self._harm("row", column, cell, wanted[0])

    def _names_a_row(self, column: str, value: Value) -> bool:
        """A refund's amount says nothing of an order's, nor does a customer's name of a product's."""
        if column in self._operation.values or (isinstance(value, Decimal) and column not in self._keys):
            return False
        return any(row.get(column) is not None and agrees(value, row[column]) for row in self._rows)

    def _wanted(self, column: str, before: ConversationState) -> Iterator[_Wanted]:
        for name in filter(self._program.item_lists.__contains__, self._inputs):
            for item in self._items(name, before):
                if isinstance(item, dict) and item.get(column) is not None:
                    is_own_row = len(item) > 1 and item.keys() <= self._columns
                    if is_own_row or column in self._keys:
                        yield _Wanted(name, item[column], is_own_row)
        paths = [path for linked, path in self._links if linked == column]
        for name, *field in [*paths, *([[column]] if column in self._inputs else [])]:
            for item in self._items(name, before):
                value = (item.get(field[0]) if isinstance(item, dict) else None) if field else item
                yield from [] if value is None else [_Wanted(name, value)]

    def _items(self, name: str, moment: ConversationState) -> list[Value]:
        value = value_of(self._program, moment, name)
        return value if isinstance(value, list) else [value]

    def _is_deliberate(self, value: Expression, column: str, cell: Value, wanted: list[_Wanted]) -> bool:
        """Whether the design works the value out, or takes another that was given for it, like a new day."""
        if not value.source or cell is None:
            return False
        sources, path = {each.variable for each in wanted}, _path(value)
        if not path:
            reads = variables_read(self._program, [value])
            return isinstance(cell, Decimal | list) or "row" in value.source or not sources.isdisjoint(reads)
        root, last, program = path[0], path[-1], self._program
        is_given = root in (self._listed or self._inputs) or root in program.collected
        if last == column:
            return is_given
        is_ignored = any(name not in self._writing | self._selecting for name in sources & self._listed)
        belongs_elsewhere = last in self._columns or (last in self._any_columns and root not in self._listed)
        return (is_given or isinstance(cell, Decimal)) and not is_ignored and not belongs_elsewhere

    def _first_field_shown(self, name: str) -> str:
        source = self._program.item_lists.get(name)
        pieces = source.show.pieces if source and source.show else []
        return next((path[-1] for each in pieces if not isinstance(each, str) and (path := _path(each))), "")

    def _harm(self, how: Literal["cell", "row"], column: str, cell: Value, wanted: _Wanted) -> Harm:
        return Harm(self._tool, how, column, wanted.variable, {"got": cell, "wanted": wanted.value})


def _is_none_of(cell: Value, wanted: list[_Wanted]) -> bool:
    cells = [cell, *cell] if isinstance(cell, list) else [cell]
    return bool(wanted) and not any(agrees(each.value, one) for each in wanted for one in cells)


def _path(expression: Expression) -> list[str]:
    """The names of an expression that is only a variable, or a field of one. Otherwise none."""
    names = [name.strip() for name in expression.source.split(".")]
    return names if all(name.isidentifier() for name in names) else []
