"""The items on offer for a variable, indexed by the values that a user sees of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal

from designer.expressions import formula_in
from designer.text.folding import fold
from designer.text.lexicon import stem
from designer.text.memo import Recent
from designer.text.normalize import HAN
from designer.values import Value
from simulator.kernel import (
    ConversationState,
    Program,
    blank_moment,
    items_listed,
    items_on_offer,
    shown_values,
)
from simulator.nlu.entities.times import find_times

CellKind = Literal["text", "number", "date", "time"]

_DATE = r"\d{4}-\d\d-\d\d"
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]m\b|[\d一两二三四五六七八九十]点")
_DATE_AND_TIME = re.compile(rf"({_DATE})?[T ]?(?:(\d\d?:\d\d)(?::\d\d)?)?")
_TOKEN = re.compile(rf"[{HAN}]|[a-z]+|\d+")
_MOST_RECORDS_TRIED = 200


@dataclass(frozen=True)
class Cell:
    """One shown value, or one half of a datetime, and the places of the items that have it."""

    kind: CellKind
    key: str | Decimal
    column: int
    value: Value
    places: frozenset[int]


@dataclass(frozen=True, eq=False)
class Index:
    cells: dict[CellKind, list[Cell]]
    # The text cells that have each stem, run of digits or Chinese character.
    by_word: dict[str, list[Cell]]


class Offer:
    def __init__(
        self,
        program: Program,
        moment: ConversationState,
        name: str,
        items: list[Value],
        indexes: Recent[Index],
    ) -> None:
        """`indexes` has those of earlier offers, since one is slow to build for many items."""
        self.program, self.moment, self.name, self.items = program, moment, name, items
        self.takes_several = program.variables[name].type == "list"
        self.has_records = any(isinstance(item, dict) for item in items)
        shown = [shown_values(program, moment, name, item) for item in items[:1]]
        self.index = indexes.get((name, repr(items), repr(shown)), self._indexed)
        self.cells, self.by_word = self.index.cells, self.index.by_word

    @cached_property
    def listed(self) -> list[int]:
        """The places of the items that the agent last named."""
        return self.places_of(items_listed(self.program, self.moment, self.name))

    @cached_property
    def in_question(self) -> frozenset[int]:
        """Those that the agent has asked between, or else all."""
        is_narrowed = self.name in self.moment.shortlists and self.listed
        return frozenset(self.listed if is_narrowed else range(len(self.items)))

    def places_of(self, value: Value) -> list[int]:
        items = value if isinstance(value, list) else [value]
        return [self.items.index(item) for item in items if item in self.items]

    def _indexed(self) -> Index:
        places: dict[tuple[int, str | Decimal], list[int]] = defaultdict(list)
        for place, item in enumerate(self.items):
            for column, shown in enumerate(shown_values(self.program, self.moment, self.name, item)):
                for value in _scalars(shown):
                    places[column, value].append(place)
        cells: dict[CellKind, list[Cell]] = {"text": [], "number": [], "date": [], "time": []}
        for (column, value), owners in places.items():
            for kind, key in keys_of(value):
                cells[kind].append(Cell(kind, key, column, value, frozenset(owners)))
        by_word = defaultdict(list)
        for cell in cells["text"]:
            for word in stems_of(str(cell.key)):
                by_word[word].append(cell)
        return Index(cells, dict(by_word))


def _scalars(value: Value) -> Iterator[str | Decimal]:
    if isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _scalars(part)
    elif isinstance(value, str | Decimal) and value != "":
        yield value


@lru_cache(maxsize=32768)
def keys_of(value: str | Decimal) -> tuple[tuple[CellKind, str | Decimal], ...]:
    if isinstance(value, Decimal):
        return (("number", value),)
    when = _DATE_AND_TIME.fullmatch(value)
    if not when or not any(when.groups()):
        # A text may have a day or a time in it: “Thu 9:30 am”.
        text = " ".join(fold(value).split())
        times = find_times(text, text, datetime.min, asked=False) if _CLOCK.search(text) else []
        clocks = [each.value for each in times if each.kind == "time" and not each.faint]
        inside: list[tuple[CellKind, str]] = [("date", day) for day in re.findall(_DATE, text)[:1]]
        return (("text", text), *inside, *(("time", clock) for clock in clocks[:1]))
    halves: list[tuple[CellKind, str]] = [("date", when[1]), ("time", when[2] and when[2].zfill(5))]
    return tuple((kind, key) for kind, key in halves if key)


@lru_cache(maxsize=32768)
def stems_of(folded: str) -> frozenset[str]:
    return frozenset(stem(word) if word.isalpha() else word for word in _TOKEN.findall(folded))


def possible_items(program: Program, name: str, seen: tuple[str, ...] = ()) -> list[Value]:
    """What a list that is still to be made may hold, by the tables and outcomes that it is made from."""
    moment, reads = blank_moment(program), program.item_lists[name].reads
    items = [] if reads else items_on_offer(program, moment, name)
    for source in reads:
        for value in _possible_values(program, source, (*seen, name)):
            supposed = moment.copy()
            supposed.variables[source] = value
            items += items_on_offer(program, supposed, name)
    if items:
        return list({repr(item): item for item in items}.values())
    expression = program.variables[name].source
    column = re.search(r"\)\.(\w+)\s*$", expression)
    tables = (program.design.tables.get(table, []) for table in re.findall(r"\btables\.(\w+)", expression))
    return [row.get(column[1]) if column else row for rows in tables for row in rows]


def _possible_values(program: Program, name: str, seen: tuple[str, ...]) -> Iterator[Value]:
    design = program.design
    if name in program.item_lists and name not in seen:
        yield from possible_items(program, name, seen)[:_MOST_RECORDS_TRIED]
    for capability in design.capabilities.values():
        if capability.find and capability.find.into == name:
            rows = design.tables.get(capability.find.table, [])
            is_a_list = name in design.variables and design.variables[name].type == "list"
            yield from [rows] if is_a_list else rows[:_MOST_RECORDS_TRIED]
        written = (outcome.set.get(name) for outcome in capability.outcomes.values())
        yield from (value for value in written if value and formula_in(value) is None)


def feeders(program: Program, name: str) -> frozenset[str]:
    """The variables whose change makes a variable's list anew."""
    reads = set(program.item_lists[name].reads)
    found = set(reads)
    for node in program.nodes.values():
        tools = [program.tools[tool].capability for tool in node.tools if tool in program.tools]
        written = {
            *node.state.set,
            *(tool.find.into for tool in tools if tool.find),
            *(target for tool in tools for outcome in tool.outcomes.values() for target in outcome.set),
        }
        found.update(node.reads_on_entry if written & reads else ())
    return frozenset(found - {name})
