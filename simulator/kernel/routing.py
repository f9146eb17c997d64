"""Taking an arrow: its writes, its return point, and what happens when none matches."""

from collections.abc import Sequence
from dataclasses import replace

from designer.model.builtins import HERE
from designer.model.kinds import BAD_KINDS, GOOD_KINDS
from simulator.kernel.context import Context
from simulator.kernel.definition import (
    ArrowDefinition,
    ChoiceDefinition,
    StateDefinition,
)
from simulator.kernel.marks import mark_passing, mark_reads
from simulator.kernel.reask import note_arrow_to, note_leaving
from simulator.kernel.state import ConversationState, Reached, ReturnPoint
from simulator.kernel.tasks import finish, go_to, jump_to, start_task
from simulator.kernel.trace import Took


def move_on(context: Context, events: Sequence[str], went_well: bool) -> None:
    """Takes an arrow, or ends the conversation as stuck if none matches."""
    if not try_arrows(context, events, went_well):
        context.end("stuck", "no_match", events[0] if events else "")


def try_arrows(
    context: Context,
    events: Sequence[str],
    went_well: bool,
    picked: ChoiceDefinition | None = None,
    own_only: bool = False,
) -> bool:
    """False if the conversation has no way on from here. `picked` is a plain arrow named by the user."""
    if arrow := context.program.find_arrow(context, events, went_well, picked, own_only):
        take(context, arrow, events)
    elif went_well and context.node.choices:
        context.moment.awaiting = "choice"
    elif went_well and context.node.dead_end:
        finish(context, context.moment.reached, "no_arrows")
    else:
        return False
    return True


def try_anywhere(context: Context, events: Sequence[str], naming: Sequence[str] = ()) -> bool:
    """Tries the arrows from anywhere, and then the state's own arrows that name one of `naming`."""
    if arrow := context.program.find_interrupting_arrow(context, events, naming):
        take(context, arrow, events)
    return arrow is not None


def became_true(moment: ConversationState, arrow: str, holds: object) -> bool:
    """An arrow from anywhere with only a condition fires once, and again only after it was found false."""
    if not holds:
        moment.fired = tuple(key for key in moment.fired if key != arrow)
    elif arrow not in moment.fired:
        moment.fired += (arrow,)
        return True
    return False


def take(context: Context, arrow: ArrowDefinition, events: Sequence[str] = ()) -> None:
    moment, node, context.last_arrow = context.moment, context.node, arrow
    context.log.append(Took(arrow.key, moment.state, arrow.to))
    if arrow.to in node.reads_on_leaving and not arrow.anywhere:
        mark_reads(
            moment,
            node.reads_on_leaving[arrow.to],
            ReturnPoint(node.id, True, events=_work_done(node, events)),
        )
    if moment.marks and (node.asks_for or node.run or node.achieve):
        mark_passing(moment)
    if arrow.return_to:
        _note_return_point(context, arrow, events)
    if node.kind != "step":
        moment.reached = _reached_by(node, arrow, events)
    if node.asks_for:
        note_leaving(node, moment, to_come_back=arrow.return_to == HERE or moment.reached == "abandoned")
    if arrow.set:
        context.assign(arrow.set)
    context.check_constraints()
    note_arrow_to(moment, arrow.to)
    if context.program.tasks:
        _lead_on(context, arrow)
    else:
        moment.entering, moment.awaiting = arrow.to, None


def _lead_on(context: Context, arrow: ArrowDefinition) -> None:
    moment, target = context.moment, context.program.nodes.get(arrow.to)
    if not arrow.return_to:
        jump_to(context, arrow.to)
    elif target and target.task and target.task != moment.task:
        # The task takes the return point with it, and goes back there when it ends.
        back, moment.returns = moment.returns[-1], moment.returns[:-1]
        start_task(context, target.task, "digression" if moment.frames else "request", back, at=arrow.to)
    else:
        go_to(context, arrow.to)


def _work_done(node: StateDefinition, events: Sequence[str]) -> tuple[str, ...] | None:
    """The events with which a state's arrows can be tried again, without doing its work again."""
    if node.kind == "ask" and "changed" in events:
        return ("changed",)
    if node.kind == "ask" and not node.collect:
        is_open_question = node.passes_on in (None, "not_no") and not node.offers and "deny" not in events
        keeps = is_open_question and not node.wants_a_yes and "affirm" not in events
        return tuple(events) if keeps else None
    return tuple(events) if node.kind in ("call", "wait", "task") and events else None


def _reached_by(node: StateDefinition, arrow: ArrowDefinition, events: Sequence[str]) -> Reached:
    if node.kind == "call":
        # The kind of the result comes last, and an outcome may have any name.
        return "failure" if events and events[-1] in BAD_KINDS else "success"
    if node.kind == "task":
        return "success" if not events or "success" in events else "failure"
    causes = arrow.events.intersection(events) if arrow.events else events if arrow.has_condition else ()
    if "quit" in causes:
        return "abandoned"
    return "failure" if ("timeout" if node.kind == "wait" else "gave_up") in causes else "success"


def _note_return_point(context: Context, arrow: ArrowDefinition, events: Sequence[str]) -> None:
    moment, back = context.moment, arrow.return_to
    if back == HERE and arrow.anywhere:
        point = _interruption(context, arrow, tuple(events))
    else:
        point = ReturnPoint(moment.state if back == HERE else back)
    earlier = moment.returns if point.state in context.program.can_return else ()
    moment.returns = (*earlier, point)


def _interruption(context: Context, arrow: ArrowDefinition, events: tuple[str, ...]) -> ReturnPoint:
    moment, state = context.moment, context.node
    point = ReturnPoint(moment.state, True, moment.reached if state.hands_on_ending else "success")
    if state.kind == "task" or (state.kind == "call" and events[-1] in GOOD_KINDS):
        return replace(point, events=events)
    if state.kind == "ask":
        return replace(point, question=moment.question)
    if state.kind != "wait":
        return point
    # An arrow that names the timeout, such as one to a reminder, has dealt with it.
    if state.timeout is not None and not ("timeout" in events and "timeout" in arrow.events):
        point = replace(point, since=moment.entered_at - moment.waited)
    return point
