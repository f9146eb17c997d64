"""Data-flow checks: variables that may be read before they are written, or are never read."""

import ast
from collections.abc import Iterator
from functools import partial

from designer.analysis.call_results import from_outside
from designer.analysis.definite_assignment import (
    Known,
    after_entry,
    after_set,
    before_condition,
    known_on_arrival,
    lacking,
    lacking_inputs,
)
from designer.analysis.usage import Use, names_in, uses
from designer.checks.finding import Finding, Fix, named
from designer.checks.requirements import required_task_giving, requiring
from designer.checks.tables import never_filled
from designer.edits import Draft, fixes, place_of
from designer.expressions import ExpressionError, formula_in
from designer.expressions.syntax import parse
from designer.expressions.templates import holes
from designer.i18n import tr
from designer.model import Capability, Design
from designer.model.tables import Selection

_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def reads_too_early(design: Design) -> Iterator[Finding]:
    reported = never_filled(design)
    for name, known in known_on_arrival(design).items():
        for variable in dict.fromkeys(_lacking_at(design, name, known)):
            if variable not in reported:
                yield read_too_early(design, name, variable)


def read_too_early(design: Design, state: str, variable: str) -> Finding:
    """The finding for one variable, so that accepting it hides no other variable at that state."""
    message = tr(
        "{box} uses {variable}, which may not be known yet on some way there.",
        box=named(design, "states", state),
        variable=named(design, "variables", variable),
    )
    fix = _fix_for(design, state, variable)
    return Finding("read_before_write", "warning", place_of("states", state), message, fix, variable)


def _fix_for(design: Design, state: str, name: str) -> Fix | None:
    # Just asking for what a verification finds out would take a stranger's word for it.
    if (required := required_task_giving(design, name)) and required != design.task_of(state):
        return requiring(design, state, required)
    variable = design.variables[name]
    is_found = any(tool.find and tool.find.into == name for tool in design.capabilities.values())
    if is_found or (variable.type == "record" and not variable.source):
        return None
    return Fix(tr("Ask for it first"), partial(_ask_first, state=state, variable=name))


def _lacking_at(design: Design, name: str, arriving: Known) -> Iterator[str]:
    state, known = design.flow.states[name], arriving
    for target, value in state.set.items():
        yield from lacking(design, known, _relied_on(design, formula_in(value) or ""))
        known = after_set(design, known, {target: value})
    known = after_entry(design, arriving, state)
    for start, end in holes(state.say):
        yield from lacking(design, known, _relied_on(design, state.say[start:end]))
    for inputs in lacking_inputs(design, known, state).values():
        yield from lacking(design, known, inputs)
    for tool in design.with_fallbacks(state.use) if state.kind == "call" and not state.plans else []:
        for source in _cell_formulas(design.capabilities[tool]):
            yield from lacking(design, known, _relied_on(design, source))
    for variable in state.collect if state.kind == "ask" else []:
        if variable in design.variables and (source := design.variables[variable].source):
            yield from lacking(design, known.union(state.collect), _relied_on(design, source))
    if state.plans:
        yield from lacking(design, known, list(from_outside(design, state).intersection(state.achieve)))
    # At an ask or a wait, a condition on a missing value rightly waits for the next answer.
    for arrow in state.next if state.kind in ("step", "call") else []:
        if relied_on := _relied_on(design, arrow.when):
            yield from lacking(design, before_condition(design, known, name, arrow), relied_on)


def _cell_formulas(tool: Capability) -> list[str]:
    """Those that pick rows. A cell that is written may rightly be left empty."""
    where = tool.operation.where if isinstance(tool.operation, Selection) else {}
    return [formula_in(value) or "" for value in where.values()]


def _relied_on(design: Design, source: str) -> list[str]:
    """The variables that an expression needs. One that tests for a value or has a fallback needs none."""
    if not (names := names_in(design, source)):
        return []
    try:
        tree = parse(source).tree
    except ExpressionError:
        return []
    for node in ast.walk(tree):
        tests_for_a_value = isinstance(node, ast.Compare) and not isinstance(node.ops[0], _ORDERINGS)
        if tests_for_a_value or isinstance(node, ast.BoolOp | ast.IfExp | ast.Not):
            return []
    return names


def _ask_first(draft: Draft, state: str, variable: str) -> None:
    about = draft.design.label_of("variables", variable)
    ask = fixes.add_box(draft, "ask_for", about, kind="ask", collect=[variable])
    fixes.insert_before(draft, state, ask)
    draft.add_arrow(ask, to=state)


def unused_variables(design: Design) -> Iterator[Finding]:
    used = uses(design)
    counting = {use.place for use in used if use.writes}
    # A counter that only ever reads itself is not read.
    read = {
        u.variable for u in used if not u.writes and not (u.place in counting and u.place[-1] == u.variable)
    }
    for name in design.variables:
        if name not in read:
            writes = [use for use in used if use.variable == name and use.writes]
            asked = any(use.place[-1] in ("collect", "outputs", "into") for use in writes)
            message = tr(
                "Nothing reads {variable}: no goal, condition, reply or tool.",
                variable=named(design, "variables", name),
            )
            fix = None if asked else Fix(tr("Delete it"), partial(_delete, variable=name, writes=writes))
            yield Finding("unused_variable", "advice", ("variables", name), message, fix)


def _delete(draft: Draft, variable: str, writes: list[Use]) -> None:
    draft.put(("variables", variable), None)
    for use in writes:
        draft.put(use.place, None)
    for name, agent in draft.design.agents.items():
        for side, names in (("inputs", agent.inputs), ("outputs", agent.outputs)):
            if variable in names:
                draft.put(("agents", name, side), [each for each in names if each != variable] or None)
