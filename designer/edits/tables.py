"""Edits to tables of sample data and their columns."""

from collections.abc import Iterator, Sequence

from designer.analysis.columns import EMPTY_TABLES, as_heading, columns_in, table_of
from designer.analysis.references import Reference, references
from designer.analysis.table_rows import columns_read
from designer.edits.draft import Draft, id_for
from designer.edits.personas import follow_column
from designer.edits.rename import rename
from designer.errors import InputError
from designer.expressions import literal
from designer.expressions.tables import Row
from designer.i18n import all_of, tr
from designer.model import Design
from designer.model.tables import MAX_COLUMNS, MAX_ROWS
from designer.values import Document

_CELL_ENTRIES = ("where", "row", "set")


def add_table(draft: Draft, label: str, columns: Sequence[str], rows: list[Row]) -> str:
    name = id_for(label, draft.parts("tables"))
    put_rows(draft, name, columns, rows)
    return name


def put_rows(draft: Draft, table: str, columns: Sequence[str], rows: list[Row]) -> None:
    others = sum(len(each) for name, each in draft.parts("tables").items() if name != table)
    if others + len(rows) > MAX_ROWS:
        raise InputError(
            tr(
                "The tables would have {count:,} rows in all, and can have at most {most:,}.",
                count=others + len(rows),
                most=MAX_ROWS,
            )
        )
    if len(columns) > MAX_COLUMNS:
        raise InputError(tr("A table can have at most {most} columns.", most=MAX_COLUMNS))
    draft.put(("tables", table), rows)
    _remember_columns(draft, table, () if rows else columns)


def _remember_columns(draft: Draft, table: str, columns: Sequence[str]) -> None:
    known = draft.get(EMPTY_TABLES)
    others = {name: each for name, each in known.items() if name != table} if isinstance(known, dict) else {}
    draft.put(EMPTY_TABLES, others | ({table: list(columns)} if columns else {}) or None)


def rename_table(draft: Draft, table: str, label: str) -> str:
    if not label.strip():
        raise InputError(tr("A table needs a name."))
    new, columns = id_for(label, ()), columns_in(draft.design, table)
    rename(draft, "tables", table, new)
    _remember_columns(draft, table, ())
    put_rows(draft, new, columns, draft.need(("tables", new)))
    return new


def remove_table(draft: Draft, table: str) -> None:
    """A tool that uses it stays, for a check to find."""
    draft.put(("tables", table), None)
    _remember_columns(draft, table, ())


def add_column(draft: Draft, table: str, heading: str) -> str:
    columns = columns_in(draft.design, table)
    column = _free_column(heading, columns)
    put_rows(draft, table, [*columns, column], [row | {column: None} for row in _rows(draft, table)])
    return column


def remove_column(draft: Draft, table: str, column: str) -> None:
    users = [
        f"“{draft.design.label_of('capabilities', tool)}”"
        for tool, operation in _operations_on(draft, table)
        if any(column in operation.get(entries, {}) for entries in _CELL_ENTRIES)
    ]
    if users:
        raise InputError(
            tr("Take “{column}” out of {tools} first.", column=as_heading(column), tools=all_of(users))
        )
    columns = [each for each in columns_in(draft.design, table) if each != column]
    rows = [{key: cell for key, cell in row.items() if key != column} for row in _rows(draft, table)]
    put_rows(draft, table, columns, rows if columns else [])


def rename_column(draft: Draft, table: str, old: str, heading: str) -> str:
    """Renames it in the rows, in the table's tools, and wherever an expression reads it from such a row."""
    columns = columns_in(draft.design, table)
    new = _free_column(heading, [each for each in columns if each != old])

    def renamed(cells: Row) -> Row:
        return {new if key == old else key: cell for key, cell in cells.items()}

    rows = list(map(renamed, _rows(draft, table)))
    put_rows(draft, table, [new if each == old else each for each in columns], rows)
    for reference in [each for each in references(draft.document) if old in each.text]:
        if (text := _with_column(draft.design, reference, table, old, new)) != reference.text:
            reference.rewrite(text)
    for _, operation in _operations_on(draft, table):
        operation.update({key: renamed(operation[key]) for key in _CELL_ENTRIES if key in operation})
    follow_column(draft, table, old, new)
    return new


def _rows(draft: Draft, table: str) -> list[Row]:
    rows: list[Row] = draft.need(("tables", table))
    return rows


def _free_column(heading: str, taken: Sequence[str]) -> str:
    if not heading.strip() or id_for(heading, ()) in taken:
        raise InputError(tr("A column needs a name of its own; “{name}” is taken or empty.", name=heading))
    return id_for(heading, ())


def _operations_on(draft: Draft, table: str) -> Iterator[tuple[str, Document]]:
    for name, tool in draft.design.capabilities.items():
        if tool.verb and table_of(tool) == table:
            yield name, draft.need(("capabilities", name, tool.verb))


def _with_column(design: Design, reference: Reference, table: str, old: str, new: str) -> str:
    text = reference.text
    for owner, token in sorted(columns_read(design, reference), key=lambda each: -each[1].start):
        if (owner, token.value) == (table, old):
            text = (
                text[: token.start] + (literal(new) if token.kind == "literal" else new) + text[token.end :]
            )
    return text
