"""The "Write a dialogue" dialog: lines of "User:" and "Agent:" become boxes and a scenario."""

from dataclasses import dataclass, field

import streamlit as st

from designer.errors import InputError
from designer.i18n import tr
from pages.widgets.components.canvas import CanvasEditor
from pages.widgets.components.form import Form
from pages.widgets.shell.session import literal, notify, workspace
from pages.widgets.shell.syncing import version_shown


@dataclass
class _Writing:
    is_open: bool = False
    # Kept after it is added, since a second dialogue is usually the first with another ending.
    text: str = ""
    notes: list[str] = field(default_factory=list)
    # The version that the notes are about.
    version: int | None = None

    def close(self) -> None:
        self.is_open = False
        self.text = st.session_state.get("dialogue-text", self.text)


def dialogue_button(form: Form, canvas: CanvasEditor) -> None:
    writing = _writing(form)
    if st.button(
        tr("Write a dialogue"),
        icon=":material/edit_note:",
        size="small",
        type="secondary" if form.design.flow.states else "primary",
        key="write-a-dialogue",
    ):
        writing.is_open = True
    if writing.is_open:
        st.dialog(tr("Write a dialogue"), width="medium", on_dismiss=writing.close)(_dialog)(form, canvas)


def dialogue_notes(form: Form) -> None:
    """They stay until the design changes again."""
    writing = _writing(form)
    if writing.notes and writing.version == version_shown(form.design_id):
        st.info("\n\n".join(map(literal, writing.notes)))


def _writing(form: Form) -> _Writing:
    writing: _Writing = st.session_state.setdefault(f"dialogue-{form.design_id}", _Writing())
    return writing


def _dialog(form: Form, canvas: CanvasEditor) -> None:
    writing = _writing(form)
    example = tr(
        "Agent: How can I help?\nUser: I'd like to book a table\nAgent: For which day?\nUser: Friday\n"
        "Agent: Your table is booked for Friday."
    )
    text = st.text_area(
        tr("Start each line with “User:” or “Agent:”. One that starts like an earlier one becomes a branch."),
        writing.text,
        height=340,
        placeholder=example,
        key="dialogue-text",
    )
    if not st.button(tr("Draw it"), type="primary"):
        return
    try:
        added = workspace().dialogues.add(form.design_id, text)
    except InputError as error:
        st.error(literal(str(error)))
        return
    writing.close()
    writing.notes, writing.version = added.notes, workspace().designs.version_of(form.design_id)
    notify(added.summary, good=True)
    if added.boxes and form.design.flow.states:
        canvas.select(added.boxes[0])
    st.rerun()
