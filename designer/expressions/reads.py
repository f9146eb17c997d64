"""Dependency analysis: which quantities an expression reads, and which only through comparisons."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from designer.expressions import operations
from designer.expressions.compiler import Compiler, table_named
from designer.expressions.scope import HISTORY, Evaluate, Scope
from designer.expressions.syntax import Syntax, parse
from designer.values import Value

# Stands for the argument of `visits`, `calls` or `asked` when it is not a literal.
ANY = ""


class Quantity(NamedTuple):
    # "variable", "built_in", "table", or the function that looks it up, such as "visits".
    kind: str
    name: str


NUMBERS = ("number", "money")
COUNTS = frozenset({Quantity("built_in", "turns"), Quantity("built_in", "elapsed")})


@dataclass(frozen=True)
class Test:
    """A comparison of one quantity with a constant."""

    holds: Callable[[Value], Value]
    constant: Value


@dataclass
class Reads:
    # Any change in these may change the result.
    whole: set[Quantity] = field(default_factory=set)
    # These matter only through their comparisons, which are keyed by source text.
    tests: dict[Quantity, dict[str, Test]] = field(default_factory=dict)
    # Whatever each quantity is compared with, constant or not.
    rivals: dict[Quantity, dict[str, Evaluate]] = field(default_factory=dict)

    def __contains__(self, quantity: Quantity) -> bool:
        return quantity in self.whole or quantity in self.tests

    def minds_value(self, quantity: Quantity) -> bool:
        """Whether the value matters, and not only whether it is null."""
        return quantity in self.whole or bool(self.tests.get(quantity))


def note_reads(compiler: Compiler, source: str, reads: Reads) -> None:
    """Add what an expression reads, through formulas too. A bad one reads nothing, as it always fails."""
    if source and not compiler.expression(source).error:
        syntax = parse(source)
        _Reader(compiler, syntax, reads).visit(syntax.tree)


def note_shape(compiler: Compiler, source: str, reads: Reads) -> None:
    """Add only what decides the result's type, and whether it is null."""
    if source and not compiler.expression(source).error:
        syntax = parse(source)
        _Reader(compiler, syntax, reads).visit_shape(syntax.tree)


def constant_in(compiler: Compiler, syntax: Syntax, node: ast.expr) -> list[Value]:
    """The node's value as a list of one, or an empty list if it depends on the conversation."""
    inner = Reads()
    _Reader(compiler, syntax, inner).visit(node)
    reads_a_row = compiler.outer and any(
        syntax.name_of(each) == "row" for each in ast.walk(node) if isinstance(each, ast.Name)
    )
    if inner.whole or inner.tests or reads_a_row:
        return []
    return [compiler.subexpression(syntax, node).evaluate(cast(Scope, None))]


@dataclass
class _Reader:
    compiler: Compiler
    syntax: Syntax
    reads: Reads

    def visit(self, node: ast.expr) -> None:
        if quantity := self._quantity(node):
            self.reads.whole.add(quantity)
            return
        match node:
            case ast.Name() if self._is_the_row(node):
                pass
            case ast.Name() if (name := self.syntax.name_of(node)) in self.compiler.design.variables:
                formula = self.compiler.design.variables[name].formula
                note_reads(self.compiler.outer or self.compiler, formula, self.reads)
            case ast.Compare():
                sides = [node.left, *node.comparators]
                for operator, left, right in zip(node.ops, sides, sides[1:], strict=False):
                    self._compare(operator, left, right)
            case ast.Call():
                if (called := self.syntax.name_of(node.func)) in HISTORY:
                    self.reads.whole.add(Quantity(called, ANY))
                for argument in node.args:
                    self.visit(argument)
            case _:
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        self.visit(child)

    def visit_shape(self, node: ast.expr) -> None:
        """In arithmetic only an operand's being null affects the result's type, except for a divisor."""
        quantity, variables = self._quantity(node), self.compiler.design.variables
        match node:
            case _ if quantity and (quantity.kind in ("visits", "calls") or quantity in COUNTS):
                pass
            case _ if quantity and quantity.kind == "variable" and variables[quantity.name].type in NUMBERS:
                self.reads.tests.setdefault(quantity, {})
            case ast.Name() if not quantity and (name := self.syntax.name_of(node)) in variables:
                note_shape(self.compiler, variables[name].formula, self.reads)
            case ast.BinOp():
                self.visit_shape(node.left)
                (self.visit if isinstance(node.op, ast.Div) else self.visit_shape)(node.right)
            case ast.Call(args=[first, *others]) if self.syntax.name_of(node.func) in (
                "min",
                "max",
                "abs",
                "round",
            ):
                self.visit_shape(first)
                for other in others:
                    (self.visit if self.syntax.name_of(node.func) == "round" else self.visit_shape)(other)
            case _:
                self.visit(node)

    def _compare(self, operator: ast.cmpop, left: ast.expr, right: ast.expr) -> None:
        operate = operations.BINARY[type(operator)]
        for side, other, flipped in ((left, right, False), (right, left, True)):
            quantity = self._quantity(side)
            if quantity is None:
                self.visit(side)
                continue
            text = f"{type(operator).__name__} {flipped} {self.syntax.text_of(other)}"
            rival = self.compiler.subexpression(self.syntax, other).evaluate
            self.reads.rivals.setdefault(quantity, {})[text] = rival
            if constant := constant_in(self.compiler, self.syntax, other):
                self.reads.tests.setdefault(quantity, {})[text] = _test(operate, constant[0], flipped)
            else:
                self.reads.whole.add(quantity)

    def _is_the_row(self, node: ast.expr) -> bool:
        return self.compiler.outer is not None and self.syntax.name_of(node) == "row"

    def _quantity(self, node: ast.expr) -> Quantity | None:
        variables = self.compiler.design.variables
        if table := table_named(self.compiler, self.syntax, node):
            return Quantity("table", table)
        if self._is_the_row(node):
            return None
        if name := self.syntax.name_of(node):
            if name in variables:
                return None if variables[name].formula else Quantity("variable", name)
            return None if name == "rules" else Quantity("built_in", name)
        if isinstance(node, ast.Call) and (called := self.syntax.name_of(node.func)) in HISTORY:
            part = self.syntax.id_in(node.args[0])
            return None if part is None else Quantity(called, part)
        return None


def _test(operate: operations.Binary, constant: Value, flipped: bool) -> Test:
    if flipped:
        return Test(lambda value: operate(constant, value), constant)
    return Test(lambda value: operate(value, constant), constant)
