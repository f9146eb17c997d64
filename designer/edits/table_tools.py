"""Edits to a tool that works on a table. Its inputs and the types of its variables follow what it matches."""

from collections.abc import Iterable

from designer.analysis.columns import as_heading, column_type, written_by
from designer.analysis.references import references
from designer.analysis.table_rows import can_match_no_row
from designer.analysis.usage import names_in, uses
from designer.edits.draft import Draft, arrows_of, id_for, place_of
from designer.edits.flow import remove_stock_end, worked_end
from designer.edits.rename import refers_to
from designer.edits.table_guesses import (
    Cells,
    guess_changes,
    guess_values,
    guess_verb,
    guess_where,
    known_before,
    tell_rows_apart,
)
from designer.expressions import formula_in, is_name
from designer.i18n import all_of, speaking, tr
from designer.model import Design, Variable
from designer.model.kinds import TableVerb
from designer.model.value_checks import value_error
from designer.values import Document

_PLAIN_TYPES = ("text", "number", "money", "boolean", "date", "time", "datetime")


def boxes_using(design: Design, tool: str) -> list[str]:
    return [name for name, state in design.flow.states.items() if state.kind == "call" and tool in state.use]


def add_table_tool(draft: Draft, box: str, table: str) -> str:
    """A new tool for a box, named after it."""
    label, state = draft.design.label_of("states", box), draft.need(place_of("states", box))
    tool = draft.add("capabilities", label)
    state.update(kind="call", use=[*state.get("use", []), tool])
    _set_up(draft, tool, table, guess_verb(label), [box])
    return tool


def set_operation(draft: Draft, tool: str, table: str, verb: TableVerb | None = None) -> None:
    """Starts the tool's operation anew from guesses. With no table, it has none."""
    design, entry = draft.design, draft.need(("capabilities", tool))
    old, boxes = design.capabilities[tool], boxes_using(design, tool)
    if old.verb:
        _follow_inputs(draft, tool, _read_by(draft, entry.pop(old.verb)), [])
        if entry.get("layer") == _layer_of(old.verb):
            del entry["layer"]
    if old.find:
        _drop_if_unused(draft, old.find.into)
    verb = verb or old.verb or guess_verb(design.label_of("capabilities", tool))
    if table:
        _set_up(draft, tool, table, verb, boxes)
    if (not table or verb == "add") and all(each.kind != "empty" for each in old.outcomes.values()):
        for box in [box for box in boxes if len(design.flow.states[box].use) == 1]:
            remove_stock_end(draft, box, _nothing_found(design))


def _layer_of(verb: TableVerb) -> str:
    return "perception" if verb == "find" else "action"


def _set_up(draft: Draft, tool: str, table: str, verb: TableVerb, boxes: list[str]) -> None:
    design, entry = draft.design, draft.need(("capabilities", tool))
    known = known_before(design, boxes) if boxes else list(design.variables)
    known = [name for name in known if name in draft.parts("variables")]
    entry[verb] = {"table": table}
    entry.setdefault("layer", _layer_of(verb))
    if verb == "add":
        set_cells(draft, tool, verb, "row", guess_values(design, table, known, from_rows=True))
        return
    where = guess_where(design, table, verb, known)
    set_cells(draft, tool, verb, "where", where)
    if verb == "change":
        set_cells(draft, tool, verb, "set", guess_changes(design, table, entry.get("label", tool)))
    if verb == "find":
        keep_found(draft, tool, every_row=not where or not tell_rows_apart(design, table, list(where)))
    add_nothing_found(draft, *boxes)


def set_cells(draft: Draft, tool: str, verb: TableVerb, key: str, cells: Cells) -> None:
    """Sets the operation's `where`, `row` or `set`."""
    operation = draft.need(("capabilities", tool, verb))
    read, old = _read_by(draft, operation), operation.get(key, {})
    draft.put(("capabilities", tool, verb, key), cells or None)
    _follow_inputs(draft, tool, read, _read_by(draft, operation))
    for column, value in old.items():
        if (name := formula_in(value)) and _was_made_for(draft, name, column):
            _drop_if_unused(draft, name)
    rows = draft.design.tables.get(operation.get("table", ""), [])
    for column, value in cells.items():
        if value != old.get(column) and (name := formula_in(value)) in draft.parts("variables"):
            _take_type(draft.need(("variables", name)), column_type(rows, column))


def _was_made_for(draft: Draft, name: str, column: str) -> bool:
    variable: Document = draft.parts("variables").get(name, {})
    return variable.get("label") == as_heading(column) and variable.keys() <= {"label", "type"}


def _read_by(draft: Draft, operation: Document) -> list[str]:
    values = (value for key in ("where", "row", "set") for value in operation.get(key, {}).values())
    formulas = [*filter(None, map(formula_in, values)), operation.get("only", "")]
    # A variable that this edit has made is in the draft only.
    made = (each for each in formulas if is_name(each) and each in draft.parts("variables"))
    return list(dict.fromkeys([*(name for each in formulas for name in names_in(draft.design, each)), *made]))


def _follow_inputs(draft: Draft, tool: str, before: list[str], after: list[str]) -> None:
    place = ("capabilities", tool, "inputs")
    kept = [name for name in draft.get(place) or [] if name in after or name not in before]
    draft.put(place, list(dict.fromkeys([*kept, *(name for name in after if name not in before)])) or None)


