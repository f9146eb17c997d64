"""A schema's type and limits, as a variable and a contract write them."""

import re
from decimal import Decimal
from typing import Any

from designer.edits.new_variables import TEXT_PATTERNS
from designer.i18n import tr_noop
from designer.importers.api.losses import NO_PLACE
from designer.importers.api.schemas import LIMITS, Loss, Schema, is_number
from designer.importers.api.texts import plain
from designer.model.fields import LARGEST_AMOUNT
from designer.model.safe_regex import pattern_error
from designer.values import Document, show

MAX_OPTIONS = 500
LONGEST_VALUE = 500

UNCHECKED = tr_noop("Limits that are not checked")
INNER_LIMITS = tr_noop("Limits inside a list or a record, which shape the mock's values but are not checked")

_TYPES = {"integer": "number", "number": "number", "boolean": "boolean", "array": "list", "object": "record"}
_CALENDAR = {"date": "date", "date-time": "datetime", "time": "time"}
_FORMAT_PATTERNS = {
    "email": TEXT_PATTERNS["email"],
    "uuid": r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}",
    "uri": r"[A-Za-z][A-Za-z0-9+.-]*:\S+",
    "url": r"[A-Za-z][A-Za-z0-9+.-]*://\S+",
    "ipv4": r"\d{1,3}(?:\.\d{1,3}){3}",
}
# These say how a value is stored or shown.
_IDLE_FORMATS = ("int32", "int64", "float", "double", "decimal", "password")
_KEYS = {
    "number": {
        "minimum": "min",
        "maximum": "max",
        "exclusiveMinimum": "above",
        "exclusiveMaximum": "below",
        "multipleOf": "multiple_of",
    },
    "text": {"minLength": "min_length", "maxLength": "max_length"},
    "list": {"minItems": "min_length", "maxItems": "max_length"},
}
_OF_EACH_ITEM = ("enum", "pattern")
_ESCAPE_OR_SET = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]", re.DOTALL)


def type_of(schema: Schema) -> str:
    """The type of variable that holds such a value, leaving its options aside."""
    return _TYPES.get(schema.type) or _CALENDAR.get(format_of(schema), "text")


def format_of(schema: Schema) -> str:
    return plain(schema.keywords.get("format"), 40)


def limits_of(schema: Schema, item: Schema) -> tuple[Document, list[Loss]]:
    """A contract's limits, and those that it cannot check. A list has its items' options and pattern."""
    kind = type_of(schema)
    limits: Document = {}
    keys = _KEYS.get(kind, {})
    if schema.type == "integer":
        limits["multiple_of"] = Decimal(1)
    for keyword, key in keys.items():
        if (bound := schema.keywords.get(keyword)) is None:
            continue
        if kind == "number":
            limits[key] = bound
        elif bound <= LARGEST_AMOUNT and (bound or key == "max_length"):
            limits[key] = Decimal(int(bound))
    each = item if kind == "list" else schema
    checked = keys if kind == "list" else (*keys, *_OF_EACH_ITEM)
    unchecked = [key for key in LIMITS if key in schema.keywords and key not in checked]
    if "enum" in each.keywords:
        options = options_of(each)
        limits |= {"options": options} if options else {}
        unchecked += [] if options else ["enum"]
    written, named = each.keywords.get("pattern"), format_of(each)
    if written and type_of(each) == "text" and not pattern_error(pattern := _for_the_whole_text(written)):
        limits["pattern"] = pattern
    elif written:
        unchecked.append("pattern")
    elif named in _FORMAT_PATTERNS and type_of(each) == "text":
        limits["pattern"] = _FORMAT_PATTERNS[named]
    lost = [(UNCHECKED, key) for key in unchecked]
    lost += [(INNER_LIMITS, key) for key in LIMITS if key in item.keywords and key not in _OF_EACH_ITEM]
    is_checked = (named in _CALENDAR and each is schema) or (named in _FORMAT_PATTERNS and not written)
    if named and not is_checked and named not in _IDLE_FORMATS:
        lost.append((NO_PLACE if named in ("binary", "byte") else UNCHECKED, f"format: {named}"))
    return limits, lost


def options_of(schema: Schema) -> list[Any]:
    listed = schema.keywords.get("enum", [])
    if len(listed) > MAX_OPTIONS:
        return []
    options = (as_scalar(option, schema) for option in listed)
    return list(dict.fromkeys(option for option in options if option is not None))


def as_scalar(value: Any, schema: Schema) -> Any:
    """A value in the schema's type, where only quotes were missing or too many. None if it is no scalar."""
    if isinstance(value, str):
        is_quoted_number = type_of(schema) == "number" and re.fullmatch(
            r"-?[0-9]{1,20}(\.[0-9]{1,8})?", value
        )
        return Decimal(value) if is_quoted_number else plain(value, LONGEST_VALUE)
    if not isinstance(value, bool) and not is_number(value):
        return None
    if schema.type == "string":
        return show(value) if isinstance(value, bool) else str(value)
    return value


def _for_the_whole_text(pattern: str) -> str:
    """JSON Schema looks for a pattern anywhere in a text, and a design matches it against all of it."""
    pattern = plain(pattern, 3000) if not pattern.isprintable() or len(pattern) > 3000 else pattern
    # Some files keep the slashes of a JavaScript literal.
    pattern = pattern[1:-1] if pattern.startswith("/^") and pattern.endswith("/") else pattern
    flags = found[0] if (found := re.match(r"\(\?[imsx]+\)", pattern)) else ""
    pattern = pattern.removeprefix(flags)
    outline, depth = _ESCAPE_OR_SET.sub("x", pattern), 0
    for character in outline:
        depth += (character == "(") - (character == ")")
        if character == "|" and not depth:
            return f"{flags}.*(?:{pattern}).*"
    pattern = pattern[1:] if outline.startswith("^") else f".*{pattern}"
    return flags + (pattern[:-1] if outline.endswith("$") else f"{pattern}.*")
