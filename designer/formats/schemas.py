"""JSON Schemas: of the design file, and of one design's conversation state."""

import re
from decimal import Decimal

from designer.analysis.columns import column_type, columns_in, table_of, written_by
from designer.analysis.table_rows import table_held_by
from designer.formats.json_pattern import json_pattern
from designer.model import Design, Variable
from designer.model.value_checks import DATE_SHAPE, TIME_SHAPE
from designer.values import Document, Value

_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_TYPES: dict[str, Document] = {
    "number": {"type": "number"},
    "money": {"type": "number"},
    "boolean": {"type": "boolean"},
    "date": {"type": "string", "format": "date"},
    # JSON Schema's own time formats need a zone, which ours never have.
    "time": {"type": "string", "pattern": f"^{TIME_SHAPE}$"},
    "datetime": {"type": "string", "pattern": f"^{DATE_SHAPE}[T ]{TIME_SHAPE}$"},
    "list": {"type": "array"},
    "record": {"type": "object"},
    "text": {"type": "string"},
    "choice": {},
}
# Parts that may also be written as one word.
_ALSO_A_WORD = ("Forced", "ScriptedOverride")  # not shown


def design_schema() -> Document:
    schema = _as_people_write(Design.model_json_schema())
    for name in _ALSO_A_WORD:
        schema["$defs"][name]["type"].append("string")
    schema["$defs"]["Estimate"]["type"].append("number")  # not shown
    table = schema["properties"]["tables"]["additionalProperties"]["anyOf"][0]
    schema["properties"]["tables"]["additionalProperties"] = table | {"type": ["array", "null"]}
    return {
        "$schema": _DRAFT,
        **schema,
        "title": "Tableread design file, format 1",
        "type": "object",
    }  # not shown


def _as_people_write(schema: Value) -> Value:
    """Loosens a schema to what the reader accepts: an item for a list, a number for text, null for {}."""
    if isinstance(schema, list):
        return list(map(_as_people_write, schema))
    if not isinstance(schema, dict):
        return schema
    loose = {key: value if key == "default" else _as_people_write(value) for key, value in schema.items()}
    if "oneOf" in loose:
        loose["anyOf"] = loose.pop("oneOf")
    if loose.get("type") == "array":
        return {"anyOf": [loose, loose["items"]]}
    if loose.get("type") == "string" and "enum" not in loose:
        return loose | {"type": ["string", "number", "boolean"]}
    return loose | {"type": ["object", "null"]} if loose.get("type") == "object" else loose


def state_schema(design: Design) -> Document:
    """The JSON Schema of a conversation's variables. All are required, and null until they are known."""
    return {  # not shown
        "$schema": _DRAFT,
        "title": design.name or "Conversation state",
        "type": "object",
        "properties": {name: _variable_schema(design, name) for name in design.variables},
        "required": list(design.variables),
        "additionalProperties": False,
    }


def _row_schema(design: Design, table: str) -> Document:
    """A column has a type if its sample cells agree on one, and no tool writes to it."""
    tools = (tool for tool in design.capabilities.values() if table_of(tool) == table)
    written, columns = {column for tool in tools for column in written_by(tool)}, Document()
    for column in columns_in(design, table):
        kind = None if column in written else column_type(design.tables.get(table, []), column)
        columns[column] = {"anyOf": [_TYPES[kind], {"type": "null"}]} if kind else {}
    return {"type": "object", "properties": columns}


def public_pattern(pattern: str, is_secret: bool) -> str:
    """Empty for a secret's pattern that spells a value out, as `4821|7712` does."""
    literals = re.sub(r"\\.|\{.*?\}|\[.*?\]", " ", pattern)
    return "" if is_secret and re.search(r"\w{3}", literals) else pattern


def value_schema(design: Design, name: str, variable: Variable) -> Document:
    """The JSON Schema of a variable's value, once it has one."""
    limits: Document = {"enum": variable.options} if variable.options and not variable.secret else {}
    if pattern := json_pattern(public_pattern(variable.pattern, variable.secret)):
        limits["pattern"] = pattern
    value = _TYPES[variable.type] | ({"items": limits} if variable.type == "list" and limits else limits)
    if variable.type in ("record", "list") and (table := table_held_by(design, name)):
        row = _row_schema(design, table)
        value |= {"items": row} if variable.type == "list" else row
    for key, bound in (("minimum", variable.min), ("maximum", variable.max)):
        if isinstance(bound, Decimal):
            value[key] = bound
    return value


def _variable_schema(design: Design, name: str) -> Document:
    variable = design.variables[name]
    value = value_schema(design, name, variable)
    about = {  # not shown
        "title": variable.label,
        "description": variable.note or (variable.formula and f"Worked out as {variable.formula}"),
        "readOnly": bool(variable.formula),
        "writeOnly": variable.secret,
    }
    shown = {} if variable.secret or variable.initial is None else {"default": variable.initial}
    return {key: fact for key, fact in about.items() if fact} | shown | {"anyOf": [value, {"type": "null"}]}
