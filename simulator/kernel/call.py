"""The work of a call: attempts, retries and fallbacks, lane by lane."""

from dataclasses import replace
from decimal import Decimal

from designer.model.builtins import OUTCOME_KINDS
from designer.model.kinds import GOOD_KINDS, OutcomeKind
from simulator.kernel import plan
from simulator.kernel.context import Context
from simulator.kernel.contracts import bad_inputs, take_outputs
from simulator.kernel.inputs import NoOutcome, ToolResult
from simulator.kernel.routing import try_arrows
from simulator.kernel.state import CallProgress
from simulator.kernel.trace import Attempted

_NO_TIME = Decimal(0)
_NOT_WAITED_FOR: tuple[str, OutcomeKind] = ("", "ok")


def begin_call(context: Context) -> None:
    moment = context.moment
    call = CallProgress(dict(moment.variables), moment.elapsed, moment.elapsed)
    call.open_to_plans = context.node.state.plans
    _work(context, call)


def take_plan(context: Context, call: CallProgress, steps: tuple[str, ...]) -> None:
    if plan.consider(context, call, steps):
        _work(context, call)


def attempt(context: Context, call: CallProgress, answer: ToolResult | NoOutcome) -> None:
    moment, name = context.moment, call.chain[-1]
    tool = context.program.tools[name]
    if isinstance(answer, NoOutcome):
        for result in tool.results.values():
            if result.when:
                context.evaluate(result.when)
        context.end("stuck", "no_outcome", name)
    result = tool.results[answer.outcome]
    outcome, retry = result.outcome, tool.capability.retry
    moment.calls[name] = moment.calls.get(name, 0) + 1
    moment.elapsed += outcome.seconds
    if tool.can_last:
        moment.outages = moment.outages | {name: answer.outcome if outcome.lasts else ""}
    attempted = Attempted(name, answer.outcome, outcome.kind, outcome.seconds, call.waited, _backed_up(call))
    attempted.background, call.open_to_plans = _in_the_background(context, call), False
    # Logged first, because a write can end the conversation.
    context.log.append(attempted)
    assignments = result.set + context.program.assignments(answer.set) if answer.set else result.set
    writes, breaches = take_outputs(context, tool.capability, outcome.kind, assignments)
    if breaches:
        context.log[-1] = attempted = replace(
            attempted, outcome="bad_output", result="error", breaches=breaches, claimed=answer.outcome
        )
    call.writes += tuple(writes)
    if answer.outcome in retry.outcomes and call.retries < len(retry.waits):
        moment.elapsed += retry.waits[call.retries]
        call.retries, call.waited = call.retries + 1, retry.waits[call.retries]
    else:
        _note_result(context, call, attempted.outcome, attempted.result)
        _work(context, call)


def _work(context: Context, call: CallProgress) -> None:
    """Go on until an attempt needs its outcome, or every lane has its result."""
    moment = context.moment
    while call.chain or _begin_lane(context, call):
        name = call.chain[-1]
        if name not in context.program.tools:
            _join_lanes(context, call)
            context.end("stuck", "unknown_name", name)
        capability = context.program.tools[name].capability
        unset, breaches = (
            context.unset(capability.inputs),
            bad_inputs(context, capability) if capability.takes else (),
        )
        if not unset and not breaches:
            moment.call, moment.awaiting = call, "attempt"
            return
        none, refused = Decimal(0), (*unset, *(breach.variable for breach in breaches))
        context.log.append(
            Attempted(name, "bad_input", "error", none, none, _backed_up(call), refused, breaches)
        )
        _note_result(context, call, "bad_input", "error")
    _join_lanes(context, call)
    context.check_constraints()
    events, culprit = _events(context, call)
    if not try_arrows(context, events, went_well=events[-1] in GOOD_KINDS):
        context.end("stuck", "no_match", culprit)


def _begin_lane(context: Context, call: CallProgress) -> bool:
    """A planner's steps follow each other. Any other lanes each start from where the call did."""
    moment, state = context.moment, context.node.state
    if state.plans:
        step = plan.next_step(context, call)
        call.chain = (step,) if step else ()
    elif len(call.results) < len(state.use):
        moment.variables, moment.elapsed = dict(call.variables_before), call.started_at
        call.chain = (state.use[len(call.results)],)
    return bool(call.chain)


def _events(context: Context, call: CallProgress) -> tuple[list[str], str]:
    """The kind of the result comes last. With them is the outcome that is most to blame."""
    if context.node.state.plans:
        events = plan.ending_events(context, call)
        return events, events[0]
    results = [result for result in call.results if result != _NOT_WAITED_FOR]
    kinds = {kind for _, kind in results}
    worst = next((kind for kind in OUTCOME_KINDS if kind in kinds), "ok")
    named = [
        name for name, _ in results if name != worst and (len(results) == 1 or name not in OUTCOME_KINDS)
    ]
    return [*dict.fromkeys(named), worst], next((name for name, kind in results if kind == worst), worst)


def _in_the_background(context: Context, call: CallProgress) -> bool:
    return context.program.tools[call.chain[0]].capability.background and not context.node.state.plans


def _note_result(context: Context, call: CallProgress, outcome: str, kind: OutcomeKind) -> None:
    fallback = context.program.tools[call.chain[-1]].capability.fallback
    moment, waited_for = context.moment, not _in_the_background(context, call)
    call.retries, call.waited = 0, _NO_TIME
    if waited_for:
        call.finished_at = max(call.finished_at, moment.elapsed)
    if kind == "error" and fallback and fallback not in call.chain:
        call.chain += (fallback,)
        return
    if kind in GOOD_KINDS and call.chain[0] in context.program.come_first:
        moment.succeeded = tuple(sorted({*moment.succeeded, call.chain[0]}))
    call.chain, call.results = (), (*call.results, (outcome, kind) if waited_for else _NOT_WAITED_FOR)


def _join_lanes(context: Context, call: CallProgress) -> None:
    moment = context.moment
    moment.call, moment.awaiting, moment.elapsed = None, None, call.finished_at
    if len(context.node.state.use) > 1 and not context.node.state.plans:
        moment.variables = dict(call.variables_before)
        for write in call.writes:
            context.write(write)


def _backed_up(call: CallProgress) -> str | None:
    return call.chain[-2] if len(call.chain) > 1 else None
