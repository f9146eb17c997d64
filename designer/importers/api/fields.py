"""Takes a request or a response apart into the inputs or outputs of a contract."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from designer.importers.api import credentials
from designer.importers.api.document import mapping
from designer.importers.api.limits import type_of
from designer.importers.api.mock_values import holds_a_secret, shape_of
from designer.importers.api.operations import LONGEST_LABEL, LONGEST_NAME, Payload
from designer.importers.api.schemas import Loss, Schema, Schemas
from designer.importers.api.texts import one_line

# How far an input is taken apart, so that its fields can be asked for and their limits checked.
_DEEPEST = 3


@dataclass(frozen=True)
class Field:
    schemas: Schemas
    schema: Schema
    # The names that lead to it. A whole request or response has none.
    path: tuple[str, ...]
    name: str
    required: bool
    description: Any
    examples: list[Any]
    location: str
    # What the records around it say that it cannot.
    lost: tuple[Loss, ...] = ()

    @property
    def item(self) -> Schema:
        return self.schemas.fold(self.schema.items)

    @property
    def is_key(self) -> bool:
        """Whether it is what a program signs in with, which the agent's host supplies."""
        is_named_so = credentials.is_key(self.name, self.location, one_line(self.description, 200))
        return is_named_so and self.location != "path" and type_of(self.schema) in ("text", "record")

    @property
    def is_secret(self) -> bool:
        return holds_a_secret(self.name, self.schema)


def fields_of(payload: Payload, unnamed: str, is_input: bool) -> Iterator[Field]:
    """`unnamed` is what to call a payload that is a single value with no name."""
    schema = payload.schemas.fold(payload.schema)
    if not schema.type and not schema.keywords and payload.examples:
        schema = replace(shape_of(payload.examples[0]), lost=schema.lost)
    descriptions = [payload.description, schema.keywords.get("description")]
    whole = Field(
        payload.schemas,
        schema,
        path=(payload.name,) if payload.name else (),
        name=payload.name or one_line(schema.name, LONGEST_LABEL) or unnamed,
        required=payload.required or not is_input,
        description=next(filter(None, descriptions if payload.name else reversed(descriptions)), ""),
        examples=payload.examples,
        location=payload.location,
    )
    # An object with no properties is how a tool says that it takes nothing.
    is_empty = schema.type in ("object", "") and not (schema.properties or schema.required or schema.lost)
    if not is_input or payload.name or payload.required or not is_empty:
        yield from _taken_apart(whole, is_input, ())


def _taken_apart(whole: Field, is_input: bool, around: tuple[str, ...]) -> Iterator[Field]:
    schema = whole.schema
    properties = schema.properties | dict.fromkeys(sorted(schema.required - schema.properties.keys()))
    is_too_deep = len(whole.path) >= (_DEEPEST if is_input else 1) or (schema.name and schema.name in around)
    if schema.type not in ("object", "") or not properties or is_too_deep:
        yield whole
        return
    examples = [mapping(each) for each in (*whole.examples, *schema.examples, schema.keywords.get("default"))]
    for key, source in properties.items():
        whole.schemas.budget.spend(20)
        part, path = whole.schemas.fold(source), (*whole.path, one_line(key, LONGEST_NAME) or "_")
        if part.keywords.get("readOnly" if is_input else "writeOnly") is True:
            continue
        is_required = key in schema.required or "required" in part.keywords
        given = [each[key] for each in examples if each.get(key) is not None][:10]
        if not part.type and not part.keywords and given:
            part = replace(shape_of(given[0]), lost=part.lost)
        field = replace(
            whole,
            schema=part,
            path=path,
            name=".".join(path),
            # Few files say that the request itself is required, though its fields are.
            required=is_required and (not whole.path or (whole.required and not schema.nullable)),
            description=part.keywords.get("description"),
            examples=given,
            lost=(*whole.lost, *schema.lost),
        )
        yield from _taken_apart(field, is_input, (*around, schema.name))
