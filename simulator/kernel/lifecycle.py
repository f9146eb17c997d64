"""Beginning a conversation, entering a state, and coming back after the end."""

from decimal import Decimal

from designer.expressions.scope import add_seconds
from designer.model.kinds import GOOD_KINDS
from designer.values import Value
from simulator.kernel.ask import begin_ask
from simulator.kernel.call import begin_call
from simulator.kernel.confirm import choices_so_far
from simulator.kernel.context import Context
from simulator.kernel.definition import (
    AgentDefinition,
)
from simulator.kernel.inputs import ComeBack
from simulator.kernel.lookups import value_of
from simulator.kernel.marks import mark_reads
from simulator.kernel.routing import move_on, try_arrows
from simulator.kernel.state import ConversationState, ReturnPoint, Write
from simulator.kernel.tasks import end_task, finish, go_back_to, go_to, start_task
from simulator.kernel.trace import Began, CameBack, Entered, HandedOff
from simulator.kernel.wait import wait_on

_HOUR, _NO_TIME = 3600, Decimal(0)
# Keys of a conversation's starting values that are not variables.
CHANNEL, USUAL = "@channel", "@usual"


def blank_state(program: AgentDefinition, began: str) -> ConversationState:
    writable = [name for name in program.variables if name not in program.formulas]
    return ConversationState(began, dict.fromkeys(writable), channel=program.channel)


def begin(context: Context, given: dict[str, Value]) -> None:
    program = context.program
    context.log.append(Began())
    given = dict(given)
    context.moment.channel, context.moment.usual = (
        given.pop(CHANNEL, context.moment.channel),
        given.pop(USUAL, {}),
    )
    for name in context.moment.variables:
        context.write(Write(name, [], given.get(name, program.variables[name].initial)))
    paths = {key: value for key, value in given.items() if key not in context.moment.variables}
    context.assign(program.assignments(paths, literal=True))
    if program.start not in program.nodes:
        context.end("stuck", "no_start", program.start)
    go_to(context, program.start)


def enter(context: Context, name: str) -> None:
    moment, program = context.moment, context.program
    if name not in program.nodes:
        context.end("stuck", "no_target", name)
    if moment.steps >= program.max_steps:
        context.end("loop", "too_many_steps")
    node, point = program.nodes[name], moment.resuming
    after_task = point is not None and node.kind == "task"
    snapshot = program.snapshot(moment) if context.explain else None
    context.log.append(Entered(name, snapshot, moment.elapsed, after_task))
    moment.state, moment.entering, moment.entered_at = name, None, moment.elapsed
    moment.steps, moment.misses, moment.inputs_in_step = moment.steps + 1, 0, 0
    moment.proposal, moment.read_back = None, False
    moment.visits[name] = moment.visits.get(name, 0) + (not after_task)
    moment.question, moment.shortlists = point.question if point else None, {}
    moment.resuming, moment.waited = None, _NO_TIME
    # A user who leaves may come back to the last ask, and needs its return points then.
    if moment.returns and name not in program.can_return and (node.kind == "ask" or not program.resume):
        moment.returns = ()
    if point:
        _resume(context, point)
        return
    if node.always_ask and moment.answered.get(name) != "stands":
        for variable in node.asks_for:
            context.write(Write(variable, [], None))
    if writes := program.writes_on_entry(context):
        context.assign(writes)
    if node.reads_on_entry:
        mark_reads(moment, node.reads_on_entry, ReturnPoint(name))
    context.check_constraints()
    if node.kind == "ask":
        begin_ask(context)
    else:
        context.say(node.say, node.instruction)
        _work(context)


def _resume(context: Context, point: ReturnPoint) -> None:
    """Re-enters a state after a digression. Only a question, or a call that did not go well, is repeated."""
    node, context.moment.reached = context.node, point.reached
    context.check_constraints()
    match node.kind:
        case "ask":
            went_well = node.passes_on == "not_no" and point.events != ("changed",)
            if point.events is None or not try_arrows(context, point.events, went_well, own_only=True):
                begin_ask(context)
        case "wait":
            wait_on(context, point)
        case "step":
            move_on(context, [], went_well=True)
        case "call" if point.events:
            if not try_arrows(context, point.events, point.events[-1] in GOOD_KINDS, own_only=True):
                context.end("stuck", "no_match", point.events[0])
        case "task" if point.events:
            _after_task(context, point.events[0])
        case _:
            context.say(node.say, node.instruction)
            _work(context)


def _after_task(context: Context, ending: str) -> None:
    context.moment.reached = "success"
    if try_arrows(context, [ending], went_well=ending == "success"):
        return
    if ending == "success":
        context.end("stuck", "no_match", ending)
    if context.moment.frames and context.node.task:
        end_task(context, "failure" if ending == "failure" else "dropped")
    else:
        context.end("failure" if ending == "failure" else "abandoned", "task_ending", context.node.run)


def _work(context: Context) -> None:
    moment, state = context.moment, context.node
    if state.handoff and state.kind in ("wait", "end"):
        context.unset(state.handoff.include)
        card = {name: value_of(context.program, moment, name) for name in state.handoff.include}
        context.log.append(HandedOff(state.handoff.to, card))
    match state.kind:
        case "step":
            move_on(context, [], went_well=True)
        case "call":
            begin_call(context)
        case "wait":
            moment.awaiting = "event"
        case "return" if moment.returns:
            point, moment.returns = moment.returns[-1], moment.returns[:-1]
            go_back_to(context, point)
        case "return" if moment.frames and state.task:
            end_task(context, "success")
        case "return":
            context.end("stuck", "no_return")
        case "end":
            finish(context, state.outcome, "end")
        case "task":
            start_task(context, state.run, "run", ReturnPoint(state.id, interrupted=True))


def remembered(program: AgentDefinition, moment: ConversationState) -> dict[str, Value]:
    """The starting values of the same user's next conversation."""
    variables = program.variables
    kept = {
        name: value for name, value in moment.variables.items() if name in variables and variables[name].keep
    }
    return kept | {CHANNEL: moment.channel, USUAL: choices_so_far(program, moment)}


def come_back(context: Context, back: ComeBack) -> None:
    moment, program, hours = context.moment, context.program, back.hours
    resume = program.resume if moment.outcome == "abandoned" and not back.someone_else else None
    moment.last_lines = ()
    if resume and hours >= resume.remind_after:
        context.say(resume.reminder)
    resumed = bool(resume and hours <= resume.hours and moment.last_ask)
    context.log.append(CameBack(hours, resumed))
    elapsed = moment.elapsed + hours * _HOUR
    if resumed:
        moment.elapsed, moment.outcome = elapsed, "waiting"
        moment.reached, moment.resuming, moment.outages = "success", None, {}
        go_to(context, moment.last_ask or "")
    else:
        context.moment = blank_state(program, add_seconds(moment.began, elapsed))
        context.moment.table_changes = {} if back.someone_else else moment.table_changes
        begin(context, {CHANNEL: moment.channel} if back.someone_else else remembered(program, moment))
