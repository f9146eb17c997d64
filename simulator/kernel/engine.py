"""The kernel's transition functions: three small moves, and the loop that joins them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from designer.errors import InputError
from designer.i18n import tr
from designer.values import Value
from simulator.kernel import ask, call, inputs, lifecycle, override, routing, wait
from simulator.kernel.context import Context, Halt
from simulator.kernel.program import Program
from simulator.kernel.questions import WAITING_FOR, fits
from simulator.kernel.state import ConversationState
from simulator.kernel.trace import OperatorSaid, TraceEvent

T = TypeVar("T")


@dataclass(slots=True)
class Transition:
    moment: ConversationState
    happenings: list[TraceEvent]


class Engine(Protocol):
    """Runs a conversation as far as its next question."""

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
        context = Context(self.program, lifecycle.blank_moment(self.program), self.explain)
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


def begin(context: Context, given: dict[str, Value]) -> None:
    _until_the_end(lifecycle.begin, context, given)


def enter_next(context: Context) -> None:
    _until_the_end(lifecycle.enter, context, context.moment.entering or "")


def apply(context: Context, answer: inputs.Input) -> None:
    if not fits(context.program, context.moment, answer):
        raise InputError(
            tr(
                "That does not fit: the conversation waits for {what}.",
                what=tr(WAITING_FOR[context.moment.awaiting]),
            )
        )
    _until_the_end(_apply, context, answer)


def _until_the_end(move: Callable[[Context, T], None], context: Context, argument: T) -> None:
    try:
        move(context, argument)
    except Halt:
        return


def _apply(context: Context, answer: inputs.Input) -> None:
    moment = context.moment
    # By `kind`, because matching on classes takes several times as long.
    match answer.kind:
        case "message" if moment.awaiting == "event":
            wait.hear_meanwhile(context, answer)
        case "message":
            ask.hear(context, answer)
        case "silence":
            ask.hear_silence(context)
        case "choose":
            route = next(route for route in context.node.plain if route.key == answer.arrow)
            if moment.awaiting == "message":
                ask.hear(context, inputs.Message(inputs.Meaning(route.label), route.label), route)
            else:
                routing.take(context, route)
        case "tool_result" | "no_outcome" if moment.call:
            call.attempt(context, moment.call, answer)
        case "outside_event":
            wait.receive(context, answer)
        case "time_passes":
            wait.let_time_pass(context, answer.seconds)
        case "no_event":
            context.end("stuck", "no_event")
        case "leave":
            context.end("abandoned", "left")
        case "come_back":
            lifecycle.come_back(context, answer)
        case "operator_reply":
            inputs.refuse_if_too_long(answer.text)
            context.log.append(OperatorSaid(answer.text))
        case "override":
            override.override(context, answer)
        case "plan" if moment.call:
            call.take_plan(context, moment.call, answer.steps)
