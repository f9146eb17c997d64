"""The kernel's transition functions: three small moves, and the loop that joins them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from designer.errors import InputError
from designer.translation import tr
from designer.values import Value
from simulator.kernel import answers, asking, calling, lifecycle, overriding, routing, waiting
from simulator.kernel.happenings import Happening, OperatorSaid
from simulator.kernel.moment import Moment
from simulator.kernel.program import Program
from simulator.kernel.questions import WAITING_FOR, fits
from simulator.kernel.run import Halt, Run

T = TypeVar("T")


@dataclass(slots=True)
class Transition:
    moment: Moment
    happenings: list[Happening]


class Engine(Protocol):
    """Runs a conversation as far as its next question."""

    program: Program

    def on(self, program: Program) -> "Engine": ...

    def start(self, given: dict[str, Value]) -> Transition: ...

    def advance(self, moment: Moment, answer: answers.Answer) -> Transition: ...


class KernelEngine:
    def __init__(self, program: Program, explain: bool = True) -> None:
        self.program = program
        self.explain = explain

    def on(self, program: Program) -> "KernelEngine":
        return KernelEngine(program, self.explain)

    def start(self, given: dict[str, Value]) -> Transition:
        run = Run(self.program, lifecycle.blank_moment(self.program), self.explain)
        begin(run, given)
        return self._settle(run)

    def advance(self, moment: Moment, answer: answers.Answer) -> Transition:
        run = Run(self.program, moment.copy(), self.explain)
        apply(run, answer)
        return self._settle(run)

    def _settle(self, run: Run) -> Transition:
        while run.moment.entering is not None:
            enter_next(run)
        return Transition(run.moment, run.log)


def begin(run: Run, given: dict[str, Value]) -> None:
    _until_the_end(lifecycle.begin, run, given)


def enter_next(run: Run) -> None:
    _until_the_end(lifecycle.enter, run, run.moment.entering or "")


def apply(run: Run, answer: answers.Answer) -> None:
    if not fits(run.program, run.moment, answer):
        raise InputError(
            tr(
                "That does not fit: the conversation waits for {what}.",
                what=tr(WAITING_FOR[run.moment.awaiting]),
            )
        )
    _until_the_end(_apply, run, answer)


def _until_the_end(move: Callable[[Run, T], None], run: Run, argument: T) -> None:
    try:
        move(run, argument)
    except Halt:
        return


def _apply(run: Run, answer: answers.Answer) -> None:
    moment = run.moment
    # By `kind`, because matching on classes takes several times as long.
    match answer.kind:
        case "message" if moment.awaiting == "event":
            waiting.hear_meanwhile(run, answer)
        case "message":
            asking.hear(run, answer)
        case "silence":
            asking.hear_silence(run)
        case "choose":
            route = next(route for route in run.node.plain if route.key == answer.arrow)
            if moment.awaiting == "message":
                asking.hear(run, answers.Message(answers.Meaning(route.label), route.label), route)
            else:
                routing.take(run, route)
        case "tool_result" | "no_outcome" if moment.call:
            calling.attempt(run, moment.call, answer)
        case "outside_event":
            waiting.receive(run, answer)
        case "time_passes":
            waiting.let_time_pass(run, answer.seconds)
        case "no_event":
            run.end("stuck", "no_event")
        case "leave":
            run.end("abandoned", "left")
        case "come_back":
            lifecycle.come_back(run, answer)
        case "operator_reply":
            answers.refuse_if_too_long(answer.text)
            run.log.append(OperatorSaid(answer.text))
        case "override":
            overriding.override(run, answer)
        case "plan" if moment.call:
            calling.take_plan(run, moment.call, answer.steps)
