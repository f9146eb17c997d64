"""Reading values from a conversation's state without changing it."""

from designer.expressions.compiled import Expression
from designer.values import Value
from simulator.kernel.definition import (
    AgentDefinition,
)
from simulator.kernel.state import ConversationState


def value_of(program: AgentDefinition, moment: ConversationState, name: str) -> Value:
    formula = program.formulas.get(name)
    if formula is None:
        return moment.variables.get(name)
    return None if formula.error else formula.evaluate(moment)


def still_to_collect(program: AgentDefinition, moment: ConversationState) -> list[str]:
    """The variables that the current ask waits for: the missing ones, or all if it is asking again."""
    own = program.nodes[moment.state].asks_for
    missing = [name for name in own if moment.variables.get(name) is None]
    return missing or (list(own) if moment.asks_again else [])


def looked_up(expression: Expression, moment: ConversationState) -> dict[str, Value]:
    return {text: evaluate(moment) for text, evaluate in expression.lookups.items()}
