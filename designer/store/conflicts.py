"""Optimistic concurrency: refusing a change that would overwrite edits which its author has not seen."""

from collections.abc import Iterable, Sequence

from designer.analysis.columns import as_heading
from designer.edits import ClashError, Edit, Place
from designer.i18n import tr, tr_noop
from designer.model import Design

_MOVED = tr_noop("Someone else moved {what} meanwhile, so your change was not made.")
_CHANGED = tr_noop("Someone else changed {what} meanwhile, so your change was not made.")


def refuse_on_conflict(design: Design, edits: Sequence[Edit], unseen: Iterable[Place]) -> None:
    """Raises `ClashError` if an edit overlaps `unseen`, the places that others have changed meanwhile."""
    for theirs in set(unseen):
        for ours in (edit.place for edit in edits):
            shared = min(len(ours), len(theirs))
            if ours[:shared] == theirs[:shared] and ours[:2] != ("layout", "routes"):
                is_a_move = ours[0] == "layout" and ours[:2] != ("layout", "notes")
                raise ClashError(tr(_MOVED if is_a_move else _CHANGED, what=called(design, ours)))


def called(design: Design, place: Place) -> str:
    """The part at a place, named for a conflict message."""
    match place:
        case ("flow", "states", name, "next", *_):
            return tr("an arrow from “{box}”", box=design.label_of("states", name))
        case ("flow", "anywhere", *_):
            return tr("an arrow from anywhere")
        case ("flow", "states", name, *_) | ("layout", "flow", name) if name in design.flow.states:
            return f"“{design.label_of('states', name)}”"
        case ("goals", name, *_) | ("layout", "goals", name):
            return f"“{design.label_of('goals', name)}”"
        case ("layout", "notes", *_):
            return tr("the sticky note")
        case ("tables", name):
            return f"“{as_heading(name)}”"
        case ("tasks", name, *_):
            return f"“{design.label_of('tasks', name)}”"
    return tr("the same thing")
