"""The canvas component, which edits the flow and the goal tree and highlights them in Play."""

from collections.abc import Sequence

import streamlit as st
from pydantic import BaseModel

from designer.analysis.tasks import card_id
from designer.checks.finding import Finding
from designer.editor.gestures import Gesture
from designer.i18n import tr
from designer.layout.diagrams import ANYWHERE, DiagramName
from designer.layout.task_views import OVERVIEW
from designer.model import Design
from designer.values import Document
from pages.widgets.components.canvas.marks import LivePath, Mark, card_marks
from pages.widgets.components.canvas.words import editing_hints, editing_words, viewing_words
from pages.widgets.shell.mount import component
from pages.widgets.shell.session import notify, workspace
from pages.widgets.shell.syncing import note_canvas
from simulator.presentation.open_tasks import OpenTask
from simulator.workspace.designs import StoredDesign

__all__ = ["NEW_TASK", "CanvasEditor", "LivePath", "Mark", "show_diagram", "show_marked_diagram"]

_SCRIPTS = (
    "outbox",
    "sketch",
    "folding",
    "viewport",
    "painter",
    "typing",
    "clipboard",
    "editor",
    "pointer",
    "box_card",
    "notes",
    "minimap",
    "keyboard",
    "toolbar",
    "breadcrumb",
    "unseen",
    "spotlight",
    "canvas",
)
_MOUNT = component(__file__, _SCRIPTS)

# What the toolbar selects, in place of a box, to ask for the form of a new task.
NEW_TASK = "*new task*"  # not shown

_FINDING_MARKS = {"error": ("problem", "!"), "warning": ("caution", "!"), "advice": ("advised", "i")}


class Selection(BaseModel):
    boxes: list[str] = []
    links: list[str] = []


class _Message(BaseModel):
    id: str
    canvas: str
    gestures: list[Gesture]
    selection: Selection | None
    # The task that has been opened, where "" is the overview.
    task: str | None = None


def _picture(
    design: Design,
    name: DiagramName,
    marks: dict[str, Mark],
    lit: list[str],
    links: dict[str, Mark] | None = None,
    unfolded: bool = False,
) -> Document:
    scene = workspace().diagrams.scene(design, name, unfolded)
    marks = (card_marks(design, marks, links or {}) if name == "flow" else {}) | marks
    return {"scene": scene, "marks": {box: vars(mark) for box, mark in marks.items()}, "lit": lit}


def show_diagram(
    design: Design,
    name: DiagramName,
    marks: dict[str, Mark],
    lit: list[str],
    focus: str,
    open_tasks: Sequence[OpenTask] = (),
    spotlight: bool = False,
) -> None:
    """Read-only. It shows the task that the `focus` is in. A `spotlight` frames it for an audience."""
    empty = (
        tr("No boxes yet. Draw some on the Flow page.")
        if name == "flow"
        else tr("No goals yet. See the Goals page.")
    )
    data = _picture(design, name, marks, lit)
    data |= {"editable": False, "focus": focus, "hints": [empty, ""], "words": viewing_words(design, name)}
    data |= {"task": design.task_of(focus), "open_tasks": [each._asdict() for each in open_tasks]}
    if any("members" in box for box in data["scene"]["boxes"]):
        # Unfolding is not an edit in a read-only view, so the browser gets both scenes.
        data["unfolded"] = workspace().diagrams.scene(design, name, True)
    _MOUNT(key=f"shown-{name}", data=data | {"spotlight": spotlight})


def show_marked_diagram(
    design: Design,
    name: DiagramName,
    boxes: dict[str, Mark],
    links: dict[str, Mark],
    focus: str,
    focus_link: str,
    at_a_glance: bool = False,
) -> None:
    """Read-only, with some boxes and links standing out. Sub-agents are open, so that none is hidden."""
    data: Document = _picture(design, name, boxes, [], links, unfolded=True) | {
        "task": _task_holding(design, focus, focus_link) if name == "flow" else OVERVIEW,
        "editable": False,
        "comparing": True,
        # Whether it opens with all of it in view, however small.
        "at_a_glance": at_a_glance,
        "link_marks": {link: vars(mark) for link, mark in links.items()},
        "focus": focus,
        "focus_link": focus_link,
        "hints": [tr("No boxes.") if name == "flow" else tr("No goals."), ""],
        "words": viewing_words(design, name),
    }
    if at_a_glance and not design.flow.anywhere:
        data["scene"] = data["scene"] | {"boxes": [b for b in data["scene"]["boxes"] if b["id"] != ANYWHERE]}
    _MOUNT(key=f"compared-{name}", data=data)


def _task_holding(design: Design, box: str, link: str) -> str:
    source = next((source for source, arrow in design.flow.arrows() if link and arrow.id == link), None)
    return design.task_of(box or source or "")


