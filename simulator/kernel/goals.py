"""The status of a goal, from its own criteria and its children's statuses."""

from collections.abc import Sequence
from typing import Protocol

from designer.model.kinds import GoalStatus


class _Conversation(Protocol):
    @property
    def over(self) -> bool: ...


def goal_status(
    conversation: _Conversation,
    *,
    trigger: object = True,
    success: object = False,
    failure: object = False,
    all_of: Sequence[str] = (),
    any_of: Sequence[str] = (),
) -> GoalStatus:
    """Inactive children are ignored, and failure wins over success."""
    children = all_of or any_of
    active = [status for status in children if status != "inactive"]
    if not trigger or (children and not active):
        return "inactive"
    fails_with, succeeds_with = (any, all) if all_of else (all, any)
    if failure or (active and fails_with(status == "failed" for status in active)):
        return "failed"
    if success or (active and succeeds_with(status == "met" for status in active)):
        return "met"
    return "unmet" if conversation.over else "pending"
