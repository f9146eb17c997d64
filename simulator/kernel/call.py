"""Call states: tool attempts, retries and fallbacks, one lane for each parallel tool."""

from dataclasses import replace
from decimal import Decimal

from designer.expressions.compiled import Assignment
from designer.model.builtins import OUTCOME_KINDS
from designer.model.kinds import GOOD_KINDS, OutcomeKind
from simulator.kernel import plan
from simulator.kernel.context import Context
from simulator.kernel.contracts import bad_inputs, take_outputs
from simulator.kernel.definition import TableOperation
from simulator.kernel.items import note_refresh
from simulator.kernel.marks import mark_no_way_back, mark_reads
from simulator.kernel.routing import try_arrows
from simulator.kernel.state import CallProgress, ReturnPoint
from simulator.kernel.table_operations import operate
from simulator.kernel.trace import Attempted

_NO_TIME = Decimal(0)
_NOT_WAITED_FOR: tuple[str, OutcomeKind] = ("", "ok")


def begin_call(context: Context) -> None:
    moment = context.moment
    call = CallProgress(dict(moment.variables), moment.elapsed, moment.elapsed)
    call.open_to_plans = bool(context.node.achieve)
    _advance(context, call)


def take_plan(context: Context, call: CallProgress, steps: tuple[str, ...]) -> None:
    if plan.consider(context, call, steps):
        _advance(context, call)


def note_attempt(
    context: Context,
    call: CallProgress,
    outcome: str,
    seconds: Decimal,
    assignments: list[Assignment],
    operation: TableOperation | None,
) -> None:
    """Takes the outcome, writes and table operation of the open attempt, and then retries or goes on."""
    moment, name = context.moment, call.chain[-1]
    tool = context.program.tools[name]
    kind = tool.outcomes[outcome]
    moment.calls[name] = moment.calls.get(name, 0) + 1
    moment.elapsed += seconds
    attempted = Attempted(name, outcome, kind, seconds, call.waited, _backup_for(call))
    attempted.background, call.open_to_plans = _in_the_background(context, call), False
    # Logged first, because a write can end the conversation.
    context.log.append(attempted)
    tables_before = moment.table_changes
    if operation and kind == "ok":
        found = operate(context, operation, attempted)
        assignments = found + assignments if attempted.matched else found
        if not attempted.matched:
            outcome = kind = attempted.outcome = attempted.result = "empty"
    writes, breaches = take_outputs(context, tool, kind, assignments)
    if breaches:
        context.log[-1] = attempted = replace(
            attempted, outcome="bad_output", result="error", breaches=breaches, claimed=outcome, rows=()
        )
        moment.table_changes = tables_before
    if writes and len(context.node.tools) == 1:
        # A tool may have rewritten its own input.
        mark_reads(moment, context.node.reads_on_entry, ReturnPoint(moment.state))
    if tool.changes_something and attempted.result in GOOD_KINDS:
        mark_no_way_back(moment)
    call.writes += tuple(writes)
    if outcome in tool.retry_on and call.retries < len(tool.waits):
        moment.elapsed += tool.waits[call.retries]
        call.retries, call.waited = call.retries + 1, tool.waits[call.retries]
    else:
        _note_result(context, call, attempted.outcome, attempted.result)
        _advance(context, call)


def _advance(context: Context, call: CallProgress) -> None:
    """Goes on until an attempt needs its outcome, or every lane has its result."""
    moment = context.moment
    while call.chain or _begin_lane(context, call):
        name = call.chain[-1]
        if name not in context.program.tools:
            _join_lanes(context, call)
            context.end("stuck", "unknown_name", name)
        tool = context.program.tools[name]
        unset, breaches = (
            context.unset(tool.inputs),
            bad_inputs(context, tool) if tool.takes else (),
        )
        if not unset and not breaches:
            moment.call, moment.awaiting = call, "attempt"
            return
        none, refused = Decimal(0), (*unset, *(breach.variable for breach in breaches))
        context.log.append(
            Attempted(name, "bad_input", "error", none, none, _backup_for(call), refused, breaches)
        )
        _note_result(context, call, "bad_input", "error")
    _join_lanes(context, call)
    if context.program.item_lists:
        note_refresh(context, {write.variable for write in call.writes})
    context.check_constraints()
    events, culprit = _events(context, call)
    if not try_arrows(context, events, went_well=events[-1] in GOOD_KINDS):
        context.end("stuck", "no_match", culprit)


def _begin_lane(context: Context, call: CallProgress) -> bool:
    """False if no tool is left. A plan's steps follow each other, and parallel lanes start alike."""
    moment, node = context.moment, context.node
    if node.achieve:
        step = plan.next_step(context, call)
        call.chain = (step,) if step else ()
    elif len(call.results) < len(node.tools):
        moment.variables, moment.elapsed = dict(call.variables_before), call.started_at
        call.chain = (node.tools[len(call.results)],)
    return bool(call.chain)


def _events(context: Context, call: CallProgress) -> tuple[list[str], str]:
    """The call's events, with the worst kind last, and the name of the outcome of that kind."""
    if context.node.achieve:
        events = plan.ending_events(context, call)
        return events, events[0]
    results = [result for result in call.results if result != _NOT_WAITED_FOR]
    if len(results) == 1:
        [(name, kind)] = results
        return [kind] if name == kind else [name, kind], name
    kinds = {kind for _, kind in results}
    worst = next((kind for kind in OUTCOME_KINDS if kind in kinds), "ok")
    named = [name for name, _ in results if name not in OUTCOME_KINDS]
    return [*dict.fromkeys(named), worst], next((name for name, kind in results if kind == worst), worst)


def _in_the_background(context: Context, call: CallProgress) -> bool:
    return context.program.tools[call.chain[0]].background and not context.node.achieve


def _note_result(context: Context, call: CallProgress, outcome: str, kind: OutcomeKind) -> None:
    fallback = context.program.tools[call.chain[-1]].fallback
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
    if len(context.node.tools) > 1 and not context.node.achieve:
        moment.variables = dict(call.variables_before)
        for write in call.writes:
            context.write(write)


def _backup_for(call: CallProgress) -> str | None:
    return call.chain[-2] if len(call.chain) > 1 else None
