"""The one figure that a what-if is about: the root goal, or success where there is no goal."""

from designer.model import Design
from simulator.batches.tally import Kind


def _roots(design: Design) -> list[str]:
    return [name for name in design.root_goals if not design.goals[name].undefined]


def wins(design: Design, kind: Kind) -> bool:
    """With several roots, none that was in play is lost and at least one is met."""
    if roots := _roots(design):
        return not kind.end.lost_a_root and any(root in kind.end.met for root in roots)
    return kind.end.outcome == "success"


def win_name(design: Design) -> str:
    match _roots(design):
        case []:
            return "Success"
        case [root]:
            return f"“{design.label_of('goals', root)}” met"
    return "Root goals met"
