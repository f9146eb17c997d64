"""The work of a dead state: outside events, messages meanwhile, and the timeout."""

from decimal import Decimal

from simulator.kernel.answers import Message, OutsideEvent
from simulator.kernel.asking import take_in
from simulator.kernel.happenings import Arrived, Waited
from simulator.kernel.moment import Moment
from simulator.kernel.program import Node
from simulator.kernel.repairing import repair
from simulator.kernel.routing import move_on, try_anywhere, try_arrows
from simulator.kernel.run import Run


def time_left(node: Node, moment: Moment) -> Decimal | None:
    if node.state.kind != "wait" or node.state.timeout is None:
        return None
    return max(moment.entered_at + node.state.timeout - moment.elapsed, Decimal(0))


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


def hear_meanwhile(run: Run, message: Message) -> None:
    intake = take_in(run, message)
    if try_anywhere(run, intake.events):
        return
    if intake.repair:
        repair(run, intake.repair)
    else:
        run.keep_waiting()
