"""What a conversation is waiting for: the open tool attempt with its odds, or the open choices."""

from decimal import Decimal
from typing import NamedTuple

from designer.expressions import formula_in, literal
from designer.i18n import tr_noop
from designer.values import Value
from simulator.kernel import inputs
from simulator.kernel.interpreter.program import Program
from simulator.kernel.interpreter.routes import Route
from simulator.kernel.state import ConversationState

WAITING_FOR = {
    "message": tr_noop("a message from the user"),
    "attempt": tr_noop("the outcome of a tool"),
    "choice": tr_noop("a choice among its arrows"),
    "event": tr_noop("an outside event"),
    None: tr_noop("nothing, because it is over"),
}


class Attempt(NamedTuple):
    capability: str
    # The outcomes that the design lets happen now, with their weights. Any other can still be forced.
    odds: dict[str, Decimal]

    def likeliest(self) -> inputs.ToolResult | inputs.NoOutcome:
        return (
            inputs.ToolResult(max(self.odds, key=self.odds.__getitem__)) if self.odds else inputs.NoOutcome()
        )


def open_attempt(program: Program, moment: ConversationState) -> Attempt | None:
    if moment.call is None:
        return None
    name = moment.call.chain[-1]
    tool, outage = program.tools[name], moment.outages.get(name)
    if outage:
        return Attempt(name, {outage: Decimal(1)})
    weights = {outcome: weight for outcome, weight in tool.weights.items() if weight}
    if len(tool.weights) == len(tool.results) and not tool.outages:
        return Attempt(name, weights)
    others = {outcome: weight for outcome, weight in weights.items() if outcome not in tool.outages}
    # Only a conversation's first attempt can find the tool down, and then whatever it is asked.
    down = {
        o: weight for o, weight in weights.items() if o in tool.outages and (outage is None or not others)
    }
    if down and not others:
        return Attempt(name, down)
    for outcome, result in tool.results.items():
        if result.when and result.when.error:
            return Attempt(name, {})
        if result.when and result.when.evaluate(moment):
            return Attempt(
                name, {outcome: sum(others.values(), Decimal(0)), **down} if down else {outcome: Decimal(1)}
            )
    return Attempt(name, weights if down else others)


def tool_result(outcome: str, values: dict[str, Value]) -> inputs.ToolResult:
    """A result whose values are taken literally, even those that look like formulas."""
    quoted = {name: v if formula_in(v) is None else f"= {literal(v)}" for name, v in values.items()}
    return inputs.ToolResult(outcome, quoted)


def open_choices(program: Program, moment: ConversationState) -> list[Route]:
    if moment.awaiting == "choice":
        return program.nodes[moment.state].plain
    return program.nodes[moment.state].offers if moment.awaiting == "message" else []
