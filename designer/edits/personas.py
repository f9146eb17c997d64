"""Adding personas, and keeping them in step with renames and deletions.

The ready ones name nothing but built-in intents, so they fit any design.
"""

from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from typing import get_args

from designer.edits.draft import Draft, id_for
from designer.i18n import speaking, tr, tr_noop
from designer.model import Language, Section
from designer.model.tables import columns_of
from designer.values import Document

_DELETABLE: tuple[Section, ...] = ("tasks", "intents", "variables")


@dataclass(frozen=True)
class Ready:
    title: str
    # What a model plays the customer from.
    manner: str
    traits: Document

    @property
    def label(self) -> dict[Language, str]:
        return _in_each_language(self.title)

    @property
    def note(self) -> dict[Language, str]:
        return _in_each_language(self.manner)


def _in_each_language(message: str) -> dict[Language, str]:
    words = {}
    for language in get_args(Language):
        with speaking(language):
            words[language] = tr(message)
    return words


READY_PERSONAS = {
    "cooperative": Ready(
        tr_noop("Cooperative"),
        tr_noop("Polite and prepared. Answers just what is asked, and usually accepts what is offered."),
        {"prefers": {"affirm": Decimal(4), "deny": Decimal(1)}},
    ),
    "impatient": Ready(
        tr_noop("Impatient"),
        tr_noop("In a hurry. Types a few words, hates being asked twice, and leaves if it drags on."),
        {
            "habits": {"quit": Decimal("0.05"), "no_match": Decimal("0.05")},
            "emotion": {"start": Decimal("0.3"), "per_miss": Decimal("0.25")},
            "patience": 6,
        },
    ),
    "confused": Ready(
        tr_noop("Confused"),
        tr_noop("Unsure what is being asked. Means well, but answers beside the point or falls silent."),
        {
            "habits": {"no_match": Decimal("0.3"), "no_input": Decimal("0.1")},
            "emotion": {"per_miss": Decimal("0.05")},
            "patience": 20,
        },
    ),
    "angry": Ready(
        tr_noop("Angry"),
        tr_noop("Already let down once, and says so. Refuses most offers, and flares up if misunderstood."),
        {
            "prefers": {"affirm": Decimal(1), "deny": Decimal(3)},
            "habits": {"quit": Decimal("0.03"), "no_match": Decimal("0.1")},
            "emotion": {"start": Decimal("0.8"), "per_miss": Decimal("0.1")},
            "patience": 12,
        },
    ),
    "quitter": Ready(
        tr_noop("Quitter"),
        tr_noop("Only half interested. Says “forget it” as soon as anything takes effort."),
        {"habits": {"quit": Decimal("0.35"), "no_input": Decimal("0.05")}, "patience": 10},
    ),
}


def add_persona(draft: Draft, label: str) -> str:
    return _add(draft, label, {"label": label})


def add_ready_persona(draft: Draft, name: str) -> str:
    ready, language = READY_PERSONAS[name], draft.design.language
    words = {"label": ready.label[language], "note": ready.note[language]}
    return _add(draft, name, words | deepcopy(ready.traits))


def _add(draft: Draft, name: str, persona: Document) -> str:
    persona_id = id_for(name, draft.get(("personas",)) or {})
    draft.put(("personas", persona_id), persona)
    return persona_id


def forget_deleted(draft: Draft) -> None:
    """Takes what the draft has deleted out of the personas' requests and links, and of `expect.tasks`."""
    design = draft.design
    tasks, intents, variables = (
        design.section(section).keys() - draft.parts(section).keys() for section in _DELETABLE
    )
    for persona in (draft.get(("personas",)) or {}).values():
        _drop(persona, "wants", tasks if design.tasks else intents)
        _drop(persona, "says", intents)
        _drop(persona, "columns", variables)
    for scenario in (draft.get(("scenarios",)) or {}).values():
        _drop(scenario.get("expect", {}), "tasks", tasks)


def _drop(holder: Document, key: str, names: set[str]) -> None:
    held = holder.get(key, ())
    if names.isdisjoint(held):
        return
    kept = [name for name in held if name not in names]
    holder[key] = {name: held[name] for name in kept} if isinstance(held, dict) else kept
    if not kept:
        del holder[key]


def follow_variable(draft: Draft, old: str, new: str) -> None:
    """After a rename, the variable still takes the column of a persona's `row` that had its name."""
    for persona in (draft.get(("personas",)) or {}).values():
        has_column = old in columns_of(draft.get(("tables", persona.get("row", ""))) or [])
        _link(persona, ({new: old} if has_column else {}) | persona.get("columns", {}))


def follow_column(draft: Draft, table: str, old: str, new: str) -> None:
    """After a rename, the column still gives its variable, and a fact about it keeps its meaning."""
    is_variable = old in draft.parts("variables")
    is_elsewhere = any(old in columns_of(rows) for rows in draft.parts("tables").values())
    for persona in (draft.get(("personas",)) or {}).values():
        if persona.get("row") == table:
            links = ({old: old} if is_variable else {}) | persona.get("columns", {})
            _link(persona, {name: new if column == old else column for name, column in links.items()})
        if old in persona.get("facts", {}) and not (is_variable or is_elsewhere or new in persona["facts"]):
            persona["facts"] = {new if name == old else name: fact for name, fact in persona["facts"].items()}


def _link(persona: Document, columns: dict[str, str]) -> None:
    persona.pop("columns", None)
    if links := {name: column for name, column in columns.items() if name != column}:
        persona["columns"] = links
