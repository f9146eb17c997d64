"""Which table's rows a variable or an expression holds, and whether a tool can match no row."""

import ast
import re
from collections.abc import Iterator, Set
from dataclasses import replace

from designer.analysis.references import Reference
from designer.expressions import ExpressionError, formula_in
from designer.expressions.syntax import Syntax, Token, parse
from designer.model import Design
from designer.model.tables import Selection
from designer.values import Value


def table_held_by(design: Design, name: str, seen: Set[str] = frozenset()) -> str | None:
    """The table that all of a variable's values come from, as one row or several."""
    if name in seen or name not in design.variables:
        return None
    variable, seen = design.variables[name], {*seen, name}
    tables: set[str | None] = {
        tool.find.table for tool in design.capabilities.values() if tool.find and tool.find.into == name
    }
    tables |= {table_given_by(design, each, seen) for each in (variable.source, variable.formula) if each}
    if not tables or variable.initial:
        return None
    tables |= {table_given_by(design, formula_in(value) or "", seen) for value in _written_to(design, name)}
    return tables.pop() if len(tables) == 1 else None


def _written_to(design: Design, name: str) -> Iterator[Value]:
    """What each `set` entry writes to a variable. True stands for a value that is not spelled out."""
    tools = design.capabilities.values()
    sets = [
        *(state.set for state in design.flow.states.values()),
        *(arrow.set for _, arrow in design.flow.arrows()),
        *(outcome.set for tool in tools for outcome in tool.outcomes.values()),
        *({output: True} for tool in tools if tool.prompt for output in tool.outputs),
    ]
    for entries in sets:
        for target, value in entries.items():
            if value is not None and re.split(r"[.\[]", target)[0] == name:
                yield value if target == name else True


def table_given_by(design: Design, source: str, seen: Set[str] = frozenset()) -> str | None:
    """The table whose rows an expression gives."""
    try:
        syntax = parse(source)
        return table_at(design, syntax, syntax.tree, seen=seen)
    except (ExpressionError, RecursionError):
        return None


def table_at(
    design: Design, syntax: Syntax, node: ast.expr, row: str | None = None, seen: Set[str] = frozenset()
) -> str | None:
    """The table whose rows a part of an expression gives. `row` is the table that the name `row` is from."""
    match node:
        case ast.Name():
            name = syntax.name_of(node)
            return row if name == "row" and row else table_held_by(design, name, seen)
        case ast.Attribute() | ast.Subscript() if (
            syntax.name_of(node.value) == "tables" and "tables" not in design.variables
        ):
            return field_name(syntax, node)
        case ast.Subscript() if isinstance(node.slice, ast.UnaryOp) or (
            syntax.is_literal(node.slice) and field_name(syntax, node) is None
        ):
            return table_at(design, syntax, node.value, row, seen)
        case ast.Call(args=[rows, _, _]) if syntax.name_of(node.func) == "where":
            return table_at(design, syntax, rows, row, seen)
    return None


def field_name(syntax: Syntax, node: ast.Attribute | ast.Subscript) -> str | None:
    """The name in `order.paid` or `order['paid']`."""
    if isinstance(node, ast.Attribute):
        return str(syntax.token(node.attr).value)
    return text_literal(syntax, node.slice)


def text_literal(syntax: Syntax, node: ast.expr) -> str | None:
    token = syntax.token(node.id) if isinstance(node, ast.Name) else None
    return token.value if token and token.kind == "literal" and isinstance(token.value, str) else None


def columns_read(design: Design, reference: Reference) -> Iterator[tuple[str, Token]]:
    """Each `rows.name`, `rows['name']` and `where(rows, 'name', …)`, as the table and the name's token."""
    row = _table_of_row(design, reference) if reference.reads_a_row else None
    for start, end in reference.spans:
        try:
            syntax = parse(reference.text[start:end])
        except ExpressionError:
            continue
        for node in ast.walk(syntax.tree):
            match node:
                case (
                    ast.Attribute(value=rows, attr=name) | ast.Subscript(value=rows, slice=ast.Name(id=name))
                ):
                    token = syntax.token(name)
                case ast.Call(args=[rows, ast.Name(id=name), _]) if syntax.name_of(node.func) == "where":
                    token = syntax.token(name)
                case _:
                    continue
            is_a_column = token.kind != "name" and isinstance(token.value, str)
            if is_a_column and (table := table_at(design, syntax, rows, row)):
                yield table, replace(token, start=start + token.start, end=start + token.end)


def _table_of_row(design: Design, reference: Reference) -> str | None:
    section, name = reference.place[:2]
    if section == "variables":
        return table_held_by(design, name)
    operation = design.capabilities[name].operation
    return operation.table if operation else None


def can_match_no_row(design: Design, capability: str) -> bool:
    """False for a tool that only goes back to a row that was found, or that takes a whole table."""
    operation = design.capabilities[capability].operation
    if not isinstance(operation, Selection):
        return False
    if operation.only:
        return True
    if not operation.where:
        removals = (tool.remove.table for tool in design.capabilities.values() if tool.remove)
        return not design.tables.get(operation.table) or operation.table in removals
    records = {_record_with(column, value) for column, value in operation.where.items()}
    return len(records) > 1 or table_held_by(design, records.pop()) != operation.table


def _record_with(column: str, value: Value) -> str:
    """The `visit` of `day: = visit.day`, or "" for any other entry."""
    record, _, field = (formula_in(value) or "").strip().partition(".")
    return record if field == column else ""
