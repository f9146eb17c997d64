"""Splits a condition into the clauses that the editor shows as rows of drop-downs, and joins them again."""

import ast
from dataclasses import dataclass
from typing import Literal

from designer.expressions.syntax import ExpressionError, Syntax, parse

Joiner = Literal["and", "or"]

COMPARISONS: dict[type[ast.AST], str] = {  # not shown
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.In: "in",
    ast.NotIn: "not in",
}
# Tests that need nothing on their right.
LONE_TESTS = {"true": "{}", "false": "not {}", "set": "{} != null", "unset": "{} == null"}


@dataclass(frozen=True)
class Clause:
    """`subject` and `operand` are expressions; `test` is a comparison or one of the lone tests."""

    subject: str
    test: str = "true"
    operand: str = ""

    def __str__(self) -> str:
        if self.test in LONE_TESTS:
            return LONE_TESTS[self.test].format(self.subject)
        return f"{self.subject} {self.test} {self.operand or 'null'}"


@dataclass(frozen=True)
class Condition:
    clauses: tuple[Clause, ...] = ()
    joiner: Joiner = "and"
    # Whether the whole condition is negated.
    denied: bool = False

    def __str__(self) -> str:
        text = f" {self.joiner} ".join(map(str, self.clauses))
        return f"not ({text})" if self.denied and text else text


def split_condition(source: str) -> Condition | None:
    """None if the text is not an expression."""
    return _split(source, denied=False)


def split_denial(source: str) -> Condition | None:
    """None if the text is not of the form `not (…)`."""
    return _split(source, denied=True)


def _split(source: str, denied: bool) -> Condition | None:
    if not source.strip():
        return Condition(denied=denied)
    try:
        syntax = parse(source)
        tree = syntax.tree
        if denied:
            if not (isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.Not)):
                return None
            tree = tree.operand
        nodes = tree.values if isinstance(tree, ast.BoolOp) else [tree]
        clauses = tuple(clause_of(syntax, node) for node in nodes)
    except (ExpressionError, RecursionError):
        return None
    return Condition(clauses, "or" if isinstance(getattr(tree, "op", None), ast.Or) else "and", denied)


def clause_of(syntax: Syntax, node: ast.expr) -> Clause:
    match node:
        case ast.UnaryOp(op=ast.Not()):
            return Clause(_side(syntax, node.operand), "false")
        case ast.Compare(ops=[operator], comparators=[right]):
            subject, test, operand = (
                _side(syntax, node.left),
                COMPARISONS[type(operator)],
                _side(syntax, right),
            )
            if operand == "null" and test in ("==", "!="):
                return Clause(subject, "unset" if test == "==" else "set")
            return Clause(subject, test, operand)
    return Clause(_side(syntax, node))


def _side(syntax: Syntax, node: ast.expr) -> str:
    negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    loose = negation or isinstance(node, ast.BoolOp | ast.Compare | ast.IfExp)
    return f"({syntax.text_of(node)})" if loose else syntax.text_of(node)