class CanvasEditor:
    """The editable canvas. Create it before reading the design, since it applies the pending gestures."""

    def __init__(self, design_id: str, name: DiagramName) -> None:
        self._id, self._name = design_id, name
        self._key = f"canvas-{design_id}-{name}"
        self._receive()

    @property
    def selection(self) -> Selection:
        selection: Selection = st.session_state.get(f"{self._key}-selection", Selection())
        return selection

    @property
    def task(self) -> str:
        """The open task. It is kept in the address, so that a reload shows it again."""
        return st.query_params.get("task", OVERVIEW) if self._name == "flow" else OVERVIEW

    def open(self, task: str) -> None:
        self.select()
        self._show(task)

    def _show(self, task: str) -> None:
        if task == OVERVIEW:
            st.query_params.pop("task", None)
        elif task != self.task:
            st.query_params["task"] = task

    def follow_the_selection(self, design: Design) -> None:
        """Opens the view that holds what is selected, and leaves a task that has gone."""
        if self._name == "goals":
            return
        homes = [design.task_of(box) for box in self.selection.boxes if box in design.flow.states]
        links = self.selection.links
        for source, arrow in design.flow.arrows():
            if arrow.id in links:
                # An arrow into the middle of a task is drawn in that task too.
                entered = design.task_of(arrow.to)
                homes.append(design.task_of(source or ""))
                homes += [entered] if entered and arrow.to != design.start_of(entered) else []
        if homes and self.task not in homes:
            self._show(homes[0])
        elif self.task not in design.tasks:
            self._show(OVERVIEW)

    def select(self, box: str | None = None, link: str | None = None) -> None:
        chosen = Selection(boxes=[box] if box else [], links=[link] if link else [])
        st.session_state[f"{self._key}-selection"] = chosen

    def select_boxes(self, boxes: list[str]) -> None:
        st.session_state[f"{self._key}-selection"] = Selection(boxes=boxes)

    def draw(self, stored: StoredDesign, findings: list[Finding], path: LivePath | None = None) -> None:
        editor = workspace().editor
        note_canvas(stored, self._update_for)
        marks = self._marks(stored.design, findings)
        marks, lit = (path.over(marks), path.lit) if path else (marks, [])
        data = _picture(stored.design, self._name, marks, lit) | {
            "chat": path and {"turn": path.turn, "box": path.box, "task": stored.design.task_of(path.box)},
            "editable": True,
            "key": self._key,
            "task": self.task,
            "version": stored.version,
            "details": workspace().diagrams.details(stored.design, self._name),
            "hints": editing_hints(self._name),
            "words": editing_words(stored.design, self._name),
            "ack": st.session_state.get(f"{self._key}-ack"),
            "selection": self.selection.model_dump()
            if f"{self._key}-selection" in st.session_state
            else None,
            "can_undo": editor.can_undo(self._id),
            "can_redo": editor.can_redo(self._id),
        }
        _MOUNT(key=self._key, data=data, on_outbox_change=lambda: None)

    def _update_for(self, stored: StoredDesign) -> Document:
        scene = workspace().diagrams.scene(stored.design, self._name)
        details = workspace().diagrams.details(stored.design, self._name)
        return {"key": self._key, "version": stored.version, "scene": scene, "details": details}

    def _receive(self) -> None:
        sent = st.session_state.get(self._key, {}).get("outbox")
        if not sent or sent["id"] == st.session_state.get(f"{self._key}-ack"):
            return
        message = _Message.model_validate(sent)
        refusals = workspace().editor.perform(self._id, self._name, message.canvas, message.gestures)
        for refusal in refusals:
            notify(refusal)
        if message.task is not None:
            self.open(message.task)
        if message.selection:
            st.session_state[f"{self._key}-selection"] = message.selection
        last = message.gestures[-1].do if message.gestures and not refusals else None
        if last == "paste":
            self.select_boxes(workspace().editor.last_added(self._id))
        elif last == "ask_note":
            notify(tr("It is an open question in Review."), good=True)
        elif last == "copy":
            notify(tr("Copied. Paste works in this design, and in any other."), good=True)
        st.session_state[f"{self._key}-ack"] = message.id

    def _marks(self, design: Design, findings: list[Finding]) -> dict[str, Mark]:
        above = ("flow", "states") if self._name == "flow" else ("goals",)
        found = (f for f in reversed(findings) if f.is_within(above) and len(f.place) > len(above))
        marks = {f.place[len(above)]: Mark(*_FINDING_MARKS[f.severity], f.message) for f in found}
        if escape := next((f for f in findings if f.is_within(("flow", "anywhere"))), None):
            marks[ANYWHERE] = Mark(*_FINDING_MARKS[escape.severity], escape.message)
        if self._name == "flow":
            of_tasks = (f for f in reversed(findings) if f.is_within(("tasks",)) and len(f.place) > 1)
            marks |= {card_id(f.place[1]): Mark(*_FINDING_MARKS[f.severity], f.message) for f in of_tasks}
        return marks
