"""The canvas component, which edits the flow and the goal tree and highlights them in Play."""

from dataclasses import dataclass

import streamlit as st
from pydantic import BaseModel

from designer.checks.finding import Finding
from designer.editor.gestures import Gesture
from designer.i18n import tr
from designer.layout.diagrams import ANYWHERE, DiagramName
from designer.model import Design
from designer.values import Document
from pages.widgets.components.canvas.words import editing_hints, editing_words, viewing_words
from pages.widgets.shell.mount import component
from pages.widgets.shell.session import notify, workspace
from pages.widgets.shell.syncing import note_canvas
from simulator.workspace.designs import StoredDesign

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
    "keyboard",
    "toolbar",
    "unseen",
    "canvas",
)
_MOUNT = component(__file__, _SCRIPTS)

_FINDING_MARKS = {"error": ("problem", "!"), "warning": ("caution", "!"), "advice": ("advised", "i")}


class Selection(BaseModel):
    boxes: list[str] = []
    links: list[str] = []


class _Message(BaseModel):
    id: str
    canvas: str
    gestures: list[Gesture]
    selection: Selection | None


@dataclass(frozen=True)
class Mark:
    """A box's highlight: a CSS class, and a badge so that colour is not the only sign."""

    look: str
    badge: str = ""
    note: str = ""


def _picture(
    design: Design, name: DiagramName, marks: dict[str, Mark], lit: list[str], unfolded: bool = False
) -> Document:
    scene = workspace().diagrams.scene(design, name, unfolded)
    return {"scene": scene, "marks": {box: vars(mark) for box, mark in marks.items()}, "lit": lit}


def show_diagram(
    design: Design, name: DiagramName, marks: dict[str, Mark], lit: list[str], focus: str
) -> None:
    empty = (
        tr("No boxes yet. Draw some on the Flow page.")
        if name == "flow"
        else tr("No goals yet. See the Goals page.")
    )
    data = _picture(design, name, marks, lit)
    data |= {"editable": False, "focus": focus, "hints": [empty, ""], "words": viewing_words(design, name)}
    if any("members" in box for box in data["scene"]["boxes"]):
        # Unfolding is not an edit in a read-only view, so the browser gets both scenes.
        data["unfolded"] = workspace().diagrams.scene(design, name, True)
    _MOUNT(key=f"shown-{name}", data=data)


def show_marked_diagram(
    design: Design,
    name: DiagramName,
    boxes: dict[str, Mark],
    links: dict[str, Mark],
    focus: str,
    focus_link: str,
) -> None:
    """Read-only, with some boxes and links standing out. Sub-agents are open, so that none is hidden."""
    data = _picture(design, name, boxes, [], unfolded=True) | {
        "editable": False,
        "comparing": True,
        "link_marks": {link: vars(mark) for link, mark in links.items()},
        "focus": focus,
        "focus_link": focus_link,
        "hints": [tr("No boxes.") if name == "flow" else tr("No goals."), ""],
        "words": viewing_words(design, name),
    }
    _MOUNT(key=f"compared-{name}", data=data)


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

    def select(self, box: str | None = None, link: str | None = None) -> None:
        chosen = Selection(boxes=[box] if box else [], links=[link] if link else [])
        st.session_state[f"{self._key}-selection"] = chosen

    def select_boxes(self, boxes: list[str]) -> None:
        st.session_state[f"{self._key}-selection"] = Selection(boxes=boxes)

    def draw(self, stored: StoredDesign, findings: list[Finding]) -> None:
        editor = workspace().editor
        note_canvas(stored, self._update_for)
        data = _picture(stored.design, self._name, self._marks(stored.design, findings), []) | {
            "editable": True,
            "key": self._key,
            "version": stored.version,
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
        return {"key": self._key, "version": stored.version, "scene": scene}

    def _receive(self) -> None:
        sent = st.session_state.get(self._key, {}).get("outbox")
        if not sent or sent["id"] == st.session_state.get(f"{self._key}-ack"):
            return
        message = _Message.model_validate(sent)
        refusals = workspace().editor.perform(self._id, self._name, message.canvas, message.gestures)
        for refusal in refusals:
            notify(refusal)
        if message.selection:
            st.session_state[f"{self._key}-selection"] = message.selection
        last = message.gestures[-1].do if message.gestures and not refusals else None
        if last == "paste":
            self.select_boxes(workspace().editor.last_added(self._id))
        elif last == "copy":
            notify(tr("Copied. Paste works in this design, and in any other."), good=True)
        st.session_state[f"{self._key}-ack"] = message.id

    def _marks(self, design: Design, findings: list[Finding]) -> dict[str, Mark]:
        above = ("flow", "states") if self._name == "flow" else ("goals",)
        found = (f for f in reversed(findings) if f.is_within(above) and len(f.place) > len(above))
        marks = {f.place[len(above)]: Mark(*_FINDING_MARKS[f.severity], f.message) for f in found}
        if escape := next((f for f in findings if f.is_within(("flow", "anywhere"))), None):
            marks[ANYWHERE] = Mark(*_FINDING_MARKS[escape.severity], escape.message)
        return marks
