"""Tables of sample data: their list, and the dialog in which one is added or edited."""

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
from pages.widgets.components.form import Form, by_label
from pages.widgets.components.named_parts import JUST_ADDED
from pages.widgets.shell.session import guarded, literal, notify, show_notices, workspace

_DIALOG = "table-dialog"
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
class _Dialog:
    design_id: str
    # Empty until a new table has been added.
    table: str
    notes: tuple[str, ...] = ()
    error: str = ""
    asks_date_order: bool = False
    grid: Grid | None = None
    grid_key: str = ""
    # The rows as the grid last saved them. When the design has others, the grid starts again from those.
    saved: list[Document] | None = None

    def change(self, work: Callable[[Draft], object]) -> None:
        """What goes wrong is shown in the dialog, and stays until the next change."""
        self.error = ""
        try:
            workspace().editor.change(self.design_id, work)
        except InputError as error:
            self.error = str(error)


def open_table(design_id: str, table: str = "") -> None:
    st.session_state[_DIALOG] = _Dialog(design_id, table)


def _close() -> None:
    st.session_state.pop(_DIALOG, None)


def tables_form(form: Form) -> None:
    tables = form.design.tables
    label = tr("Tables: sample data ({count})", count=len(tables))
    wanted = (st.session_state.get(JUST_ADDED) or ("",))[0] == "tables"
    with form.fold(label, "tables", ":material/table:", wanted), st.container(gap="xsmall"):
        if not tables:
            st.caption(tr("Rows for tools to find and change, such as customers or free times."))
        for name, rows in tables.items():
            size = trn("{count} row", "{count} rows", len(rows))
            key, label = form.at("tables", name).key("open"), literal(f"{as_heading(name)} · {size}")
            st.button(
                label,
                key,
                icon=":material/edit:",
                type="tertiary",
                on_click=partial(open_table, form.design_id, name),
            )
        st.button(
            tr("New table"), icon=":material/add:", size="small", on_click=partial(open_table, form.design_id)
        )


def table_dialog(design_id: str) -> None:
    """Call it once on a page that can open a table."""
    dialog: _Dialog | None = st.session_state.get(_DIALOG)
    if dialog and dialog.design_id == design_id:
        st.dialog(tr("Sample data"), width="large", on_dismiss=_close)(_content)()


def _content() -> None:
    dialog: _Dialog | None = st.session_state.get(_DIALOG)
    if dialog is None:
        st.rerun()
    design = workspace().designs.open(dialog.design_id).design
    if dialog.table in design.tables:
        _edit(dialog, design)
    else:
        _new(dialog, design)
    show_notices()


def _year(design: Design) -> int:
    return int(design.settings.today[:4])


def _messages(dialog: _Dialog) -> None:
    with st.container(gap="xsmall"):
        if dialog.error:
            st.error(literal(dialog.error))
        for note in dialog.notes:
            st.warning(literal(note))


def _new(dialog: _Dialog, design: Design) -> None:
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
            dialog.error = str(error)
            dialog.asks_date_order |= isinstance(error, AmbiguousDatesError)
        else:
            dialog.change(lambda draft: _add_all(draft, dialog, tables, typed["table-name"].strip()))

    with st.form("new-table", border=False):
        st.text_input(tr("Name of the table"), key="table-name", placeholder=tr("Slots"), max_chars=200)
        with st.container(horizontal=True, wrap=False):
            label = tr("Paste cells from a sheet, or type the names of the columns")
            st.text_area(label, key="table-text", placeholder=tr(_EXAMPLE), height=200)
            st.file_uploader(tr("Or upload a file"), SHEET_ENDINGS, key="table-file", width=360)
        _messages(dialog)
        with st.container():
            if dialog.asks_date_order:
                st.radio(tr("In these dates"), list(orders), None, key="table-order", horizontal=True)
        st.form_submit_button(tr("Add the table"), type="primary", on_click=guarded(add))


def _add_all(draft: Draft, dialog: _Dialog, tables: list[DataTable], name: str) -> None:
    """A workbook's sheets keep their own names."""
    labels = [each.name if len(tables) > 1 else name or each.name for each in tables]
    if not all(labels):
        raise InputError(tr("A table needs a name."))
    added = [add_table(draft, label, t.columns, t.rows) for label, t in zip(labels, tables, strict=True)]
    dialog.table, dialog.notes = added[0], tuple(note for each in tables for note in each.notes)
    if len(added) > 1:
        notify(tr("Each of the {count} sheets has become a table.", count=len(added)), good=True)


