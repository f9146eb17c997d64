"""Holding a capability to its contract: its inputs before a call, and its outputs after an attempt."""

from designer.expressions import Assignment
from designer.model import Capability
from designer.model.data import GOOD_KINDS, OutcomeKind
from designer.model.fitting import misfit, misfit_of_terms
from simulator.kernel.happenings import Breach
from simulator.kernel.moment import Write
from simulator.kernel.observing import value_of
from simulator.kernel.run import Halt, Run


def bad_inputs(run: Run, capability: Capability) -> tuple[Breach, ...]:
    """The inputs that have a value outside their limits."""
    unset, breaches = run.unset(capability.takes), []
    for name, terms in capability.takes.items():
        if name not in unset and (
            why := misfit_of_terms(terms, value := value_of(run.program, run.moment, name))
        ):
            breaches.append(Breach(name, why, value))
    return tuple(breaches)


def take_outputs(
    run: Run, capability: Capability, kind: OutcomeKind, assignments: list[Assignment]
) -> tuple[list[Write], tuple[Breach, ...]]:
    """Nothing is kept of an answer that breaks the contract."""
    if not capability.gives or kind not in GOOD_KINDS:
        return run.assign(assignments), ()
    program, before, answered = run.program, dict(run.moment.variables), run.moment.answered
    try:
        writes = run.assign(assignments, checked_later=capability.gives)
        unset = run.unset(capability.gives)
    except Halt:
        # The conversation is over, and must not end holding a value that was never checked.
        run.moment.variables.update({name: before[name] for name in capability.gives if name in before})
        raise
    # A value left over from an earlier call does not keep this one's promise.
    given = {*(write.variable for write in writes), *program.formulas}.difference(unset)
    breaches = []
    for name, terms in capability.gives.items():
        value = value_of(program, run.moment, name)
        if name not in given:
            breaches += [Breach(name, "missing")] if terms.is_due(kind) else []
        elif why := misfit(program.design.variables[name], value) or misfit_of_terms(terms, value):
            breaches.append(Breach(name, why, value))
    if breaches:
        run.moment.variables, run.moment.answered = before, answered
        return [], tuple(breaches)
    return writes, ()
