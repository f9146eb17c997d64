"""The form for a box of the flow."""

from functools import partial

import streamlit as st

from designer.analysis.labels import arrow_caption
from designer.edits import Draft, Edit
from designer.edits.details import ask_for_each
from designer.edits.flow import connect, find_or_add_box, relabel_state
from designer.i18n import tr, tr_noop, trc
from designer.model import Arrow
from pages.widgets.components.canvas import CanvasEditor
from pages.widgets.components.canvas.words import STATE_KINDS
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form, by_label, translated
from pages.widgets.components.named_parts import folded_parts, identity
from pages.widgets.components.remarks import pinned_remarks
from pages.widgets.editor.forms.assignments import assignments
from pages.widgets.editor.forms.condition_fields import stored_subjects
from pages.widgets.editor.forms.data_forms import variable_fields
from pages.widgets.editor.forms.extras_forms import sub_agent_form
from pages.widgets.editor.forms.table_tool_form import new_table_tool
from pages.widgets.editor.forms.tool_form import tools_of_a_box

_OUTCOMES = {
    "success": tr_noop("Success"),
    "handoff": tr_noop("Handed to a person"),
    "abandoned": tr_noop("The user left"),
    "failure": tr_noop("Failure"),
}


def state_form(form: Form, canvas: CanvasEditor) -> None:
    name = form.place[-1]
    state = form.design.flow.states[name]
    form.problems()
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        _label(form, name)
        form.one_of("kind", tr("What it does"), _kinds(form, name), "step")
    if state.kind != "call":
        _what_it_says(form)
    if state.kind == "ask":
        hint = tr("Type their names, such as Day, Phone")
        form.parts(
            "collect",
            tr("Details to collect"),
            "variables",
            then=partial(ask_for_each, box=name),
            placeholder=hint,
        )
        with st.container(gap="xxsmall"):
            folded_parts(form, "variables", state.collect, variable_fields)
    elif state.kind == "call":
        if not state.use:
            new_table_tool(form)
        about = tr("It plans which of them to run.") if state.plans else tr("Several tools run side by side.")
        form.parts("use", tr("Tools"), "capabilities", help=about)
        if state.plans or len(state.use) > 1:
            about = tr("It then picks among its tools and orders them by their inputs and outputs.")
            form.parts(
                "achieve",
                tr("As a planner, it must get"),
                "variables",
                help=about,
                placeholder=tr("It is no planner"),
            )
        tools_of_a_box(form, state.use)
        _what_it_says(form)
    elif state.kind == "task":
        form.one_of("run", tr("The task to run"), form.labels("tasks"))
    elif state.kind == "wait":
        form.typed(
            "timeout",
            tr("Time runs out after (seconds)"),
            "number",
            placeholder=trc("time runs out", "Never"),
        )
        st.caption(tr("The events that revive it go on its arrows."))
    elif state.kind == "end":
        form.one_of("outcome", trc("of a conversation", "Outcome"), translated(_OUTCOMES), "success")
    if state.kind in ("wait", "end"):
        _handoff(form)
    if state.leads_on or state.next:
        arrow_list(form, canvas, name, state.next)
    with st.container(gap="xxsmall"):
        pinned_remarks(form, f"state:{name}")
        fold = form.fold(tr("More"), "more")
    if fold.open:
        with fold, st.container(gap="xsmall"):
            _more(form, canvas, name)


def _kinds(form: Form, name: str) -> dict[str, str]:
    design, kinds = form.design, translated(STATE_KINDS)
    if not design.tasks and design.flow.states[name].kind != "task":
        del kinds["task"]
    return kinds | ({"end": tr("Ends the task")} if design.task_of(name) else {})


def _label(form: Form, name: str) -> None:
    def relabelled(draft: Draft, label: str) -> str:
        # Checked first, because relabelling also changes what the box says.
        draft.apply([Edit((*form.place, "label"), form.value("label"), form.value("label"))])
        relabel_state(draft, name, label.strip() or name)
        return label.strip() or name

    st.text_input(tr("Label"), form.value("label") or name, **form.bind("label", relabelled))


