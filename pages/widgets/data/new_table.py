"""A new table from a sheet, previewed with the type of each column."""

from collections.abc import Callable

import streamlit as st

from designer.analysis.columns import as_heading
from designer.edits import Draft
from designer.edits.tables import add_table
from designer.errors import InputError
from designer.i18n import commas, tr, tr_noop, trn
from designer.importers.sample_data import DataTable, data_template, read_data_file, read_data_text
from designer.importers.sample_data.cells import AmbiguousDatesError, Spelling
from designer.importers.sample_data.grid import cell_text
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.components.sheet_preview import left_out_list, template_button
from pages.widgets.data.pending_sheet import PendingSheet, discard, pending_sheet
from pages.widgets.shell.session import literal, notify

_EXAMPLE = tr_noop("Doctor, Day, Time, Free\nDr Patel, 8 Jan 2026, 9:00, yes")
_ROWS_SHOWN, _LONGEST_CELL = 4, 40


def new_table(form: Form, year: int, on_added: Callable[[str], object]) -> None:
    key = form.key("new-table")
    pending = pending_sheet(key)
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        name_key = f"{pending.key}-name"
        st.text_input(tr("Name of the table"), key=name_key, placeholder=tr("Slots"), max_chars=200)
        template_button(tr("Table"), data_template)
    with st.container(horizontal=True, wrap=False):
        pending.fields(tr("Paste cells from a sheet, or type the names of the columns"), tr(_EXAMPLE), 360)
    if pending.is_empty:
        st.button(tr("Preview"))  # a click anywhere sends the text
        return
    if not (tables := _tables_in(pending, year)):
        return
    ticks = [f"{pending.widget_key}-sheet-{number}" for number in range(len(tables))]
    ticked = [each for each, tick in zip(tables, ticks, strict=True) if st.session_state.get(tick, True)]
    kept, added = [each for each in ticked if each.columns], list[str]()

    def below_the_picker(number: int) -> None:
        if len(tables) > 1:
            st.checkbox(tr("Add this sheet"), True, ticks[number])
        _first_rows(number, tables[number])

    def work(draft: Draft) -> None:
        # A workbook's sheets keep their own names.
        name = st.session_state.get(name_key, "").strip() if len(kept) == 1 else ""
        if not all(name or each.name for each in kept):
            raise InputError(tr("A table needs a name."))
        added[:] = [add_table(draft, name or each.name, each.columns, each.rows) for each in kept]

    save = form.change(work)

    def add() -> None:
        if save():
            discard(key)
            on_added(added[0])
            if len(added) > 1:
                notify(tr("Each of the {count} sheets has become a table.", count=len(added)), good=True)

    notes = [note for each in tables for note in each.notes]
    noted = tr("Left out or worth a look: {count}", count=len(notes))
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        counts = [
            trn("{count} table", "{count} tables", len(kept)),
            trn("{count} row", "{count} rows", sum(len(each.rows) for each in kept)),
        ]
        st.markdown(f"**{commas(counts)}**" + (f" · {noted}" if notes else ""), width="stretch")
        label = tr("Add the tables") if len(kept) > 1 else tr("Add the table")
        st.button(label, type="primary", on_click=add, disabled=not kept)
        st.button(tr("Discard"), on_click=discard, args=[key])
    pending.pick_columns([each.header for each in tables], below_the_picker)
    left_out_list("table-notes", notes, noted)


def _tables_in(pending: PendingSheet, year: int) -> list[DataTable]:
    """None, with the reason shown, if the sheet cannot be read."""
    orders = {tr("The day comes first"): True, tr("The month comes first"): False}
    order_key = f"{pending.widget_key}-order"
    spelling = Spelling(year, orders.get(st.session_state.get(order_key) or ""))

    def read() -> list[DataTable]:
        if file := pending.file:
            return read_data_file(file.name, file.getvalue(), spelling, pending.choices)
        return [read_data_text(pending.text, spelling, pending.choices)]

    tables = pending.read(read, spelling)
    with st.container(gap="xsmall"):
        if isinstance(tables, InputError):
            (st.info if isinstance(tables, AmbiguousDatesError) else st.error)(literal(str(tables)))
    with st.container():
        if isinstance(tables, AmbiguousDatesError) or spelling.day_first is not None:
            st.radio(tr("In these dates"), list(orders), None, key=order_key, horizontal=True)
    return [] if isinstance(tables, InputError) else tables


def _first_rows(number: int, table: DataTable) -> None:
    """As they will be stored."""
    rows = [
        tuple(cell_text(cell)[:_LONGEST_CELL] for cell in row.values()) for row in table.rows[:_ROWS_SHOWN]
    ]
    if rows:
        feed(
            f"first-rows-{number}", "facts", [Item("", table=(tuple(map(as_heading, table.columns)), *rows))]
        )
