"""Changes to a contract that touch more than one field."""

from designer.analysis.table_rows import table_held_by
from designer.analysis.usage import behind_formulas, uses
from designer.edits import Draft, id_for
from designer.expressions import formula_in
from designer.model import Capability, Design, Variable
from designer.model.contract import Terms
from designer.model.tables import Selection
from designer.model.value_checks import contract_error, value_error
from designer.values import Value


def set_required(draft: Draft, capability: str, variable: str, required: bool) -> None:
    """Makes the variable a required or an optional input, adding it if it is not an input yet."""
    place = ("capabilities", capability)
    _set_member(draft, (*place, "inputs"), variable, required)
    if not required and draft.get((*place, "takes", variable)) is None:
        draft.put((*place, "takes", variable), {})


def remove_input(draft: Draft, capability: str, variable: str) -> None:
    _set_member(draft, ("capabilities", capability, "inputs"), variable, False)
    draft.put(("capabilities", capability, "takes", variable), None)


def add_output(draft: Draft, capability: str, variable: str) -> None:
    if draft.get(place := ("capabilities", capability, "gives", variable)) is None:
        draft.put(place, {})


def give_value(draft: Draft, capability: str, outcome: str, variable: str, value: Value) -> None:
    """Sets what an outcome writes to a variable. A capability with no outcomes gets an explicit `ok`."""
    place = ("capabilities", capability, "outcomes")
    if not draft.get(place):
        draft.put((*place, outcome), {"label": draft.design.event_label(outcome)})
    draft.assume_type(variable, value)
    draft.put((*place, outcome, "set"), (draft.get((*place, outcome, "set")) or {}) | {variable: value})


def set_needed(draft: Draft, goal: str, capability: str, needed: bool) -> None:
    _set_member(draft, ("goals", goal, "needs"), capability, needed)


def add_sample(draft: Draft, capability: str, label: str) -> str:
    """Adds a sample call, with a value for each required input that has a usable example."""
    design, place = draft.design, ("capabilities", capability, "samples")
    draft.need(place[:-1])
    contract = design.capabilities[capability]
    from_a_row = _from_a_row(design, contract)
    needed = behind_formulas(design, [*contract.inputs, *from_a_row])
    examples = {
        name: _example(variable, contract.takes.get(name, Terms()), from_a_row.get(name))
        for name, variable in design.variables.items()
        if name in needed and not variable.formula
    }
    given = {name: value for name, value in examples.items() if value is not None}
    sample = id_for(label, contract.samples)
    draft.put((*place, sample), {"label": label} | ({"given": given} if given else {}))
    return sample


def sample_variables(design: Design, capability: str) -> list[str]:
    """The variables that can make a difference to a call, with its inputs first."""
    chain = design.with_fallbacks([capability])
    read = [
        use.variable
        for use in uses(design)
        if not use.writes
        and use.place[0] == "capabilities"
        and use.place[1] in chain
        and use.place[2] != "gives"
    ]
    worked_out = [
        name for each in chain for name in design.capabilities[each].gives if name in design.variables
    ]
    matter = behind_formulas(
        design, [*read, *(name for name in worked_out if design.variables[name].formula)]
    )
    ordered = dict.fromkeys([*design.capabilities[capability].all_inputs, *design.variables])
    return [name for name in ordered if name in matter and not design.variables[name].formula]


def _from_a_row(design: Design, tool: Capability) -> dict[str, Value]:
    """Values that give a table tool a row to work on: the cells that it matches, and rows that it takes."""
    found: dict[str, Value] = {}
    for name in tool.inputs:
        for row in design.tables.get(table_held_by(design, name) or "", [])[:1]:
            found[name] = [row] if design.variables[name].type == "list" else row
    if isinstance(tool.operation, Selection):
        for row in design.tables.get(tool.operation.table, [])[:1]:
            matched = {(formula_in(v) or "").strip(): row.get(c) for c, v in tool.operation.where.items()}
            found |= {name: cell for name, cell in matched.items() if name in design.variables}
    return found


def _example(variable: Variable, terms: Terms, from_a_row: Value) -> Value:
    options = [
        [option] if variable.type == "list" else option for option in (*terms.options, *variable.options)
    ]
    candidates = [
        from_a_row,
        *variable.examples,
        *options,
        variable.initial,
        terms.min,
        variable.min,
        terms.max,
        variable.max,
    ]
    usable = (
        v
        for v in candidates
        if v is not None and not value_error(variable, v) and not contract_error(terms, v)
    )
    return next(usable, None)


def _set_member(draft: Draft, place: tuple[str, ...], name: str, member: bool) -> None:
    names = draft.get(place) or []
    if (name in names) != member:
        draft.put(place, [*names, name] if member else [other for other in names if other != name] or None)
