"""The panel beside the goal tree: the selected goal's form, or else the charter and the constraints."""

import streamlit as st

from designer.edits.tasks import succeeded
from designer.expressions import literal
from designer.expressions.describe import describe
from designer.i18n import current_language, tr, tr_noop
from pages.widgets.components.canvas import CanvasEditor
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import identity, part_list
from pages.widgets.components.remarks import pinned_remarks
from pages.widgets.editor.forms.conditions import condition
from pages.widgets.editor.forms.panel import finding_list, heading

_CHARTER = {
    "audience": tr_noop("Who is it for?"),
    "value": tr_noop("What can only this agent do?"),
    "worst_loss": tr_noop("Which loss is unacceptable?"),
    "human_decides": tr_noop("Which decisions stay with a person?"),
}


def goals_panel(form: Form, canvas: CanvasEditor) -> None:
    selected = [box for box in canvas.selection.boxes if box in form.design.goals]
    if len(selected) == 1:
        heading(canvas, tr("Goal"))
        _goal_form(form.part("goals", selected[0]), canvas)
        return
    finding_list(canvas, [f for f in form.findings if f.place[0] in ("goals", "constraints")], ("goals",))
    st.markdown(f"**{tr('Charter')}**")
    charter(form)
    st.markdown(f"**{tr('Constraints')}**")
    part_list(
        form, "constraints", tr("New constraint"), tr("Never refund more than was paid"), _constraint_fields
    )


def charter(form: Form) -> None:
    for field, question in _CHARTER.items():
        form.at("charter").paragraph(field, tr(question))


def _constraint_fields(form: Form) -> None:
    # “At most 100” would be false, and so broken, for as long as the amount is unknown.
    condition(form, "always", tr("Must always hold"), opposite=tr("Broken if"))


def _goal_form(form: Form, canvas: CanvasEditor) -> None:
    goal = form.design.goals[form.place[-1]]
    form.problems()
    form.text("label", tr("Label"))
    if goal.children:
        st.caption(
            tr("Met when all of the goals under it are. Click AND or OR to switch.")
            if goal.all
            else tr("Met when any one of the goals under it is. Click AND or OR to switch.")
        )
    else:
        reached = {f"visited({literal(name)})": label for name, label in form.labels("states").items()}
        done = {
            text: describe(form.design, text, current_language())
            for text in map(succeeded, form.design.tasks)
        }
        reached = done | reached
        other = (
            {goal.success: tr("(a condition, below)")} if goal.success and goal.success not in reached else {}
        )
        hint = tr("Pick a box of the flow") if reached else tr("Draw the flow first")
        form.one_of(
            "success",
            tr("Met when a task succeeds, or we reach a box") if done else tr("Met when we reach…"),
            reached | other,
            placeholder=hint,
        )
        form.text("kpi", tr("Business measure (KPI)"), placeholder=tr("Refunds that arrive within five days"))
        form.parts("needs", tr("Tools that it needs"), "capabilities")
    fold = form.fold(tr("Conditions"), "conditions", expanded=bool(goal.failure or goal.trigger))
    if fold.open:
        with fold, st.container(gap="xsmall"):
            if goal.success or not goal.children:
                condition(form, "success", tr("Met if"))
            condition(form, "failure", tr("Fails if"))
            condition(form, "trigger", tr("Counts only if"))
    pinned_remarks(form, f"goal:{form.place[-1]}")
    with form.fold(tr("More"), "more"):
        identity(form, "goals", canvas.select)
