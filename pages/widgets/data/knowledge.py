"""The questions that the agent can answer anywhere, and the form of the one that is picked."""

import streamlit as st

from designer.analysis.tasks import is_on
from designer.edits import Draft
from designer.edits.extras import add_knowledge
from designer.i18n import tr, trc
from designer.model.repair import repair_label
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder, remove_button
from pages.widgets.components.pick_table import Cell, pick_table
from pages.widgets.data.knowledge_import import sheet_fields, sheet_preview
from pages.widgets.data.selection import open_part, opened_among
from pages.widgets.shell.session import workspace


def knowledge_tab(form: Form) -> None:
    name = opened_among(form.design.knowledge)
    with st.container(horizontal=True, wrap=False):
        listing = st.container(key="data-list")
        with st.container(key="data-form", gap="xsmall"):
            adder(form.at("knowledge"), tr("New question"), tr("How long do I have to return it?"), _add)
            with st.container(gap="xsmall"):
                if name:
                    _entry_form(form.at("knowledge", name))
            _trial(form)
            with form.fold(tr("Paste many from a sheet"), "pasting"):
                pending = sheet_fields(form)
            st.caption(_when_it_is_used(form))
        with listing:
            if pending.is_empty:
                _entries(form, name)
            else:
                sheet_preview(form, pending)


def _entries(form: Form, current: str) -> None:
    rows = {
        name: [
            Cell(next(iter(entry.questions), entry.label or name), " · ".join(entry.questions[1:])),
            Cell(entry.answer or tr("No answer yet"), entry.source, warns=not entry.answer),
        ]
        for name, entry in form.design.knowledge.items()
    }
    if rows:
        headings = [trc("of knowledge", "Question"), trc("of knowledge", "Answer")]
        pick_table("knowledge", headings, rows, current, open_part)
        return
    with st.container(key="first-step"):
        st.markdown(f"#### {tr('What do people often ask?')}")
        st.markdown(tr("Type one under **New question**, press Enter, and give its answer."))


def _add(draft: Draft, question: str) -> None:
    open_part(add_knowledge(draft, question))


def _entry_form(entry: Form) -> None:
    with st.container(border=True, gap="xsmall"):
        entry.paragraph("answer", trc("of knowledge", "Answer"))
        entry.problems()
        entry.lines("questions", tr("Ways to ask it"))
        entry.text("source", trc("of knowledge", "Source"))
        remove_button(entry, tr("Delete this entry"))


def _trial(form: Form) -> None:
    with st.container(gap="xsmall"):
        if form.design.knowledge and (asked := st.text_input(tr("Try a question"), key=form.key("try"))):
            answer = workspace().previews.knowledge_answer(form.design, asked)
            st.text(answer or tr("No entry is near enough."))


def _when_it_is_used(form: Form) -> str:
    if not is_on(form.design, "aside"):
        return tr(
            "“{repair}” is switched off, under Settings on the Flow page.", repair=repair_label("aside")
        )
    if form.design.knowledge and not workspace().previews.answers_side_questions(form.design):
        return tr("This design searches its knowledge itself, so it answers only where that is drawn.")
    return tr("The agent answers these wherever they are asked, and goes on. There is nothing to draw.")
