"""Checks of wording: vague capability names, and unhelpful error messages."""

import re
from collections.abc import Iterator
from functools import partial

from designer.analysis.call_results import results_at
from designer.analysis.reachability import inbound_arrows
from designer.checks.finding import Finding, Fix, named
from designer.edits import Draft, fixes, place_of
from designer.expressions import escape
from designer.expressions.templates import holes
from designer.i18n import one_of, tr, tr_noop
from designer.model import Arrow, Design

_VAGUE = re.compile(
    r"\b(llm|gpt|ai|api|stuff|things?|misc|utils?|helper|manager|handler|logic)\b|^(do|process|handle|manage)\b"
    r"|^\w+$(?<=[a-z0-9])|^(call|use) (the )?(model|tool|service|system)$|大模型|接口|^处理|^.{1,2}$|其他"
)
_GIVES_A_CAUSE = re.compile(
    r"because|(?:could|did) ?n[o']t|can ?n?[o']t|unable|down\b"
    r"|n[o']t (?:\w+ )?(?:found|available|working|respond|answering)"
    r"|fail|nobody|no one|too long|unavailable|由于|因为|无法|没法|没有|未能|失败|故障|超时",
    re.IGNORECASE,
)
_ERROR_LINE_PARTS = {
    tr_noop("what went wrong"): _GIVES_A_CAUSE,
    tr_noop("what the user can do"): re.compile(r"please|you can|try|could you|\?|请|可以|？", re.IGNORECASE),
    tr_noop("what happens next"): re.compile(
        r"\bwill\b|'ll\b|within|minute|hour|\bday|tomorrow|soon|会|将|分钟|小时|天内|稍后", re.IGNORECASE
    ),
}


def vague_capabilities(design: Design) -> Iterator[Finding]:
    for name in design.capabilities:
        if _VAGUE.search(
            re.sub(r"[_-]|(?<=[a-z])(?=[A-Z])", " ", design.label_of("capabilities", name)).lower().strip()
        ):
            message = tr(
                "{tool} is a vague name. Name one job, with a verb and a noun, as in “Look up the order”.",
                tool=named(design, "capabilities", name),
            )
            yield Finding("vague_capability", "advice", ("capabilities", name), message)


def unhelpful_error_lines(design: Design) -> Iterator[Finding]:
    for name, arrows in inbound_arrows(design).items():
        state = design.flow.states.get(name)
        failed = [source for source, arrow in arrows if _is_for_a_failure(design, source, arrow)]
        # A placeholder's text is unknown here, and a box that only passes on has no line to judge.
        if (
            not failed
            or state is None
            or any(holes(state.say))
            or (not state.say and state.next and state.kind != "wait")
        ):
            continue
        if lacks := [tr(part) for part, signs in _ERROR_LINE_PARTS.items() if not signs.search(state.say)]:
            untold = one_of(lacks)
            message = tr(
                "After a failure, {box} does not tell the user {untold}.",
                box=named(design, "states", name),
                untold=untold,
            )
            fix = Fix(tr("Use a line that does"), partial(_reword, state=name, source=failed[0]))
            yield Finding("unhelpful_error_line", "advice", (*place_of("states", name), "say"), message, fix)


def _is_for_a_failure(design: Design, source: str, arrow: Arrow) -> bool:
    state = design.flow.states[source]
    if state.kind != "call":
        return state.kind == "wait" and "timeout" in arrow.event
    errors = {
        event for result in results_at(design, state) if result.kind == "error" for event in result.events
    }
    return not errors.union(["error", "no_plan"]).isdisjoint(arrow.event)


def _reword(draft: Draft, state: str, source: str) -> None:
    states = draft.design.flow.states
    # A person who did not come is not a tool that is down.
    nobody_came = states[source].kind == "wait" and states[source].handoff
    key = "person_says" if states[state].kind == "wait" else "plan_b_says" if nobody_came else "failed_says"
    line = fixes.words(draft, key, _cause_at(draft.design, source))
    draft.put((*place_of("states", state), "say"), escape(line))


def _cause_at(design: Design, call: str) -> str:
    """The name of the one error that the call can have, or else of the call."""
    errors = [
        outcome.label
        for tool in design.flow.states[call].use
        if tool in design.capabilities
        for outcome in design.capabilities[tool].outcomes.values()
        if outcome.kind == "error"
    ]
    return errors[0] if len(errors) == 1 and errors[0] else design.label_of("states", call)