def _take_type(variable: Document, kind: str | None) -> None:
    """A value of another type would match no cell. What no longer fits the variable goes."""
    old = variable.get("type", "text")
    if kind not in _PLAIN_TYPES or old not in _PLAIN_TYPES or "formula" in variable:
        return
    if old == kind or {old, kind} == {"number", "money"}:
        return
    variable["type"], shape = kind, Variable.model_validate({"type": kind})
    examples = [each for each in variable.pop("examples", []) if not value_error(shape, each)]
    variable.update({"examples": examples} if examples else {})
    for key in ("initial", "min", "max", "pattern"):
        if key in variable and (key == "pattern" or value_error(shape, variable[key])):
            del variable[key]


def keep_found(draft: Draft, tool: str, every_row: bool) -> str:
    """Makes the variable for what the tool finds: a list, or a record for the first row."""
    operation = draft.need(("capabilities", tool, "find"))
    old = operation.pop("into", "")
    _drop_if_unused(draft, old)
    operation["into"] = name = add_row_variable(draft, operation["table"], every_row)
    return name


def add_row_variable(draft: Draft, table: str, every_row: bool) -> str:
    one, taken = _singular(as_heading(table)), draft.parts("variables")
    with speaking(draft.design.language):
        if every_row:
            label = tr("{table} found", table=as_heading(table))
        else:
            label = tr("{table} record", table=one) if id_for(one, ()) in taken else one
    return draft.add("variables", label, type="list" if every_row else "record")


def _singular(name: str) -> str:
    for plural, singular in (("ies", "y"), ("sses", "ss"), ("ches", "ch"), ("xes", "x"), ("表", "")):
        if name.endswith(plural) and name != plural:
            return name.removesuffix(plural) + singular
    return name if name.endswith(("ss", "us")) else name.removesuffix("s") or name


def _drop_if_unused(draft: Draft, name: str) -> None:
    if name and not any(refers_to(draft, each, "variables", name) for each in references(draft.document)):
        draft.put(("variables", name), None)


def _nothing_found(design: Design) -> Document:
    with speaking(design.language):
        label, say = tr("Nothing found"), tr("Sorry, I could not find any that match.")
    return {"label": label, "kind": "end", "outcome": "failure", "say": say}


def _has_way_on(events: Iterable[list[str]]) -> bool:
    return any("empty" in each for each in events)


def lacks_nothing_found(design: Design, tool: str) -> list[str]:
    """The boxes that use the tool and have no arrow for when no row matches."""
    if not can_match_no_row(design, tool):
        return []
    arrows = {box: design.flow.arrows_open_at(box) for box in boxes_using(design, tool)}
    return [box for box in arrows if not _has_way_on(arrow.event for arrow in arrows[box])]


def add_nothing_found(draft: Draft, *boxes: str) -> None:
    for box in boxes:
        _add_nothing_found(draft, box)


def _add_nothing_found(draft: Draft, box: str) -> None:
    if not draft.get(arrows_of(box)):
        # With no arrows the box ended well by itself. With one for a setback, it would be stuck.
        draft.add_arrow(box, to=add_box_beside(draft, box, worked_end(draft.design)))
    if not _has_way_on(arrow.get("event", []) for arrow in draft.get(arrows_of(box))):
        draft.add_arrow(box, 0, to=add_box_beside(draft, box, _nothing_found(draft.design)), event=["empty"])


def add_box_beside(draft: Draft, box: str, state: Document, position: int | None = None) -> str:
    """In the same group, and so in the same task."""
    name, group = draft.free_id("states", state["label"]), draft.design.flow.states[box].group
    draft.put(place_of("states", name), state | ({"group": group} if group else {}), position)
    return name


def unasked_inputs(design: Design, tool: str) -> list[str]:
    """What the tool matches or writes, and nothing in the design gives a value."""
    capability, operation = design.capabilities[tool], design.capabilities[tool].operation
    cells = [*written_by(capability).values(), *getattr(operation, "where", {}).values()]
    written = {use.variable for use in uses(design) if use.writes}
    names = dict.fromkeys(name for name in map(formula_in, cells) if name and name not in written)
    plain = {name: design.variables[name] for name in names if name in design.variables}
    return [name for name, variable in plain.items() if variable.initial is None and not variable.formula]


def ask_before(draft: Draft, box: str, variables: list[str]) -> str:
    """Puts a question for them on every way into the box."""
    design = draft.design
    with speaking(design.language):
        label = tr("Ask for {details}", details=all_of(design.label_of("variables", v) for v in variables))
    ways_in = [place for place in draft.arrow_places().values() if draft.get(place).get("to") == box]
    # In the box's place among the states, because the first of a flow or a task is its start.
    state = {"label": label, "kind": "ask", "collect": variables}
    ask = add_box_beside(draft, box, state, list(design.flow.states).index(box))
    starts = [("flow", "start"), *(("tasks", task, "start") for task in design.tasks)]
    for place in [*((*arrow, "to") for arrow in ways_in), *starts]:
        if draft.get(place) == box:
            draft.put(place, ask)
    draft.add_arrow(ask, to=box)
    return ask
