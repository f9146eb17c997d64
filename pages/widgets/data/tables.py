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
    add_table,
    put_rows,
    remove_column,
    remove_table,
    rename_column,
    rename_table,
)
from designer.errors import InputError
from designer.i18n import sentences, tr, tr_noop, trc, trn
from designer.importers.sample_data import SHEET_ENDINGS, DataTable, read_data_file, read_data_text
from designer.importers.sample_data.cells import AmbiguousDatesError, Spelling
from designer.importers.sample_data.grid import Grid, cell_text
from designer.model import Design
from designer.values import Document
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form, by_label
from pages.widgets.data.selection import open_part, opened_among
from pages.widgets.shell.session import guarded, literal, notify, workspace

_SHEET = "table-sheet"
_COLUMN_TYPES = {
    "text": tr_noop("text"),
    "number": tr_noop("number"),
    "money": tr_noop("money"),
    "boolean": tr_noop("yes/no"),
    "date": tr_noop("date"),
    "time": tr_noop("time"),
    "datetime": tr_noop("date and time"),
}
_EXAMPLE = tr_noop("Doctor, Day, Time, Free\nDr Patel, 8 Jan 2026, 9:00, yes")


@dataclass
class _Sheet:
    """What a tab remembers of the table that it has open."""

    design_id: str
    # Empty until a new table has been added.
    table: str
    is_adding: bool = False
    notes: tuple[str, ...] = ()
    error: str = ""
    asks_date_order: bool = False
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
                _new(sheet, design)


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


def _messages(sheet: _Sheet) -> None:
    with st.container(gap="xsmall"):
        if sheet.error:
            st.error(literal(sheet.error))
        for note in sheet.notes:
            st.warning(literal(note))


def _new(sheet: _Sheet, design: Design) -> None:
    orders = {tr("The day comes first"): True, tr("The month comes first"): False}

    def add() -> None:
        typed = st.session_state
        spelling = Spelling(_year(design), orders.get(typed.get("table-order", "")))
        try:
            if file := typed["table-file"]:
                tables = read_data_file(file.name, file.getvalue(), spelling)
            else:
                tables = [read_data_text(typed["table-text"], spelling)]
        except InputError as error:
            sheet.error = str(error)
            sheet.asks_date_order |= isinstance(error, AmbiguousDatesError)
        else:
            sheet.change(lambda draft: _add_all(draft, sheet, tables, typed["table-name"].strip()))

    with st.form("new-table", border=False):
        st.text_input(tr("Name of the table"), key="table-name", placeholder=tr("Slots"), max_chars=200)
        with st.container(horizontal=True, wrap=False):
            label = tr("Paste cells from a sheet, or type the names of the columns")
            st.text_area(label, key="table-text", placeholder=tr(_EXAMPLE), height=260)
            st.file_uploader(tr("Or upload a file"), SHEET_ENDINGS, key="table-file", width=360)
        _messages(sheet)
        with st.container():
            if sheet.asks_date_order:
                st.radio(tr("In these dates"), list(orders), None, key="table-order", horizontal=True)
        st.form_submit_button(tr("Add the table"), type="primary", on_click=guarded(add))


def _add_all(draft: Draft, sheet: _Sheet, tables: list[DataTable], name: str) -> None:
    """A workbook's sheets keep their own names."""
    labels = [each.name if len(tables) > 1 else name or each.name for each in tables]
    if not all(labels):
        raise InputError(tr("A table needs a name."))
    added = [add_table(draft, label, t.columns, t.rows) for label, t in zip(labels, tables, strict=True)]
    sheet.table, sheet.notes = added[0], tuple(note for each in tables for note in each.notes)
    sheet.is_adding = False
    open_part(sheet.table)
    if len(added) > 1:
        notify(tr("Each of the {count} sheets has become a table.", count=len(added)), good=True)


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
    _messages(sheet)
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
    column, kinds = ids[picked], {tr(words): kind for kind, words in _COLUMN_TYPES.items()}
    _name_field(sheet, tr("Its name"), picked, partial(_rename_column, column))
    kind = column_type(grid.rows, column)
    key = f"{sheet.grid_key}-type-{column}-{kind}-{sheet.error}"

    def retype() -> None:
        if (wanted := kinds.get(st.session_state.get(key, ""))) not in (kind, None):
            sheet.change(
                lambda draft: _replace_rows(draft, sheet, grid.columns, grid.retyped(column, wanted))
            )

    index = list(_COLUMN_TYPES).index(kind) if kind in _COLUMN_TYPES else None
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
        sheet.notes = ()
        if sheet.error:
            sheet.error = sentences(sheet.error, tr("The grid is not saved until this is put right."))
        else:
            sheet.saved = rows

    def heading(column: str) -> str:
        kind = _COLUMN_TYPES.get(column_type(grid.rows, column) or "")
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
