"""Beginning a conversation, entering a state, and coming back after the end."""

from decimal import Decimal

from designer.expressions.scope import later
from designer.values import Value
from simulator.kernel.answers import ComeBack
from simulator.kernel.asking import begin_ask
from simulator.kernel.calling import begin_call
from simulator.kernel.happenings import Began, CameBack, Entered, HandedOff
from simulator.kernel.moment import Moment, ReturnPoint, Write
from simulator.kernel.observing import snapshot, value_of
from simulator.kernel.program import Program
from simulator.kernel.proposing import choices_so_far
from simulator.kernel.routing import move_on, try_arrows
from simulator.kernel.run import Run
from simulator.kernel.waiting import wait_on

_HOUR, _NO_TIME = 3600, Decimal(0)
# Among a conversation's starting values, these two are no variables.
CHANNEL, USUAL = "@channel", "@usual"


def blank_moment(program: Program, began: str | None = None) -> Moment:
    writable = [name for name in program.design.variables if name not in program.formulas]
    settings = program.design.settings
    return Moment(began or f"{settings.today}T12:00:00", dict.fromkeys(writable), channel=settings.channel)


def moment_at(program: Program, state: str) -> Moment:
    """A conversation that has only its initial values, and waits at this state for a message."""
    moment = blank_moment(program)
    moment.variables = {name: program.design.variables[name].initial for name in moment.variables}
    moment.state, moment.awaiting = state, "event" if program.nodes[state].state.kind == "wait" else "message"
    return moment


def begin(run: Run, given: dict[str, Value]) -> None:
    design = run.program.design
    run.log.append(Began())
    given = dict(given)
    run.moment.channel, run.moment.usual = given.pop(CHANNEL, run.moment.channel), given.pop(USUAL, {})
    for name in run.moment.variables:
        run.write(Write(name, [], given.get(name, design.variables[name].initial)))
    paths = {key: value for key, value in given.items() if key not in run.moment.variables}
    run.assign(run.program.assignments(paths, literal=True))
    if design.flow.first not in run.program.nodes:
        run.end("stuck", "no_start", design.flow.first)
    run.moment.entering = design.flow.first


def enter(run: Run, name: str) -> None:
    moment, program = run.moment, run.program
    if name not in program.nodes:
        run.end("stuck", "no_target", name)
    if moment.steps >= program.design.settings.max_steps:
        run.end("loop", "too_many_steps")
    run.log.append(Entered(name, snapshot(program, moment) if run.explain else None, moment.elapsed))
    moment.state, moment.entering, moment.entered_at = name, None, moment.elapsed
    moment.steps, moment.misses, moment.inputs_in_step = moment.steps + 1, 0, 0
    moment.proposal, moment.read_back = None, False
    moment.visits[name] = moment.visits.get(name, 0) + 1
    node, point = run.node, moment.resuming
    moment.resuming, moment.waited = None, _NO_TIME
    # A user who leaves may come back to the last ask, and needs its return points then.
    if (
        moment.returns
        and name not in program.can_return
        and (node.state.kind == "ask" or not program.design.settings.resume)
    ):
        moment.returns = ()
    if point:
        _go_on(run, point)
        return
    if node.state.always_ask:
        for variable in node.asks_for:
            run.write(Write(variable, [], None))
    if node.set:
        run.assign(node.set)
    run.check_constraints()
    if node.state.kind == "ask":
        begin_ask(run)
    else:
        run.say(node.say, node.instruction)
        _work(run)


def _go_on(run: Run, point: ReturnPoint) -> None:
    """After a digression. Only a question, or a call that did not go well, is repeated."""
    node, run.moment.reached = run.node, point.reached
    run.check_constraints()
    match node.state.kind:
        case "ask":
            begin_ask(run)
        case "wait":
            wait_on(run, point)
        case "step":
            move_on(run, [], went_well=True)
        case "call" if point.events:
            if not try_arrows(run, point.events, went_well=True, own_only=True):
                run.end("stuck", "no_match", point.events[0])
        case _:
            run.say(node.say, node.instruction)
            _work(run)


def _work(run: Run) -> None:
    moment, state = run.moment, run.node.state
    if state.handoff and state.kind in ("wait", "end"):
        run.unset(state.handoff.include)
        card = {name: value_of(run.program, moment, name) for name in state.handoff.include}
        run.log.append(HandedOff(state.handoff.to, card))
    match state.kind:
        case "step":
            move_on(run, [], went_well=True)
        case "call":
            begin_call(run)
        case "wait":
            moment.awaiting = "event"
        case "return" if moment.returns:
            point, moment.returns = moment.returns[-1], moment.returns[:-1]
            moment.entering, moment.resuming = point.state, point if point.interrupted else None
        case "return":
            run.end("stuck", "no_return")
        case "end":
            run.end(state.outcome, "end")


def remembered(program: Program, moment: Moment) -> dict[str, Value]:
    """The starting values of the same user's next conversation."""
    variables = program.design.variables
    kept = {
        name: value for name, value in moment.variables.items() if name in variables and variables[name].keep
    }
    return kept | {CHANNEL: moment.channel, USUAL: choices_so_far(program, moment)}


def come_back(run: Run, back: ComeBack) -> None:
    moment, program, hours = run.moment, run.program, back.hours
    resume = (
        program.design.settings.resume if moment.outcome == "abandoned" and not back.someone_else else None
    )
    moment.last_lines = ()
    if resume and hours >= resume.remind_after:
        run.say(program.template(resume.reminder))
    resumed = bool(resume and hours <= resume.hours and moment.last_ask)
    run.log.append(CameBack(hours, resumed))
    elapsed = moment.elapsed + hours * _HOUR
    if resumed:
        moment.elapsed, moment.outcome, moment.entering = elapsed, "waiting", moment.last_ask
        moment.reached, moment.resuming, moment.outages = "success", None, {}
    else:
        run.moment = blank_moment(program, later(moment.began, elapsed))
        begin(run, {CHANNEL: moment.channel} if back.someone_else else remembered(program, moment))
