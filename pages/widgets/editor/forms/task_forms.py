"""The forms that make a task, and the form of one."""

from functools import partial

import streamlit as st

from designer.edits import Draft
from designer.edits.extract_task import extract_task
from designer.edits.tasks import add_task, remove_task, rename_task, set_phrases, set_required
from designer.i18n import tr
from pages.widgets.components.canvas import CanvasEditor
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder
from pages.widgets.shell.session import literal

_LONGEST_NAME = 200


def new_task_form(form: Form, canvas: CanvasEditor) -> None:
    def make() -> None:
        made: list[str] = []
        label, said = st.session_state["new-task-name"], st.session_state["new-task-phrases"].splitlines()
        if form.change(lambda draft: made.append(add_task(draft, label, said)))():
            canvas.open(made[-1])

    st.caption(tr("A job that the agent does on request, drawn on a canvas of its own."))
    with st.form("new-task", border=False):
        example = tr("Book a visit")
        st.text_input(
            tr("Name of the task"), key="new-task-name", placeholder=example, max_chars=_LONGEST_NAME
        )
        st.text_area(
            tr("What people say to start it"), key="new-task-phrases", placeholder=tr("One on each line")
        )
        st.caption(
            tr("Leave it empty for a task that only other tasks start, such as checking who the user is.")
        )
        st.form_submit_button(tr("Make the task"), type="primary", on_click=make)


def task_from_boxes(form: Form, canvas: CanvasEditor, boxes: list[str]) -> None:
    def make(draft: Draft, label: str) -> None:
        canvas.open(extract_task(draft, boxes, label))

    adder(form.at("tasks"), tr("Make them a task"), tr("Type its name, and press Enter"), make)


def task_form(form: Form) -> None:
    design, name = form.design, form.place[-1]
    others = [other for other in design.tasks if other != name]
    requires = partial(_ticks, form, tr("It first requires"), {other: (name, other) for other in others})
    required_by = partial(_ticks, form, tr("It is required by"), {other: (other, name) for other in others})
    # A task that people ask for requires others, and one that they do not is required.
    usual, rare = (requires, required_by) if design.tasks[name].intent else (required_by, requires)
    form.problems()
    basics, more = form.basics_and_more()
    with basics:
        _name_and_phrases(form)
        usual()
    with more:
        rare()
        boxes = {box: design.label_of("states", box) for box in design.states_in(name)}
        form.one_of("start", tr("Its first box"), boxes, design.start_of(name))
        form.paragraph("note", tr("Note"))
        remove = form.change(lambda draft: remove_task(draft, name))
        st.button(
            tr("Delete the task and its boxes"), icon=":material/delete:", type="tertiary", on_click=remove
        )


def _name_and_phrases(form: Form) -> None:
    design, name = form.design, form.place[-1]
    task = design.tasks[name]
    label = design.label_of("tasks", name)
    renamed = form.on_new("label", label, lambda draft, text: rename_task(draft, name, text))
    st.text_input(tr("Name"), label, max_chars=_LONGEST_NAME, **renamed)
    said = "\n".join(design.intents[task.intent].examples if task.intent in design.intents else [])
    st.text_area(
        tr("What people say to start it"),
        said,
        height="content",
        placeholder=tr("One on each line"),
        **form.on_new("phrases", said, lambda draft, text: set_phrases(draft, name, text.splitlines())),
    )


def _ticks(form: Form, heading: str, pairs: dict[str, tuple[str, str]]) -> None:
    """A tick for each other task, with the pair of a task and the one that it would require."""
    if not pairs:
        return
    st.markdown(f"**{heading}**")
    for other, (task, required) in pairs.items():
        is_on = required in form.design.tasks[task].requires
        bound = form.at("tasks", task, "requires", required).on_new(
            "requires", is_on, partial(_tick, task, required)
        )
        st.checkbox(literal(form.design.label_of("tasks", other)), is_on, **bound)


def _tick(task: str, required: str, draft: Draft, wanted: bool) -> None:
    set_required(draft, task, required, wanted)
