"""The text of an expression becomes tokens, and then a Python syntax tree.

Python's parser never sees a name, number or text of the user's: each is replaced by `_N`, its place among
the tokens. So a variable may be called `class`, and numbers stay decimal.
"""

import ast
import re
import unicodedata
import warnings
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.values import Value, show_number

MAX_LENGTH = 2000

OPERATOR_WORDS = frozenset({"and", "or", "not", "in", "if", "else"})
CONSTANTS = {"true": True, "false": False, "null": None} | {str(each): each for each in (True, False, None)}
QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[‘’＇][^‘’＇]*[‘’＇]|[“”＂][^“”＂]*[“”＂]"""
_TOKEN = re.compile(
    rf"(?P<text>{QUOTED})|(?P<number>(?:\d+(?:[.．。]\d+)?|(?<![\w\])])\.\d+)(?:[eE][-+]?\d{{1,3}})?(?!\w))"
    r"|(?P<name>\w+)|(?P<sign>\S)",
    re.DOTALL,
)
_SIGNS = str.maketrans(
    {"。": ".", "、": ",", "【": "[", "】": "]", "《": "<", "》": ">", "≥": ">=", "≤": "<=", "≠": "!="}
)
_ESCAPES = {"n": "\n", "t": "\t", "\\": "\\", "'": "'", '"': '"'}


class ExpressionError(InputError):
    """An expression that cannot be worked out.

    It is kept in a program that readers of both languages share, so it is translated only when it is read.
    """

    def __init__(self, message: str, /, **parts: object) -> None:
        super().__init__(message)
        self._parts = parts

    def __str__(self) -> str:
        return tr(self.args[0], **self._parts)


@dataclass(frozen=True)
class Token:
    kind: Literal["literal", "name", "field", "sign"]
    value: Value
    start: int
    end: int


@dataclass(frozen=True)
class Syntax:
    source: str
    tokens: list[Token]
    tree: ast.expr

    def token(self, placeholder: str) -> Token:
        return self.tokens[int(placeholder[1:])]

    def name_of(self, node: ast.expr) -> str:
        """Empty unless the node is a bare name."""
        token = self.token(node.id) if isinstance(node, ast.Name) else None
        return str(token.value) if token and token.kind == "name" else ""

    def is_literal(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self.token(node.id).kind == "literal"

    def id_in(self, node: ast.expr) -> str | None:
        """The id that a literal spells, as in `visited('pay')` or `visited(3)`."""
        if not isinstance(node, ast.Name) or not self.is_literal(node):
            return None
        value = self.token(node.id).value
        return value if isinstance(value, str) else self.text_of(node)

    def text_of(self, node: ast.expr) -> str:
        """A part of the expression, with its original names in place of the placeholders."""

        def original(placeholder: re.Match[str]) -> str:
            token = self.token(placeholder[0])
            return self.source[token.start : token.end]

        return re.sub(r"_\d+", original, ast.unparse(node))


def literal(value: Value) -> str:
    """The expression that gives this value."""
    match value:
        case None:
            return "null"
        case bool():
            return "true" if value else "false"
        case Decimal():
            return show_number(value)
        case list():
            return f"[{', '.join(map(literal, value))}]"
    return "'" + str(value).replace("\\", "\\\\").replace("'", "\\'") + "'"


def tokenize(source: str) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(source):
        word = found[0]
        if found.lastgroup == "text":
            text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[0]), word[1:-1])
            tokens.append(Token("literal", text, *found.span()))
        elif found.lastgroup == "number":
            tokens.append(Token("literal", Decimal(_ascii(word)), *found.span()))
        elif found.lastgroup == "sign":
            tokens.append(Token("sign", _ascii(word), *found.span()))
        elif tokens and (tokens[-1].kind, tokens[-1].value) == ("sign", "."):
            tokens.append(Token("field", word, *found.span()))
        elif word in CONSTANTS:
            tokens.append(Token("literal", CONSTANTS[word], *found.span()))
        else:
            tokens.append(Token("sign" if word in OPERATOR_WORDS else "name", word, *found.span()))
    return tokens


def parse(source: str) -> Syntax:
    if len(source) > MAX_LENGTH:
        raise ExpressionError(tr_noop("it is longer than {most} characters"), most=MAX_LENGTH)
    tokens = tokenize(source)
    if not tokens:
        raise ExpressionError(tr_noop("it is empty"))
    python = "".join(_python(place, token) for place, token in enumerate(tokens)).strip()
    try:
        with warnings.catch_warnings(action="ignore"):
            return Syntax(source, tokens, ast.parse(python, mode="eval").body)
    except (RecursionError, MemoryError):
        raise ExpressionError(tr_noop("it is nested too deeply")) from None
    except SyntaxError:
        raise ExpressionError(_likely_slip(python)) from None


def _ascii(word: str) -> str:
    return unicodedata.normalize("NFKC", word).translate(_SIGNS)


def _python(place: int, token: Token) -> str:
    if token.kind != "sign":
        return f" _{place} "
    if token.value in OPERATOR_WORDS:
        return f" {token.value} "
    if token.value in ("'", '"', "“", "”", "‘", "’"):
        raise ExpressionError(tr_noop("a quote is not closed"))
    if set(token.value) - set("+-*/<>=!()[].,"):
        raise ExpressionError(tr_noop("“{value}” has no meaning here"), value=token.value)
    return str(token.value)


def _likely_slip(python: str) -> str:
    if python.count("(") != python.count(")") or python.count("[") != python.count("]"):
        return tr_noop("its brackets do not pair up")
    if re.search(r"(?<![<>=!])=(?![<>=])", python):
        return tr_noop("write == to compare, not =")
    if re.search(r"_\d+\s+_\d+", python):
        return tr_noop(
            "two things stand side by side; put text in quotes, and join conditions with “and” or “or”"
        )
    return tr_noop("it is incomplete or in the wrong order")


def is_name(text: str) -> bool:
    """Whether an expression can refer to something by this name."""
    return [(token.kind, token.value) for token in tokenize(text)] == [("name", text)]
