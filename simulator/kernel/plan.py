"""Calls that have something to `achieve`: planning, and planning again after a failed step."""

from collections.abc import Sequence

from designer.analysis.plan_search import Flaw, Problem, find_plan, flaw_in
from designer.model.kinds import BAD_KINDS
from simulator.kernel.context import Context
from simulator.kernel.contracts import bad_inputs
from simulator.kernel.definition import (
    AgentDefinition,
)
from simulator.kernel.lookups import value_of
from simulator.kernel.state import CallProgress, ConversationState
from simulator.kernel.trace import Planned


def planning_problem(
    program: AgentDefinition, moment: ConversationState, spent: Sequence[str] = ()
) -> Problem:
    """For the current state, without the tools that are `spent`."""
    node = program.nodes[moment.state]
    known = {name for name in program.variables if value_of(program, moment, name) is not None}
    steps = {
        name: program.tools[name].step for name in node.tools if name in program.tools and name not in spent
    }
    return Problem(steps, node.achieve, known, moment.succeeded)


def flaw_of(context: Context, steps: Sequence[str], spent: Sequence[str] = ()) -> Flaw | None:
    """Why a plan cannot run, if it cannot. Inputs that have no value yet are checked at their step."""
    if flaw := flaw_in(planning_problem(context.program, context.moment, spent), steps):
        return flaw
    breaches = ((name, each) for name in steps for each in bad_inputs(context, context.program.tools[name]))
    return next((Flaw("bad_input", name, breach.variable) for name, breach in breaches), None)


def next_step(context: Context, call: CallProgress) -> str | None:
    """None when all is achieved, or when no plan is left."""
    if not context.unset(context.node.achieve) and not call.plan:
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
    while (steps := find_plan(planning_problem(context.program, context.moment, ruled_out))) and (
        flaw := flaw_of(context, steps, ruled_out)
    ):
        context.log.append(Planned(tuple(steps), flaw=flaw))
        ruled_out.append(flaw.capability)
    context.log.append(Planned(tuple(steps or ()), after=call.spent[-1] if call.spent else ""))
    return tuple(steps or ())


def consider(context: Context, call: CallProgress, steps: tuple[str, ...]) -> bool:
    """Adopts a plan from outside in place of the planner's, if it passes the same checks."""
    flaw, call.open_to_plans = flaw_of(context, steps), False
    context.log.append(Planned(steps, proposed=True, flaw=flaw))
    if flaw is None:
        call.plan, call.chain, call.spent = steps, (), ()
    return flaw is None


def ending_events(context: Context, call: CallProgress) -> list[str]:
    """The call's events: `ok`, or else those of the last step that failed, with `no_plan`."""
    if not context.unset(context.node.achieve):
        return ["ok"]
    failed = [result for result in call.results if result[1] in BAD_KINDS]
    outcome, kind = failed[-1] if failed else ("no_plan", "error")
    return list(dict.fromkeys([outcome, "no_plan", kind]))
