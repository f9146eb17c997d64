"""The work of a dead state: outside events, messages meanwhile, and the timeout."""

from dataclasses import replace
from decimal import Decimal

from designer.model.vocabulary import HERE
from simulator.kernel.answers import Message, OutsideEvent
from simulator.kernel.asking import take_in
from simulator.kernel.happenings import Arrived, Waited
from simulator.kernel.moment import Moment, ReturnPoint
from simulator.kernel.program import Node
from simulator.kernel.repairing import repair
from simulator.kernel.routing import move_on, try_anywhere, try_arrows
from simulator.kernel.run import Run


def time_left(node: Node, moment: Moment) -> Decimal | None:
    if node.state.kind != "wait" or node.state.timeout is None:
        return None
    return max(moment.entered_at + node.state.timeout - moment.waited - moment.elapsed, Decimal(0))


def let_time_pass(run: Run, seconds: Decimal) -> None:
    left = time_left(run.node, run.moment)
    passed = seconds if left is None else min(seconds, left)
    run.moment.elapsed += passed
    run.log.append(Waited(passed))
    if passed == left:
        receive(run, OutsideEvent("timeout"))


def receive(run: Run, event: OutsideEvent) -> None:
    node = run.node
    run.log.append(Arrived(event.name))
    run.assign(run.program.assignments(event.set))
    run.check_constraints()
    if event.name == "timeout":
        move_on(run, ["timeout"], went_well=False)
    elif not try_arrows(run, [event.name], went_well=bool(node.plain) or node.dead_end):
        run.keep_waiting()
    elif run.moment.entering and _only_interrupted(run):
        # The event has not been dealt with, and will not come twice.
        *earlier, point = run.moment.returns
        run.moment.returns = (*earlier, replace(point, events=(event.name,)))


def _only_interrupted(run: Run) -> bool:
    """Whether the arrow just taken begins a digression, on a condition and not on the event."""
    key = next(each.arrow for each in reversed(run.log) if each.kind == "took")
    return any(r.key == key and r.arrow.return_to == HERE and not r.events for r in run.program.anywhere)


def wait_on(run: Run, point: ReturnPoint) -> None:
    """After a digression."""
    moment, node = run.moment, run.node
    moment.awaiting = "event"
    if point.since is not None:
        moment.waited = moment.elapsed - point.since
    if point.events and try_arrows(run, point.events, bool(node.plain) or node.dead_end, own_only=True):
        return
    if point.since is not None and time_left(node, moment) == 0:
        receive(run, OutsideEvent("timeout"))


def hear_meanwhile(run: Run, message: Message) -> None:
    intake = take_in(run, message)
    if try_anywhere(run, intake.events):
        return
    if intake.repair:
        repair(run, intake.repair)
    else:
        run.keep_waiting()
