"""The state schema as a table. It is plain HTML with every text escaped, so that long cells can wrap."""

from html import escape

import streamlit as st

from designer.contracts.schema import SchemaRow, state_schema
from designer.model import Design
from pages.widgets.forms.data_forms import TYPES

_COLUMNS = ("Variable", "Written by", "Read by", "Goals that need it")
_MOST_UNFOLDED = 4


def schema_table(design: Design) -> None:
    if not design.variables:
        with st.container(key="first-step"):
            st.markdown("#### The agent remembers nothing yet")
            st.markdown(
                "Give a capability an input or an output, or have a box of the flow collect something."
            )
        return
    head = "".join(f'<th scope="col">{title}</th>' for title in _COLUMNS)
    rows = "".join(_row(design, name, row) for name, row in state_schema(design).items())
    st.html(f'<table class="schema"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>')


def _row(design: Design, name: str, row: SchemaRow) -> str:
    variable = design.variables[name]
    holds = TYPES[variable.type] + ", secret" * variable.secret + ", kept" * variable.keep
    cells = [
        _listed(row.writers) or '<span class="gap">⚠ Nothing writes it</span>',
        _listed(row.readers) or '<span class="gap">⚠ Nothing reads it</span>',
        _listed(row.goals) or "<small>None</small>",
    ]
    title = f'<th scope="row">{escape(variable.label or name)}<small>{holds}</small></th>'
    return f"<tr>{title}{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _listed(labels: list[str]) -> str:
    shown, rest = (
        " · ".join(map(escape, part)) for part in (labels[:_MOST_UNFOLDED], labels[_MOST_UNFOLDED:])
    )
    more = f"<details><summary>{len(labels) - _MOST_UNFOLDED} more</summary>{rest}</details>"
    return shown + (more if rest else "")
