"""What must not reach an exported document: secret values, and characters that XML forbids."""

import ast
import re
from collections.abc import Iterator

from designer.analysis.references import references
from designer.expressions import ExpressionError, formula_in
from designer.expressions.syntax import parse, tokenize
from designer.model import Design, validate
from designer.values import Value
from simulator.kernel import Mask

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# The mappings from a variable to a value for it.
_HOLDERS = ("set", "given", "facts", "values", "unsure", "returns", "variables", "usual")
_DRAWN_FIELDS = ("name", "label", "say", "prompt", "when", "success", "failure", "examples")


def legible(text: str) -> str:
    return _FORBIDDEN.sub("\ufffd", text)


def design_mask(design: Design) -> Mask:
    """Masks each value that the design itself gives to a secret variable, or tests one against."""
    return Mask(_secret_values(design))


def masked_for_drawing(design: Design) -> Design:
    """A diagram's words are masked before they are broken into lines, which could cut a secret in two."""
    if not any(variable.secret for variable in design.variables.values()):
        return design
    return validate(_masked(design.document(), design_mask(design)))


def _masked(value: Value, mask: Mask, key: str = "") -> Value:
    if isinstance(value, dict):
        return {name: _masked(part, mask, name) for name, part in value.items()}
    if isinstance(value, list):
        return [_masked(part, mask, key) for part in value]
    return mask.text(value) if isinstance(value, str) and key in _DRAWN_FIELDS else value


def _secret_values(design: Design) -> Iterator[Value]:
    secrets = {name: variable for name, variable in design.variables.items() if variable.secret}
    if not secrets:
        return
    for variable in secrets.values():
        yield from (variable.initial, variable.examples)
    yield from (value for _, value in tested_values(design))
    for mention in references(design.document()):
        if mention.is_key and mention.place[-2] in _HOLDERS and mention.text.split(".")[0] in secrets:
            value = mention.holder[mention.key]
            formula = formula_in(value)
            yield value if formula is None else _constant(design, formula)


def tested_values(design: Design) -> Iterator[tuple[str, Value]]:
    """Each secret variable with a value that some condition holds it against."""
    secrets = {name for name, variable in design.variables.items() if variable.secret}
    for mention in references(design.document()):
        if mention.role == "expression":
            yield from _compared(design, mention.text, secrets)


def _compared(design: Design, source: str, secrets: set[str]) -> Iterator[tuple[str, Value]]:
    try:
        syntax = parse(source)
        tests = (node for node in ast.walk(syntax.tree) if isinstance(node, ast.Compare))
        for test in (test for test in tests if isinstance(test.ops[0], ast.Eq | ast.NotEq)):
            sides = [syntax.text_of(side) for side in (test.left, *test.comparators)]
            yield from (
                (name, _constant(design, side)) for name in sides if name in secrets for side in sides
            )
    except (ExpressionError, RecursionError):
        return


def _constant(design: Design, source: str) -> Value:
    """The value of an expression that is only a text, a number or a rule."""
    match tokenize(source):
        case [first, _, name] if first.kind == "name" and first.value == "rules":
            return design.rules.get(name.value)
        case [only] if only.kind == "literal":
            return only.value
    return None
