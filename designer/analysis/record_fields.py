"""The fields that a design's records can have."""

from collections.abc import Iterable, Iterator, Mapping

from designer.model import Design
from designer.model.tables import columns_of
from designer.values import Value


def field_names(design: Design) -> set[str]:
    """The names that a record's fields can have in the design's conversations."""
    sets = [
        *(state.set for state in design.flow.states.values()),
        *(arrow.set for _, arrow in design.flow.arrows()),
        *(outcome.set for tool in design.capabilities.values() for outcome in tool.outcomes.values()),
    ]
    values = [
        *design.rules.values(),
        *(value for each in sets for value in each.values()),
        *([each.initial, *each.examples, *each.options] for each in design.variables.values()),
    ]
    return {
        *_keys_in(values),
        *(target.rpartition(".")[2] for each in sets for target in each if "." in target),
        *(column for rows in design.tables.values() for column in columns_of(rows)),
        *(column for tool in design.capabilities.values() if tool.add for column in tool.add.row),
    }


def _keys_in(values: Iterable[Value]) -> Iterator[str]:
    for value in values:
        if isinstance(value, Mapping):
            yield from value
            yield from _keys_in(value.values())
        elif isinstance(value, list):
            yield from _keys_in(value)
