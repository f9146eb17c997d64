"""Forms for knowledge, ordering rules, channels and sub-agents."""

import streamlit as st

from designer.analysis.channels import CHANNELS, channel_of
from designer.analysis.tasks import is_on
from designer.edits import Draft
from designer.edits.extras import add_knowledge, add_ordering
from designer.i18n import tr, trc
from designer.importers.knowledge_sheet import add_pasted_knowledge
from designer.model.repair import repair_label
from pages.widgets.components.form import Form, by_label, translated
from pages.widgets.components.named_parts import JUST_ADDED, adder, remove_button
from pages.widgets.components.optional_entries import OptionalEntries
from pages.widgets.shell.session import literal, workspace

CHANNEL_LABELS = {str(name): channel.label for name, channel in CHANNELS.items()}

_ENTRY = "knowledge-entry"


def knowledge_form(form: Form) -> None:
    entries = form.design.knowledge
    if wanted := _pointed_at("knowledge"):
        st.session_state.setdefault(_ENTRY, wanted)
    fold = form.fold(
        tr("Knowledge: questions and answers ({count})", count=len(entries)),
        "knowledge",
        ":material/menu_book:",
        bool(wanted),
    )
    if not fold.open:
        return

    def add(draft: Draft, question: str) -> None:
        st.session_state[_ENTRY] = add_knowledge(draft, question)

    with fold, st.container(gap="xsmall"):
        adder(form.at("knowledge"), tr("New question"), tr("How long do I have to return it?"), add)
        if entries:
            _entry_form(form)
            if asked := st.text_input(tr("Try a question"), key=form.key("try-knowledge")):
                answer = workspace().previews.knowledge_answer(form.design, asked)
                st.text(answer or tr("No entry is near enough."))
        _pasting(form)
        st.caption(_when_it_is_used(form))


def _entry_form(form: Form) -> None:
    entries, chosen = form.design.knowledge, st.session_state.get(_ENTRY)
    ids = by_label(
        {name: next(iter(entry.questions), entry.label or name) for name, entry in entries.items()}
    )
    key = form.key(f"entry-{chosen}")
    st.selectbox(
        trc("of knowledge", "Entry"),
        list(ids),
        list(ids.values()).index(chosen) if chosen in entries else None,
        key=key,
        placeholder=tr("Pick one to edit"),
        on_change=lambda: st.session_state.update({_ENTRY: ids.get(st.session_state[key])}),
    )
    if chosen in entries:
        entry = form.at("knowledge", chosen)
        entry.paragraph("answer", trc("of knowledge", "Answer"))
        entry.problems()
        entry.lines("questions", tr("Ways to ask it"))
        entry.text("source", trc("of knowledge", "Source"))
        remove_button(entry, tr("Delete this entry"))


def _when_it_is_used(form: Form) -> str:
    if not is_on(form.design, "aside"):
        return tr("“{repair}” is switched off, under Settings.", repair=repair_label("aside"))
    if form.design.knowledge and not workspace().previews.answers_side_questions(form.design):
        return tr("This design searches its knowledge itself, so it answers only where that is drawn.")
    return tr("The agent answers these wherever they are asked, and goes on. There is nothing to draw.")


def _pointed_at(section: str) -> str:
    """The part of a section that a link to a finding names."""
    place = st.session_state.get(JUST_ADDED) or ("", "")
    return str(place[1]) if place[0] == section else ""


def _pasting(form: Form) -> None:
    key = form.key("pasted-knowledge")
    save = form.change(lambda draft: add_pasted_knowledge(draft, st.session_state[key]))

    def add() -> None:
        if save():
            st.session_state[key] = ""

    with st.form(f"form-{key}", border=False):
        st.text_area(
            tr("Or paste rows from a sheet"),
            key=key,
            placeholder=tr("Question, answer and source"),
            height=68,
        )
        st.form_submit_button(tr("Add these"), on_click=add)


def ordering_form(form: Form) -> None:
    rules, tools = form.design.ordering, form.labels("capabilities")
    fold = form.fold(
        tr("Which tools must come first: {count}", count=len(rules))
        if rules
        else tr("Which tools must come first"),
        "ordering",
        expanded=bool(_pointed_at("ordering")),
    )
    if fold.open:
        with fold, st.container(gap="xsmall"):
            st.caption(tr("A planner keeps to these, such as a risk check before a payment."))
            for name in rules:
                rule = form.at("ordering", name)
                with st.container(border=True, gap="xsmall"):
                    rule.problems()
                    rule.one_of("first", tr("This must have gone well"), tools)
                    rule.one_of("then", tr("before this"), tools)
                    remove_button(rule)
            st.button(
                tr("Add a pair of tools"),
                size="small",
                icon=":material/add:",
                on_click=form.change(add_ordering),
            )


def channel_form(form: Form) -> None:
    name, labels = form.design.settings.channel, translated(CHANNEL_LABELS)
    form.at("settings").one_of("channel", tr("Usual channel"), labels, "web")
    fold = form.fold(tr("What each channel can show"), "channels")
    if not fold.open:
        return
    with fold, st.container(gap="xsmall"):
        name = st.selectbox(
            tr("Limits of"),
            list(CHANNELS),
            list(CHANNELS).index(name),
            format_func=labels.__getitem__,
            placeholder=trc("placeholder", "Pick"),
        )
        limits, part = (
            channel_of(form.design, name),
            form.at("channels", name).made_on_demand(OptionalEntries()),
        )
        with st.container(horizontal=True, wrap=False):
            part.number("max_length", tr("Most characters"), limits.max_length)
            part.number("buttons", tr("Most buttons"), limits.buttons)
        st.checkbox(
            tr("It shows tables"), limits.tables, **part.bind("tables", lambda _, on: on, shown=limits.tables)
        )
        st.checkbox(
            tr("It shows links"), limits.links, **part.bind("links", lambda _, on: on, shown=limits.links)
        )


def sub_agent_form(form: Form, group: str) -> None:
    agents = form.at("agents")
    label = literal(tr("“{group}” is a sub-agent", group=group))
    about = tr(
        "It meets the rest of the design only through its inputs and outputs, and can fold into one box."
    )
    if (
        st.checkbox(
            label,
            group in form.design.agents,
            help=about,
            **agents.bind(group, lambda _, on: {} if on else None, shown=group in form.design.agents),
        )
        and group in form.design.agents
    ):
        agent = agents.within(group)
        agent.problems()
        agent.parts("inputs", tr("It may read"), "variables")
        agent.parts("outputs", tr("It gives back"), "variables")
