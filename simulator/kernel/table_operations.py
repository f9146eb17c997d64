"""A tool's operation on a table: finding, adding, changing or removing rows."""

from designer.expressions.compiled import Assignment, Expression
from designer.expressions.scope import with_row
from designer.expressions.tables import Row, RowChange, combined
from designer.values import is_oversized
from simulator.kernel.context import Context
from simulator.kernel.definition import TableOperation
from simulator.kernel.trace import Attempted


def operate(context: Context, operation: TableOperation, attempted: Attempted) -> list[Assignment]:
    """Records on the attempt what it did, and gives the write of what it found."""
    moment, table = context.moment, context.program.tables.get(operation.table)
    if table is None:
        context.end("stuck", "unknown_name", operation.table)
    if operation.into and operation.into not in moment.variables:
        context.end("stuck", "unknown_name", operation.into)
    changes = moment.table_changes.get(operation.table, ())
    if operation.verb == "add":
        rows, made = [], [RowChange(table.next_position(changes), None, _cells(context, operation, {}))]
    else:
        where = {column: context.evaluate(value) for column, value in operation.where.items()}
        rows = [
            (position, row)
            for position, row in table.matching(changes, where)
            if operation.only is None or context.evaluate(operation.only, with_row(moment, row))
        ]
        made = [
            RowChange(position, row, _cells(context, operation, row) if operation.verb == "change" else None)
            for position, row in (rows if operation.verb != "find" else ())
        ]
    attempted.table, attempted.matched, attempted.rows = operation.table, len(rows or made), tuple(made)
    if made:
        moment.table_changes = moment.table_changes | {operation.table: combined(changes, made)}
    if not operation.into:
        return []
    found = [row for _, row in rows]
    value = (
        (found if context.program.variables[operation.into].type == "list" else found[0]) if found else None
    )
    return [Assignment(operation.into, operation.into, (), Expression("", lambda _: value))]


def _cells(context: Context, operation: TableOperation, row: Row) -> Row:
    scope = with_row(context.moment, row)
    cells = row | {column: context.evaluate(value, scope) for column, value in operation.values.items()}
    if is_oversized(cells):
        context.end("stuck", "bad_write", operation.table, "size")
    return cells
