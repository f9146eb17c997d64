"""The pattern library, beside the flow: insert a pattern, or save the selected boxes as one."""

import streamlit as st

from designer.i18n import tr
from designer.model import Design
from designer.patterns import Pattern
from pages.widgets.components.canvas import CanvasEditor
from pages.widgets.components.feed import Action, Item, feed
from pages.widgets.shell.session import guarded, literal, notify, workspace
from simulator.workspace.versions import LONGEST_NAME

_OPEN, _TO_DELETE = "patterns-open", "pattern-to-delete"


def pattern_picker(design_id: str, design: Design, canvas: CanvasEditor) -> None:
    boxes = [box for box in canvas.selection.boxes if box in design.flow.states]
    after = boxes[0] if len(boxes) == 1 else None
    label = tr("Patterns: insert one, or save these boxes") if len(boxes) > 1 else tr("Insert a pattern")
    menu = st.popover(
        label, icon=":material/extension:", size="small", width="stretch", key=_OPEN, on_change="rerun"
    )
    if not menu.open:
        st.session_state.pop(_TO_DELETE, None)
        return

    def picked(value: str) -> None:
        action, name = value.split(":", 1)
        if action == "insert":
            added = workspace().patterns.insert(design_id, name, after, canvas.task)
            canvas.select_boxes(added)
            st.session_state[_OPEN] = False
            if not added:
                notify(
                    tr("“{pattern}” needed no new box here, only a setting, which is now on.", pattern=name),
                    good=True,
                )
        elif st.session_state.get(_TO_DELETE) == name:
            workspace().patterns.delete(name)
        else:
            st.session_state[_TO_DELETE] = name

    with menu, st.container(key="patterns", gap="xsmall"):
        if len(boxes) > 1:
            _saving(design_id, canvas.selection.boxes)
        st.caption(_where_it_goes(design, after))
        feed("pattern-list", "menu", list(map(_item, workspace().patterns.offered(design.language))), picked)
        if len(boxes) == 1:
            _saving(design_id, canvas.selection.boxes)


def _where_it_goes(design: Design, after: str | None) -> str:
    if after is not None:
        box = design.label_of("states", after)
        if design.flow.states[after].leads_on:
            return literal(tr("Click one to put it after “{box}”.", box=box))
        return literal(tr("Click one to put it before “{box}”.", box=box))
    if design.flow.states:
        return tr("Click one to insert it. Select one box first, and it is joined on there.")
    return tr("Click one to start the flow with it.")


def _item(pattern: Pattern) -> Item:
    sure = st.session_state.get(_TO_DELETE) == pattern.name
    delete = Action(tr("Delete for good?") if sure else tr("Delete"), f"delete:{pattern.name}")
    actions = (delete,) if pattern.own else ()
    return Item(pattern.purpose, lead=pattern.title, value=f"insert:{pattern.name}", actions=actions)


def _saving(design_id: str, boxes: list[str]) -> None:
    def save() -> None:
        workspace().patterns.save(design_id, boxes, st.session_state["pattern-name"])
        st.session_state[_OPEN] = False
        notify(tr("Saved. Every design now offers it as a pattern."), good=True)

    with st.form("save-pattern", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            tr("Save the selection as a pattern"),
            key="pattern-name",
            placeholder=tr("Its name"),
            max_chars=LONGEST_NAME,
        )
        st.form_submit_button(tr("Save"), on_click=guarded(save))
