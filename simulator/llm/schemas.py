"""JSON Schemas and prompt text for variables, and validation of the values that a model returns."""

import re
from collections.abc import Callable, Collection, Iterable
from decimal import Decimal

from designer.errors import InputError
from designer.formats.form_values import read_typed
from designer.i18n import tr
from designer.model import Design, Variable
from designer.model.value_checks import value_error
from designer.values import Document, Value, show, to_json
from simulator.llm.client import InvalidReplyError
from simulator.nlu.entities.free_text.fields import is_free_text, text_field

_JSON_TYPES = {
    "number": "number",
    "money": "number",
    "boolean": "boolean",
    "list": "array",
    "record": "object",
}
_WRITTEN_AS = {"date": "YYYY-MM-DD", "time": "HH:MM", "datetime": "YYYY-MM-DDTHH:MM:SS"}
_LARGEST_EXPONENT = 100


def closed_object(properties: Document) -> Document:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def one_of(words: Iterable[str]) -> Document:
    return {"type": "string", "enum": list(dict.fromkeys(words))}


def nullable(*schemas: Document) -> Document:
    return {"anyOf": [{"type": "null"}, *schemas]}


def value_schema(variable: Variable) -> Document:
    if not variable.options:
        return {"type": _JSON_TYPES.get(variable.type, "string")}
    option = one_of(map(show, variable.options))
    return {"type": "array", "items": option} if variable.type == "list" else option


def listed(name: str, about: Document) -> str:
    """A line of a list in a prompt, without the facts that are empty."""
    return f"- {to_json(name)}: {to_json({key: fact for key, fact in about.items() if fact})}"


def describe_variables(design: Design, names: Iterable[str]) -> str:
    lines = []
    for name in names:
        variable = design.variables[name]
        about = {
            "label": variable.label,
            "type": "item" if variable.source else _WRITTEN_AS.get(variable.type, variable.type),
            "several": bool(variable.source) and variable.type == "list",
            "options": variable.options,
            "synonyms": variable.synonyms,
            "pattern": variable.pattern[:80],
            "whole_message": is_free_text(variable) and text_field(design, name).kind == "account",
        }
        lines.append(listed(name, about))
    return "\n".join(lines) or "(none)"


def read_values(
    design: Design, given: Value, allowed: Collection[str], tolerated: Callable[[Variable, Value], bool]
) -> dict[str, Value]:
    """Validates a model's values. One that fails its check makes the reply invalid, unless `tolerated`."""
    if not isinstance(given, dict | None):
        raise InvalidReplyError(tr("“values” should be an object"))
    values = {}
    for name, raw in (given or {}).items():
        if raw in (None, ""):
            continue
        if name not in allowed:
            raise InvalidReplyError(
                tr(
                    "{name} is not one of the variables {allowed}",
                    name=to_json(name[:60]),
                    allowed=to_json(list(allowed)),
                )
            )
        variable = design.variables[name]
        values[name] = value = _as_declared(variable, raw)
        failed = value_error(variable, value)
        if failed and not tolerated(variable, value):
            declared = describe_variables(design, [name]).removeprefix("- ")
            raise InvalidReplyError(
                tr("a value fails its {check} check, for {variable}", check=failed, variable=declared)
            )
    return values


def _as_declared(variable: Variable, value: Value) -> Value:
    """Coerces a value to its variable's type. Without a schema, models quote numbers and vary case."""
    if isinstance(value, list):
        return [_as_declared(variable, item) for item in value] if variable.options else value
    if isinstance(value, Decimal) and abs(value.adjusted()) > _LARGEST_EXPONENT:
        raise InvalidReplyError(tr("a number is out of all proportion"))
    for option in variable.options:
        if show(option).casefold() == show(value).casefold():
            return option
    if variable.type == "text" and isinstance(value, Decimal):
        return show(value)
    if isinstance(value, str) and variable.type in ("number", "money", "boolean"):
        try:
            return read_typed(value, variable.type)
        except InputError:
            return value
    return re.sub(r"^(\d):", r"0\1:", value) if variable.type == "time" and isinstance(value, str) else value
