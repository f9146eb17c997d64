"""The customers of a typed batch on a design that has no personas."""

from decimal import Decimal

from designer.model.scenarios import Habits, Persona
from simulator.kernel import Program

# The persona of a design that has none.
ANYONE = ""

ORDINARY_HABITS = Habits(
    correct=Decimal("0.1"),
    volunteer=Decimal("0.3"),
    digress=Decimal("0.03"),
    hold_on=Decimal("0.02"),
    no_match=Decimal("0.02"),
)


def ordinary_customers(program: Program) -> dict[str, Persona]:
    return {ANYONE: Persona(habits=ORDINARY_HABITS)}
