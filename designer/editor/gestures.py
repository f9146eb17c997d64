"""Canvas gestures, and the edit that each makes to a design."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from designer.edits import ClashError, Draft, flow, goals, place_of
from designer.edits.draft import sketched_state
from designer.errors import InputError
from designer.i18n import tr
from designer.layout import ANYWHERE, DiagramName, tidy
from designer.layout.diagrams import folded_id
from designer.layout.free_spot import move_folded, set_folded
from designer.layout.stored import FARTHEST, as_numbers
from designer.model import Design
from designer.values import from_json

_Coordinate = Annotated[float, Field(gt=-FARTHEST, lt=FARTHEST)]


class Gesture(BaseModel):
    """One action on the canvas. The browser makes up the ids of new boxes and links, so it need not wait."""

    seq: int
    do: Literal[
        "add",
        "move",
        "label",
        "connect",
        "reconnect",
        "delete",
        "switch",
        "fold",
        "unfold",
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
        raise ClashError(
            tr("Someone else has just added “{label}”, so it was not added again.", label=gesture.label)
        )
    (_on_flow if diagram == "flow" else _on_goals)(draft, gesture)
    for box, centre in gesture.at.items():
        if box == ANYWHERE or draft.get(place_of(section, box)) is not None:
            draft.put(("layout", diagram, box), as_numbers([centre]))
        elif diagram == "flow" and (group := _agent_behind(draft.design, box)):
            move_folded(draft, group, centre)


def _agent_behind(design: Design, box: str) -> str | None:
    """The sub-agent that a folded box stands for."""
    groups = (state.group for state in design.flow.states.values() if state.group in design.agents)
    return next((group for group in groups if folded_id(group) == box), None)


def _ends(design: Design, gesture: Gesture) -> tuple[str | None, str]:
    """The states that an arrow joins. An end that was in a folded box stays where it was within it."""
    states, source, target = design.flow.states, gesture.source, gesture.target
    was = next(((at, arrow.to) for at, arrow in design.flow.arrows() if arrow.id == gesture.link), ("", ""))
    if group := _agent_behind(design, source):
        source = was[0] or ""
        if source not in states or states[source].group != group:
            name = design.agents[group].label or group
            raise InputError(
                tr("Unfold “{name}” first, and draw the arrow from the box that it leaves.", name=name)
            )
    if group := _agent_behind(design, target):
        inside = [name for name, state in states.items() if state.group == group]
        entries = (arrow.to for at, arrow in design.flow.arrows() if at not in inside)
        target = next(name for name in (was[1], design.flow.first, *entries, *inside) if name in inside)
    return None if source == ANYWHERE else source, target


def _on_flow(draft: Draft, gesture: Gesture) -> None:
    source, target = _ends(draft.design, gesture)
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
            flow.connect(draft, source, target, gesture.link)
        case "reconnect":
            flow.reconnect(draft, arrow, source, target)
        case "fold" | "unfold":
            if group := _agent_behind(draft.design, gesture.box):
                set_folded(draft, group, gesture.do == "fold")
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
