"""The state schema as a table. It is plain HTML with every text escaped, so that long cells can wrap."""

from html import escape

import streamlit as st

from designer.contracts.schema import SchemaRow, state_schema
from designer.i18n import tr, tr_noop
from designer.model import Design
from pages.widgets.editor.forms.data_forms import TYPES

_COLUMNS = (tr_noop("Variable"), tr_noop("Written by"), tr_noop("Read by"), tr_noop("Goals that need it"))
_MOST_UNFOLDED = 4


def schema_table(design: Design) -> None:
    if not design.variables:
        with st.container(key="first-step"):
            st.markdown(f"#### {tr('The agent remembers nothing yet')}")
            st.markdown(
                tr("Give a capability an input or an output, or have a box of the flow collect something.")
            )
        return
    head = "".join(f'<th scope="col">{tr(title)}</th>' for title in _COLUMNS)  # not shown
    rows = "".join(_row(design, name, row) for name, row in state_schema(design).items())
    st.html(f'<table class="schema"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>')  # not shown


def _row(design: Design, name: str, row: SchemaRow) -> str:
    variable = design.variables[name]
    holds = tr(TYPES[variable.type])
    if variable.secret:
        holds = tr("{type}, secret", type=holds)
    if variable.keep:
        holds = tr("{type}, kept", type=holds)
    cells = [
        _listed(row.writers) or _gap(tr("Nothing writes it")),
        _listed(row.readers) or _gap(tr("Nothing reads it")),
        _listed(row.goals) or f"<small>{tr('None')}</small>",
    ]
    title = f'<th scope="row">{escape(variable.label or name)}<small>{holds}</small></th>'  # not shown
    return f"<tr>{title}{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _gap(words: str) -> str:
    return f'<span class="gap">⚠ {words}</span>'  # not shown


def _listed(labels: list[str]) -> str:
    shown, rest = (
        " · ".join(map(escape, part)) for part in (labels[:_MOST_UNFOLDED], labels[_MOST_UNFOLDED:])
    )
    more = tr("{count} more", count=len(labels) - _MOST_UNFOLDED)
    return f"{shown}<details><summary>{more}</summary>{rest}</details>" if rest else shown
