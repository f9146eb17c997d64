"""The variables that hold the inputs and outputs of all the tools."""

from collections.abc import Container
from itertools import count, islice

from designer.edits.draft import RESERVED_IDS, given, id_for
from designer.importers.api.fields import Field
from designer.importers.api.limits import type_of
from designer.importers.api.operations import LONGEST_LABEL, ApiOperation
from designer.importers.api.texts import as_label, one_line
from designer.values import Document, to_json


class Variables:
    """Fields share a variable only if they agree in name, type and limits."""

    def __init__(self) -> None:
        self.by_id: Document = {}
        self._by_likeness: dict[tuple[str, int], str] = {}
        self._ids = set(RESERVED_IDS["variables"])
        self._labels: set[str] = set()

    def holding(self, field: Field, limits: Document, operation: ApiOperation, busy: Container[str]) -> str:
        """The id of the field's variable, which is none of the `busy` ones."""
        variable = _variable(field, limits)
        # An order's "id" is not a customer's.
        scope = operation.resource if field.name.lower() == "id" else ""
        likeness = to_json([variable | {"label": variable["label"].lower()}, limits, scope, _shape(field)])
        key = next((likeness, n) for n in count() if self._by_likeness.get((likeness, n), "") not in busy)
        if key not in self._by_likeness:
            self._by_likeness[key] = self._add(variable, operation.label)
        return self._by_likeness[key]

    def _add(self, variable: Document, owner: str) -> str:
        own = variable["label"]
        name = id_for(own, self._ids)
        labels = (own, f"{own} ({owner})", f"{own} ({owner}, {len(self.by_id) + 1})")
        label = next((each for each in labels if each.lower() not in self._labels), name)
        self._ids.add(name)
        self._labels.add(label.lower())
        self.by_id[name] = variable | {"label": label}
        return name


def _shape(field: Field) -> list[str]:
    """What tells one list or record from another."""
    return [field.item.type, *sorted(islice(field.item.properties or field.schema.properties, 100))]


def _variable(field: Field, limits: Document) -> Document:
    kind, pattern, options = type_of(field.schema), limits.get("pattern", ""), limits.get("options")
    return given(
        label=one_line(as_label(field.name), LONGEST_LABEL),
        type="choice" if options and kind != "list" else kind,
        options=options,
        # A value is found in a message by its variable's pattern, which needs a definite shape.
        pattern="" if options or ".*" in pattern else pattern,
        secret=field.is_secret,
    )
