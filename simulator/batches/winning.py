"""The one figure that a what-if is about: how often the goal is met or, with no goal, the end is reached."""

from designer.model import Design
from designer.translation import tr
from simulator.batches.tally import Kind
from simulator.verdict import VERDICTS, best_verdict, defined_roots


def wins(design: Design, kind: Kind) -> bool:
    return kind.end.verdict == best_verdict(design)


def goal_met(design: Design, goal: str) -> str:
    return tr("“{goal}” met", goal=design.label_of("goals", goal))


def win_name(design: Design) -> str:
    match defined_roots(design):
        case [root]:
            return goal_met(design, root)
    return tr(VERDICTS[best_verdict(design)].words)
