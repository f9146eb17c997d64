"""Compiles the entries of a `set` to assignments."""

import ast

from designer.expressions.compiled import Assignment, Expression
from designer.expressions.compiler import Compiler, failing
from designer.expressions.scope import BUILT_INS, Evaluate
from designer.expressions.syntax import ExpressionError, parse
from designer.i18n import tr_noop
from designer.values import MAX_VALUE_DEPTH, Value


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
