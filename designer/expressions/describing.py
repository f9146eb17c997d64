"""An expression in a room's words: labels in place of ids, and signs that need no programmer."""

import ast
from dataclasses import dataclass

from designer.expressions.clauses import clause_of
from designer.expressions.syntax import ExpressionError, Syntax, parse
from designer.model import Design, Language

_WORDS = {
    "visited": {"en": "“{}” was reached", "zh": "到过“{}”"},
    "visits": {"en": "visits to “{}”", "zh": "到“{}”的次数"},
    "calls": {"en": "calls to “{}”", "zh": "调用“{}”的次数"},
    "asked": {"en": "the user asked for “{}”", "zh": "用户提过“{}”"},
    "answer_to": {"en": "the knowledge entry for {}", "zh": "{}对应的知识条目"},
    "len": {"en": "number of {}", "zh": "{}的个数"},
    "set": {"en": "{} is known", "zh": "已知{}"},
    "unset": {"en": "{} is not known", "zh": "未知{}"},
    "not": {"en": "not ({})", "zh": "并非（{}）"},
    "and": {"en": " and ", "zh": " 且 "},
    "or": {"en": " or ", "zh": " 或 "},
    "in": {"en": "is among", "zh": "属于"},
    "not in": {"en": "is not among", "zh": "不属于"},
}
_SIGNS = {"==": "=", "!=": "≠", ">=": "≥", "<=": "≤"}
_ARITHMETIC: dict[type[ast.AST], str] = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "÷"}


def describe(design: Design, source: str, language: Language | None = None) -> str:
    try:
        syntax = parse(source)
        return _Describer(design, syntax, language or design.language).words(syntax.tree)
    except (ExpressionError, RecursionError):
        return source


@dataclass(frozen=True)
class _Describer:
    design: Design
    syntax: Syntax
    language: Language

    def words(self, node: ast.expr) -> str:
        match node:
            case ast.BoolOp():
                joiner = self._word("or" if isinstance(node.op, ast.Or) else "and")
                return joiner.join(self._within(part, ast.BoolOp) for part in node.values)
            case ast.UnaryOp(op=ast.Not()):
                return self._word("not").format(self.words(node.operand))
            case ast.Compare(ops=[_], comparators=[right]):
                test, left = clause_of(self.syntax, node).test, self.words(node.left)
                if test in ("set", "unset"):
                    return self._word(test).format(left)
                return f"{left} {_SIGNS.get(test) or self._word(test)} {self.words(right)}"
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                left, last = (self._within(side, ast.BinOp) for side in (node.left, node.right))
                return f"{left} {_ARITHMETIC[type(node.op)]} {last}"
            case ast.Call(func=ast.Name(), args=[argument]):
                return self._call(self.syntax.text_of(node.func), argument) or self.syntax.text_of(node)
            case ast.Attribute():
                name = self.syntax.token(node.attr).value.replace("_", " ")
                return (
                    name
                    if self.syntax.text_of(node.value) == "rules"
                    else f"{self.words(node.value)} › {name}"
                )
            case ast.List():
                return ", ".join(map(self.words, node.elts))
            case ast.Name():
                token = self.syntax.token(node.id)
                if token.kind == "name":
                    return self.design.label_of("variables", token.value)
                return f"“{token.value}”" if isinstance(token.value, str) else self.syntax.text_of(node)
        return self.syntax.text_of(node)

    def _word(self, key: str) -> str:
        return _WORDS[key][self.language] if key in _WORDS else key

    def _within(self, node: ast.expr, bracketed: type[ast.expr]) -> str:
        return f"({self.words(node)})" if isinstance(node, bracketed) else self.words(node)

    def _call(self, function: str, argument: ast.expr) -> str | None:
        if function == "len":
            return self._word(function).format(self.words(argument))
        if function not in ("visited", "visits", "calls", "asked") or not isinstance(argument, ast.Name):
            return None
        name = str(self.syntax.token(argument.id).value)
        if function == "asked":
            return self._word(function).format(self.design.event_label(name, language=self.language))
        return self._word(function).format(
            self.design.label_of("capabilities" if function == "calls" else "states", name)
        )