def _what_it_says(form: Form) -> None:
    hint = tr("To say a detail, put its name in braces: {example}", example=f"{{{tr('Appointment date')}}}")
    form.wording("say", tr("The agent says"), long=True, placeholder=hint)


def _value_to_say(form: Form) -> None:
    ids = by_label({text: subject.label for text, subject in stored_subjects(form.design).items()})
    if ids:
        bound = form.bind(
            "say",
            lambda _, picked: f"{form.value('say') or ''} {{{ids[picked]}}}".lstrip(),
            "insert",
            shown=None,
        )
        hint = tr("Add a value to what it says…")
        st.selectbox(hint, list(ids), None, placeholder=hint, label_visibility="collapsed", **bound)


def _handoff(form: Form) -> None:
    handoff = form.value("handoff") or {}
    bound = form.bind("handoff", lambda _, role: handoff | {"to": role.strip()} if role.strip() else None)
    st.text_input(
        tr("Hands over to"),
        handoff.get("to", ""),
        placeholder=tr("A role, such as Complaints officer"),
        **bound,
    )
    if handoff:
        form.within("handoff").parts("include", tr("With these details"), "variables")


def arrow_list(form: Form, canvas: CanvasEditor, source: str | None, arrows: list[Arrow]) -> None:
    design = form.design
    items = [
        Item(
            f"→ {design.label_of('states', arrow.to)}",
            lead=arrow_caption(design, source, arrow),
            value=arrow.id,
        )
        for arrow in arrows
    ]
    feed(form.key("arrows"), "menu", items, lambda link: canvas.select(link=link))
    ids = by_label(form.labels("states"))

    def add(draft: Draft, picked: str) -> None:
        canvas.select(
            link=connect(draft, source, ids.get(picked) or find_or_add_box(draft, picked, source))[-1]
        )

    hint = tr("Add an arrow to…")
    st.selectbox(
        hint,
        list(ids),
        None,
        **form.on_new(f"new-arrow-{len(arrows)}", None, add),
        placeholder=hint,
        accept_new_options=True,
        label_visibility="collapsed",
    )


def _more(form: Form, canvas: CanvasEditor, name: str) -> None:
    state = form.design.flow.states[name]
    _value_to_say(form)
    if state.kind == "ask":
        form.wordings("reprompt", tr("When it does not understand, it says in turn"))
        form.wording("why", tr("When asked why it needs this, it says"))
        form.flag("always_ask", tr("Ask even if the details are already known"))
    if state.kind == "call":
        about = tr("Review reports any other tool or backup here as an error.")
        form.some_of(
            "allow",
            tr("Only these tools are allowed"),
            form.labels("capabilities"),
            help=about,
            placeholder=trc("tools allowed", "Any"),
        )
    about = tr("With a real model, it words the reply from this. Without one, “The agent says” stands in.")
    hint = tr("Apologise warmly, then ask")
    form.wording("instruction", tr("Instruction for a model"), long=True, help=about, placeholder=hint)
    assignments(form, tr("On arrival, set"))
    form.one_of(
        "group",
        tr("Task or group") if form.design.tasks else tr("Group"),
        group_labels(form),
        make=lambda _, group: group,
    )
    if state.group:
        sub_agent_form(form, state.group)
    if task := form.design.task_of(name):
        if form.design.start_of(task) != name:
            first = form.at("tasks", task).saving("start", lambda _: name)
            st.button(tr("Make this the task's first box"), on_click=first)
    elif form.design.flow.first != name:
        st.button(tr("Make this the start"), on_click=form.at("flow").saving("start", lambda _: name))
    identity(form, "states", canvas.select)


def group_labels(form: Form) -> dict[str, str]:
    groups = {state.group: state.group for state in form.design.flow.states.values() if state.group}
    return {"": tr("None")} | groups | form.labels("tasks")
