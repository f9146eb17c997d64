"""The work of a dead state: outside events, messages meanwhile, and the timeout."""

from dataclasses import replace
from decimal import Decimal

from designer.model.builtins import HERE
from simulator.kernel.ask import take_in
from simulator.kernel.context import Context
from simulator.kernel.inputs import Message, OutsideEvent
from simulator.kernel.program import Node
from simulator.kernel.repair import repair
from simulator.kernel.routing import move_on, try_anywhere, try_arrows
from simulator.kernel.state import ConversationState, ReturnPoint
from simulator.kernel.trace import Arrived, Waited


def time_left(node: Node, moment: ConversationState) -> Decimal | None:
    if node.state.kind != "wait" or node.state.timeout is None:
        return None
    return max(moment.entered_at + node.state.timeout - moment.waited - moment.elapsed, Decimal(0))


def let_time_pass(context: Context, seconds: Decimal) -> None:
    left = time_left(context.node, context.moment)
    passed = seconds if left is None else min(seconds, left)
    context.moment.elapsed += passed
    context.log.append(Waited(passed))
    if passed == left:
        receive(context, OutsideEvent("timeout"))


def receive(context: Context, event: OutsideEvent) -> None:
    node = context.node
    context.log.append(Arrived(event.name))
    context.assign(context.program.assignments(event.set))
    context.check_constraints()
    if event.name == "timeout":
        move_on(context, ["timeout"], went_well=False)
    elif not try_arrows(context, [event.name], went_well=bool(node.plain) or node.dead_end):
        context.keep_waiting()
    elif context.moment.entering and _only_interrupted(context):
        # The event has not been dealt with, and will not come twice.
        *earlier, point = context.moment.returns
        context.moment.returns = (*earlier, replace(point, events=(event.name,)))


def _only_interrupted(context: Context) -> bool:
    """Whether the arrow just taken begins a digression, on a condition and not on the event."""
    key = next(each.arrow for each in reversed(context.log) if each.kind == "took")
    return any(r.key == key and r.arrow.return_to == HERE and not r.events for r in context.program.anywhere)


def wait_on(context: Context, point: ReturnPoint) -> None:
    """After a digression."""
    moment, node = context.moment, context.node
    moment.awaiting = "event"
    if point.since is not None:
        moment.waited = moment.elapsed - point.since
    if point.events and try_arrows(context, point.events, bool(node.plain) or node.dead_end, own_only=True):
        return
    if point.since is not None and time_left(node, moment) == 0:
        receive(context, OutsideEvent("timeout"))


def hear_meanwhile(context: Context, message: Message) -> None:
    intake = take_in(context, message)
    if try_anywhere(context, intake.events):
        return
    if intake.repair:
        repair(context, intake.repair)
    else:
        context.keep_waiting()
