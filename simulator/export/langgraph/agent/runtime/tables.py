"""The design's sample rows, and what a mock can do with them.

A conversation sees only its own changes. A mock may make one operation, which counts if its outcome is of
kind `ok`. If no row matches, the outcome becomes `empty` and the mock's other writes are dropped.
"""

from collections.abc import Callable, Mapping
from copy import copy
from pathlib import Path
from typing import Any

from designer.expressions.compiled import Expression
from designer.expressions.tables import Row, Table
from designer.model.kinds import TableVerb
from designer.values import Value, from_json
from simulator.export.langgraph.agent.runtime.conversation import Conversation
from simulator.export.langgraph.agent.runtime.operators import decimals
from simulator.kernel.definition import TableOperation

# Takes the state and a row.
OfRow = Callable[[Any, Row], Value]


def read_tables(path: Path) -> dict[str, Table]:
    return {name: Table(rows) for name, rows in from_json(path.read_text(encoding="utf-8")).items()}


def find_rows(
    s: Conversation, table: str, where: Row | None = None, only: OfRow | None = None, into: str = ""
) -> None:
    """`into` takes every row if it is a list, and otherwise the first."""
    _operate(s, "find", table, where, only, into=into)


def add_row(s: Conversation, table: str, values: Row | None = None) -> None:
    _operate(s, "add", table, values=values)


def change_rows(
    s: Conversation,
    table: str,
    where: Row | None = None,
    only: OfRow | None = None,
    values: Mapping[str, Value | OfRow] | None = None,
) -> None:
    _operate(s, "change", table, where, only, values)


def remove_rows(s: Conversation, table: str, where: Row | None = None, only: OfRow | None = None) -> None:
    _operate(s, "remove", table, where, only)


def _operate(
    s: Conversation,
    verb: TableVerb,
    table: str,
    where: Row | None = None,
    only: OfRow | None = None,
    values: Mapping[str, Value | OfRow] | None = None,
    into: str = "",
) -> None:
    # The mock may go on to write to `s`, and the kernel evaluates these afterwards.
    before = copy(s)

    def expression(value: Value | OfRow) -> Expression:
        def evaluate(scope: Any) -> Value:
            return decimals(value(before, scope.row) if callable(value) else value)

        return Expression("", evaluate)

    def cells(given: Mapping[str, Value] | None) -> dict[str, Expression]:
        return {column: expression(value) for column, value in (given or {}).items()}

    condition = expression(only) if only else None
    s.apply_to_table(TableOperation(verb, table, cells(where), condition, cells(values), into))
