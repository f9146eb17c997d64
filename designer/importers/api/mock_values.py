"""Values for a mock: the file's examples where they fit, and otherwise made up within the limits."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import ROUND_FLOOR, Decimal
from typing import Any

from designer.expressions import formula_in
from designer.i18n import tr, tr_noop
from designer.importers.api.credentials import is_only_a_name, is_secret
from designer.importers.api.document import mapping
from designer.importers.api.limits import INNER_LIMITS, as_scalar, format_of, limits_of, options_of, type_of
from designer.importers.api.schemas import LIMITS, Loss, Schema, Schemas
from designer.importers.api.texts import as_label, one_line
from designer.model import Variable
from designer.model.contract import Terms
from designer.model.pattern_example import matching
from designer.model.value_checks import contract_error, value_error
from designer.values import Document, Value, to_json

# Of one output, so that a schema which holds itself many times over stays small.
MAX_PARTS = 100
_DEEPEST, _MOST_ITEMS = 6, 10

_SECRET_EXAMPLES = tr_noop("Examples of keys and passwords")
_UNFIT = tr_noop("Examples that break their own limits")
_CUT = tr_noop("Mock values that were cut short")

_BY_FORMAT = {
    "date": "2026-01-05",
    "date-time": "2026-01-05T12:00:00",
    "time": "12:00",
    "email": "name@example.com",
    "uuid": "00000000-0000-4000-8000-000000000001",
    "ipv4": "192.0.2.1",
    **dict.fromkeys(("uri", "url", "uri-reference"), "https://example.com/"),
}
_FRACTION_AND_ZONE = re.compile(r"(?<=:\d\d)(\.\d+)?(Z|[-+]\d\d:?\d\d)?$")
_EVIDENT_TYPES = {Decimal: "number", bool: "boolean", list: "array", dict: "object", str: "string"}


def shape_of(example: Any) -> Schema:
    """The schema that an example implies, for a file that gives only the example."""
    return Schema(_EVIDENT_TYPES.get(type(example), ""), properties=dict.fromkeys(mapping(example)))


def holds_a_secret(name: str, schema: Schema) -> bool:
    return format_of(schema) == "password" or (is_secret(name) and schema.type != "boolean")


def as_written(value: Value) -> Value:
    """A value as a `set` has it, where text that starts with `=` would be an expression."""
    return value if formula_in(value) is None else f"= {to_json(value)}"


class MockValues:
    """The values of one input or output."""

    def __init__(self, schemas: Schemas) -> None:
        self._schemas, self._parts_left = schemas, MAX_PARTS
        self.lost: list[Loss] = []

    def examples(self, name: str, schema: Schema, given: list[Any]) -> Iterator[Value]:
        """Those of the file's own examples that fit."""
        return self._examples(name, schema, given, ())

    def value(self, name: str, schema: Schema, given: list[Any]) -> Value:
        """None if nothing that fits was found."""
        return self._value(name, schema, given, ())

    def _value(self, name: str, schema: Schema, given: list[Any], around: tuple[str, ...]) -> Value:
        """`around` has the lists and records that it is in, each record by its schema's name."""
        self._parts_left -= 1
        if around:
            self.lost += schema.lost
            self.lost += [
                (INNER_LIMITS, key) for key in LIMITS if key in schema.keywords and around != ("[]",)
            ]
        if not schema.type and not options_of(schema) and (given or schema.examples):
            schema = shape_of((given := [*given, *schema.examples])[0])
        example = next(self._examples(name, schema, given, around), None)
        if example is not None:
            return example
        return next((each for each in self._made_up(name, schema, around) if self._fits(each, schema)), None)

    def _examples(
        self, name: str, schema: Schema, given: list[Any], around: tuple[str, ...]
    ) -> Iterator[Value]:
        default, described = schema.keywords.get("default"), one_line(schema.keywords.get("description"), 200)
        for example in [*given, *schema.examples, *([] if default in (None, "", [], {}) else [default])]:
            if holds_a_secret(name, schema) and not (around and is_only_a_name(name, described, example)):
                self.lost.append((_SECRET_EXAMPLES, name))
            elif self._fits(value := self._copied(name, schema, example, around), schema):
                yield value
            else:
                self.lost.append((_UNFIT, name))

    def _copied(self, name: str, schema: Schema, example: Any, around: tuple[str, ...]) -> Value:
        if isinstance(example, dict) and schema.type == "object":
            return self._record(schema, example, around)
        if schema.type == "array":
            listed = example if isinstance(example, list) else [example]
            return self._list(
                name, schema, [[each] for each in listed[: _MOST_ITEMS + 1] if each is not None], around
            )
        value = as_scalar(example, schema)
        if isinstance(value, str) and type_of(schema) in ("datetime", "time"):
            return _FRACTION_AND_ZONE.sub("", value, count=1)
        return value

    def _made_up(self, name: str, schema: Schema, around: tuple[str, ...]) -> Iterator[Value]:
        kind, limits = type_of(schema), self._limits(schema)
        least, most = int(limits.min_length or 0), limits.max_length
        if kind == "list":
            count = min(max(least, 1), _MOST_ITEMS + 1) if most != 0 else 0
            items = self._list(name, schema, [[]] * count, around)
            yield items if len(items) >= least or least > MAX_PARTS else (items * least)[:least]
            return
        yield from limits.options
        if kind == "record":
            yield self._record(schema, None, around)
        elif kind == "number":
            yield from _numbers(limits)
        elif kind == "boolean":
            yield True
        else:
            yield _BY_FORMAT.get(format_of(schema))
            words = tr("Sample {name}", name=as_label(name).lower())
            yield words.ljust(min(least, 1000), "x")[:most]
            if limits.pattern:
                yield (text := matching(limits.pattern, "1234567890"))
                yield text.ljust(min(least, 1000), text[-1:] or "x")

    def _record(self, record: Schema, example: Document | None, around: tuple[str, ...]) -> Value:
        values, inside = {}, (*around, record.name or "{}")
        keys = record.properties if example is None else (key for key in example if example[key] is not None)
        for key in keys:
            if self._is_full(key, around):
                break
            name, schema = one_line(key, 100), self._schemas.fold(record.properties.get(key))
            holds_itself = not example and schema.name in inside
            if not schema.keywords.get("writeOnly") and not holds_itself:
                values[name] = self._value(name, schema, [example[key]] if example else [], inside)
        return values

    def _list(
        self, name: str, schema: Schema, given: list[list[Any]], around: tuple[str, ...]
    ) -> list[Value]:
        """An item for each entry of `given`, which holds that item's examples."""
        item, values = self._schemas.fold(schema.items), []
        if len(given) > _MOST_ITEMS:
            self.lost.append((_CUT, name))
        for examples in given[:_MOST_ITEMS]:
            if self._is_full(name, around) or (item.name in around and not examples):
                break
            values.append(self._value(name, item, examples, (*around, "[]")))
        return [value for value in values if value is not None]

    def _is_full(self, name: str, around: tuple[str, ...]) -> bool:
        if is_full := self._parts_left <= 0 or len(around) >= _DEEPEST:
            self.lost.append((_CUT, name))
        return is_full

    def _limits(self, schema: Schema) -> Terms:
        self._schemas.budget.spend(3 + len(schema.keywords.get("enum", ())) // 10)
        return Terms.model_validate(limits_of(schema, self._schemas.fold(schema.items))[0])

    def _fits(self, value: Value, schema: Schema) -> bool:
        if value is None:
            return False
        limits = self._limits(schema)
        has_its_type = bool(limits.options) or not value_error(
            Variable.model_validate({"type": type_of(schema)}), value
        )
        return has_its_type and not contract_error(limits, value)


def _numbers(limits: Terms) -> Iterator[Decimal]:
    bounds = [each for each in (limits.min, limits.above, limits.max, limits.below) if each is not None]
    step = limits.multiple_of or Decimal(1)
    yield from (Decimal(1), step)
    with suppress(ArithmeticError):
        for bound in bounds:
            near = (bound / step).to_integral_value(ROUND_FLOOR) * step
            yield from (near, near + step, near - step)
        yield from ((one + other) / 2 for one in bounds for other in bounds)
