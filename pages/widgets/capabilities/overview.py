"""The panel beside the map while no contract is open: the gaps, a goal's needs, or a state's tools."""

import streamlit as st

from designer.contracts.impact import broken_inputs
from designer.contracts.links import loose_ends, states_using, unneeded_capabilities, unserved_goals
from designer.edits import Draft
from designer.i18n import tr, tr_noop
from designer.model import Design
from pages.widgets.capabilities.selection import Picked, pick
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder


def add_and_open(draft: Draft, label: str) -> None:
    pick(Picked("capabilities", draft.find_or_add("capabilities", label)))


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
    if gaps := _gaps(form.design):
        st.markdown(f"**{tr('Gaps: {count}', count=len(gaps))}**")
        items = [Item(text, "bad", "⚠", value=str(number)) for number, (_, text) in enumerate(gaps)]
        feed("gaps", "menu", items, lambda number: pick(gaps[int(number)][0]))
    elif form.design.capabilities:
        verdict = tr("No goal lacks a capability, and every capability is needed and used.")
        st.markdown(f":material/check: {verdict}")


def _gaps(design: Design) -> list[tuple[Picked, str]]:
    gaps = [
        (Picked("goals", name), tr_noop("The goal “{name}” has no capability."))
        for name in unserved_goals(design)
    ]
    unused = [name for name in design.capabilities if not states_using(design, name)]
    for names, text in (
        (unneeded_capabilities(design), tr_noop("No goal needs “{name}”.")),
        (unused, tr_noop("No box uses “{name}”.")),
        (list(broken_inputs(design)), tr_noop("“{name}” may be called without a required input.")),
    ):
        gaps += [(Picked("capabilities", name), text) for name in names]
    gaps += [
        (Picked(section, name), tr_noop("The box “{name}” uses no capability."))
        for section, name in loose_ends(design)
        if section == "states"
    ]
    return [(part, tr(text, name=design.label_of(*part))) for part, text in gaps]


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
