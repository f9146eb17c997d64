"""Refusing a change that would overwrite work which its author has not seen."""

from collections.abc import Iterable, Sequence

from designer.edits import ClashError, Edit, Place
from designer.model import Design


def refuse_if_overtaken(design: Design, edits: Sequence[Edit], unseen: Iterable[Place]) -> None:
    """`unseen` are the places that others changed since the author last saw the design."""
    for theirs in set(unseen):
        for ours in (edit.place for edit in edits):
            shared = min(len(ours), len(theirs))
            if ours[:shared] == theirs[:shared] and ours[:2] != ("layout", "routes"):
                deed = "moved" if ours[0] == "layout" else "changed"
                raise ClashError(
                    f"Someone else {deed} {_called(design, ours)} meanwhile, so your change was not made."
                )


def _called(design: Design, place: Place) -> str:
    match place:
        case ("flow", "states", name, "next", *_):
            return f"an arrow from “{design.label_of('states', name)}”"
        case ("flow", "anywhere", *_):
            return "an arrow from anywhere"
        case ("flow", "states", name, *_) | ("layout", "flow", name) if name in design.flow.states:
            return f"“{design.label_of('states', name)}”"
        case ("goals", name, *_) | ("layout", "goals", name):
            return f"“{design.label_of('goals', name)}”"
    return "the same thing"
