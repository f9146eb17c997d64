"""The diff between two versions of a design, as plain sentences. Layout is ignored.

A new field needs a name in `field_names`, and a new section an entry in `parts._CALLED`.
"""

from designer.diff import flow, parts, tables
from designer.diff.change import Change
from designer.diff.overlay import overlaid
from designer.edits.flow import with_arrow_ids
from designer.model import Design

__all__ = ["Change", "changes_between", "describe_changes", "overlaid"]

_COMPARISONS = (
    flow.boxes,
    flow.arrows,
    parts.named_parts,
    parts.goal_links,
    parts.rules,
    tables.tables,
    parts.the_rest,
    parts.review,
)


def describe_changes(before: Design, after: Design) -> list[str]:
    return [change.sentence for change in changes_between(before, after) if change.sentence]


def changes_between(before: Design, after: Design) -> list[Change]:
    """Every change. One with no sentence only marks the diagram, and another change describes it."""
    before, after = with_arrow_ids(before), with_arrow_ids(after)
    return [change for compare in _COMPARISONS for change in compare(before, after)]
