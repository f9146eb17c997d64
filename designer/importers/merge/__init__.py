"""Adding what was imported to a design: as a task, as intents, as tools or as tables."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from designer.analysis.columns import as_heading, columns_in
from designer.edits import Draft, id_for
from designer.edits.tables import add_table
from designer.errors import InputError
from designer.i18n import commas, tr, tr_noop, trn
from designer.importers.charts.chart import quoted
from designer.importers.merge.parts import add_parts, fitted
from designer.importers.merge.tasks import add_tasks, has_own_requests, suggested_name
from designer.model import Design, Section, validate
from designer.patterns.extract import with_needs

__all__ = ["SECTIONS", "Kind", "Merged", "counted", "has_own_requests", "kinds_in", "merge", "suggested_name"]

Kind = Literal["task", "intents", "tools", "table"]
SECTIONS: dict[Kind, Section] = {
    "task": "tasks",
    "intents": "intents",
    "tools": "capabilities",
    "table": "tables",
}

_MOST_NAMED = 8
_COUNTED: tuple[Section, ...] = ("tasks", "states", "capabilities", "tables", "variables", "intents")
_LISTS = {
    "intents": tr_noop("Intents"),
    "capabilities": tr_noop("Tools"),
    "variables": tr_noop("Variables"),
    "tables": tr_noop("Tables"),
    "rules": tr_noop("Rules"),
    "knowledge": tr_noop("Knowledge"),
    "tasks": tr_noop("Tasks"),
    "goals": tr_noop("Goals"),
    "constraints": tr_noop("Constraints"),
    "personas": tr_noop("Customers"),
    "scenarios": tr_noop("Scenarios"),
}
_OF_THE_WHOLE = ("note", "charter", "look", "settings", "repair", "channels", "business", "review")


@dataclass(frozen=True)
class Merged:
    design: Design
    # What the source holds and the design did not get.
    left_out: list[str]
    # What changed besides, or under another name.
    notes: list[str]


def kinds_in(source: Design) -> list[Kind]:
    held: dict[Kind, Collection[str]] = {
        "task": source.flow.states,
        "intents": source.intents,
        "tools": source.capabilities,
        "table": source.tables,
    }
    return [kind for kind, parts in held.items() if parts]


def merge(design: Design, source: Design, kind: Kind, name: str = "", phrases: Sequence[str] = ()) -> Merged:
    """`name` is that of the task, or of a single table. `phrases` start the task."""
    if kind not in kinds_in(source):
        lacking = {
            "task": tr("It has no steps to make a task of."),
            "intents": tr("It has no intents."),
            "tools": tr("It has no tools."),
            "table": tr("It has no table of data."),
        }
        raise InputError(lacking[kind])
    left_out, notes = list[str](), list[str]()
    if kind == "task":
        merged, taken = add_tasks(design, source, name, phrases, left_out, notes)
    else:
        taken, draft = _part_of(source, kind), Draft(design)
        if kind == "table":
            _add_tables(draft, source, name, notes)
        else:
            add_parts(draft, fitted(taken, design, notes), left_out)
        merged = validate(draft.document)
    return Merged(merged, [*left_out, *_not_taken(source, taken)], notes)


def counted(before: Design, after: Design) -> str:
    """Such as “1 task, 6 boxes”, or nothing if nothing was added."""

    def counts(design: Design) -> list[int]:
        phrases = sum(len(intent.examples) for intent in design.intents.values())
        return [*(len(design.section(each)) for each in _COUNTED), phrases, len(design.knowledge)]

    more = [now - was for was, now in zip(counts(before), counts(after), strict=True)]
    tasks, boxes, tools, tables, variables, intents, phrases, answers = more
    words = [
        trn("{count} task", "{count} tasks", tasks),
        trn("{count} box", "{count} boxes", boxes),
        trn("{count} tool", "{count} tools", tools),
        trn("{count} table", "{count} tables", tables),
        trn("{count} variable", "{count} variables", variables),
        trn("{count} intent", "{count} intents", intents),
        trn("{count} phrase", "{count} phrases", phrases),
        trn("{count} knowledge entry", "{count} knowledge entries", answers),
    ]
    return commas(each for each, count in zip(words, more, strict=True) if count)


def _part_of(source: Design, kind: Kind) -> Design:
    document = source.document()
    section = SECTIONS[kind]
    part = validate({"flow": {"states": {}}, section: document[section]})
    return with_needs(Draft(part), document) if kind == "tools" else part


def _add_tables(draft: Draft, source: Design, name: str, notes: list[str]) -> None:
    for table, rows in source.document()["tables"].items():
        label = name.strip() if name.strip() and len(source.tables) == 1 else table
        if draft.get(("tables", id_for(label, ()))) != rows:
            added = add_table(draft, label, columns_in(source, table), rows)
            if added != id_for(label, ()):
                notes.append(
                    tr(
                        "The design has a “{name}” already, so this one is “{new}”.",
                        name=label,
                        new=as_heading(added),
                    )
                )


def _not_taken(source: Design, taken: Design) -> list[str]:
    lines = []
    if boxes := [name for name in source.flow.states if name not in taken.flow.states]:
        lines.append(_named(tr("Boxes"), [source.label_of("states", name) for name in boxes]))
    for section, title in _LISTS.items():
        parts = getattr(source, section)
        if names := [name for name in parts if name not in getattr(taken, section)]:
            labels = [getattr(parts[name], "label", "") or as_heading(name) for name in names]
            lines.append(_named(tr(title), labels))
    if source.model_fields_set.intersection(_OF_THE_WHOLE) or source.layout.get("notes"):
        lines.append(tr("Its settings, and its notes on the design as a whole."))
    return lines


def _named(title: str, labels: list[str]) -> str:
    more = [tr("… and {count} more", count=len(labels) - _MOST_NAMED)] if len(labels) > _MOST_NAMED else []
    return tr("{what}: {names}", what=title, names=commas([*map(quoted, labels[:_MOST_NAMED]), *more]))
