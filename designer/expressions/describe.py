"""Describes an expression for people who do not program, with labels for ids and words for operators."""

import ast
from dataclasses import dataclass

from designer.expressions.clauses import clause_of
from designer.expressions.scope import HISTORY
from designer.expressions.syntax import ExpressionError, Syntax, parse
from designer.expressions.templates import holes
from designer.i18n import current_language, speaking, tr, tr_noop, trc
from designer.model import Design, Language

_CALLS = {
    "visited": tr_noop("“{part}” was reached"),
    "visits": tr_noop("visits to “{part}”"),
    "calls": tr_noop("calls to “{part}”"),
    "asked": tr_noop("the user asked for “{part}”"),
    "done": tr_noop("“{part}” succeeded"),
}
# By name and number of arguments.
_FUNCTIONS = {
    ("len", 1): tr_noop("number of {first}"),
    ("sum", 1): tr_noop("sum of {first}"),
    ("abs", 1): tr_noop("{first} without its sign"),
    ("round", 1): tr_noop("{first}, rounded"),
    ("round", 2): tr_noop("{first}, rounded to {second} places"),
    ("where", 3): tr_noop("{first} whose {second} is {third}"),
    ("answer_to", 1): tr_noop("the knowledge entry for {first}"),
    ("days_between", 2): tr_noop("days from {first} to {second}"),
    ("hours_between", 2): tr_noop("hours from {first} to {second}"),
}
_EXTREMES = {"min": tr_noop("the least of ({parts})"), "max": tr_noop("the greatest of ({parts})")}
_LONE_TESTS = {"set": tr_noop("{part} is known"), "unset": tr_noop("{part} is not known")}
_AMONG = {
    "in": tr_noop("{part} is among {whole}"),
    "not in": tr_noop("{part} is not among {whole}"),
}  # not shown
_SIGNS = {"==": "=", "!=": "≠", ">=": "≥", "<=": "≤"}
_ARITHMETIC: dict[type[ast.AST], str] = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷"}


def describe(design: Design, source: str, language: Language | None = None) -> str:
    try:
        syntax = parse(source)
        with speaking(language or design.language):
            return _Describer(design, syntax).words(syntax.tree)
    except (ExpressionError, RecursionError):
        return source


def describe_line(design: Design, template: str, language: Language | None = None) -> str:
    """What the agent says, with labels in its holes."""
    for start, end in reversed(list(holes(template))):
        template = template[:start] + describe(design, template[start:end], language) + template[end:]
    return template


def _built_in(word: str) -> str:
    return {
        "turns": trc("built in", "turns"),
        "misses": trc("built in", "misses"),
        "message": trc("built in", "message"),
        "intent": trc("built in", "intent"),
        "confidence": trc("built in", "confidence"),
        "emotion": trc("built in", "emotion"),
        "elapsed": trc("built in", "elapsed"),
        "channel": trc("built in", "channel"),
        "attachment": trc("built in", "attachment"),
        "now": trc("built in", "now"),
        "today": trc("built in", "today"),
        "row": trc("built in", "row"),
        "true": trc("built in", "true"),
        "false": trc("built in", "false"),
        "null": trc("built in", "null"),
    }.get(word, word)


@dataclass(frozen=True)
class _Describer:
    design: Design
    syntax: Syntax

    def words(self, node: ast.expr) -> str:
        match node:
            case ast.BoolOp():
                joiner = (
                    trc("condition", " or ") if isinstance(node.op, ast.Or) else trc("condition", " and ")
                )
                return joiner.join(self._within(part, ast.BoolOp) for part in node.values)
            case ast.UnaryOp(op=ast.Not()):
                return tr("not ({part})", part=self.words(node.operand))
            case ast.Compare(ops=[_], comparators=[right]):
                test, left = clause_of(self.syntax, node).test, self._within(node.left, ast.IfExp)
                if test in _LONE_TESTS:
                    return tr(_LONE_TESTS[test], part=left)
                if test in _AMONG:
                    return tr(_AMONG[test], part=left, whole=self.words(right))
                return f"{left} {_SIGNS.get(test, test)} {self._within(right, ast.IfExp)}"
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                left, last = map(self._operand, (node.left, node.right))
                return f"{left} {_ARITHMETIC[type(node.op)]} {last}"
            case ast.UnaryOp(op=ast.USub()) if not self._is_literal(node.operand):
                return f"−{self._operand(node.operand)}"
            case ast.IfExp():
                then, test, otherwise = (
                    self._within(part, ast.IfExp) for part in (node.body, node.test, node.orelse)
                )
                return tr("{then} if {test}, else {otherwise}", then=then, test=test, otherwise=otherwise)
            case ast.Call(func=ast.Name(), args=[_, *_], keywords=[]):
                return self._call(self.syntax.text_of(node.func), node.args) or self.syntax.text_of(node)
            case ast.Subscript():
                return f"{self.words(node.value)} [{self.words(node.slice)}]"
            case ast.Attribute():
                name = self.syntax.token(node.attr).value.replace("_", " ")
                return (
                    name
                    if self.syntax.text_of(node.value) in ("rules", "tables")
                    else f"{self.words(node.value)} › {name}"
                )
            case ast.List():
                return ", ".join(map(self.words, node.elts))
            case ast.Name():
                token = self.syntax.token(node.id)
                if token.kind == "literal" and isinstance(token.value, str):
                    return f"“{token.value}”"
                if token.kind == "name" and token.value in self.design.variables:
                    return self.design.label_of("variables", token.value)
                return _built_in(self.syntax.text_of(node))
        return self.syntax.text_of(node)

    def _within(self, node: ast.expr, bracketed: type[ast.expr]) -> str:
        return f"({self.words(node)})" if isinstance(node, (bracketed, ast.IfExp)) else self.words(node)

    def _operand(self, node: ast.expr) -> str:
        is_rounded = isinstance(node, ast.Call) and self.syntax.text_of(node.func) == "round"
        return self._within(node, ast.Call if is_rounded else ast.BinOp)

    def _is_literal(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self.syntax.token(node.id).kind == "literal"

    def _call(self, function: str, arguments: list[ast.expr]) -> str | None:
        if function in _EXTREMES:
            return tr(_EXTREMES[function], parts="; ".join(map(self.words, arguments)))
        if phrase := _FUNCTIONS.get((function, len(arguments))):
            parts = zip(("first", "second", "third"), map(self._operand, arguments), strict=False)
            return tr(phrase, **dict(parts))
        if function not in _CALLS or len(arguments) > 1 or not isinstance(argument := arguments[0], ast.Name):
            return None
        name = str(self.syntax.token(argument.id).value)
        if function == "asked":
            return tr(_CALLS[function], part=self.design.event_label(name, language=current_language()))
        return tr(_CALLS[function], part=self.design.label_of(HISTORY[function][0], name))