def _edit(dialog: _Dialog, design: Design) -> None:
    rows, columns = design.tables[dialog.table], columns_in(design, dialog.table)
    if dialog.grid is None or (dialog.saved, set(dialog.grid.columns)) != (rows, set(columns)):
        dialog.grid, dialog.saved = Grid(columns, rows, _year(design)), rows
        dialog.grid_key = f"grid-{uuid4().hex}"
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        _name_field(dialog, tr("Name of the table"), as_heading(dialog.table), _rename)
        _name_field(dialog, tr("New column"), "", lambda draft, d, text: add_column(draft, d.table, text))
        with st.popover(tr("Change a column"), disabled=not columns):
            _column_fields(dialog, Grid(columns, rows, _year(design)))
        st.space(120)  # for the grid's own toolbar
    _grid(dialog, dialog.grid)
    _messages(dialog)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.caption(
            tr("Type or paste into the grid. Each conversation starts from these rows."), width="stretch"
        )
        delete = guarded(lambda: _delete(dialog))
        st.button(tr("Delete the table"), icon=":material/delete:", type="tertiary", on_click=delete)
        st.button(trc("with a dialog", "Done"), type="primary", on_click=_close)


def _name_field(
    dialog: _Dialog, label: str, shown: str, work: Callable[[Draft, _Dialog, str], object]
) -> None:
    key = f"{dialog.grid_key}-{label}-{shown}"

    def changed() -> None:
        if (text := st.session_state.get(key, shown).strip()) != shown:
            dialog.change(lambda draft: work(draft, dialog, text))

    st.text_input(label, shown, key=key, on_change=guarded(changed), max_chars=200)


def _rename(draft: Draft, dialog: _Dialog, label: str) -> None:
    dialog.table = rename_table(draft, dialog.table, label)


def _rename_column(column: str, draft: Draft, dialog: _Dialog, heading: str) -> None:
    st.session_state["table-column"] = as_heading(rename_column(draft, dialog.table, column, heading))


def _delete(dialog: _Dialog) -> None:
    workspace().editor.change(dialog.design_id, lambda draft: remove_table(draft, dialog.table))
    notify(sentences(tr("The table is deleted."), tr("Undo takes the change back.")), good=True)
    _close()


def _replace_rows(draft: Draft, dialog: _Dialog, columns: list[str], rows: list[Document]) -> None:
    # Refused if someone else has changed the table since it was shown.
    draft.apply([Edit(("tables", dialog.table), dialog.saved, dialog.saved)])
    put_rows(draft, dialog.table, columns, rows)


def _column_fields(dialog: _Dialog, grid: Grid) -> None:
    ids = by_label({column: as_heading(column) for column in grid.columns})
    picked = st.selectbox(tr("Column"), list(ids), key="table-column", placeholder=trc("placeholder", "Pick"))
    if picked not in ids:
        return
    column, kinds = ids[picked], {tr(words): kind for kind, words in _COLUMN_TYPES.items()}
    _name_field(dialog, tr("Its name"), picked, partial(_rename_column, column))
    kind = column_type(grid.rows, column)
    key = f"{dialog.grid_key}-type-{column}-{kind}-{dialog.error}"

    def retype() -> None:
        if (wanted := kinds.get(st.session_state.get(key, ""))) not in (kind, None):
            dialog.change(
                lambda draft: _replace_rows(draft, dialog, grid.columns, grid.retyped(column, wanted))
            )

    index = list(_COLUMN_TYPES).index(kind) if kind in _COLUMN_TYPES else None
    hint = trc("placeholder", "Pick")
    st.selectbox(tr("It holds"), list(kinds), index, key=key, on_change=guarded(retype), placeholder=hint)
    remove = guarded(lambda: dialog.change(lambda draft: remove_column(draft, dialog.table, column)))
    st.button(tr("Delete the column"), icon=":material/delete:", type="tertiary", on_click=remove)


def _grid(dialog: _Dialog, grid: Grid) -> None:
    """Its data stays as it was opened, because new data would take away the cursor and the scrolling."""
    key = dialog.grid_key

    def save() -> None:
        edits, rows = st.session_state[key], list[Document]()

        def work(draft: Draft) -> None:
            rows[:] = grid.edited(edits["edited_rows"], edits["added_rows"], edits["deleted_rows"])
            _replace_rows(draft, dialog, grid.columns, rows)

        dialog.change(work)
        dialog.notes = ()
        if dialog.error:
            dialog.error = sentences(dialog.error, tr("The grid is not saved until this is put right."))
        else:
            dialog.saved = rows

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
        height=380,
        placeholder="",
        column_config={column: st.column_config.TextColumn(heading(column)) for column in grid.columns},
    )
