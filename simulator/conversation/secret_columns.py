"""The columns of a table that hold secrets, whether or not anyone has typed them."""

import ast
from contextlib import suppress
from functools import lru_cache

from designer.analysis.references import references
from designer.analysis.table_rows import field_name
from designer.expressions import ExpressionError
from designer.expressions.syntax import parse
from designer.model.tables import columns_of
from simulator.kernel import Program


def secret_columns(program: Program, table: str) -> set[str]:
    """Those that are matched against a secret, or get one. All, if a tool finds rows into a secret."""
    if not program.secrets:
        return set()
    hidden = set(program.secrets | _compared_fields(program))
    for tool in program.tools.values():
        operation = tool.operation
        if operation is None or operation.table != table:
            continue
        cells = [*operation.where.items(), *operation.values.items()]
        hidden.update(column for column, value in cells if value.reveals & program.secrets)
        if operation.into in program.secrets:
            hidden.update(columns_of(program.design.tables.get(table, [])), operation.values)
    return hidden


@lru_cache(maxsize=16)
def _compared_fields(program: Program) -> frozenset[str]:
    """The fields that a condition holds against a secret, as in `account.code == pin`."""
    document = program.design.model_dump(exclude_unset=True, exclude={"scenarios", "tables"})
    fields = set[str | None]()
    for mention in references(document):
        with suppress(ExpressionError, RecursionError):
            syntax = parse(mention.text if mention.role == "expression" else "null")
            for test in (node for node in ast.walk(syntax.tree) if isinstance(node, ast.Compare)):
                sides = [test.left, *test.comparators]
                if not program.secrets.isdisjoint(map(syntax.text_of, sides)):
                    fields.update(
                        field_name(syntax, side)
                        for side in sides
                        if isinstance(side, ast.Attribute | ast.Subscript)
                    )
    return frozenset(filter(None, fields))
