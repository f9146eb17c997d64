"""Edits that let the user choose among the rows that a tool has found, or the values of a column."""

from collections.abc import Sequence

from designer.analysis.columns import columns_in, field_of
from designer.analysis.table_rows import table_given_by
from designer.edits.draft import Draft, arrows_of, place_of
from designer.edits.flow import remove_stock_end, worked_end
from designer.edits.table_guesses import guess_shown
from designer.edits.table_tools import add_box_beside, add_row_variable, boxes_using
from designer.i18n import speaking, tr
from designer.model import Arrow, Design
from designer.model.consent import question_kind
from designer.model.kinds import GOOD_KINDS


def picked_from(design: Design, tool: str) -> str:
    """The variable that is picked from what the tool finds, if there is one."""
    find = design.capabilities[tool].find
    sources = {name: variable.source.strip() for name, variable in design.variables.items()}
    return next((name for name, source in sources.items() if find and source and source == find.into), "")


def show_template(design: Design, columns: Sequence[str]) -> str:
    return ("，" if design.language == "zh" else ", ").join(_hole(column) for column in columns)


def _hole(column: str) -> str:
    return f"{{{field_of('row', column)}}}"


def columns_shown(design: Design, table: str, template: str) -> list[str]:
    shown = [column for column in columns_in(design, table) if _hole(column) in template]
    return sorted(shown, key=lambda column: template.index(_hole(column)))


def set_source(draft: Draft, name: str, source: str) -> None:
    """Has the variable's options come from an expression, in place of those that it lists."""
    variable = draft.need(("variables", name))
    # Without `from` or `options`, nothing else would say that it is a choice.
    variable.setdefault("type", draft.design.variables[name].type)
    for key in ("from", "show", *(("options",) if source else ())):
        variable.pop(key, None)
    if source:
        variable["from"] = source
    if table := table_given_by(draft.design, source):
        variable["show"] = show_template(draft.design, guess_shown(draft.design, table, ()))


def offer_results(draft: Draft, tool: str) -> None:
    """Makes the list, the variable that is picked from it, and the ask after each call."""
    design, operation = draft.design, draft.need(("capabilities", tool, "find"))
    table, found = operation["table"], operation.get("into", "")
    kind = design.variables[found].type if found in design.variables else None
    if kind != "list":
        operation["into"] = add_row_variable(draft, table, every_row=True)
    # What read the first row found reads the row that is picked.
    picked = picked_from(design, tool) or (
        found if kind == "record" else add_row_variable(draft, table, False)
    )
    variable = draft.need(("variables", picked))
    variable["from"] = operation["into"]
    variable.setdefault("show", show_template(design, guess_shown(design, table, operation.get("where", {}))))
    with speaking(design.language):
        variable.setdefault("prompt", tr("Which one would you like?"))
        label = tr("Choose: {variable}", variable=variable.get("label", picked))
    for box in boxes_using(design, tool):
        _ask_after(draft, box, picked, label)


def _ask_after(draft: Draft, box: str, picked: str, label: str) -> None:
    design = draft.design
    remove_stock_end(draft, box, worked_end(design))
    arrows = [arrow for arrow in design.flow.states[box].next if draft.get((*arrows_of(box), arrow.id))]
    onward = [arrow for arrow in arrows if _is_for_success(design, box, arrow)]
    if len(onward) == 1 and _awaits_a_choice(design, onward[0].to, picked):
        draft.put((*place_of("states", onward[0].to), "collect"), [picked])
        return
    ask = add_box_beside(draft, box, {"label": label, "kind": "ask", "collect": [picked]})
    for arrow in onward:
        moved = draft.need((*arrows_of(box), arrow.id))
        draft.put((*arrows_of(box), arrow.id), None)
        draft.add_arrow(ask, **moved | {"event": None})
    draft.add_arrow(box, to=ask)


def _is_for_success(design: Design, box: str, arrow: Arrow) -> bool:
    tools = [design.capabilities[name] for name in design.with_fallbacks(design.flow.states[box].use)]
    good = {key for tool in tools for key, outcome in tool.outcomes.items() if outcome.kind in GOOD_KINDS}
    return {*good, *GOOD_KINDS}.issuperset(arrow.event)


def _awaits_a_choice(design: Design, box: str, picked: str) -> bool:
    """Whether it is a question that was sketched for this, such as “Which time?”."""
    state = design.flow.states.get(box)
    if state is None or state.kind != "ask" or state.collect not in ([], [picked]):
        return False
    only_way_in = sum(arrow.to == box for _, arrow in design.flow.arrows()) == 1 and box != design.flow.first
    is_bare = len(state.next) < 2 and all(arrow.plain for arrow in state.next)
    return bool(state.collect) or (only_way_in and is_bare and question_kind(state.say) == "open")
