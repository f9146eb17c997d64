"""Applies a model's proposal to a draft, and summarises a design for the prompt."""

import re
from typing import get_args

from designer.analysis.columns import columns_in
from designer.edits import Draft, arrows_of, place_of
from designer.edits.flow import remove_state
from designer.edits.tables import put_rows, remove_table
from designer.edits.tasks import remove_task, succeeded
from designer.errors import InputError
from designer.expressions import escape, literal
from designer.formats.form_values import read_typed
from designer.i18n import tr
from designer.model import Section
from designer.model.kinds import TableVerb
from designer.values import Document, Value
from simulator.drafting.shape import Arrow, Cell, Named, Operation, Proposal, Removal, Table

# No starting value, mock result, row of a table or scenario is sent, since those may hold secrets.
_SENT_FIELDS: dict[Section, tuple[str, ...]] = {
    "intents": ("label",),
    "tasks": ("label", "intent", "requires"),
    "variables": ("label", "type", "from", "show"),
    "capabilities": ("label", "inputs", *get_args(TableVerb)),
    "goals": ("label", "all", "any", "needs"),
    "states": ("label", "kind", "group", "say", "collect", "use", "run", "outcome"),
}
_PLACEHOLDER = re.compile(r"\{\{(\w+)(?:\.\w+)?\}\}")


def described(draft: Draft) -> Document:
    design, summary = draft.design, Document()
    for section, keys in _SENT_FIELDS.items():
        parts = {name: draft.get(place_of(section, name)) or {} for name in design.section(section)}
        summary["boxes" if section == "states" else section] = [
            {"id": name}
            | {key: part[key] for key in keys if key in part}
            | ({"outcomes": list(part["outcomes"])} if "outcomes" in part else {})
            for name, part in parts.items()
        ]
    summary["tables"] = [{"id": name, "columns": columns_in(design, name)} for name in design.tables]
    summary["arrows"] = [
        {"id": arrow.id, "source": source, "to": arrow.to}
        | {key: value for key in ("event", "when", "label") if (value := getattr(arrow, key))}
        for source, arrow in design.flow.arrows()
    ]
    return summary | {"start": design.flow.first, "rules": list(design.rules)}


def apply_proposal(proposal: Proposal, draft: Draft) -> None:
    for removal in proposal.remove:
        _remove(draft, removal)
    variables = {*draft.design.variables, *(variable.id for variable in proposal.variables)}
    for intent in proposal.intents:
        known = draft.get(("intents", intent.id, "examples")) or []
        _merge(draft, "intents", intent, examples=list(dict.fromkeys([*known, *(intent.examples or [])])))
    for task in proposal.tasks:
        _merge(draft, "tasks", task)
    for table in proposal.tables:
        _add_rows(draft, table)
    for variable in proposal.variables:
        prompt, show = _as_template(variable.prompt, variables), _as_template(variable.show, {"row"})
        source = {"items_from": None, "from": variable.items_from}
        _merge(draft, "variables", variable, prompt=prompt, show=show, **source)
    for tool in proposal.capabilities:
        outcomes = dict(draft.get(("capabilities", tool.id, "outcomes")) or {})
        for outcome in tool.outcomes or []:
            outcomes[outcome.id] = (outcomes.get(outcome.id) or {}) | _fields(outcome)
        _merge(draft, "capabilities", tool, outcomes=outcomes or None, operation=None)
        if tool.operation:
            _set_operation(draft, tool.id, tool.operation)
    for box in proposal.boxes:
        _merge(
            draft, "states", box, say=_as_template(box.say, variables), why=_as_template(box.why, variables)
        )
    for goal in proposal.goals:
        ways = [
            *(f"visited({literal(box)})" for box in goal.met_at or []),
            *map(succeeded, goal.met_by or []),
        ]
        _merge(draft, "goals", goal, met_at=None, met_by=None, success=" or ".join(ways) or None)
    for arrow in proposal.arrows:
        _add_arrow(draft, arrow)


