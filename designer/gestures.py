"""What a gesture on the canvas does to a design."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from designer.edits import ClashError, Draft, flow, goals, place_of
from designer.edits.draft import sketched_state
from designer.layout import ANYWHERE, DiagramName, tidy
from designer.layout.stored import FARTHEST, as_numbers
from designer.values import from_json

_Coordinate = Annotated[float, Field(gt=-FARTHEST, lt=FARTHEST)]


class Gesture(BaseModel):
    """The browser makes up the ids of new boxes and links, so that it need not wait for them."""

    seq: int
    do: Literal[
        "add",
        "move",
        "label",
        "connect",
        "reconnect",
        "delete",
        "switch",
        "tidy",
        "undo",
        "redo",
        "copy",
        "paste",
    ]
    box: str = ""
    link: str = ""
    source: str = ""
    target: str = ""
    label: str = ""
    at: dict[str, tuple[_Coordinate, _Coordinate]] = {}
    boxes: list[str] = []
    links: list[str] = []
    # The version that the tab showed when the gesture began.
    saw: int | None = None
    # The name for copied boxes; and pasted text, with where its boxes should go.
    clip: str = ""
    text: str = ""
    near: tuple[_Coordinate, _Coordinate] | None = None


def perform(draft: Draft, diagram: DiagramName, gesture: Gesture) -> None:
    section: Literal["states", "goals"] = "states" if diagram == "flow" else "goals"
    if gesture.do == "tidy":
        tidy(draft, diagram)
        return
    if gesture.do == "add" and (not gesture.box or draft.get(place_of(section, gesture.box)) is not None):
        raise ClashError(f"Someone else has just added “{gesture.label}”, so it was not added again.")
    (_on_flow if diagram == "flow" else _on_goals)(draft, gesture)
    for box, centre in gesture.at.items():
        if box == ANYWHERE or draft.get(place_of(section, box)) is not None:
            draft.put(("layout", diagram, box), as_numbers([centre]))


def _on_flow(draft: Draft, gesture: Gesture) -> None:
    source = None if gesture.source == ANYWHERE else gesture.source
    arrows = draft.arrow_places()
    # A link that has gone has no place, and asking for it says so.
    arrow = arrows.get(gesture.link, (gesture.link,))
    match gesture.do:
        case "add":
            first = not draft.design.flow.states
            draft.put(place_of("states", gesture.box), sketched_state(gesture.label, first))
            if gesture.source:
                flow.connect(draft, source, gesture.box, gesture.link)
        case "connect":
            flow.connect(draft, source, gesture.target, gesture.link)
        case "reconnect":
            flow.reconnect(draft, arrow, source, gesture.target)
        case "label" if gesture.link:
            flow.label_arrow(draft, arrow, gesture.label)
        case "label":
            flow.relabel_state(draft, gesture.box, gesture.label)
        case "delete":
            for link in arrows.keys() & gesture.links:
                draft.put(arrows[link], None)
            for box in draft.design.flow.states.keys() & gesture.boxes:
                flow.remove_state(draft, box)


def _on_goals(draft: Draft, gesture: Gesture) -> None:
    match gesture.do:
        case "add":
            draft.put(("goals", gesture.box), {"label": gesture.label})
            if gesture.source:
                goals.adopt(draft, gesture.source, gesture.box)
        case "connect":
            goals.adopt(draft, gesture.source, gesture.target)
        case "reconnect":
            parent, child = from_json(gesture.link)
            goals.adopt(draft, gesture.source, gesture.target)
            if (parent, child) != (gesture.source, gesture.target):
                goals.detach(draft, parent, child)
        case "label":
            draft.need(("goals", gesture.box))["label"] = gesture.label
        case "switch":
            goals.switch_and_or(draft, gesture.box)
        case "delete":
            for link in gesture.links:
                goals.detach(draft, *from_json(link))
            for box in gesture.boxes:
                goals.remove_goal(draft, box)
