"""Which goals a failure cost."""

from designer.i18n import tr, tr_noop, trc
from simulator.narratives.names import Names
from simulator.narratives.story import Sentence

_LOST = ("failed", "unmet")


def lost_roots(names: Names) -> list[str]:
    """None while a person takes over and another root goal counts on that: it is going as designed."""
    history, design = names.history, names.design
    statuses = {name: history.now.goals.get(name) for name in design.root_goals}
    here = design.flow.states.get(history.moment.state)
    handing_over = history.moment.outcome == "handoff" or (not history.moment.over and here and here.handoff)
    if handing_over and not {"met", "pending"}.isdisjoint(statuses.values()):
        return []
    return [name for name, status in statuses.items() if status in _LOST]


def lost_leaves(names: Names, root: str) -> list[str]:
    """The goals at the bottom of a lost goal. Under one that failed, only those that failed."""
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


def _cost_of(story_names: Names, root: str) -> Sentence:
    history = story_names.history
    leaves = lost_leaves(story_names, root) or [root]
    failed = [name for name in leaves if history.now.goals[name] == "failed"]
    unmet = [name for name in leaves if name not in failed]
    never_met = tr_noop("{goals} were never met") if len(unmet) > 1 else tr_noop("{goals} was never met")
    loss = trc("between clauses", ", and ").join(
        tr(message, goals=story_names.listed(story_names.name("goals", name) for name in names))
        for names, message in [(failed, tr_noop("{goals} failed")), (unmet, never_met)]
        if names
    )
    failing = (s.number for s in history.latest_steps if failed and s.after.goals.get(failed[0]) == "failed")
    step = next(failing, len(history.steps))
    if leaves == [root]:
        return Sentence(tr("{clause}.", clause=loss), step)
    return Sentence(tr("{loss}, which sank {root}.", loss=loss, root=story_names.name("goals", root)), step)
