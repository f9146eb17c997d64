"""The headline metric: how often the goal is met or, with no goal, the end is reached."""

from designer.i18n import tr
from designer.model import Design
from simulator.batches.tally import Kind
from simulator.conversation.verdict import VERDICTS, best_verdict, defined_roots


def wins(design: Design, kind: Kind) -> bool:
    return kind.end.verdict == best_verdict(design)


def has_wanting_customers(design: Design) -> bool:
    """Whether being served can differ from meeting the goal."""
    return bool(design.tasks) or any(each.wants or each.served_when for each in design.personas.values())


def goal_met(design: Design, goal: str) -> str:
    return tr("“{goal}” met", goal=design.label_of("goals", goal))


def headline_goal(design: Design) -> str | None:
    """The one root goal that every good conversation has met, if there is just one."""
    roots = defined_roots(design)
    if len(roots) > 1:
        always: set[str] = set()
        for name in design.goals_children_first:
            goal = design.goals[name]
            judged = not always.isdisjoint(goal.children) if goal.children else not goal.undefined
            if judged and not goal.trigger:
                always.add(name)
        roots = [root for root in roots if root in always]
    return roots[0] if len(roots) == 1 else None


def win_name(design: Design) -> str:
    goal = headline_goal(design)
    name = goal_met(design, goal) if goal else tr(VERDICTS[best_verdict(design)].words)
    return tr("{result}, with no constraint broken", result=name) if design.constraints else name
