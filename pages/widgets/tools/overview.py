"""The panel beside the map while no tool is open: the gaps, a goal's needs, or a box's tools."""

import streamlit as st

from designer.edits import Draft
from designer.edits.extras import add_ordering
from designer.i18n import tr, tr_noop
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.components.links import box_link, import_link
from pages.widgets.components.named_parts import adder, remove_button
from pages.widgets.shell.session import workspace
from pages.widgets.tools.selection import pick
from simulator.workspace.diagrams import DesignPart

_FROM_A_FILE = tr_noop("Import tools from OpenAPI or MCP")


def add_and_open(draft: Draft, label: str) -> None:
    pick(DesignPart("capabilities", draft.find_or_add("capabilities", label)))


def overview(form: Form) -> None:
    if not form.design.capabilities:
        st.markdown(
            tr(
                "A **tool** is one job that a system does for the agent. It *finds out*, *decides*, "
                "*changes something* or *checks its own work*. Goals need tools, "
                "and boxes of the flow use them."
            )
        )
        import_link(form.design_id, tr(_FROM_A_FILE))
        return
    st.markdown(tr("Click a tool to set it up, or a goal to say what it needs."))
    adder(form, tr("New tool"), tr("A verb and a noun, such as Send the receipt"), add_and_open)
    import_link(form.design_id, tr(_FROM_A_FILE))
    if gaps := workspace().review.capability_gaps(form.design):
        st.markdown(f"**{tr('Gaps: {count}', count=len(gaps))}**")
        items = [Item(text, "bad", "⚠", value=str(number)) for number, (_, text) in enumerate(gaps)]
        feed("gaps", "menu", items, lambda number: pick(gaps[int(number)][0]))
    else:
        verdict = tr("No goal lacks a tool, and every tool is needed and used.")
        st.markdown(f":material/check: {verdict}")
    _ordering(form)


def _ordering(form: Form) -> None:
    rules, tools = form.design.ordering, form.labels("capabilities")
    fold = form.fold(
        tr("Which tools must come first: {count}", count=len(rules))
        if rules
        else tr("Which tools must come first"),
        "ordering",
        expanded=st.query_params.get("section") == "ordering",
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


def goal_panel(form: Form) -> None:
    form.parts("needs", tr("This goal needs"), "capabilities")
    query = {"design": form.design_id, "select": form.place[-1]}
    st.page_link(
        "pages/goals.py", label=tr("Open it in the goal tree"), icon=":material/flag:", query_params=query
    )


def state_panel(form: Form) -> None:
    form.parts("use", tr("This box uses"), "capabilities")
    box_link(form.design_id, form.place[-1], tr("Open it in the flow"))
