"""Tables of sample data: their list, and the grid in which one is edited."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from uuid import uuid4

import pandas as pd
import streamlit as st

from designer.analysis.columns import as_heading, column_type, columns_in
from designer.edits import Draft, Edit
from designer.edits.tables import (
    add_column,
    put_rows,
    remove_column,
    remove_table,
    rename_column,
    rename_table,
)
from designer.errors import InputError
from designer.i18n import sentences, tr, trc, trn
from designer.importers.sample_data import COLUMN_TYPES
from designer.importers.sample_data.grid import Grid, cell_text
from designer.model import Design
from designer.values import Document
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form, by_label
from pages.widgets.data.new_table import new_table
from pages.widgets.data.selection import open_part, opened_among
from pages.widgets.shell.session import guarded, literal, notify, workspace

_SHEET = "table-sheet"


@dataclass
class _Sheet:
    """What a tab remembers of the table that it has open."""

    design_id: str
    # Empty until a new table has been added.
    table: str
    is_adding: bool = False
    error: str = ""
    grid: Grid | None = None
    grid_key: str = ""
    # The rows as the grid last saved them. When the design has others, the grid starts again from those.
    saved: list[Document] | None = None

    def change(self, work: Callable[[Draft], object]) -> None:
        """What goes wrong is shown under the grid, and stays until the next change."""
        self.error = ""
        try:
            workspace().editor.change(self.design_id, work)
        except InputError as error:
            self.error = str(error)


def tables_tab(form: Form) -> None:
    design = form.design
    sheet: _Sheet = st.session_state.get(_SHEET) or _Sheet(form.design_id, "")
    is_adding = sheet.is_adding and sheet.design_id == form.design_id and not opened_among(design.tables)
    table = "" if is_adding else opened_among(design.tables) or next(iter(design.tables), "")
    if (sheet.design_id, sheet.table) != (form.design_id, table):
        sheet = _Sheet(form.design_id, table)
    st.session_state[_SHEET] = sheet
    with st.container(horizontal=True, wrap=False):
        with st.container(key="table-names", gap="xsmall"):
            _names(form, table)
        with st.container(key="table", gap="xsmall"):
            if table:
                _edit(sheet, form)
            else:
                with st.container(key="new-table", gap="xsmall"):
                    new_table(form, _year(design), open_part)


def _names(form: Form, current: str) -> None:
    def begin() -> None:
        open_part()
        st.session_state[_SHEET] = _Sheet(form.design_id, "", is_adding=True)

    items = [
        Item(
            trn("{count} row", "{count} rows", len(rows)),
            "current" if name == current else "",
            as_heading(name),
            value=name,
        )
        for name, rows in form.design.tables.items()
    ]
    if items:
        feed("tables", "menu", items, open_part)
        st.button(tr("New table"), icon=":material/add:", size="small", on_click=begin, disabled=not current)
    else:
        st.markdown(f"#### {tr('No tables yet')}")
        st.markdown(tr("Paste some rows for tools to find and change, such as customers or free times."))


def _year(design: Design) -> int:
    return int(design.settings.today[:4])


def _edit(sheet: _Sheet, form: Form) -> None:
    design = form.design
    rows, columns = design.tables[sheet.table], columns_in(design, sheet.table)
    # Streamlit forgets the edits of a grid that has been out of sight.
    if (
        sheet.grid is None
        or sheet.grid_key not in st.session_state
        or (sheet.saved, set(sheet.grid.columns)) != (rows, set(columns))
    ):
        sheet.grid, sheet.saved = Grid(columns, rows, _year(design)), rows
        sheet.grid_key = f"grid-{uuid4().hex}"
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        _name_field(sheet, tr("Name of the table"), as_heading(sheet.table), _rename)
        _name_field(sheet, tr("New column"), "", lambda draft, d, text: add_column(draft, d.table, text))
        with st.popover(tr("Change a column"), disabled=not columns):
            _column_fields(sheet, Grid(columns, rows, _year(design)))
        st.space(120)  # for the grid's own toolbar
    _grid(sheet, sheet.grid)
    with st.container(gap="xsmall"):
        if sheet.error:
            st.error(literal(sheet.error))
    form.at("tables", sheet.table).problems()
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.caption(
            tr("Type or paste into the grid. Each conversation starts from these rows."), width="stretch"
        )
        delete = guarded(lambda: _delete(sheet))
        st.button(tr("Delete the table"), icon=":material/delete:", type="tertiary", on_click=delete)


def _name_field(sheet: _Sheet, label: str, shown: str, work: Callable[[Draft, _Sheet, str], object]) -> None:
    key = f"{sheet.grid_key}-{label}-{shown}"

    def changed() -> None:
        if (text := st.session_state.get(key, shown).strip()) != shown:
            sheet.change(lambda draft: work(draft, sheet, text))

    st.text_input(label, shown, key=key, on_change=guarded(changed), max_chars=200)


def _rename(draft: Draft, sheet: _Sheet, label: str) -> None:
    sheet.table = rename_table(draft, sheet.table, label)
    open_part(sheet.table)


def _rename_column(column: str, draft: Draft, sheet: _Sheet, heading: str) -> None:
    st.session_state["table-column"] = as_heading(rename_column(draft, sheet.table, column, heading))


def _delete(sheet: _Sheet) -> None:
    workspace().editor.change(sheet.design_id, lambda draft: remove_table(draft, sheet.table))
    notify(sentences(tr("The table is deleted."), tr("Undo takes the change back.")), good=True)
    open_part()


def _replace_rows(draft: Draft, sheet: _Sheet, columns: list[str], rows: list[Document]) -> None:
    # Refused if someone else has changed the table since it was shown.
    draft.apply([Edit(("tables", sheet.table), sheet.saved, sheet.saved)])
    put_rows(draft, sheet.table, columns, rows)


def _column_fields(sheet: _Sheet, grid: Grid) -> None:
    ids = by_label({column: as_heading(column) for column in grid.columns})
    picked = st.selectbox(tr("Column"), list(ids), key="table-column", placeholder=trc("placeholder", "Pick"))
    if picked not in ids:
        return
    column, kinds = ids[picked], {tr(words): kind for kind, words in COLUMN_TYPES.items()}
    _name_field(sheet, tr("Its name"), picked, partial(_rename_column, column))
    kind = column_type(grid.rows, column)
    key = f"{sheet.grid_key}-type-{column}-{kind}-{sheet.error}"

    def retype() -> None:
        if (wanted := kinds.get(st.session_state.get(key, ""))) not in (kind, None):
            sheet.change(
                lambda draft: _replace_rows(draft, sheet, grid.columns, grid.retyped(column, wanted))
            )

    index = list(COLUMN_TYPES).index(kind) if kind in COLUMN_TYPES else None
    hint = trc("placeholder", "Pick")
    st.selectbox(tr("It holds"), list(kinds), index, key=key, on_change=guarded(retype), placeholder=hint)
    remove = guarded(lambda: sheet.change(lambda draft: remove_column(draft, sheet.table, column)))
    st.button(tr("Delete the column"), icon=":material/delete:", type="tertiary", on_click=remove)


def _grid(sheet: _Sheet, grid: Grid) -> None:
    """Its data stays as it was opened, because new data would take away the cursor and the scrolling."""
    key = sheet.grid_key

    def save() -> None:
        edits, rows = st.session_state[key], list[Document]()

        def work(draft: Draft) -> None:
            rows[:] = grid.edited(edits["edited_rows"], edits["added_rows"], edits["deleted_rows"])
            _replace_rows(draft, sheet, grid.columns, rows)

        sheet.change(work)
        if sheet.error:
            sheet.error = sentences(sheet.error, tr("The grid is not saved until this is put right."))
        else:
            sheet.saved = rows

    def heading(column: str) -> str:
        kind = COLUMN_TYPES.get(column_type(grid.rows, column) or "")
        return f"{as_heading(column)} · {tr(kind)}" if kind else as_heading(column)

    texts = {column: [cell_text(row.get(column)) for row in grid.rows] for column in grid.columns}
    st.data_editor(
        pd.DataFrame(texts, dtype="string"),
        key=key,
        on_change=guarded(save),
        num_rows="dynamic",
        hide_index=True,
        height=470,
        placeholder="",
        column_config={column: st.column_config.TextColumn(heading(column)) for column in grid.columns},
    )
