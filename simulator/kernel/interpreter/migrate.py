"""Migrates a running conversation to a changed design."""

from dataclasses import dataclass

from designer.model.value_checks import value_error
from simulator.kernel.datetimes import half_of
from simulator.kernel.interpreter.program import Program
from simulator.kernel.state import ConversationState

_KIND_THAT_AWAITS = {"message": "ask", "attempt": "call", "event": "wait"}


@dataclass(frozen=True)
class Carried:
    moment: ConversationState
    # Variables whose value is no longer allowed, and so was cleared.
    cleared: list[str]
    # Whether the open question is still one that its state can ask.
    can_go_on: bool


def carry_over(program: Program, moment: ConversationState) -> Carried:
    carried = moment.copy()
    declared = {name: v for name, v in program.design.variables.items() if not v.formula}
    values = {name: moment.variables.get(name, variable.initial) for name, variable in declared.items()}
    cleared = [name for name, value in values.items() if value_error(declared[name], value)]
    carried.variables = values | dict.fromkeys(cleared)
    carried.partial = {
        name: half
        for name, half in moment.partial.items()
        if name in program.collected and half_of(declared[name], half) and carried.variables[name] is None
    }
    carried.answered = {
        ask: standing
        for ask, standing in moment.answered.items()
        if ask in program.nodes
        and (own := program.nodes[ask].asks_for)
        and all(carried.variables[name] is not None for name in own)
    }
    carried.outages = {
        name: outcome
        for name, outcome in moment.outages.items()
        if (tool := program.tools.get(name))
        and (not outcome or (outcome in tool.results and tool.results[outcome].outcome.lasts))
    }
    if moment.proposal and any(
        name not in declared or (value_error(declared[name], value) and not half_of(declared[name], value))
        for name, value in moment.proposal.items()
    ):
        carried.proposal = None
    return Carried(carried, cleared, _question_stands(program, carried))


def _question_stands(program: Program, moment: ConversationState) -> bool:
    if moment.awaiting is None:
        return True
    node = program.nodes.get(moment.state)
    if node is None:
        return False
    if moment.awaiting == "choice":
        return bool(node.plain)
    if call := moment.call:
        lanes = node.state.use if node.state.plans else node.state.use[len(call.results) :][:1]
        same_variables = call.variables_before.keys() == moment.variables.keys()
        if (
            call.chain[0] not in lanes
            or bool(call.spent) != node.state.plans
            or call.chain[-1] not in program.tools
            or not same_variables
        ):
            return False
    return node.state.kind == _KIND_THAT_AWAITS[moment.awaiting]
