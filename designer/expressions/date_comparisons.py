"""Finds dates and times in comparisons, and normalises those that would compare wrongly as text."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from designer.expressions.dates import EXAMPLES, evident_kind, fixed_value, read_date, the_present
from designer.expressions.syntax import ExpressionError, Syntax, Token, literal, parse
from designer.model import Design
from designer.values import Value, show

_BUILT_IN = {"today": "date", "now": "datetime"}
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_SPANS = ("days_between", "hours_between")


@dataclass(frozen=True)
class Compared:
    """A literal or a rule that is compared with a date or a time of this kind."""

    value: Value
    kind: str
    # Where it stands: in the expression itself, or in a rule.
    token: Token | None = None
    rule: str = ""
    # Whether it is a lower bound, where a bare date rightly stands for midnight.
    is_a_start: bool = False

    @property
    def is_sound(self) -> bool:
        if not isinstance(self.value, str):
            return self.value is None
        whole = fixed_value(self.value, self.kind)
        if self.is_a_start and self.kind == "datetime":
            return self.value in (whole, (whole or "").removesuffix(":00"), fixed_value(self.value, "date"))
        return self.value in (whole, "")

    @property
    def mended(self) -> str | None:
        """The normalised expression that should replace it."""
        fixed = fixed_value(self.value, self.kind)
        return literal(fixed) if fixed else the_present(self.value, self.kind)


def kind_of(design: Design, syntax: Syntax, node: ast.expr) -> str | None:
    """The declared type of a name, if it is a date, a time or a datetime."""
    name = syntax.name_of(node)
    kind = design.variables[name].type if name in design.variables else _BUILT_IN.get(name)
    return kind if kind in EXAMPLES else None


def pairs_in(syntax: Syntax) -> Iterator[tuple[ast.expr, ast.cmpop, ast.expr]]:
    for node in ast.walk(syntax.tree):
        if isinstance(node, ast.Compare):
            yield from zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)


def compared_values(design: Design, source: str) -> Iterator[Compared]:
    try:
        syntax = parse(source)
    except ExpressionError:
        return
    for left, test, right in pairs_in(syntax):
        if isinstance(test, ast.In | ast.NotIn):
            if kind := kind_of(design, syntax, left):
                for item in right.elts if isinstance(right, ast.List) else []:
                    yield from _written(design, syntax, item, kind)
            continue
        for own, other, starts in ((right, left, ast.Lt | ast.GtE), (left, right, ast.Gt | ast.LtE)):
            kind = kind_of(design, syntax, other)
            # A field of a record has no type, but only a time is “before 9:00”.
            if kind or (isinstance(test, _ORDERINGS) and isinstance(other, ast.Attribute | ast.Subscript)):
                yield from _written(design, syntax, own, kind, isinstance(test, starts))
    for node in ast.walk(syntax.tree):
        if isinstance(node, ast.Call) and syntax.name_of(node.func) in _SPANS and len(node.args) == 2:
            for own, other in (node.args, node.args[::-1]):
                kind = kind_of(design, syntax, other)
                yield from (
                    each for each in _written(design, syntax, own, kind) if not _can_be_counted_from(each)
                )


def _can_be_counted_from(compared: Compared) -> bool:
    """`days_between` and `hours_between` take a date or a datetime, in any ISO spelling."""
    kinds = ("time",) if compared.kind == "time" else ("date", "datetime")
    text = show(compared.value).replace(" ", "T")
    return any((fixed_value(text, kind) or "") in (text, f"{text}:00", text[:-3]) for kind in kinds)


def _written(
    design: Design, syntax: Syntax, node: ast.expr, kind: str | None, is_a_start: bool = False
) -> Iterator[Compared]:
    token, rule = None, ""
    if isinstance(node, ast.Name) and syntax.is_literal(node):
        value = (token := syntax.token(node.id)).value
    elif isinstance(node, ast.Attribute) and syntax.name_of(node.value) == "rules":
        value = design.rules.get(rule := syntax.token(node.attr).value)
    else:
        return
    if kind := kind or evident_kind(value):
        yield Compared(value, kind, token, rule, is_a_start)


def with_dates_read(design: Design, source: str) -> str:
    """The expression with its dates and times normalised. One that cannot be read is refused."""
    wrong = {
        each.token.start: (each.token, each.mended or literal(read_date(show(each.value), each.kind)))
        for each in compared_values(design, source)
        if each.token and not each.is_sound
    }
    for start in sorted(wrong, reverse=True):
        token, text = wrong[start]
        source = source[:start] + text + source[token.end :]
    return source


def kind_of_rule(design: Design, sources: Iterable[str], rule: str) -> str | None:
    """The kind of date or time that any of these expressions compares a rule with."""
    compared = (each for source in sources for each in compared_values(design, source))
    return next((each.kind for each in compared if each.rule == rule), None)
