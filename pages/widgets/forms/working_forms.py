"""Forms for knowledge, ordering rules, channels and sub-agents."""

from collections.abc import Callable

import streamlit as st

from designer.channels import CHANNELS, channel_of
from designer.edits import Draft
from designer.edits.working import add_knowledge, add_ordering
from designer.expressions.knowledge import Knowledge
from designer.formats.knowledge_sheet import add_pasted_knowledge
from pages.widgets.forms.form import Form, by_label
from pages.widgets.forms.parts import adder, remove_button
from pages.widgets.session import literal, workspace

CHANNEL_LABELS = {str(name): channel.label for name, channel in CHANNELS.items()}

_ENTRY = "knowledge-entry"


def knowledge_form(form: Form) -> None:
    entries = form.design.knowledge
    if wanted := _pointed_at("knowledge"):
        st.session_state.setdefault(_ENTRY, wanted)
    fold = form.fold(
        f"Knowledge: questions and answers ({len(entries)})",
        "knowledge",
        ":material/menu_book:",
        bool(wanted),
    )
    if not fold.open:
        return

    def add(draft: Draft, question: str) -> None:
        st.session_state[_ENTRY] = add_knowledge(draft, question)

    with fold, st.container(gap="xsmall"):
        adder(form.at("knowledge"), "New question", "How long do I have to return it?", add)
        _pasting(form)
        if not entries:
            return
        ids = by_label(
            {name: next(iter(entry.questions), entry.label or name) for name, entry in entries.items()}
        )
        chosen = st.session_state.get(_ENTRY)
        key = form.key(f"entry-{chosen}")
        index = list(ids.values()).index(chosen) if chosen in entries else None
        st.selectbox(
            "Entry",
            list(ids),
            index,
            key=key,
            placeholder="Pick one to edit",
            on_change=lambda: st.session_state.update({_ENTRY: ids.get(st.session_state[key])}),
        )
        if chosen in entries:
            entry = form.at("knowledge", chosen)
            entry.problems()
            entry.lines("questions", "Ways to ask it")
            entry.paragraph("answer", "Answer")
            entry.text("source", "Source")
            remove_button(entry, "Delete this entry")
        if asked := st.text_input("Try a question", key=form.key("try-knowledge")):
            found = Knowledge(form.design).answer_to(asked)
            st.text(
                f"{found['answer']} {found['source'] and '(' + found['source'] + ')'}"
                if found
                else "No entry is near enough."
            )
        st.caption("The pattern “Answer from knowledge” puts it to use.")


def _pointed_at(section: str) -> str:
    """The part of a section that a link to a finding names."""
    place = st.session_state.get("just-added") or ("", "")
    return str(place[1]) if place[0] == section else ""


def _pasting(form: Form) -> None:
    key = form.key("pasted-knowledge")
    save = form.change(lambda draft: add_pasted_knowledge(draft, st.session_state[key]))

    def add() -> None:
        version = workspace().library.version_of(form.design_id)
        save()
        if workspace().library.version_of(form.design_id) != version:
            st.session_state[key] = ""

    with st.form(f"form-{key}", border=False):
        st.text_area(
            "Or paste rows from a sheet", key=key, placeholder="Question, answer and source", height=68
        )
        st.form_submit_button("Add these", on_click=add)


def ordering_form(form: Form) -> None:
    rules, tools = form.design.ordering, form.labels("capabilities")
    fold = form.fold(
        f"Which tools must come first{f': {len(rules)}' if rules else ''}",
        "ordering",
        expanded=bool(_pointed_at("ordering")),
    )
    if fold.open:
        with fold, st.container(gap="xsmall"):
            st.caption("A planner keeps to these, such as a risk check before a payment.")
            for name in rules:
                rule = form.at("ordering", name)
                with st.container(border=True, gap="xsmall"):
                    rule.problems()
                    rule.one_of("first", "This must have gone well", tools)
                    rule.one_of("then", "before this", tools)
                    remove_button(rule)
            st.button("Add an order", size="small", icon=":material/add:", on_click=form.change(add_ordering))


def channel_form(form: Form) -> None:
    design, name = form.design, form.design.settings.channel
    form.at("settings").one_of("channel", "Usual channel", CHANNEL_LABELS, "web")
    fold = form.fold("What each channel can show")
    if not fold.open:
        return
    with fold, st.container(gap="xsmall"):
        name = st.selectbox(
            "Limits of", list(CHANNELS), list(CHANNELS).index(name), format_func=CHANNEL_LABELS.__getitem__
        )
        limits, part = (
            channel_of(design, name),
            _Limits(form.design_id, design, form.document, form.findings, ("channels", name)),
        )
        with st.container(horizontal=True, wrap=False):
            part.number("max_length", "Characters", limits.max_length)
            part.number("buttons", "Buttons", limits.buttons)
        for field, shown in (("tables", limits.tables), ("links", limits.links)):
            st.checkbox(f"It shows {field}", shown, **part.bind(field, lambda _, on: on))


class _Limits(Form):
    """A channel has no entry until one of its limits is changed."""

    def change(self, work: Callable[[Draft], object]) -> Callable[[], None]:
        def with_entry(draft: Draft) -> None:
            draft.put(self.place, draft.get(self.place) or {})
            work(draft)

        return super().change(with_entry)


def sub_agent_form(form: Form, group: str) -> None:
    agents = form.at("agents")
    label = literal(f"“{group}” is a sub-agent")
    about = "It meets the rest of the design only through its inputs and outputs, and can fold into one box."
    if (
        st.checkbox(
            label,
            group in form.design.agents,
            help=about,
            **agents.bind(group, lambda _, on: {} if on else None),
        )
        and group in form.design.agents
    ):
        agent = agents.within(group)
        agent.problems()
        agent.parts("inputs", "It may read", "variables")
        agent.parts("outputs", "It gives back", "variables")
