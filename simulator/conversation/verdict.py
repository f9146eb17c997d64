"""How a conversation went. Every screen, batch, report and command takes it from here."""

from typing import Literal, NamedTuple

from designer.i18n import tr_noop
from designer.model import Design, GoalStatus
from simulator.kernel import ConversationState, Program, goal_statuses

Verdict = Literal[
    "met", "ended", "missed", "breach", "handoff", "abandoned", "failure", "stuck", "loop", "waiting"
]


class Wording(NamedTuple):
    sign: str
    # Marked with `tr_noop`, and translated where it is shown.
    words: str
    look: str


VERDICTS: dict[Verdict, Wording] = {
    "met": Wording("✓", tr_noop("Goal met"), "good"),
    "ended": Wording("•", tr_noop("Reached the end"), ""),
    "missed": Wording("✕", tr_noop("Ended without meeting the goal"), "bad"),
    "breach": Wording("✕", tr_noop("Broke a constraint"), "bad"),
    "handoff": Wording("→", tr_noop("Handed to a person"), ""),
    "abandoned": Wording("–", tr_noop("The user left"), ""),
    "failure": Wording("✕", tr_noop("Ended in failure"), "bad"),
    "stuck": Wording("✕", tr_noop("Got stuck"), "bad"),
    "loop": Wording("✕", tr_noop("Caught in a loop"), "bad"),
    "waiting": Wording("…", tr_noop("Not over yet"), ""),
}
STATUSES: dict[GoalStatus, Wording] = {
    "met": Wording("✓", tr_noop("Met"), "good"),
    "failed": Wording("✕", tr_noop("Failed"), "bad"),
    "unmet": Wording("✕", tr_noop("Not met"), "bad"),
    "pending": Wording("…", tr_noop("Pending"), ""),
    "inactive": Wording("–", tr_noop("Not in play"), "quiet"),
}


def is_bad(verdict: Verdict) -> bool:
    return VERDICTS[verdict].look == "bad"


def defined_roots(design: Design) -> list[str]:
    """The root goals that say when they are met."""
    return [name for name in design.root_goals if not design.goals[name].undefined]


def best_verdict(design: Design) -> Verdict:
    """The verdict that a design's headline rate counts."""
    return "met" if defined_roots(design) else "ended"


def failed_requests(moment: ConversationState) -> list[str]:
    """The tasks that the user asked for, and whose last run failed."""
    return [task for task in moment.requested if moment.status_of(task) == "failure"]


def verdict_of(program: Program, moment: ConversationState) -> Verdict:
    """Only `met` is good: an active root goal is met, none is lost, and no constraint broke.

    A handoff or a bad ending keeps its name whatever the goals say. A user may leave once served,
    but is not served while a task that they asked for has failed.
    """
    outcome = moment.outcome
    if outcome == "waiting":
        return outcome
    if moment.violations:
        return "breach"
    if outcome != "success" and outcome != "abandoned":
        return outcome
    statuses = goal_statuses(program, moment)
    active = {statuses[root] for root in program.design.root_goals} - {"inactive"}
    if active == {"met"} and not (outcome == "abandoned" and failed_requests(moment)):
        return "met"
    if outcome == "abandoned":
        return outcome
    return "missed" if active else "ended"
