"""The canvas with a panel beside it, as the Flow and Goals pages both have."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from designer.checks.finding import Finding
from designer.i18n import sentences, tr, tr_noop
from designer.layout.diagrams import DiagramName
from designer.model import Design
from pages.widgets.components.canvas import CanvasEditor, LivePath
from pages.widgets.components.form import Form
from pages.widgets.components.links import address_of
from pages.widgets.components.named_parts import JUST_ADDED
from pages.widgets.shell.session import go_to, notify, workspace

_TABS = {"intents": tr_noop("Intents"), "rules": tr_noop("Rules")}


def open_canvas(design_id: str, diagram: DiagramName) -> CanvasEditor:
    """Saves its pending gestures, and selects what the address points to."""
    canvas = CanvasEditor(design_id, diagram)
    design = workspace().designs.open(design_id).design
    _go_where_the_link_points(design_id, canvas, design)
    canvas.follow_the_selection(design)
    return canvas


@contextmanager
def workbench(design_id: str, canvas: CanvasEditor, path: LivePath | None = None) -> Iterator[Form]:
    """Draws the canvas. The block draws the panel."""
    stored = workspace().designs.open(design_id)
    findings = workspace().review.findings(stored.design)
    _warn_of_new_errors(design_id, findings)
    with st.container(horizontal=True, wrap=False, key="bench"):
        with st.container(key="board"):
            canvas.draw(stored, findings, path)
        with st.container(key="panel", gap="xsmall"):
            yield Form(stored.id, stored.design, stored.design.document(), findings)


def _go_where_the_link_points(design_id: str, canvas: CanvasEditor, design: Design) -> None:
    box, arrow, section, part = (
        st.query_params.pop(key, None) for key in ("select", "arrow", "section", "part")
    )
    page, where = address_of(tuple(filter(None, (section, part))))
    if page in ("capabilities", "data"):
        go_to(page, design_id, **where)
    if box or arrow or part:
        canvas.select(box, arrow)
    if section == "tasks" and part:
        canvas.open(part)
    elif section == "agents" and part:
        canvas.select_boxes([name for name, state in design.flow.states.items() if state.group == part])
    elif section and part:
        st.session_state["parts-tab"] = _TABS.get(section, tr_noop("Settings"))
        st.session_state[JUST_ADDED] = (section, part)


def _warn_of_new_errors(design_id: str, findings: list[Finding]) -> None:
    """Deleting something that is in use breaks a place that may be out of sight."""
    errors = [finding for finding in findings if finding.severity == "error"]
    known = st.session_state.get(f"errors-{design_id}", errors)
    st.session_state[f"errors-{design_id}"] = errors
    new = [error for error in errors if error not in known and error.code == "dangling_reference"]
    if new and len(errors) > len(known):
        others = tr("(And {count} more.)", count=len(new) - 1) if len(new) > 1 else ""
        notify(sentences(new[0].message, others, tr("Undo takes the change back.")))
