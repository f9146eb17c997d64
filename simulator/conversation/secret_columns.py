"""The columns of a table that hold secrets, whether or not anyone has typed them."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from designer.analysis.references import references_in
from designer.expressions import ExpressionError
from designer.expressions.syntax import Syntax, parse
from designer.model.tables import columns_of
from designer.values import Value
from simulator.kernel import Program, without_columns


def secret_columns(program: Program, table: str) -> set[str]:
    """Those that are matched against a secret, or get one. All, if a tool finds rows into a secret."""
    if not program.secrets:
        return set()
    hidden = set(program.secrets | fields_read_as_secrets(program))
    for tool in program.tools.values():
        operation = tool.operation
        if operation is None or operation.table != table:
            continue
        cells = [*operation.where.items(), *operation.values.items()]
        hidden.update(column for column, value in cells if value.reveals & program.secrets)
        if operation.into in program.secrets:
            hidden.update(columns_of(program.design.tables.get(table, [])), operation.values)
    return hidden


def without_secret_columns(program: Program, values: dict[str, Value]) -> dict[str, Value]:
    if not program.secrets:
        return values
    return without_columns(secret_in_any_table(program), program.variables, values)


@lru_cache(maxsize=16)
def secret_in_any_table(program: Program) -> set[str]:
    """A record does not say which table it came from, so a name that is secret in one is masked in all."""
    return secret_columns(program, "").union(*(secret_columns(program, t) for t in program.design.tables))


@lru_cache(maxsize=16)
def fields_read_as_secrets(program: Program) -> frozenset[str]:
    """`code` in `pin == customer.code`, and in any expression that gives a secret its value."""
    return frozenset(_fields_beside_secrets(program))


def _fields_beside_secrets(program: Program) -> Iterator[str]:
    mentions = references_in(program.design)
    for mention in (each for each in mentions if each.role in ("expression", "row_expression")):
        try:
            syntax = parse(mention.text)
        except (ExpressionError, RecursionError):
            continue
        sides = [syntax.tree] if program.secrets.intersection(mention.place[-2:]) else []
        for node in ast.walk(syntax.tree):
            pair = _compared(syntax, node)
            sides += pair if any(syntax.name_of(side) in program.secrets for side in pair) else []
        for side in sides:
            if isinstance(side, ast.Attribute):
                yield syntax.token(side.attr).value
            elif name := syntax.id_in(side.slice if isinstance(side, ast.Subscript) else side):
                yield name


def _compared(syntax: Syntax, node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Call) and syntax.name_of(node.func) == "where":
        return node.args[1:]
    return [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
