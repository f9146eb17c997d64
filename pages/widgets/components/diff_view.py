"""Two versions of a design, compared on the canvas and in words."""

from collections import defaultdict

from designer.diff import Change, changes_between, describe_changes, overlaid
from designer.i18n import tr, tr_noop
from designer.layout.diagrams import DiagramName
from designer.model import Design
from pages.widgets.components.canvas import Mark, show_marked_diagram
from pages.widgets.components.feed import Item

SIGNS = {"added": "+", "changed": "✎", "removed": "✕"}
_BADGES = {"added": tr_noop("+ New"), "changed": tr_noop("✎ Changed"), "removed": tr_noop("✕ Removed")}


def show_changes_on_canvas(
    before: Design, after: Design, diagram: DiagramName = "flow", focus: Change | None = None
) -> None:
    """The first change is in view, unless another is the `focus`."""
    changes = [change for change in changes_between(before, after) if change.diagram == diagram]
    target = focus or next(iter(changes), None)
    show_marked_diagram(
        overlaid(before, after),
        diagram,
        _marks([(change.box, change) for change in changes if change.box]),
        _marks([(change.link, change) for change in changes if change.link]),
        focus=target.box if target else "",
        focus_link=target.link if target else "",
    )


def show_preview(before: Design, after: Design) -> None:
    """On the flow, unless the goals change and it does not."""
    on_goals = after.flow == before.flow and after.goals != before.goals
    show_changes_on_canvas(before, after, "goals" if on_goals else "flow")


def change_bullets(before: Design, after: Design) -> list[Item]:
    return [Item(sentence, lead="•") for sentence in describe_changes(before, after)]


def _marks(changes: list[tuple[str, Change]]) -> dict[str, Mark]:
    by_part: dict[str, list[Change]] = defaultdict(list)
    for part, change in changes:
        by_part[part].append(change)
    return {
        part: Mark(found[0].how, tr(_BADGES[found[0].how]), "\n".join(change.sentence for change in found))
        for part, found in by_part.items()
    }
