"""The variables, with who writes and reads each, and the form of the one that is picked."""

from dataclasses import replace

import streamlit as st

from designer.contracts.schema import SchemaRow, state_schema
from designer.edits import Draft
from designer.i18n import tr
from designer.model import Design
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder, identity, remove_button
from pages.widgets.components.pick_table import Cell, pick_table
from pages.widgets.components.variable_kind import kind_in_words
from pages.widgets.data.selection import open_part, opened_among
from pages.widgets.editor.forms.data_forms import variable_fields
from pages.widgets.shell.close_button import close_button
from pages.widgets.shell.session import literal

_MOST_LISTED = 4


def variables_tab(form: Form) -> None:
    design = form.design
    name, schema = opened_among(design.variables), state_schema(design)
    with st.container(horizontal=True, wrap=False):
        with st.container(key="data-list"):
            if schema:
                headings = [tr("Variable"), tr("Written by"), tr("Read by"), tr("Goals that need it")]
                rows = {each: _cells(design, each, row, each == name) for each, row in schema.items()}
                pick_table("variables", headings, rows, name, open_part)
            else:
                _first_step()
        with st.container(key="data-form", gap="xsmall"):
            if name:
                _variable_form(form.part("variables", name))
            else:
                adder(form.at("variables"), tr("New variable"), tr("Order number"), _add)
                st.caption(tr("The details that the agent collects and remembers."))
                if schema:
                    st.caption(tr("Click one to change it."))


def _first_step() -> None:
    with st.container(key="first-step"):
        st.markdown(f"#### {tr('The agent remembers nothing yet')}")
        st.markdown(tr("Name a detail under **New variable**, or have a box of the flow ask for one."))


def _add(draft: Draft, label: str) -> None:
    open_part(draft.find_or_add("variables", label))


def _variable_form(form: Form) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(f"**{literal(form.design.label_of('variables', form.place[-1]))}**", width="stretch")
        close_button(open_part)
    form.problems()
    form.text("label", tr("Label"))
    basics, more = st.container(gap="xsmall"), form.more()
    with basics:
        variable_fields(replace(form, more_tab=more))
    with more:
        identity(form, "variables", open_part)
    remove_button(form)


def _cells(design: Design, name: str, row: SchemaRow, in_full: bool) -> list[Cell]:
    variable = design.variables[name]
    holds = kind_in_words(variable)
    if variable.secret:
        holds = tr("{type}, secret", type=holds)
    if variable.keep:
        holds = tr("{type}, kept", type=holds)

    def listed(labels: list[str], otherwise: Cell) -> Cell:
        shown = labels if in_full else labels[:_MOST_LISTED]
        more = tr("{count} more", count=len(labels) - len(shown)) if shown != labels else ""
        return Cell(" · ".join(shown), more) if labels else otherwise

    return [
        Cell(variable.label or name, holds),
        listed(row.writers, Cell(tr("Nothing writes it"), warns=True)),
        listed(row.readers, Cell(tr("Nothing reads it"), warns=True)),
        listed(row.goals, Cell("", tr("None"))),
    ]