def _fields(part: Named) -> Document:
    return part.model_dump(exclude={"id"}, exclude_none=True)


def _merge(draft: Draft, section: Section, part: Named, **worked_out: object) -> None:
    place = place_of(section, part.id)
    given = {key: value for key, value in (_fields(part) | worked_out).items() if value is not None}
    draft.put(place, (draft.get(place) or {}) | given)


def _add_rows(draft: Draft, table: Table) -> None:
    """The rows that a table has stay, since the model has not seen them."""
    if any(len(row) != len(table.columns) for row in table.rows):
        raise InputError(tr("each row of “{table}” needs one value for each column", table=table.id))
    known = draft.get(place_of("tables", table.id))
    given = [dict(zip(table.columns, map(_as_value, row), strict=True)) for row in table.rows]
    rows = [*(known or []), *(row for row in given if row not in (known or []))]
    old = columns_in(draft.design, table.id) if table.id in draft.design.tables and known is not None else []
    columns = list(dict.fromkeys([*old, *table.columns]))
    put_rows(draft, table.id, columns, [dict.fromkeys(columns) | row for row in rows])


def _set_operation(draft: Draft, tool: str, operation: Operation) -> None:
    def cells(given: list[Cell] | None) -> Document:
        return {cell.column: _as_value(cell.value) for cell in given or []}

    fields: Document = {
        "where": cells(operation.where),
        "row" if operation.verb == "add" else "set": cells(operation.cells),
        "into": operation.into,
    }
    # The model cannot write a further condition, so one that is there stays.
    fields["only"] = draft.get(("capabilities", tool, operation.verb, "only"))
    written = {"table": operation.table} | {key: value for key, value in fields.items() if value}
    for verb in get_args(TableVerb):
        draft.put(("capabilities", tool, verb), written if verb == operation.verb else None)


def _as_value(cell: str | bool | None) -> Value:
    return read_typed(cell) if isinstance(cell, str) else cell


def _as_template(text: str | None, variables: set[str]) -> str | None:
    """A model's text as a template, in which only a variable or its field in braces is a placeholder."""
    if text is None:
        return None
    return _PLACEHOLDER.sub(lambda m: m[0][1:-1] if m[1] in variables else m[0], escape(text))


def _remove(draft: Draft, removal: Removal) -> None:
    section = removal.section
    if section == "arrows":
        place = draft.arrow_places().get(removal.id)
        if place is None and any(arrow.id == removal.id for _, arrow in draft.design.flow.arrows()):
            return
    else:
        place = place_of("states" if section == "boxes" else section, removal.id)
    if place is None or draft.get(place) is None:
        raise InputError(
            tr("there is no “{id}” among the {section} to remove", id=removal.id, section=section)
        )
    if section == "boxes":
        remove_state(draft, removal.id)
    elif section == "tasks":
        remove_task(draft, removal.id)
    elif section == "tables":
        remove_table(draft, removal.id)
    else:
        draft.put(place, None)


def _add_arrow(draft: Draft, arrow: Arrow) -> None:
    source, event = arrow.source or None, [arrow.event] if arrow.event else None
    if source is None and not (event or arrow.when):
        raise InputError(tr("the arrow from anywhere to “{to}” needs an event", to=arrow.to))
    if source and draft.get(place_of("states", source)) is None:
        raise InputError(tr("an arrow leaves “{source}”, which is not a box", source=source))
    fields = {"to": arrow.to, "event": event, "when": arrow.when or None}
    siblings = draft.get(arrows_of(source)) or []
    plain_choice = {} if event or arrow.when else {"label": arrow.label or None}
    if any(all(old.get(key) == value for key, value in (fields | plain_choice).items()) for old in siblings):
        return
    # Arrows are tried in order, so one with a condition must come before those without.
    position = next((n for n, old in enumerate(siblings) if arrow.when and not old.get("when")), None)
    draft.add_arrow(source, position, label=arrow.label or None, **fields)
