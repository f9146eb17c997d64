"""The one figure that a what-if is about: the root goal, or success where there is no goal."""

from designer.model import Design
from designer.translation import tr
from simulator.batches.tally import Kind


def _roots(design: Design) -> list[str]:
    return [name for name in design.root_goals if not design.goals[name].undefined]


def wins(design: Design, kind: Kind) -> bool:
    """With several roots, none that was in play is lost and at least one is met."""
    if roots := _roots(design):
        return not kind.end.lost_a_root and any(root in kind.end.met for root in roots)
    return kind.end.outcome == "success"


def goal_met(design: Design, goal: str) -> str:
    return tr("“{goal}” met", goal=design.label_of("goals", goal))


def win_name(design: Design) -> str:
    match _roots(design):
        case []:
            return tr("Success")
        case [root]:
            return goal_met(design, root)
    return tr("Root goals met")
