"""Check for dates and times that would be compared wrongly because of how they are written."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from designer.analysis.references import Reference, references_in
from designer.checks.finding import Finding, Fix, owner
from designer.edits import Draft
from designer.errors import InputError
from designer.expressions import ExpressionError
from designer.expressions.date_comparisons import (
    Compared,
    compared_values,
    kind_of,
    pairs_in,
    with_dates_read,
)
from designer.expressions.dates import EXAMPLES, evident_kind, fixed_value
from designer.expressions.describe import describe
from designer.expressions.syntax import Syntax, parse
from designer.i18n import current_language, tr
from designer.model import Design, Variable
from designer.model.contract import Terms
from designer.values import show

Place = tuple[str, ...]


def miswritten_dates(design: Design) -> Iterator[Finding]:
    for place, variable, limits in _limits(design):
        for end in ("min", "max"):
            bound = Compared(getattr(limits, end), variable.type, is_a_start=end == "min")
            if not bound.is_sound:
                yield _finding(owner(design, place), (*place, end), bound, _respelling((*place, end), bound))
    for reference in references_in(design):
        if reference.role == "expression":
            yield from _in_expression(design, reference)


def _limits(design: Design) -> Iterator[tuple[Place, Variable, Variable | Terms]]:
    dated = {name: variable for name, variable in design.variables.items() if variable.type in EXAMPLES}
    yield from ((("variables", name), variable, variable) for name, variable in dated.items())
    for tool, capability in design.capabilities.items():
        for side in ("takes", "gives"):
            for name, terms in getattr(capability, side).items():
                if name in dated:
                    yield ("capabilities", tool, side, name), dated[name], terms


def _in_expression(design: Design, reference: Reference) -> Iterator[Finding]:
    for each in compared_values(design, reference.text):
        if each.is_sound or not isinstance(each.value, str):  # the check of types has the rest
            continue
        if each.rule:
            place = ("rules", each.rule)
            yield _finding(owner(design, place), place, each, _respelling(place, each))
        else:
            yield _finding(
                owner(design, reference.place), reference.place, each, _rewriting(design, reference)
            )
    with suppress(ExpressionError):
        syntax = parse(reference.text)
        for pair in pairs_in(syntax):
            if cause := _why_incomparable(design, syntax, *pair):
                message = tr("{label}: {text}", label=owner(design, reference.place), text=cause)
                subject = syntax.text_of(pair[0])
                yield Finding("date_as_text", "warning", reference.place, message, subject=subject)


def _why_incomparable(
    design: Design, syntax: Syntax, left: ast.expr, test: ast.cmpop, right: ast.expr
) -> str:
    """Why two sides cannot be compared in time, however they are spelled."""
    words = [describe(design, syntax.text_of(side), current_language()) for side in (left, right)]
    kinds = {kind_of(design, syntax, side) for side in (left, right)}
    is_equality = isinstance(test, ast.Eq | ast.NotEq)
    if None not in kinds and len(kinds) == 2 and ("time" in kinds or is_equality):
        return tr(
            "“{one}” and “{other}” cannot be compared. Give both the same type.",
            one=words[0],
            other=words[1],
        )
    for place, (own, other) in enumerate([(left, right), (right, left)]):
        variable = design.variables.get(syntax.name_of(own))
        is_text = variable and variable.type in ("text", "choice") and not variable.formula
        in_time = kind_of(design, syntax, other) or (
            syntax.is_literal(other) and evident_kind(syntax.id_in(other))
        )
        if variable and is_text and in_time and isinstance(test, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            if variable.options and all(Compared(option, in_time).is_sound for option in variable.options):
                continue
            return tr(
                "“{variable}” holds text, and as text 14:00 is before 9:00. Let it hold a date or a time.",
                variable=words[place],
            )
    return ""


def _finding(part: str, place: Place, compared: Compared, fix: Fix | None) -> Finding:
    message = tr(
        "{part} has “{value}”, which is not read as a date or a time. Write it like {example}.",
        part=part,
        value=show(compared.value),
        example=fixed_value(compared.value, compared.kind) or EXAMPLES[compared.kind],
    )
    return Finding("date_as_text", "error", place, message, fix, subject=show(compared.value))


def _respelling(place: Place, compared: Compared) -> Fix | None:
    fixed = fixed_value(compared.value, compared.kind)
    return _putting(place, fixed) if fixed else None


def _rewriting(design: Design, reference: Reference) -> Fix | None:
    try:
        read = reference.prefix + with_dates_read(design, reference.text)
    except InputError:
        return None
    if isinstance(reference.holder, list):
        return _putting(
            reference.place, [read if each == reference.text else each for each in reference.holder]
        )
    return _putting(reference.place, read)


def _putting(place: Place, value: object) -> Fix:
    return Fix(tr("Read it as a date or a time"), partial(Draft.put, place=place, value=value))
