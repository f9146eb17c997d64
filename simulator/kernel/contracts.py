"""Holding a capability to its contract: its inputs before a call, and its outputs after an attempt."""

from designer.expressions import Assignment
from designer.model import Capability
from designer.model.kinds import GOOD_KINDS, OutcomeKind
from designer.model.value_checks import contract_error, value_error
from simulator.kernel.context import Context, Halt
from simulator.kernel.goals import value_of
from simulator.kernel.state import Write
from simulator.kernel.trace import Breach


def bad_inputs(context: Context, capability: Capability) -> tuple[Breach, ...]:
    """The inputs that have a value outside their limits."""
    unset, breaches = context.unset(capability.takes), []
    for name, terms in capability.takes.items():
        if name not in unset and (
            why := contract_error(terms, value := value_of(context.program, context.moment, name))
        ):
            breaches.append(Breach(name, why, value))
    return tuple(breaches)


def take_outputs(
    context: Context, capability: Capability, kind: OutcomeKind, assignments: list[Assignment]
) -> tuple[list[Write], tuple[Breach, ...]]:
    """Nothing is kept of an answer that breaks the contract."""
    if not capability.gives or kind not in GOOD_KINDS:
        return context.assign(assignments), ()
    program, before, answered = context.program, dict(context.moment.variables), context.moment.answered
    try:
        writes = context.assign(assignments, checked_later=capability.gives)
        unset = context.unset(capability.gives)
    except Halt:
        # The conversation is over, and must not end holding a value that was never checked.
        context.moment.variables.update({name: before[name] for name in capability.gives if name in before})
        raise
    # A value left over from an earlier call does not keep this one's promise.
    given = {*(write.variable for write in writes), *program.formulas}.difference(unset)
    breaches = []
    for name, terms in capability.gives.items():
        value = value_of(program, context.moment, name)
        if name not in given:
            breaches += [Breach(name, "missing")] if terms.is_due(kind) else []
        elif why := value_error(program.design.variables[name], value) or contract_error(terms, value):
            breaches.append(Breach(name, why, value))
    if breaches:
        context.moment.variables, context.moment.answered = before, answered
        return [], tuple(breaches)
    return writes, ()
