"""Compiles a syntax tree to a function of the conversation, checking every name."""

import ast
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from designer.errors import did_you_mean
from designer.expressions import operations
from designer.expressions.compiled import Expression
from designer.expressions.retrieval import Knowledge
from designer.expressions.scope import BUILT_INS, HISTORY, Evaluate, Scope
from designer.expressions.syntax import ExpressionError, Syntax, parse
from designer.expressions.tables import Table
from designer.i18n import tr, tr_noop, trc
from designer.model import Design, Section
from designer.model.builtins import BUILT_IN_INTENTS
from designer.values import Value

# Both count the formulas that an expression reads.
MAX_DEPTH = 100
MAX_PARTS = 5000
MAX_FORMULA_CHAIN = 20

NOUNS: dict[Section, str] = {
    "states": tr_noop("state"),
    "variables": tr_noop("variable"),
    "intents": tr_noop("intent"),
    "capabilities": tr_noop("tool"),
    "goals": tr_noop("goal"),
    "constraints": tr_noop("constraint"),
    "rules": tr_noop("rule"),
    "scenarios": tr_noop("scenario"),
    "tasks": tr_noop("task"),
    "tables": tr_noop("table"),
}
_ONE_IN_QUOTES = {
    "states": tr_noop("{name}() takes one state, in quotes"),
    "capabilities": tr_noop("{name}() takes one tool, in quotes"),
    "intents": tr_noop("{name}() takes one intent, in quotes"),
    "tasks": tr_noop("{name}() takes one task, in quotes"),
}


class UnknownNameError(ExpressionError):
    """An expression names something that the design does not have."""

    def __init__(self, section: Section, name: str, known: Collection[str]) -> None:
        super().__init__(name)
        self.name, self._section, self._known = name, section, known

    def __str__(self) -> str:
        noun = trc("of a flow", "state") if self._section == "states" else tr(NOUNS[self._section])
        fault = tr("there is no {noun} “{name}”", noun=noun, name=self.name)
        hint = did_you_mean(self.name, self._known)
        return tr("{fault}.", fault=fault) + hint if hint else fault


def failing(source: str, error: ExpressionError) -> Expression:
    def fail(_: Scope) -> Value:
        raise error.with_traceback(None)

    return Expression(source, fail, error)


class Compiler:
    def __init__(self, design: Design, outer: "Compiler | None" = None) -> None:
        self.design, self.outer = design, outer
        self._compiled: dict[str, Expression] = {}
        self._open_formulas: list[str] = []

    def expression(self, source: str) -> Expression:
        if source not in self._compiled:
            try:
                syntax = parse(source)
                self._compiled[source] = self.subexpression(syntax, syntax.tree)
            except ExpressionError as error:
                self._compiled[source] = failing(source, error)
            except RecursionError:
                self._compiled[source] = failing(source, ExpressionError(tr_noop("it is nested too deeply")))
        return self._compiled[source]

    def subexpression(self, syntax: Syntax, node: ast.expr) -> Expression:
        expression = Expression(syntax.source, lambda _: None)
        expression.evaluate = _Builder(self, syntax, expression).build(node, 1, revealed=True)
        return expression

    @cached_property
    def for_rows(self) -> "Compiler":
        """The compiler of expressions that may read `row`."""
        return Compiler(self.design, self)

    @cached_property
    def tables(self) -> dict[str, Table]:
        if self.outer:
            return self.outer.tables
        return {name: Table(rows) for name, rows in self.design.tables.items()}

    def formula(self, name: str) -> Expression:
        if self.outer:
            return self.outer.formula(name)
        if name in self._open_formulas:
            raise ExpressionError(tr_noop("the formula of “{name}” depends on itself"), name=name)
        if len(self._open_formulas) >= MAX_FORMULA_CHAIN:
            raise ExpressionError(
                tr_noop("more than {most} formulas depend on each other in a row"), most=MAX_FORMULA_CHAIN
            )
        self._open_formulas.append(name)
        try:
            return self.expression(self.design.variables[name].formula)
        finally:
            self._open_formulas.pop()

    @cached_property
    def functions(self) -> dict[str, tuple[Callable[..., Value], int, int]]:
        return operations.FUNCTIONS | {
            "answer_to": (lambda question: self.knowledge.answer_to(question), 1, 1)
        }

    @cached_property
    def knowledge(self) -> Knowledge:
        return self.outer.knowledge if self.outer else Knowledge(self.design)

    @cached_property
    def _intents(self) -> set[str]:
        offered = {self.design.choice_label(arrow) for _, arrow in self.design.flow.arrows() if arrow.plain}
        return {*self.design.intents, *BUILT_IN_INTENTS, *offered}

    def unknown(self, section: Section, name: str) -> ExpressionError | None:
        """The error for naming this part, if the design does not have it."""
        known = self._intents if section == "intents" else self.design.section(section)
        return None if name in known else UnknownNameError(section, name, known)

    def require(self, section: Section, name: str) -> None:
        if error := self.unknown(section, name):
            raise error


