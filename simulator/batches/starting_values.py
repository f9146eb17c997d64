"""What is known of a customer before it speaks, such as its tier, where only the scenarios say so."""

from simulator.batches.user_state import Held, held
from simulator.kernel import Program
from simulator.statespace.read_set import assignments_of


def starting_values(program: Program) -> list[tuple[Held, ...]]:
    """The different values that the scenarios give to variables that nothing in the design ever sets."""
    design = program.design
    tools = design.capabilities.values()
    written = {*program.collected, *(write.variable for write in assignments_of(program))}
    written |= {name for t in tools for name in (*t.outputs, *t.gives, t.find.into if t.find else "")}
    unset = [
        n for n, v in design.variables.items() if n not in written and v.initial is None and not v.formula
    ]
    given = (
        tuple(held(name, scenario.given[name]) for name in unset if name in scenario.given)
        for scenario in design.scenarios.values()
    )
    return list(dict.fromkeys(filter(None, given))) or [()]
