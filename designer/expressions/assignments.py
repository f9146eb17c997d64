"""The entries of a `set`: where each one writes, and what."""

import ast
from dataclasses import dataclass

from designer.expressions import operations
from designer.expressions.compiler import Compiler, Expression, failing
from designer.expressions.scope import BUILT_INS, Evaluate
from designer.expressions.syntax import ExpressionError, parse
from designer.i18n import tr_noop
from designer.values import MAX_VALUE_DEPTH, Value


@dataclass(frozen=True)
class Assignment:
    target: str
    variable: str
    route: tuple[Evaluate, ...]
    value: Expression


def formula_in(value: Value) -> str | None:
    """The expression of a value that starts with `=`."""
    return value[1:].strip() if isinstance(value, str) and value.startswith(("=", "＝")) else None


def compile_assignment(compiler: Compiler, target: str, value: Value, literal: bool = False) -> Assignment:
    try:
        variable, route = _destination(compiler, target)
    except ExpressionError as error:
        return Assignment(target, target, (), failing(target, error))
    formula = None if literal else formula_in(value)
    expression = Expression("", lambda _: value) if formula is None else compiler.expression(formula)
    return Assignment(target, variable, route, expression)


def with_part(whole: Value, route: list[Value], part: Value) -> Value:
    """A copy of `whole` with `part` at the end of the route. Raises LookupError if there is no such place."""
    if not route:
        return part
    key, *rest = route
    if isinstance(key, str) and isinstance(whole, dict | None):
        record = whole or {}
        return {**record, key: with_part(record.get(key), rest, part)}
    place = operations.position(whole, key) if isinstance(whole, list) else None
    if place is None:
        raise LookupError(key)
    items = list(whole)
    items[place] = with_part(items[place], rest, part)
    return items


def _destination(compiler: Compiler, target: str) -> tuple[str, tuple[Evaluate, ...]]:
    variables = compiler.design.variables
    name, route = (target, ()) if target in variables else _path(compiler, target)
    if name not in variables and (name in BUILT_INS or name == "rules"):
        raise ExpressionError(tr_noop("“{name}” is built in and cannot be set"), name=name)
    compiler.require("variables", name)
    if variables[name].formula:
        raise ExpressionError(tr_noop("“{name}” has a formula and cannot be set"), name=name)
    return name, route


def _path(compiler: Compiler, target: str) -> tuple[str, tuple[Evaluate, ...]]:
    syntax = parse(target)
    node, route = syntax.tree, list[Evaluate]()
    while isinstance(node, ast.Attribute | ast.Subscript):
        if isinstance(node, ast.Attribute):
            route.append(_constant(syntax.token(node.attr).value))
        else:
            route.append(compiler.subexpression(syntax, node.slice).evaluate)
        node = node.value
        if len(route) > MAX_VALUE_DEPTH:
            raise ExpressionError(tr_noop("it is nested too deeply"))
    name = syntax.text_of(node) if isinstance(node, ast.Name) else target
    return name, tuple(reversed(route))


def _constant(value: Value) -> Evaluate:
    return lambda _: value
