"""Reading a moment without changing it: its variables and the status of each goal."""

from designer.expressions import Expression
from designer.model import GoalStatus
from designer.values import Value
from simulator.kernel.program import Program
from simulator.kernel.state import ConversationState
from simulator.kernel.trace import Snapshot


def value_of(program: Program, moment: ConversationState, name: str) -> Value:
    formula = program.formulas.get(name)
    if formula is None:
        return moment.variables.get(name)
    return None if formula.error else formula.evaluate(moment)


def still_to_collect(program: Program, moment: ConversationState) -> list[str]:
    """What the ask waits for: its missing values, or all of them when it asks again."""
    own = program.nodes[moment.state].asks_for
    missing = [name for name in own if moment.variables.get(name) is None]
    return missing or (list(own) if moment.asks_again else [])


def as_when_asked(program: Program, moment: ConversationState) -> ConversationState:
    """For reading a reply: an ask that asks again is taken to lack its values, as it did the first time."""
    if not moment.asks_again:
        return moment
    blank = moment.copy()
    blank.variables.update(dict.fromkeys(program.nodes[moment.state].asks_for))
    return blank


def looked_up(expression: Expression, moment: ConversationState) -> dict[str, Value]:
    return {text: evaluate(moment) for text, evaluate in expression.lookups.items()}


def snapshot(program: Program, moment: ConversationState) -> Snapshot:
    variables = {name: value_of(program, moment, name) for name in program.design.variables}
    return Snapshot(variables, goal_statuses(program, moment), moment.elapsed, moment.now)


def goal_statuses(program: Program, moment: ConversationState) -> dict[str, GoalStatus]:
    statuses: dict[str, GoalStatus] = {}
    for name in program.design.goals_children_first:
        statuses[name] = _status(program, moment, name, statuses)
    return {name: statuses[name] for name in program.goals}


def _status(
    program: Program, moment: ConversationState, name: str, known: dict[str, GoalStatus]
) -> GoalStatus:
    goal, criteria = program.design.goals[name], program.goals[name]
    # A child that is missing, or that closes a cycle, has no status yet and is ignored.
    active = [status for child in goal.children if (status := known.get(child, "inactive")) != "inactive"]
    if goal.undefined or (goal.children and not active):
        return "inactive"
    if criteria.trigger and not criteria.trigger.holds(moment):
        return "inactive"
    sinks, carries = (any, all) if goal.all else (all, any)
    if criteria.failure and criteria.failure.holds(moment):
        return "failed"
    if active and sinks(status == "failed" for status in active):
        return "failed"
    if criteria.success and criteria.success.holds(moment):
        return "met"
    if active and carries(status == "met" for status in active):
        return "met"
    return "unmet" if moment.over else "pending"
