"""The goals that failed or were never met, and the sentences that name them."""

from designer.i18n import tr, tr_noop, trc
from simulator.narratives.names import Names
from simulator.narratives.story import Sentence

_LOST = ("failed", "unmet")


def lost_roots(names: Names) -> list[str]:
    """The failed or unmet root goals. Empty during a handoff that another root goal provides for."""
    history, design = names.history, names.design
    statuses = {name: history.now.goals.get(name) for name in design.root_goals}
    here = design.flow.states.get(history.moment.state)
    handing_over = history.moment.outcome == "handoff" or (not history.moment.over and here and here.handoff)
    if handing_over and not {"met", "pending"}.isdisjoint(statuses.values()):
        return []
    return [name for name, status in statuses.items() if status in _LOST]


def lost_leaves(names: Names, root: str) -> list[str]:
    """The lowest lost goals under a root. Below a goal that failed, only failed ones count."""
    statuses, goals = names.history.now.goals, names.design.goals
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


def what_it_cost(names: Names) -> list[Sentence]:
    return [_cost_of(names, root) for root in lost_roots(names)]


def _cost_of(names: Names, root: str) -> Sentence:
    history = names.history
    leaves = lost_leaves(names, root) or [root]
    failed = [name for name in leaves if history.now.goals[name] == "failed"]
    unmet = [name for name in leaves if name not in failed]
    never_met = tr_noop("{goals} were never met") if len(unmet) > 1 else tr_noop("{goals} was never met")
    loss = trc("between clauses", ", and ").join(
        tr(message, goals=names.listed(names.name("goals", name) for name in goals))
        for goals, message in [(failed, tr_noop("{goals} failed")), (unmet, never_met)]
        if goals
    )
    failing = (s.number for s in history.latest_steps if failed and s.after.goals.get(failed[0]) == "failed")
    step = next(failing, len(history.steps))
    if leaves == [root]:
        return Sentence(tr("{clause}.", clause=loss), step)
    return Sentence(tr("{loss}, which sank {root}.", loss=loss, root=names.name("goals", root)), step)
