"""Takes a request or a response apart into the inputs or outputs of a contract."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from designer.importers.api.document import mapping
from designer.importers.api.mock_values import shape_of
from designer.importers.api.operations import LONGEST_NAME, Payload
from designer.importers.api.schemas import Loss, Schema, Schemas
from designer.importers.api.texts import one_line

# How far a record is taken apart, so that its fields can be asked for and their limits checked.
_DEEPEST = 3


@dataclass(frozen=True)
class Field:
    schemas: Schemas
    schema: Schema
    # The names that lead to it. A whole request or response has none.
    path: tuple[str, ...]
    required: bool
    description: Any
    examples: list[Any]
    location: str
    # What the records around it say that it cannot.
    lost: tuple[Loss, ...] = ()

    @property
    def item(self) -> Schema:
        return self.schemas.fold(self.schema.items)


def fields_of(payload: Payload, is_input: bool) -> Iterator[Field]:
    schema = payload.schemas.fold(payload.schema)
    if payload.schema is None and payload.examples:
        schema = shape_of(payload.examples[0])
    path = (payload.name,) if payload.name else ()
    whole = Field(
        payload.schemas,
        schema,
        path,
        payload.required or not is_input,
        payload.description,
        payload.examples,
        payload.location,
    )
    if path or schema.type != "object" or schema.properties:
        return _taken_apart(whole, is_input, ())
    # An object with no properties is how a tool says that it takes nothing.
    return iter([whole] if not is_input or payload.required or schema.lost else [])


def _taken_apart(whole: Field, is_input: bool, around: tuple[str, ...]) -> Iterator[Field]:
    schema = whole.schema
    is_too_deep = len(whole.path) >= (_DEEPEST if is_input else 1) or (schema.name and schema.name in around)
    if schema.type != "object" or not schema.properties or is_too_deep:
        yield whole
        return
    examples = [mapping(each) for each in (*whole.examples, *schema.examples, schema.keywords.get("default"))]
    for key, source in schema.properties.items():
        part = whole.schemas.fold(source)
        if part.keywords.get("readOnly" if is_input else "writeOnly") is True:
            continue
        given = list(islice((each[key] for each in examples if each.get(key) is not None), 10))
        if not part.type and not part.keywords and given:
            part = replace(shape_of(given[0]), lost=part.lost)
        field = replace(
            whole,
            schema=part,
            path=(*whole.path, one_line(key, LONGEST_NAME)),
            # Few files say that the request itself is required, though its fields are.
            required=(whole.required or not whole.path) and key in schema.required,
            description="",
            examples=given,
            lost=(*whole.lost, *schema.lost[:20]),
        )
        yield from _taken_apart(field, is_input, (*around, schema.name))
