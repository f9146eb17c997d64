"""Translates expressions to Python: operators where types are certain, and null-safe helpers elsewhere."""

import ast
from dataclasses import dataclass
from decimal import Decimal

from designer.expressions.compiler import Compiler, table_named
from designer.expressions.scope import HISTORY
from designer.expressions.syntax import Syntax
from designer.values import Value
from simulator.export.langgraph.source import Names, call, literal

CHOICE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, ATOM = range(8)

_FUNCTIONS = {
    "len": "length",
    "min": "smallest",
    "max": "largest",
    "sum": "total",
    "abs": "absolute",
    "round": "rounded",
}
_LISTS_OF_NAMES = {"asked": "asked", "done": "tasks_done"}
_ARITHMETIC = {
    ast.Add: ("add", "+", SUM),
    ast.Sub: ("subtract", "-", SUM),
    ast.Mult: ("multiply", "*", PRODUCT),
    ast.Div: ("divide", "", PRODUCT),
}
_ORDERINGS = {
    ast.Lt: ("below", "<"),
    ast.LtE: ("at_most", "<="),
    ast.Gt: ("above", ">"),
    ast.GtE: ("at_least", ">="),
}
_VARIABLE_KINDS = dict.fromkeys(("number", "money"), "number") | dict.fromkeys(
    ("text", "date", "time", "datetime"), "text"
)
_BUILT_IN_KINDS = dict.fromkeys(("turns", "misses", "emotion", "elapsed"), "number") | dict.fromkeys(
    ("now", "today", "channel"), "text"
)


@dataclass(frozen=True)
class Code:
    text: str
    binding: int = ATOM
    # "number", "text", "list" or "flag" where that is certain, provided that no guard is None.
    kind: str = ""
    guards: tuple[str, ...] = ()
    constant: bool = False
    opposite: str = ""

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    @property
    def truth(self) -> bool | None:
        """Its truth value, if that is known without running it."""
        if self.text in ("0", '""', "[]", "None", "False"):
            return False
        return (self.binding == ATOM and (self.constant or self.text.startswith("["))) or None

    def is_surely(self, kind: str) -> bool:
        return self.kind == kind and not self.guards


def joined(word: str, parts: list[Code]) -> Code:
    # A literal either settles the result or adds nothing to it, and ruff objects to both.
    settled = (place for place, part in enumerate(parts, 1) if part.truth is (word == "or"))
    *leading, last = parts[: next(settled, None)]
    parts = [*(part for part in leading if part.truth is None), last]
    if len(parts) == 1:
        return parts[0]
    kind = "flag" if all(part.kind == "flag" for part in parts) else ""
    return Code(f" {word} ".join(p.within(AND) for p in parts), AND if word == "and" else OR, kind)


def negated(code: Code) -> Code:
    if code.opposite:
        return Code(code.opposite, COMPARISON, "flag", opposite=code.text)
    operand = f"bool({code.text})" if code.binding == NOT else code.within(SUM)
    return Code(f"not {operand}", NOT, "flag")


def _kind_of(value: Value) -> str:
    return {Decimal: "number", str: "text", list: "list", bool: "flag"}.get(type(value), "")


def _test(left: Code, sign: str, opposite: str, right: Code) -> Code:
    a, b = left.within(SUM), right.within(SUM)
    return Code(f"{a} {sign} {b}", COMPARISON, "flag", opposite=f"{a} {opposite} {b}")


def _compared(left: Code, operator: ast.cmpop, right: Code) -> Code:
    pointless = left.text == right.text or (left.constant and right.constant)
    if type(operator) in _ORDERINGS:
        helper, sign = _ORDERINGS[type(operator)]
        if pointless or left.kind != right.kind or left.kind not in ("number", "text"):
            return Code(call(helper, left.text, right.text), kind="flag")
        tests = [f"{name} is not None" for name in dict.fromkeys(left.guards + right.guards)]
        tests.append(f"{left.within(SUM)} {sign} {right.within(SUM)}")
        return Code(" and ".join(tests), AND if len(tests) > 1 else COMPARISON, "flag")
    if isinstance(operator, ast.In | ast.NotIn):
        plain = right.is_surely("list") and not pointless
        code = _test(left, "in", "not in", right) if plain else Code(call("is_in", left.text, right.text))
    elif pointless:
        code = Code(call("equal", left.text, right.text))
    elif right.text == "None":
        code = _test(left, "is", "is not", right)
    else:
        code = _test(left, "==", "!=", right)
    return negated(code) if isinstance(operator, ast.NotIn | ast.NotEq) else code


