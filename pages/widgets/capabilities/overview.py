"""The panel beside the map while no contract is open: the gaps, a goal's needs, or a state's tools."""

import streamlit as st

from designer.edits import Draft
from designer.i18n import tr
from pages.widgets.capabilities.selection import pick
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder
from pages.widgets.editor.forms.tables_form import tables_form
from pages.widgets.shell.session import workspace
from simulator.workspace.diagrams import DesignPart


def add_and_open(draft: Draft, label: str) -> None:
    pick(DesignPart("capabilities", draft.find_or_add("capabilities", label)))


def overview(form: Form) -> None:
    if form.design.capabilities:
        st.markdown(tr("Click a capability to open its contract, or a goal to say what it needs."))
        adder(form, tr("New capability"), tr("A verb and a noun, such as Send the receipt"), add_and_open)
    else:
        st.markdown(
            tr(
                "A **capability** is one job that the agent can do. It *finds out*, *decides*, "
                "*changes something* or *watches itself*. Goals need capabilities, "
                "and boxes of the flow use them."
            )
        )
    tables_form(form)
    if gaps := workspace().review.capability_gaps(form.design):
        st.markdown(f"**{tr('Gaps: {count}', count=len(gaps))}**")
        items = [Item(text, "bad", "⚠", value=str(number)) for number, (_, text) in enumerate(gaps)]
        feed("gaps", "menu", items, lambda number: pick(gaps[int(number)][0]))
    elif form.design.capabilities:
        verdict = tr("No goal lacks a capability, and every capability is needed and used.")
        st.markdown(f":material/check: {verdict}")


def goal_panel(form: Form) -> None:
    form.parts("needs", tr("This goal needs"), "capabilities")
    query = {"design": form.design_id, "select": form.place[-1]}
    st.page_link(
        "pages/goals.py", label=tr("Open it in the goal tree"), icon=":material/flag:", query_params=query
    )


def state_panel(form: Form) -> None:
    form.parts("use", tr("This box uses"), "capabilities")
    state_link(form, form.place[-1], tr("Open it in the flow"))


def state_link(form: Form, state: str, label: str) -> None:
    query = {"design": form.design_id, "select": state}
    st.page_link("pages/flow.py", label=label, icon=":material/account_tree:", query_params=query)
