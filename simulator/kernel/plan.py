"""The work of a call that has something to `achieve`: planning, and planning again after a failed step."""

from collections.abc import Sequence

from designer.analysis.plan_search import Flaw, Problem, flaw_in
from designer.analysis.planner import Task, make_plan, step_of
from designer.model.kinds import BAD_KINDS
from simulator.kernel.context import Context
from simulator.kernel.contracts import bad_inputs
from simulator.kernel.goals import value_of
from simulator.kernel.program import Program
from simulator.kernel.state import CallProgress, ConversationState
from simulator.kernel.trace import Planned


def task_at(program: Program, moment: ConversationState, spent: Sequence[str] = ()) -> Task:
    state = program.nodes[moment.state].state
    known = {name for name in program.design.variables if value_of(program, moment, name) is not None}
    allowed = [name for name in state.use if name not in spent and (not state.allow or name in state.allow)]
    return Task(program.design, allowed, state.achieve, known, moment.succeeded)


def flaw_of(context: Context, steps: Sequence[str], spent: Sequence[str] = ()) -> Flaw | None:
    """An input that has its value already is held to its limits now, and any other when its step comes."""
    task = task_at(context.program, context.moment, spent)
    usable = {n: step_of(task.design, n) for n in task.allowed if n in task.design.capabilities}
    if flaw := flaw_in(Problem(usable, task.wanted, task.known, task.succeeded), steps):
        return flaw
    breaches = (
        (name, each) for name in steps for each in bad_inputs(context, context.program.tools[name].capability)
    )
    return next((Flaw("bad_input", name, breach.variable) for name, breach in breaches), None)


def next_step(context: Context, call: CallProgress) -> str | None:
    """None when all is achieved, or when no plan is left."""
    if not context.unset(context.node.state.achieve) and not call.plan:
        return None
    if not call.plan or flaw_of(context, call.plan, call.spent):
        call.plan = _fresh_plan(context, call)
    if not call.plan:
        return None
    step, call.plan = call.plan[0], call.plan[1:]
    call.spent += (step,)
    return step


def _fresh_plan(context: Context, call: CallProgress) -> tuple[str, ...]:
    ruled_out, flaw = list(call.spent), None
    while (steps := make_plan(task_at(context.program, context.moment, ruled_out))) and (
        flaw := flaw_of(context, steps, ruled_out)
    ):
        context.log.append(Planned(tuple(steps), flaw=flaw))
        ruled_out.append(flaw.capability)
    context.log.append(Planned(tuple(steps or ()), after=call.spent[-1] if call.spent else ""))
    return tuple(steps or ())


def consider(context: Context, call: CallProgress, steps: tuple[str, ...]) -> bool:
    """A plan from outside takes the place of the kernel's own, if it passes the same checks."""
    flaw, call.open_to_plans = flaw_of(context, steps), False
    context.log.append(Planned(steps, proposed=True, flaw=flaw))
    if flaw is None:
        call.plan, call.chain, call.spent = steps, (), ()
    return flaw is None


def ending_events(context: Context, call: CallProgress) -> list[str]:
    """With no plan left, they are those of the last step that failed, and `no_plan`."""
    if not context.unset(context.node.state.achieve):
        return ["ok"]
    failed = [result for result in call.results if result[1] in BAD_KINDS]
    outcome, kind = failed[-1] if failed else ("no_plan", "error")
    return list(dict.fromkeys([outcome, "no_plan", kind]))
