"""Type check: values that do not fit the variable they are written to or compared with."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial

from designer.analysis.references import Reference, references_in
from designer.checks.finding import Finding, Fix, named, owner, quoted_value
from designer.edits import Draft
from designer.expressions import ExpressionError, formula_in
from designer.expressions.describe import describe
from designer.expressions.syntax import Syntax, parse
from designer.i18n import current_language, tr, trc
from designer.model import Design, Variable
from designer.model.data import type_of
from designer.model.value_checks import value_error
from designer.values import Value, show

_FAMILIES = {"money": "number", "date": "text", "time": "text", "datetime": "text"}

_BUILT_IN = dict.fromkeys(("turns", "misses", "confidence", "emotion", "elapsed"), "number") | {
    "message": "text"
}
_COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def _family_label(family: str) -> str:
    return {
        "number": trc("held", "a number"),
        "text": trc("held", "text"),
        "boolean": trc("held", "yes or no"),
        "list": trc("held", "a list"),
        "record": trc("held", "a record"),
    }[family]


def type_mismatches(design: Design) -> Iterator[Finding]:
    for reference in references_in(design):
        if reference.place[0] == "scenarios":
            continue
        if reference.role == "target" and reference.text in design.variables:
            yield from _bad_write(design, reference)
        elif reference.role == "expression":
            with suppress(ExpressionError):
                yield from _bad_comparisons(design, reference, parse(reference.text))


def _bad_write(design: Design, reference: Reference) -> Iterator[Finding]:
    variable, value = design.variables[reference.text], reference.holder[reference.key]
    part, target = owner(design, reference.place), named(design, "variables", reference.text)
    if (formula := formula_in(value)) is not None:
        with suppress(ExpressionError):
            syntax = parse(formula)
            given, wanted = _family(design, syntax, syntax.tree), _family_of(variable)
            if given and wanted and given != wanted:
                message = tr(
                    "{part} sets {variable} to {given}, but it holds {wanted}.",
                    part=part,
                    variable=target,
                    given=_family_label(given),
                    wanted=_family_label(wanted),
                )
                yield Finding("type_mismatch", "error", reference.place, message)
    elif value_error(variable, value):
        shown = quoted_value(variable, value, 60)
        fitting = next((other for other in other_readings(value) if not value_error(variable, other)), None)
        fix = (
            None
            if fitting is None
            else Fix(
                tr("Write it as the right kind of value"),
                partial(Draft.put, place=reference.place, value=fitting),
            )
        )
        yield Finding(
            "type_mismatch",
            "error",
            reference.place,
            tr(
                "{part} sets {variable} to {value}, which it does not allow.",
                part=part,
                variable=target,
                value=shown,
            ),
            fix,
        )


def other_readings(value: Value) -> Iterator[Value]:
    yield from (show(value), [value])
    if isinstance(value, str):
        yield {"yes": True, "true": True, "no": False, "false": False}.get(value.lower(), value)
        with suppress(ArithmeticError):
            yield number if (number := Decimal(value)).is_finite() else value


def _bad_comparisons(design: Design, reference: Reference, syntax: Syntax) -> Iterator[Finding]:
    for node in ast.walk(syntax.tree):
        if not (isinstance(node, ast.Compare) and isinstance(node.ops[0], _COMPARISONS)):
            continue
        sides, text = (node.left, node.comparators[0]), syntax.text_of(node)
        left, right = (_family(design, syntax, side) for side in sides)
        variable = design.variables.get(syntax.text_of(node.left))
        literal = syntax.token(sides[1].id) if isinstance(sides[1], ast.Name) else None
        if left and right and left != right:
            cause = tr(
                "it compares {left} with {right}", left=_family_label(left), right=_family_label(right)
            )
        elif (
            variable
            and variable.type == "choice"
            and literal
            and literal.kind == "literal"
            and value_error(variable, literal.value)
        ):
            cause = tr("“{value}” is not one of the options", value=show(literal.value))
        else:
            continue
        message = tr(
            "{part}: “{text}” always comes out the same, because {cause}.",
            part=owner(design, reference.place),
            text=describe(design, text, current_language()),
            cause=cause,
        )
        yield Finding("type_mismatch", "warning", reference.place, message, subject=text)


def _family_of(variable: Variable) -> str | None:
    if variable.type == "choice" or (variable.formula and "type" not in variable.model_fields_set):
        return None
    return _FAMILIES.get(variable.type, variable.type)


def _family(design: Design, syntax: Syntax, node: ast.expr) -> str | None:
    """The broad type of an expression, or None where it cannot be inferred."""
    text = syntax.text_of(node)
    match node:
        case ast.Name() if (token := syntax.token(node.id)).kind == "literal":
            return None if token.value is None else type_of(token.value) or "text"
        case ast.Name():
            return _family_of(design.variables[text]) if text in design.variables else _BUILT_IN.get(text)
        case ast.Attribute() if (
            rule := design.rules.get(text.removeprefix("rules."))
        ) is not None and text.startswith("rules."):
            return type_of(rule) or "text"
        case ast.BinOp(op=ast.Add()):
            return _family(design, syntax, node.left)
        case ast.BinOp():
            return "number"
        case ast.Compare():
            return "boolean"
    return None
