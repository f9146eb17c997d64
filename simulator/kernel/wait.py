"""Wait states: outside events, messages sent meanwhile, and the timeout."""

from dataclasses import replace
from decimal import Decimal

from designer.model.builtins import HERE
from simulator.kernel.context import Context
from simulator.kernel.definition import (
    ArrowDefinition,
    StateDefinition,
)
from simulator.kernel.inputs import Message, OutsideEvent
from simulator.kernel.intake import take_in
from simulator.kernel.repair import repair
from simulator.kernel.routing import move_on, try_anywhere, try_arrows
from simulator.kernel.state import ConversationState, ReturnPoint
from simulator.kernel.task_repair import queue_tasks
from simulator.kernel.trace import Arrived, Waited


def time_left(node: StateDefinition, moment: ConversationState) -> Decimal | None:
    if node.kind != "wait" or node.timeout is None:
        return None
    return max(moment.entered_at + node.timeout - moment.waited - moment.elapsed, Decimal(0))


def let_time_pass(context: Context, seconds: Decimal) -> None:
    left = time_left(context.node, context.moment)
    passed = seconds if left is None else min(seconds, left)
    context.moment.elapsed += passed
    context.log.append(Waited(passed))
    if passed == left:
        receive(context, OutsideEvent("timeout"))


def receive(context: Context, event: OutsideEvent) -> None:
    context.log.append(Arrived(event.name))
    context.assign(context.program.assignments(event.set))
    context.check_constraints()
    if event.name == "timeout":
        move_on(context, ["timeout"], went_well=False)
    elif not try_arrows(context, [event.name], went_well=True):
        context.keep_waiting()
    elif context.moment.entering and context.moment.returns and _only_interrupted(context.last_arrow):
        # The event has not been dealt with, and will not come twice.
        *earlier, point = context.moment.returns
        context.moment.returns = (*earlier, replace(point, events=(event.name,)))


def _only_interrupted(arrow: ArrowDefinition | None) -> bool:
    """Whether the arrow begins a digression, on a condition and not on the event."""
    return arrow is not None and arrow.anywhere and arrow.return_to == HERE and not arrow.events


def wait_on(context: Context, point: ReturnPoint) -> None:
    """Resumes a wait after a digression. An event that had come, or a missed deadline, counts now."""
    moment, node = context.moment, context.node
    moment.awaiting = "event"
    if point.since is not None:
        moment.waited = moment.elapsed - point.since
    if point.events and try_arrows(context, point.events, "timeout" not in point.events, own_only=True):
        return
    if point.since is not None and time_left(node, moment) == 0:
        receive(context, OutsideEvent("timeout"))


def hear_meanwhile(context: Context, message: Message) -> None:
    intake = take_in(context, message)
    queue_tasks(context, intake.also)
    if try_anywhere(context, intake.events):
        return
    if intake.repair:
        repair(context, intake.repair)
    else:
        context.keep_waiting()
