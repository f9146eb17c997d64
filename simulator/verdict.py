"""How a conversation went. Every screen, batch, report and command takes it from here."""

from typing import Literal, NamedTuple

from designer.model import Design, GoalStatus
from designer.translation import later
from simulator.kernel import Moment, Program
from simulator.kernel.observing import goal_statuses

Verdict = Literal[
    "met", "ended", "missed", "breach", "handoff", "abandoned", "failure", "stuck", "loop", "waiting"
]


class Wording(NamedTuple):
    sign: str
    # Marked with `later`.
    words: str
    look: str


VERDICTS: dict[Verdict, Wording] = {
    "met": Wording("✓", later("Goal met"), "good"),
    "ended": Wording("•", later("Reached the end"), ""),
    "missed": Wording("✕", later("Ended without meeting the goal"), "bad"),
    "breach": Wording("✕", later("Broke a constraint"), "bad"),
    "handoff": Wording("→", later("Handed to a person"), ""),
    "abandoned": Wording("–", later("The user left"), ""),
    "failure": Wording("✕", later("Ended in failure"), "bad"),
    "stuck": Wording("✕", later("Got stuck"), "bad"),
    "loop": Wording("✕", later("Caught in a loop"), "bad"),
    "waiting": Wording("…", later("Not over yet"), ""),
}
STATUSES: dict[GoalStatus, Wording] = {
    "met": Wording("✓", later("Met"), "good"),
    "failed": Wording("✕", later("Failed"), "bad"),
    "unmet": Wording("✕", later("Not met"), "bad"),
    "pending": Wording("…", later("Pending"), ""),
    "inactive": Wording("–", later("Not in play"), "quiet"),
}


def is_bad(verdict: Verdict) -> bool:
    return VERDICTS[verdict].look == "bad"


def defined_roots(design: Design) -> list[str]:
    """The root goals that say when they are met."""
    return [name for name in design.root_goals if not design.goals[name].undefined]


def best_verdict(design: Design) -> Verdict:
    """The verdict that a design's headline rate counts."""
    return "met" if defined_roots(design) else "ended"


def verdict_of(program: Program, moment: Moment) -> Verdict:
    """Only `met` is good: an active root goal is met, none is lost, and no constraint broke.

    A handoff or a bad ending keeps its name whatever the goals say. A user may leave once served.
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
    if active == {"met"}:
        return "met"
    if outcome == "abandoned":
        return outcome
    return "missed" if active else "ended"
