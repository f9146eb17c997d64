"""The work of a call: attempts, retries and fallbacks, lane by lane."""

from dataclasses import replace
from decimal import Decimal

from designer.model.data import OutcomeKind
from designer.model.vocabulary import OUTCOME_KINDS
from simulator.kernel.answers import NoOutcome, ToolResult
from simulator.kernel.contracts import bad_inputs, take_outputs
from simulator.kernel.happenings import Attempted
from simulator.kernel.moment import CallProgress
from simulator.kernel.routing import try_arrows
from simulator.kernel.run import Run

_NO_TIME = Decimal(0)


def begin_call(run: Run) -> None:
    moment = run.moment
    _work(run, CallProgress(dict(moment.variables), moment.elapsed, moment.elapsed))


def attempt(run: Run, call: CallProgress, answer: ToolResult | NoOutcome) -> None:
    moment, name = run.moment, call.chain[-1]
    tool = run.program.tools[name]
    if isinstance(answer, NoOutcome):
        for result in tool.results.values():
            if result.when:
                run.evaluate(result.when)
        run.end("stuck", "no_outcome", name)
    result = tool.results[answer.outcome]
    outcome, retry = result.outcome, tool.capability.retry
    moment.calls[name] = moment.calls.get(name, 0) + 1
    moment.elapsed += outcome.seconds
    attempted = Attempted(name, answer.outcome, outcome.kind, outcome.seconds, call.waited, _backed_up(call))
    # Logged first, because a write can end the conversation.
    run.log.append(attempted)
    assignments = result.set + run.program.assignments(answer.set) if answer.set else result.set
    writes, breaches = take_outputs(run, tool.capability, outcome.kind, assignments)
    if breaches:
        run.log[-1] = attempted = replace(
            attempted, outcome="bad_output", result="error", breaches=breaches, claimed=answer.outcome
        )
    call.writes += tuple(writes)
    if answer.outcome in retry.outcomes and call.retries < len(retry.waits):
        moment.elapsed += retry.waits[call.retries]
        call.retries, call.waited = call.retries + 1, retry.waits[call.retries]
    else:
        _note_result(run, call, attempted.outcome, attempted.result)
        _work(run, call)


def _work(run: Run, call: CallProgress) -> None:
    """Go on until an attempt needs its outcome, or every lane has its result."""
    moment, lanes = run.moment, run.node.state.use
    while len(call.results) < len(lanes):
        if not call.chain:
            moment.variables, moment.elapsed = dict(call.variables_before), call.started_at
            call.chain = (lanes[len(call.results)],)
        name = call.chain[-1]
        if name not in run.program.tools:
            _join_lanes(run, call)
            run.end("stuck", "unknown_name", name)
        capability = run.program.tools[name].capability
        unset, breaches = (
            run.unset(capability.inputs),
            bad_inputs(run, capability) if capability.takes else (),
        )
        if not unset and not breaches:
            moment.call, moment.awaiting = call, "attempt"
            return
        none, refused = Decimal(0), (*unset, *(breach.variable for breach in breaches))
        run.log.append(Attempted(name, "bad_input", "error", none, none, _backed_up(call), refused, breaches))
        _note_result(run, call, "bad_input", "error")
    _join_lanes(run, call)
    run.check_constraints()
    kinds = {kind for _, kind in call.results}
    worst = next((kind for kind in OUTCOME_KINDS if kind in kinds), "ok")
    named = [name for name, _ in call.results if len(lanes) == 1 or name not in OUTCOME_KINDS]
    if not try_arrows(run, list(dict.fromkeys([*named, worst])), went_well=worst in ("ok", "partial")):
        run.end("stuck", "no_match", next((name for name, kind in call.results if kind == worst), worst))


def _note_result(run: Run, call: CallProgress, outcome: str, kind: OutcomeKind) -> None:
    fallback = run.program.tools[call.chain[-1]].capability.fallback
    call.retries, call.waited, call.finished_at = 0, _NO_TIME, max(call.finished_at, run.moment.elapsed)
    if kind == "error" and fallback and fallback not in call.chain:
        call.chain += (fallback,)
    else:
        call.chain, call.results = (), (*call.results, (outcome, kind))


def _join_lanes(run: Run, call: CallProgress) -> None:
    moment = run.moment
    moment.call, moment.awaiting, moment.elapsed = None, None, call.finished_at
    if len(run.node.state.use) > 1:
        moment.variables = dict(call.variables_before)
        for write in call.writes:
            run.write(write)


def _backed_up(call: CallProgress) -> str | None:
    return call.chain[-2] if len(call.chain) > 1 else None
