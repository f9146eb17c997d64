"""Which goals a failure cost."""

from designer.translation import later, tr, trc
from simulator.narratives.story import Sentence
from simulator.narratives.teller import Teller

_LOST = ("failed", "unmet")


def lost_roots(teller: Teller) -> list[str]:
    """None while a person takes over and another root goal counts on that: it is going as designed."""
    history, design = teller.history, teller.design
    statuses = {name: history.now.goals.get(name) for name in design.root_goals}
    here = design.flow.states.get(history.moment.state)
    handing_over = history.moment.outcome == "handoff" or (not history.moment.over and here and here.handoff)
    if handing_over and not {"met", "pending"}.isdisjoint(statuses.values()):
        return []
    return [name for name, status in statuses.items() if status in _LOST]


def lost_leaves(teller: Teller, root: str) -> list[str]:
    """The goals at the bottom of a lost goal. Under one that failed, only those that failed."""
    statuses, goals = teller.history.now.goals, teller.design.goals
    leaves, seen, waiting = [], {root}, [root]
    while waiting:
        name = waiting.pop()
        blamed = ("failed",) if statuses[name] == "failed" else _LOST
        below = [child for child in goals[name].children if statuses.get(child) in blamed]
        if not below:
            leaves.append(name)
        waiting += [child for child in reversed(below) if child not in seen]
        seen.update(below)
    return leaves


def what_it_cost(teller: Teller) -> list[Sentence]:
    return [_cost_of(teller, root) for root in lost_roots(teller)]


def _cost_of(teller: Teller, root: str) -> Sentence:
    history = teller.history
    leaves = lost_leaves(teller, root) or [root]
    failed = [name for name in leaves if history.now.goals[name] == "failed"]
    unmet = [name for name in leaves if name not in failed]
    never_met = later("{goals} were never met") if len(unmet) > 1 else later("{goals} was never met")
    loss = trc("between clauses", ", and ").join(
        tr(message, goals=teller.listed(teller.name("goals", name) for name in names))
        for names, message in [(failed, later("{goals} failed")), (unmet, never_met)]
        if names
    )
    failing = (s.number for s in history.latest_steps if failed and s.after.goals.get(failed[0]) == "failed")
    step = next(failing, len(history.steps))
    if leaves == [root]:
        return Sentence(tr("{clause}.", clause=loss), step)
    return Sentence(tr("{loss}, which sank {root}.", loss=loss, root=teller.name("goals", root)), step)