@dataclass
class Translation:
    """Translates one expression, which the compiler has accepted."""

    compiler: Compiler
    fields: Names
    syntax: Syntax
    # The source of each argument of answer_to() is added here.
    questions: set[str]
    subject: str = "s"
    # The tool whose attempt has been counted already, though its conditions must not see that.
    attempting: str | None = None

    def code(self, node: ast.expr) -> Code:
        match node:
            case ast.Name():
                token = self.syntax.token(node.id)
                if token.kind == "literal":
                    return Code(literal(token.value), kind=_kind_of(token.value), constant=True)
                return self._read(token.value)
            case ast.Attribute() | ast.Subscript() if table := self._table(node):
                return Code(f"{self.subject}.rows_of({literal(table)})", kind="list")
            case ast.Attribute() | ast.Subscript():
                return self._lookup(node)
            case ast.List():
                return Code(f"[{', '.join(self.code(each).text for each in node.elts)}]", kind="list")
            case ast.UnaryOp(op=ast.Not()):
                return negated(self.code(node.operand))
            case ast.UnaryOp():
                operand = self.code(node.operand)
                if operand.is_surely("number") and not operand.text.startswith("-"):
                    return Code(f"-{operand.within(ATOM)}", PRODUCT, "number", constant=operand.constant)
                return Code(call("subtract", "0", operand.text))
            case ast.BinOp():
                return self._arithmetic(node)
            case ast.Compare():
                sides = [self.code(side) for side in (node.left, *node.comparators)]
                return joined("and", list(map(_compared, sides, node.ops, sides[1:])))
            case ast.BoolOp():
                return joined("or" if isinstance(node.op, ast.Or) else "and", [*map(self.code, node.values)])
            case ast.IfExp():
                then, test, other = (self.code(p).within(OR) for p in (node.body, node.test, node.orelse))
                if then == other:
                    return self.code(node.body)
                if (then, other) in (("True", "False"), ("False", "True")):
                    return Code(f"bool({test})") if then == "True" else negated(self.code(node.test))
                return Code(f"{then} if {test} else {other}", CHOICE)
        assert isinstance(node, ast.Call)
        return self._call(self.syntax.text_of(node.func), node.args)

    def path(self, node: ast.expr) -> tuple[ast.expr, list[str]]:
        """What a lookup starts from, and the code of each key."""
        keys: list[str] = []
        while isinstance(node, ast.Attribute | ast.Subscript) and not self._table(node):
            if isinstance(node, ast.Attribute):
                keys.insert(0, literal(self.syntax.token(node.attr).value))
            else:
                keys.insert(0, self.code(node.slice).text)
            node = node.value
        return node, keys

    def _table(self, node: ast.expr) -> str | None:
        return table_named(self.compiler, self.syntax, node)

    def _read(self, name: str) -> Code:
        if name == "row" and self.compiler.outer:
            return Code("row")
        variable = self.compiler.design.variables.get(name)
        if variable:
            text = f"{self.subject}.{self.fields[name]}"
            kind = "" if variable.formula else _VARIABLE_KINDS.get(variable.type, "")
            return Code(text, kind=kind, guards=(text,))
        return Code(
            "RULES" if name == "rules" else f"{self.subject}.{name}", kind=_BUILT_IN_KINDS.get(name, "")
        )

    def _lookup(self, node: ast.expr) -> Code:
        root, keys = self.path(node)
        start = self.code(root)
        rules = {literal(name): value for name, value in self.compiler.design.rules.items()}
        if start.text == "RULES" and keys[0] in rules:
            start, keys = Code(f"RULES[{keys[0]}]", kind=_kind_of(rules[keys[0]])), keys[1:]
        return Code(call("get", start.text, *keys)) if keys else start

    def _arithmetic(self, node: ast.BinOp) -> Code:
        helper, sign, binding = _ARITHMETIC[type(node.op)]
        left, right = self.code(node.left), self.code(node.right)
        if sign and left.is_surely("number") and right.is_surely("number"):
            return Code(f"{left.within(binding)} {sign} {right.within(binding + 1)}", binding, "number")
        return Code(call(helper, left.text, right.text))

    def _call(self, name: str, nodes: list[ast.expr]) -> Code:
        arguments = [self.code(node) for node in nodes]
        if name == "answer_to":
            self.questions.add(self.syntax.text_of(nodes[0]))
        if name not in HISTORY:
            return Code(call(_FUNCTIONS.get(name, name), *(each.text for each in arguments)))
        part, s = arguments[0], self.subject
        if part.constant and part.kind != "text":
            part = Code(literal(self.syntax.text_of(nodes[0])), kind="text")
        if name in _LISTS_OF_NAMES:
            code = _test(part, "in", "not in", Code(f"{s}.{_LISTS_OF_NAMES[name]}"))
        elif name == "visited":
            code = Code(f"{s}.visited({part.text})", kind="flag")
        elif name == "visits":
            code = Code(f"{s}.visit_count({part.text})", kind="number")
        elif part.text == literal(self.attempting):
            code = Code(f"{s}.calls({part.text}) - 1", SUM, "number")
        else:
            code = Code(f"{s}.calls({part.text})", kind="number")
        if part.is_surely("text"):
            return code
        return Code(f"{code.text} if isinstance({part.text}, str) else None", CHOICE)
