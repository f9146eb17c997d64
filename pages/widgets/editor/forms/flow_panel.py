"""The panel beside the flow: the selection's form, or else the intents, rules and settings."""

import streamlit as st

from designer.analysis.tasks import card_id
from designer.edits import Draft, arrows_of, place_of
from designer.i18n import tr, tr_noop, trn
from designer.layout.diagrams import ANYWHERE
from pages.widgets.components.canvas import NEW_TASK, CanvasEditor
from pages.widgets.components.form import Form, by_label
from pages.widgets.components.links import import_link
from pages.widgets.components.named_parts import part_list
from pages.widgets.editor.dialogue import dialogue_button, dialogue_notes
from pages.widgets.editor.drafting import request_control
from pages.widgets.editor.forms.arrow_form import arrow_form
from pages.widgets.editor.forms.confusions import confusions
from pages.widgets.editor.forms.data_forms import intent_fields
from pages.widgets.editor.forms.extras_forms import sub_agent_form
from pages.widgets.editor.forms.panel import finding_list, heading
from pages.widgets.editor.forms.settings_forms import rules_form, settings_form
from pages.widgets.editor.forms.state_form import arrow_list, group_labels, state_form
from pages.widgets.editor.forms.task_forms import new_task_form, task_form, task_from_boxes
from pages.widgets.editor.patterns import pattern_picker


def flow_panel(form: Form, canvas: CanvasEditor) -> None:
    flow, selection = form.design.flow, canvas.selection
    boxes = [box for box in selection.boxes if box in flow.states]
    arrows = [(source, arrow) for source, arrow in flow.arrows() if arrow.id in selection.links]
    cards = [task for task in form.design.tasks if card_id(task) in selection.boxes]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        dialogue_button(form, canvas)
        pattern_picker(form.design_id, form.design, canvas)
        request_control(form)
    dialogue_notes(form)
    if len(boxes) > 1:
        heading(canvas, trn("{count} box", "{count} boxes", len(boxes)))
        task_from_boxes(form, canvas, boxes)
        _group_them(form, boxes)
        if len(groups := {flow.states[box].group for box in boxes}) == 1 and (group := groups.pop()):
            sub_agent_form(form, group)
    elif boxes:
        heading(canvas, tr("Box"))
        state_form(form.part("states", boxes[0]), canvas)
    elif NEW_TASK in selection.boxes:
        heading(canvas, tr("New task"))
        new_task_form(form, canvas)
    elif len(cards) == 1:
        heading(canvas, tr("Task"))
        st.button(tr("Open the task"), icon=":material/open_in_full:", on_click=canvas.open, args=[cards[0]])
        task_form(form.part("tasks", cards[0]))
    elif len(arrows) == 1:
        source, arrow = arrows[0]
        heading(canvas, tr("Arrow") if source else tr("Arrow from anywhere"))
        arrow_form(form.at(*arrows_of(source), arrow.id), source, arrow)
    elif ANYWHERE in selection.boxes and flow.states:
        heading(canvas, tr("From anywhere"))
        st.caption(
            tr("These arrows are tried first at every step: for “forget it”, a complaint, or rising anger.")
        )
        arrow_list(form.at("flow", "anywhere"), canvas, None, list(flow.anywhere))
    else:
        if canvas.task:
            task, is_new = form.part("tasks", canvas.task), len(form.design.states_in(canvas.task)) < 2
            fold = task.fold(tr("About this task"), "task", ":material/edit:", is_new)
            if fold.open:
                with fold, st.container(gap="xsmall"):
                    task_form(task)
        else:
            import_link(form.design_id, tr("Import a task, intents, tools or a table"))
        _design_parts(form, canvas)


def _group_them(form: Form, boxes: list[str]) -> None:
    groups = by_label(group_labels(form))

    def group(draft: Draft, picked: str) -> None:
        for box in boxes:
            draft.put((*place_of("states", box), "group"), groups.get(picked, picked) or None)

    hint = tr("Pick, or type a new name")
    st.selectbox(
        tr("Move them to a task or a group") if form.design.tasks else tr("Put them in a group"),
        list(groups),
        None,
        **form.at(*boxes).on_new("group-them", None, group),
        placeholder=hint,
        accept_new_options=True,
    )


def _intents(form: Form) -> None:
    st.caption(tr("What users may want. The agent learns each from a few examples."))
    confusions(form)
    part_list(form, "intents", tr("New intent"), tr("I want my money back"), intent_fields)


def _rules(form: Form) -> None:
    st.caption(tr("Business limits with names, for conditions to use."))
    rules_form(form)


_TABS = {
    tr_noop("Intents"): _intents,
    tr_noop("Rules"): _rules,
    tr_noop("Settings"): settings_form,
}


def _design_parts(form: Form, canvas: CanvasEditor) -> None:
    elsewhere = ("goals", "constraints", "personas")
    ours = [f for f in form.findings if f.severity != "advice" and f.place[0] not in elsewhere]
    finding_list(canvas, ours, ("flow", "states"))
    tab = st.segmented_control(
        tr("Parts"),
        list(_TABS),
        default=next(iter(_TABS)),
        format_func={name: tr(name) for name in _TABS}.__getitem__,
        required=True,
        key="parts-tab",
        label_visibility="collapsed",
        size="small",
        persist_state="page",
    )
    _TABS[tab](form)
