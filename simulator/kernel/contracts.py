"""Checking a tool's contract: its inputs before a call, and its outputs after an attempt."""

from designer.expressions.compiled import Assignment
from designer.model.kinds import GOOD_KINDS, OutcomeKind
from designer.model.value_checks import contract_error, value_error
from simulator.kernel.context import Context, Halt
from simulator.kernel.definition import (
    ToolDefinition,
)
from simulator.kernel.lookups import value_of
from simulator.kernel.state import Write
from simulator.kernel.trace import Breach


def bad_inputs(context: Context, tool: ToolDefinition) -> tuple[Breach, ...]:
    """The inputs that have a value outside their limits."""
    unset, breaches = context.unset(tool.takes), []
    for name, terms in tool.takes.items():
        if name not in unset and (
            why := contract_error(terms, value := value_of(context.program, context.moment, name))
        ):
            breaches.append(Breach(name, why, value))
    return tuple(breaches)


def take_outputs(
    context: Context, tool: ToolDefinition, kind: OutcomeKind, assignments: list[Assignment]
) -> tuple[list[Write], tuple[Breach, ...]]:
    """Applies an attempt's writes, and undoes them all if they break the contract."""
    if not tool.gives or kind not in GOOD_KINDS:
        return context.assign(assignments), ()
    program, before, answered = context.program, dict(context.moment.variables), context.moment.answered
    marks = context.moment.marks
    try:
        writes = context.assign(assignments, checked_later=tool.gives)
        unset = context.unset(tool.gives)
    except Halt:
        # The conversation is over, and must not end holding a value that was never checked.
        context.moment.variables.update({name: before[name] for name in tool.gives if name in before})
        raise
    # A value left over from an earlier call does not keep this one's promise.
    given = {*(write.variable for write in writes), *program.formulas}.difference(unset)
    breaches = []
    for name, terms in tool.gives.items():
        value = value_of(program, context.moment, name)
        if name not in given:
            breaches += [Breach(name, "missing")] if terms.is_due(kind) else []
        elif why := value_error(program.variables[name], value) or contract_error(terms, value):
            breaches.append(Breach(name, why, value))
    if breaches:
        context.moment.variables, context.moment.answered, context.moment.marks = before, answered, marks
        return [], tuple(breaches)
    return writes, ()
