"""Whether a value in a conversation contradicts what a customer knows."""

from collections.abc import Hashable
from typing import NamedTuple

from designer.expressions.tables import cell_key
from designer.model import Design
from designer.values import Value, leaves, show
from simulator.batches.user_state import Held, held


class Known(NamedTuple):
    facts: dict[str, Value]
    # Facts that were made up out of nothing say nothing about a record's field of the same name.
    invented: frozenset[str] = frozenset()
    accepted: frozenset[Held] = frozenset()
    waived: frozenset[str] = frozenset()


def agrees(fact: Value, value: Value) -> bool:
    """A record agrees with some of its fields, or with one of its values."""
    if type(fact) is type(value) and fact == value:
        return True
    if isinstance(value, list) or isinstance(fact, list):
        facts, values = (each if isinstance(each, list) else [each] for each in (fact, value))
        table = [[agrees(one, other) for other in values] for one in facts]
        return all(map(any, table)) and all(map(any, zip(*table, strict=True)))
    if isinstance(fact, dict) and isinstance(value, dict):
        return all(agrees(part, value.get(name)) for name, part in fact.items())
    if isinstance(fact, dict) or isinstance(value, dict):
        return any(agrees(one, other) for one in leaves(fact) for other in leaves(value))
    return cell_key(show(fact)) == cell_key(show(value))


class Contradictions:
    def __init__(self, design: Design) -> None:
        self._tables = design.tables
        self._domains: dict[str, list[set[Hashable]]] = {}

    def __call__(self, name: str, value: Value, known: Known) -> list[str]:
        """The facts that a variable's value contradicts, by itself or with a field."""
        found = [name] if _differs(name, value, known) else []
        for record in value if isinstance(value, list) else [value]:
            if isinstance(record, dict):
                found += [
                    field
                    for field, cell in record.items()
                    if field in known.facts
                    and field not in known.invented
                    and _differs(field, cell, known)
                    and not self._only_share_a_name(field, known.facts[field], cell)
                ]
        return found

    def _only_share_a_name(self, column: str, fact: Value, cell: Value) -> bool:
        """Whether they are from columns with no value in common, like a customer's and a product's `name`."""
        if column not in self._domains:
            domains = (
                {cell_key(row[column]) for row in rows if column in row} for rows in self._tables.values()
            )
            self._domains[column] = [each for each in domains if each]
        ours, theirs = ([d for d in self._domains[column] if cell_key(each) in d] for each in (fact, cell))
        return bool(ours and theirs) and all(one.isdisjoint(other) for one in ours for other in theirs)


def _differs(name: str, value: Value, known: Known) -> bool:
    fact = known.facts.get(name)
    if fact is None or value is None or name in known.waived or agrees(fact, value):
        return False
    return held(name, value) not in known.accepted
