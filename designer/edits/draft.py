"""A working copy of a design. The store turns whatever is done to it into edits."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import count

from designer.edits.core import ClashError, Edit, Place, apply_edit, put, removed_meanwhile, value_at
from designer.edits.new_variables import fields_from_name
from designer.expressions import escape, is_name
from designer.expressions.scope import BUILT_INS
from designer.i18n import tr
from designer.model import Design, Section
from designer.model.builtins import BUILT_IN_EVENTS, HERE
from designer.model.data import type_of
from designer.values import Document, Value

_ID_LENGTH = 32

# The ids that already mean something, in every design.
RESERVED_IDS: dict[Section, tuple[str, ...]] = {
    "variables": (*BUILT_INS, "rules", "tables", "row"),
    "intents": tuple(BUILT_IN_EVENTS),
    "states": (HERE,),
}


def place_of(section: Section, part_id: str) -> Place:
    return ("flow", "states", part_id) if section == "states" else (section, part_id)


def arrows_of(source: str | None) -> Place:
    return ("flow", "anywhere") if source is None else ("flow", "states", source, "next")


def id_for(label: str, taken: Container[str]) -> str:
    """An id that reads like the label, and that an expression can use."""
    stem = "_".join(re.findall(r"[^\W_]+", label.lower()))[:_ID_LENGTH].rstrip("_")
    stem = stem if is_name(stem) else f"item_{stem}".rstrip("_")
    name, number = stem, 1
    while name in taken:
        number += 1
        name = f"{stem}_{number}"
    return name


def free_arrow_ids(taken: Container[str]) -> Iterator[str]:
    return (f"a{number}" for number in count(1) if f"a{number}" not in taken)


def given(**fields: object) -> Document:
    """The keys of a part of a design, without the empty ones."""
    return {key: value for key, value in fields.items() if value}


def sketched_state(label: str, first: bool) -> Document:
    """A new state from only a label. The first state, and any question, is an ask that says its label."""
    asks = first or label.rstrip().endswith(("?", "？"))
    return {"label": label} | ({"kind": "ask", "say": escape(label)} if asks else {})


class Draft:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.document = design.document()
        # The places in `measured` whose marks outlast this change.
        self.still_measured = set[str]()

    def apply(self, edits: Sequence[Edit]) -> None:
        for edit in edits:
            apply_edit(self.document, edit)

    def get(self, place: Place) -> Value:
        return value_at(self.document, place)

    def need(self, place: Place) -> Value:
        value = self.get(place)
        if value is None:
            raise removed_meanwhile()
        return value

    def put(self, place: Place, value: Value, position: int | None = None) -> None:
        put(self.document, place, value, position)

    def parts(self, section: Section) -> Document:
        return self.get(place_of(section, "")[:-1]) or {}

    def free_id(self, section: Section, label: str) -> str:
        return id_for(label, {*self.parts(section), *RESERVED_IDS.get(section, ())})

    def add(self, section: Section, label: str, **fields: Value) -> str:
        part_id = self.free_id(section, label)
        self.put(place_of(section, part_id), {"label": label} | fields)
        return part_id

    def find_or_add(self, section: Section, name: str) -> str:
        """The part with this id or label, made if there is none. A new variable is typed by its name."""
        parts = self.parts(section)
        if name in parts:
            return name
        for part_id, part in parts.items():
            if part.get("label", part_id).casefold() == name.casefold():
                return str(part_id)
        fresh = {
            "intents": {"examples": [name]},
            "states": sketched_state(name, first=not parts),
            "variables": fields_from_name(name),
        }
        return self.add(section, name, **{k: v for k, v in fresh.get(section, {}).items() if k != "label"})

    def assume_type(self, name: str, value: Value) -> None:
        """A variable made on the spot takes its type from the first number or yes/no that it meets."""
        variable = self.get(("variables", name))
        if variable is not None and "type" not in variable and type_of(value):
            variable["type"] = type_of(value)

    def arrow_places(self) -> dict[str, Place]:
        flow = self.document["flow"]
        lists = {source: state.get("next") for source, state in flow["states"].items()}
        lists[None] = flow.get("anywhere")
        return {a["id"]: (*arrows_of(source), a["id"]) for source in lists for a in lists[source] or []}

    def add_arrow(self, source: str | None, position: int | None = None, **fields: Value) -> Place:
        taken = self.arrow_places()
        arrow_id = fields.get("id") or next(free_arrow_ids(taken))
        if arrow_id in taken:
            raise ClashError(
                tr("There is an arrow “{name}” already, so this change was not made.", name=arrow_id)
            )
        place = (*arrows_of(source), arrow_id)
        given = {key: value for key, value in fields.items() if value is not None}
        self.put(place, given | {"id": arrow_id}, position)
        return place