@dataclass
class _Builder:
    compiler: Compiler
    syntax: Syntax
    result: Expression

    def build(self, node: ast.expr, depth: int, revealed: bool, whole: bool = True) -> Evaluate:
        """`whole` is false for the front part of a lookup, such as `order` in `order.paid`."""
        self._grow(depth, 1)
        evaluate = self._build(node, depth + 1, revealed)
        if whole and self._is_lookup(node):
            self.result.lookups[self.syntax.text_of(node)] = evaluate
        return evaluate

    def _grow(self, depth: int, parts: int) -> None:
        self.result.depth = max(self.result.depth, depth)
        self.result.parts += parts
        if depth > MAX_DEPTH or self.result.parts > MAX_PARTS:
            raise ExpressionError(tr_noop("it is nested too deeply or has too many parts"))

    def _is_lookup(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Call):
            return self.syntax.name_of(node.func) in HISTORY
        if table_named(self.compiler, self.syntax, node):
            return False  # an explanation must not hold a whole table
        return isinstance(node, ast.Attribute | ast.Subscript) or bool(self.syntax.name_of(node))

    def _build(self, node: ast.expr, depth: int, revealed: bool) -> Evaluate:
        match node:
            case ast.Name():
                token = self.syntax.token(node.id)
                value = token.value
                return (lambda _: value) if token.kind == "literal" else self._read(value, depth, revealed)
            case ast.Attribute() | ast.Subscript() if table := table_named(self.compiler, self.syntax, node):
                self.compiler.require("tables", table)
                rows = self.compiler.tables[table].as_changed
                return lambda scope: rows(scope.table_changes.get(table, ()))
            case ast.Attribute():
                name = self.syntax.token(node.attr).value
                if (
                    self.syntax.name_of(node.value) == "rules"
                    and "rules" not in self.compiler.design.variables
                ):
                    self.compiler.require("rules", name)
                    self._grow(depth, 1)
                    rule = self.compiler.design.rules[name]
                    return lambda _: rule
                record = self.build(node.value, depth, revealed, whole=False)
                return lambda scope: operations.field(record(scope), name)
            case ast.Subscript():
                items = self.build(node.value, depth, revealed, whole=False)
                index = self.build(node.slice, depth, False)
                return lambda scope: operations.item(items(scope), index(scope))
            case ast.List():
                entries = [self.build(entry, depth, revealed) for entry in node.elts]
                if sum(not self.syntax.is_literal(entry) for entry in node.elts) > 1:
                    return lambda scope: operations.bounded([entry(scope) for entry in entries])
                return lambda scope: [entry(scope) for entry in entries]
            case ast.UnaryOp(op=ast.Not()):
                denied = self.build(node.operand, depth, False)
                return lambda scope: not denied(scope)
            case ast.UnaryOp(op=ast.USub()):
                negated = self.build(node.operand, depth, revealed)
                return lambda scope: operations.negative(negated(scope))
            case ast.BinOp() if type(node.op) in operations.BINARY:
                left, right = (self.build(side, depth, revealed) for side in (node.left, node.right))
                return _binary(operations.BINARY[type(node.op)], left, right)
            case ast.Compare():
                sides = [self.build(side, depth, False) for side in (node.left, *node.comparators)]
                operators = [operations.BINARY[type(op)] for op in node.ops]
                return _short_circuit(list(map(_binary, operators, sides, sides[1:])), stop_on=False)
            case ast.BoolOp():
                operands = [self.build(operand, depth, revealed) for operand in node.values]
                return _short_circuit(operands, stop_on=isinstance(node.op, ast.Or))
            case ast.IfExp():
                test = self.build(node.test, depth, False)
                then, otherwise = (self.build(side, depth, revealed) for side in (node.body, node.orelse))
                return lambda scope: then(scope) if test(scope) else otherwise(scope)
            case ast.Call(keywords=[]) if called := self.syntax.name_of(node.func):
                return self._call(called, node.args, depth, revealed)
        raise ExpressionError(
            tr_noop("“{node}” is not something that an expression can do"), node=self.syntax.text_of(node)
        )

    def _read(self, name: str, depth: int, revealed: bool) -> Evaluate:
        design = self.compiler.design
        if name == "row" and self.compiler.outer:
            return attrgetter("row")
        if name not in design.variables:
            if name == "tables":
                raise ExpressionError(tr_noop("name one of the tables, as in tables.orders"))
            if name == "rules":
                return lambda _: design.rules
            if name in BUILT_INS:
                return BUILT_INS[name]
            self.compiler.require("variables", name)
        if revealed:
            self.result.reveals.add(name)
        if not design.variables[name].formula:
            return lambda scope: scope.variables[name]
        formula = self.compiler.formula(name)
        if formula.error:
            raise formula.error
        self._grow(depth + formula.depth, formula.parts)
        if revealed:
            self.result.reveals |= formula.reveals
        return formula.evaluate

    def _call(self, name: str, nodes: list[ast.expr], depth: int, revealed: bool) -> Evaluate:
        if name in HISTORY:
            return self._history(name, nodes, depth)
        functions = self.compiler.functions
        if name not in functions:
            known = ", ".join([*functions, *HISTORY])
            raise ExpressionError(
                tr_noop("there is no function “{name}”; the functions are {known}"), name=name, known=known
            )
        function, fewest, most = functions[name]
        if not fewest <= len(nodes) <= most:
            raise ExpressionError(tr_noop("{name}() cannot take {count} values"), name=name, count=len(nodes))
        arguments = [self.build(node, depth, revealed and name != "len") for node in nodes]
        return lambda scope: function(*[argument(scope) for argument in arguments])

    def _history(self, name: str, nodes: list[ast.expr], depth: int) -> Evaluate:
        section, look_back = HISTORY[name]
        if len(nodes) != 1:
            raise ExpressionError(_ONE_IN_QUOTES[section], name=name)
        if (part := self.syntax.id_in(nodes[0])) is not None:
            self.compiler.require(section, part)
            return lambda scope: look_back(scope, part)
        argument = self.build(nodes[0], depth, False)
        return lambda scope: look_back(scope, given) if isinstance(given := argument(scope), str) else None


def table_named(compiler: Compiler, syntax: Syntax, node: ast.expr) -> str | None:
    """The table in `tables.name` or `tables['name']`."""
    if not isinstance(node, ast.Attribute | ast.Subscript) or "tables" in compiler.design.variables:
        return None
    if syntax.name_of(node.value) != "tables":
        return None
    return syntax.token(node.attr).value if isinstance(node, ast.Attribute) else syntax.id_in(node.slice)


def _binary(operate: operations.Binary, left: Evaluate, right: Evaluate) -> Evaluate:
    return lambda scope: operate(left(scope), right(scope))


def _short_circuit(operands: list[Evaluate], stop_on: bool) -> Evaluate:
    def evaluate(scope: Scope) -> Value:
        for operand in operands:
            value = operand(scope)
            if bool(value) is stop_on:
                break
        return value

    return operands[0] if len(operands) == 1 else evaluate
