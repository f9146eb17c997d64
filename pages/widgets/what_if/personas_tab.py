"""The Customers tab: the customers of a batch with their shares, and the form of the one that is open."""

from functools import partial

import streamlit as st

from designer.edits import Draft
from designer.edits.personas import READY_PERSONAS, add_persona, add_ready_persona
from designer.i18n import sentences, tr
from designer.model import Design
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder
from pages.widgets.shell.session import literal, workspace
from pages.widgets.shell.undo_buttons import undo_and_redo
from pages.widgets.what_if.list_detail import keep_open, two_panes
from pages.widgets.what_if.persona_form import persona_form


def personas_tab(form: Form) -> None:
    personas, asked_for = form.design.personas, st.query_params.get("persona", "")
    opened = asked_for if asked_for in personas else next(iter(personas), None)
    list_pane, detail_pane = two_panes()
    with list_pane:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            st.markdown(tr("**Who comes**"), width="stretch")
            undo_and_redo(form.design_id)
        with st.container(key="roster-list"):
            feed("persona-list", "menu", _items(form.design, opened), partial(keep_open, "persona"))
        with st.container(gap="xsmall"):
            _ready_ones(form)
        adder(form.at("personas"), tr("New persona"), tr("Name them, and press Enter"), _add)
        real = partial(keep_open, "tab", "Transcripts")  # not shown
        st.button(tr("Use real conversations"), icon=":material/upload:", type="tertiary", on_click=real)
    with detail_pane:
        if opened:
            persona_form(form, opened)
        else:
            with st.container(key="first-rehearsal"):
                _ordinary_ones(form)


def _ordinary_ones(form: Form) -> None:
    what_if = workspace().what_if
    ordinary = what_if.ordinary_customers(form.design).values()
    total = sum(persona.weight for persona in ordinary)
    st.markdown(tr("#### Who will talk to the agent?"))
    st.markdown(tr("A persona is a kind of customer. Until you add one, these ordinary customers come:"))
    st.markdown(
        "\n".join(
            f"- **{each.weight / total:.0%}** {literal(each.label or tr('Any customer'))}"
            for each in ordinary
        )
    )
    habits = tr(
        "Now and then they give details unasked, correct themselves, ask a side question or go off topic."
    )
    rows = tr("They take their details from your tables, and ask only for what the design allows them.")
    st.caption(sentences(habits, rows if form.design.tables else tr("They make up their details.")))
    st.button(
        tr("Make them personas that I can change"),
        type="primary",
        on_click=form.change(lambda draft: keep_open("persona", what_if.adopt_ordinary_customers(draft))),
    )


def _items(design: Design, opened: str | None) -> list[Item]:
    total, items = sum(persona.weight for persona in design.personas.values()), []
    for name, persona in design.personas.items():
        faulty, share = (
            workspace().what_if.persona_refusals(design, name),
            f"{persona.weight / (total or 1):.0%}",
        )
        look = ("bad" if faulty else "") + (" current" if name == opened else "")
        label = persona.label or name
        items.append(
            Item(tr("{persona} · needs mending", persona=label) if faulty else label, look, share, name)
        )
    return items


def _add(draft: Draft, label: str) -> None:
    keep_open("persona", add_persona(draft, label))


def _add_ready(draft: Draft, name: str) -> None:
    # A double click must not add two.
    keep_open("persona", name if name in draft.design.personas else add_ready_persona(draft, name))


def _ready_ones(form: Form) -> None:
    language = form.design.language
    if missing := {name: ready for name, ready in READY_PERSONAS.items() if name not in form.design.personas}:
        st.caption(tr("Add a ready one"))
        with st.container(horizontal=True, gap="xsmall"):
            for name, ready in missing.items():
                st.button(
                    ready.label[language],
                    key=f"ready-{name}",
                    icon=":material/add:",
                    size="small",
                    on_click=form.change(partial(_add_ready, name=name)),
                )
