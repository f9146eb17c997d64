"""Canvas gestures, and the edit that each makes to a design."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from designer.edits import ClashError, Draft, flow, goals, place_of, tasks
from designer.edits.details import ask_for_each, names_in
from designer.edits.draft import sketched_state
from designer.errors import InputError
from designer.i18n import tr
from designer.layout import ANYWHERE, DiagramName, notes, tidy
from designer.layout.diagrams import Box, folded_id
from designer.layout.free_spot import move_folded, set_folded
from designer.layout.stored import FARTHEST, as_numbers
from designer.layout.task_views import requirement_id, view_of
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
        "say",
        "kind",
        "collect",
        "uncollect",
        "add_note",
        "reword_note",
        "move_note",
        "delete_note",
        "ask_note",
    ]
    # The task that was open, or "" for the overview.
    task: str = ""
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
    # A sticky note. Its words are the `label`, and its centre is `near`.
    note: str = ""

    @property
    def typed(self) -> str:
        """The words that would be lost if it were refused."""
        return self.label if self.do in ("label", "say", "collect", "add_note", "reword_note") else ""


def perform(draft: Draft, diagram: DiagramName, gesture: Gesture) -> None:
    section: Literal["states", "goals"] = "states" if diagram == "flow" else "goals"
    if gesture.do == "tidy":
        tidy(draft, diagram, gesture.task)
        notes.carry_notes(draft, diagram, gesture.task)
        return
    if gesture.note:
        _on_note(draft, diagram, gesture)
        return
    if gesture.do in ("say", "kind", "collect", "uncollect"):
        _on_settings(draft, gesture)
        return
    if gesture.do == "add" and (not gesture.box or draft.get(place_of(section, gesture.box)) is not None):
        raise ClashError(
            tr("Someone else has just added “{label}”, so it was not added again.", label=gesture.label)
        )
    proxies = _proxies(draft.design, gesture.task) if diagram == "flow" else {}
    if diagram == "goals":
        _on_goals(draft, gesture)
    elif not _on_cards(
        draft, gesture, {name: box.opens or "" for name, box in proxies.items() if box.look == "card"}
    ):
        _on_flow(draft, _between_states(draft.design, gesture, proxies))
    for box, centre in gesture.at.items():
        if box == ANYWHERE or box in proxies or draft.get(place_of(section, box)) is not None:
            draft.put(("layout", diagram, box), as_numbers([centre]))
        elif diagram == "flow" and (group := _agent_behind(draft.design, box)):
            move_folded(draft, group, centre)


def _on_note(draft: Draft, diagram: DiagramName, gesture: Gesture) -> None:
    centre = gesture.near or (0, 0)
    match gesture.do:
        case "add_note":
            notes.add_note(draft, gesture.note, gesture.label, diagram, gesture.task, centre)
        case "reword_note":
            notes.reword_note(draft, gesture.note, gesture.label)
        case "move_note":
            notes.move_note(draft, gesture.note, centre)
        case "delete_note":
            notes.remove_note(draft, gesture.note)
        case "ask_note":
            notes.make_question(draft, gesture.note)


def _on_settings(draft: Draft, gesture: Gesture) -> None:
    """The `label` is the line, the kind, the name of a detail to collect, or the id of one to drop."""
    place, text = place_of("states", gesture.box), gesture.label.strip()
    collected = draft.need(place).get("collect", [])
    match gesture.do:
        case "say" | "kind":
            draft.put((*place, gesture.do), text or None)
        case "collect" if text:
            added = [draft.find_or_add("variables", name) for name in names_in(text)]
            draft.put((*place, "collect"), list(dict.fromkeys([*collected, *added])) or None)
            ask_for_each(draft, gesture.box)
        case "uncollect":
            draft.put((*place, "collect"), [name for name in collected if name != gesture.label] or None)


def _proxies(design: Design, task: str) -> dict[str, Box]:
    """The cards and stubs of a view, which are drawn for something that lies in another."""
    boxes = view_of(design, "flow", task).boxes if design.tasks else {}
    return {name: box for name, box in boxes.items() if box.look in ("card", "stub")}


def _on_cards(draft: Draft, gesture: Gesture, cards: dict[str, str]) -> bool:
    """What a gesture does to the tasks behind cards. False if there may be more to do to boxes."""
    if gesture.do == "connect" and cards.keys() >= {gesture.source, gesture.target}:
        tasks.set_required(draft, cards[gesture.source], cards[gesture.target], True)
        return True
    if gesture.source in cards:
        name = draft.design.label_of("tasks", cards[gesture.source])
        raise InputError(
            tr("Open “{name}” first, and draw the arrow from the box that it leaves.", name=name)
        )
    if gesture.do == "delete":
        for name, task in draft.design.tasks.items():
            for required in (each for each in task.requires if requirement_id(name, each) in gesture.links):
                tasks.set_required(draft, name, required, False)
        for card in cards.keys() & gesture.boxes:
            tasks.remove_task(draft, cards[card])
    return False


def _between_states(design: Design, gesture: Gesture, proxies: dict[str, Box]) -> Gesture:
    """The gesture with the states that cards and stubs stand for. Deleting a stub deletes its arrows."""
    source, target = (
        proxies[end].stands_for if end in proxies else end for end in (gesture.source, gesture.target)
    )
    if gesture.target in proxies and proxies[gesture.target].look == "card":
        # An arrow whose head stays on a card keeps its box within the task.
        was = next((arrow.to for _, arrow in design.flow.arrows() if arrow.id == gesture.link), "")
        target = was if design.task_of(was) == proxies[gesture.target].opens else target
    links = gesture.links
    if deleted := proxies.keys() & gesture.boxes:
        drawn = view_of(design, "flow", gesture.task).links
        links = [*links, *(link.id for link in drawn if deleted & {link.source, link.target})]
    return gesture.model_copy(update={"source": source, "target": target, "links": links})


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
            if gesture.task:
                draft.need(("tasks", gesture.task))
                draft.put((*place_of("states", gesture.box), "group"), gesture.task)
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
