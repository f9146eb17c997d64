"""The three transitions: beginning a conversation, entering the next state, and applying an input."""

from collections.abc import Callable
from typing import TypeVar

from designer.values import Value
from simulator.kernel import ask, call, inputs, lifecycle, routing, wait
from simulator.kernel.context import Context, Halt
from simulator.kernel.definition import AgentDefinition
from simulator.kernel.state import ConversationState
from simulator.kernel.trace import OperatorSaid

T = TypeVar("T")


def begin(context: Context, given: dict[str, Value]) -> None:
    until_halted(lifecycle.begin, context, given)


def enter_next(context: Context) -> None:
    until_halted(lifecycle.enter, context, context.moment.entering or "")


def until_halted(transition: Callable[[Context, T], None], context: Context, argument: T) -> None:
    try:
        transition(context, argument)
    except Halt:
        return


def fits(program: AgentDefinition, moment: ConversationState, answer: inputs.Input) -> bool:
    """Whether the conversation is waiting for an input of this kind."""
    match answer.kind:
        case "message" | "time_passes" | "leave":
            return moment.awaiting in ("message", "event")
        case "silence":
            return moment.awaiting == "message"
        case "choose":
            node = program.nodes[moment.state] if moment.awaiting in ("choice", "message") else None
            choices = () if node is None else node.choices if moment.awaiting == "choice" else node.offers
            return any(choice.key == answer.arrow for choice in choices)
        case "tool_result":
            return moment.call is not None and answer.outcome in program.tools[moment.call.chain[-1]].outcomes
        case "no_outcome":
            return moment.call is not None
        case "outside_event" | "no_event" | "operator_reply":
            return moment.awaiting == "event"
        case "come_back":
            return moment.over
        case "override":
            return moment.awaiting is not None
        case "plan":
            return moment.call is not None and moment.call.open_to_plans


def dispatch(context: Context, answer: inputs.Input) -> None:
    """Applies an input that fits. A tool's result goes to `note_attempt`, and an override to `override`."""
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
            choice = next(choice for choice in context.node.choices if choice.key == answer.arrow)
            if moment.awaiting == "message":
                ask.hear(context, inputs.Message(inputs.Meaning(choice.label), choice.label), choice)
            else:
                routing.take(context, context.program.chosen_arrow(context, choice))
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
            context.log.append(OperatorSaid(answer.text))
        case "plan" if moment.call:
            call.take_plan(context, moment.call, answer.steps)
