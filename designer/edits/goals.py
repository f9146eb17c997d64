"""Changes to the shape of the goal tree."""

from designer.edits.draft import Draft
from designer.edits.fixes import words
from designer.errors import InputError
from designer.expressions import literal
from designer.i18n import tr
from designer.values import Document


def _link(goal: Document) -> str:
    return "any" if goal.get("any") else "all"


def _children(draft: Draft, goal_id: str) -> list[str]:
    goal = draft.get(("goals", goal_id)) or {}
    children: list[str] = goal.get(_link(goal), [])
    return children


def detach(draft: Draft, parent: str, child: str) -> None:
    link = _link(draft.get(("goals", parent)) or {})
    draft.put(("goals", parent, link), [name for name in _children(draft, parent) if name != child] or None)


def adopt(draft: Draft, parent: str, child: str) -> None:
    """Make `parent` the one parent of `child`."""
    draft.need(("goals", child))
    below, waiting = set(), [child]
    while waiting:
        below.add(name := waiting.pop())
        waiting += [goal for goal in _children(draft, name) if goal not in below]
    if parent in below:
        upper, lower = (draft.design.label_of("goals", name) for name in (child, parent))
        raise InputError(
            tr("“{upper}” cannot go under “{lower}”, which is part of it.", upper=upper, lower=lower)
        )
    link = _link(draft.need(("goals", parent)))
    _orphan(draft, child)
    draft.put(("goals", parent, link), [*_children(draft, parent), child])


def switch_and_or(draft: Draft, goal_id: str) -> None:
    goal = draft.need(("goals", goal_id))
    link = _link(goal)
    if link in goal:
        goal["all" if link == "any" else "any"] = goal.pop(link)


def accept_ending(draft: Draft, root: str, state: str) -> None:
    """Makes reaching the state another way to meet a root goal, without affecting other conversations."""
    reached = f"visited({literal(state)})"
    if any(goal.trigger == goal.success == reached for goal in draft.design.goals.values()):
        return
    if root not in draft.design.root_goals:
        raise InputError(tr("The goals have changed meanwhile. Replay the conversation first."))
    leaf = draft.add("goals", draft.design.label_of("states", state), trigger=reached, success=reached)
    if alternatives := draft.need(("goals", root)).get("any"):
        alternatives.append(leaf)
    else:
        draft.add("goals", words(draft, "served"), any=[root, leaf])
        # There may be no room above the old root, so the tree is drawn afresh.
        draft.put(("layout", "goals"), None)


def remove_goal(draft: Draft, goal_id: str) -> None:
    """Deletes a goal. Its children become roots."""
    _orphan(draft, goal_id)
    draft.put(("goals", goal_id), None)
    draft.put(("layout", "goals", goal_id), None)


def _orphan(draft: Draft, child: str) -> None:
    for parent in list(draft.parts("goals")):
        if child in _children(draft, parent):
            detach(draft, parent, child)
