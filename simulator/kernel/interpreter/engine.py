"""Applies inputs to a design's conversation, and runs it on until it needs the next one."""

from dataclasses import dataclass
from typing import Protocol, cast

from designer.errors import InputError
from designer.i18n import tr
from designer.values import Value
from simulator.kernel import inputs
from simulator.kernel.call import note_attempt
from simulator.kernel.context import Context
from simulator.kernel.interpreter.program import Program
from simulator.kernel.interpreter.questions import WAITING_FOR
from simulator.kernel.interpreter.states import blank_moment
from simulator.kernel.interpreter.validation import refuse_if_too_long, skip_route, validate_override
from simulator.kernel.override import override
from simulator.kernel.state import CallProgress, ConversationState
from simulator.kernel.trace import TraceEvent
from simulator.kernel.transitions import begin, dispatch, enter_next, fits, until_halted


@dataclass(slots=True)
class Transition:
    moment: ConversationState
    happenings: list[TraceEvent]


class Engine(Protocol):
    """Runs a conversation until it needs its next input."""

    program: Program

    def on(self, program: Program) -> "Engine": ...

    def start(self, given: dict[str, Value]) -> Transition: ...

    def advance(self, moment: ConversationState, answer: inputs.Input) -> Transition: ...


class KernelEngine:
    def __init__(self, program: Program, explain: bool = True) -> None:
        self.program = program
        self.explain = explain

    def on(self, program: Program) -> "KernelEngine":
        return KernelEngine(program, self.explain)

    def start(self, given: dict[str, Value]) -> Transition:
        context = Context(self.program, blank_moment(self.program), self.explain)
        begin(context, given)
        return self._settle(context)

    def advance(self, moment: ConversationState, answer: inputs.Input) -> Transition:
        context = Context(self.program, moment.copy(), self.explain)
        apply(context, answer)
        return self._settle(context)

    def _settle(self, context: Context) -> Transition:
        while context.moment.entering is not None:
            enter_next(context)
        return Transition(context.moment, context.log)


def apply(context: Context, answer: inputs.Input) -> None:
    """Applies one input to the conversation of a `Program`, or raises InputError."""
    moment = context.moment
    if not fits(context.program, moment, answer):
        raise InputError(
            tr("That does not fit: the conversation waits for {what}.", what=tr(WAITING_FOR[moment.awaiting]))
        )
    match answer.kind:
        case "tool_result" | "no_outcome":
            until_halted(_mock_attempt, context, answer)
        case "override":
            until_halted(_override, context, answer)
        case "operator_reply":
            refuse_if_too_long(answer.text)
            dispatch(context, answer)
        case _:
            until_halted(dispatch, context, answer)


def _mock_attempt(context: Context, answer: inputs.ToolResult | inputs.NoOutcome) -> None:
    """The time and the writes of an attempt are those that the design gives its outcome."""
    program, moment = cast(Program, context.program), context.moment
    call = cast(CallProgress, moment.call)
    name = call.chain[-1]
    tool = program.tools[name]
    if isinstance(answer, inputs.NoOutcome):
        for result in tool.results.values():
            if result.when:
                context.evaluate(result.when)
        context.end("stuck", "no_outcome", name)
    result = tool.results[answer.outcome]
    if tool.can_last:
        moment.outages = moment.outages | {name: answer.outcome if result.outcome.lasts else ""}
    assignments = result.set + program.assignments(answer.set) if answer.set else result.set
    note_attempt(context, call, answer.outcome, result.outcome.seconds, assignments, tool.operation)


def _override(context: Context, order: inputs.Override) -> None:
    program, moment = cast(Program, context.program), context.moment
    validate_override(program, moment, order)
    override(context, order, skip_route(program, moment) if order.skip and not order.to else None)
