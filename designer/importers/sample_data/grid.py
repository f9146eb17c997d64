"""A table as it is edited in a grid of texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from designer.analysis.columns import as_heading, column_type
from designer.errors import InputError
from designer.expressions.tables import Row
from designer.formats.form_values import read_typed, write_typed
from designer.i18n import tr
from designer.importers.sample_data.cells import (
    Column,
    Spelling,
    check_date_order,
    is_blank,
    read_cell,
    read_column,
    spelling_in,
)
from designer.values import Value

# What was typed into some cells of a row.
Typed = Mapping[str, str | None]


def cell_text(value: Value) -> str:
    if isinstance(value, Decimal) and value.as_tuple().exponent == -2:
        return str(value)
    return write_typed(value)


@dataclass(frozen=True)
class Grid:
    """The table as it was when the grid was opened. Every edit is counted from there."""

    columns: list[str]
    rows: list[Row]
    year: int

    def edited(
        self, changed: Mapping[int, Typed], added: Sequence[Typed], deleted: Sequence[int]
    ) -> list[Row]:
        """A typed cell must fit its column, and an empty column takes its type from what is typed."""
        rows = [*map(dict, self.rows), *(dict.fromkeys(self.columns) for _ in added)]
        typed = {**changed, **dict(enumerate(added, len(self.rows)))}
        gone = set(deleted)
        for name in self.columns:
            cells = [
                (place + 1, (row[name] or "").strip())
                for place, row in typed.items()
                if name in row and place not in gone
            ]
            kind = column_type(self.rows, name) if cells else None
            for (line, _), value in zip(cells, self._values(Column(name, cells), kind), strict=True):
                rows[line - 1][name] = value
        return [
            row
            for place, row in enumerate(rows)
            if place not in gone and (place not in typed or any(cell is not None for cell in row.values()))
        ]

    def retyped(self, name: str, kind: str) -> list[Row]:
        column = Column(name, [(line, cell_text(row.get(name))) for line, row in enumerate(self.rows, 1)])
        values = self._values(column, kind)
        if kind == "number":
            values = [value and value.normalize() + 0 for value in values]
        return [row | {name: value} for row, value in zip(self.rows, values, strict=True)]

    def _values(self, column: Column, kind: str | None) -> list[Value]:
        spelling = spelling_in([column], Spelling(self.year))
        if kind is None:
            return read_column(column, spelling, [])
        if kind in ("date", "datetime"):
            check_date_order(column, spelling)
        return [_value(column.name, line, text, kind, spelling) for line, text in column.cells]


def _value(column: str, line: int, text: str, kind: str, spelling: Spelling) -> Value:
    value = None if kind in ("list", "record") else read_cell(text, kind, spelling)
    try:
        value = read_typed(text, kind) if value is None and not is_blank(text) else value
    except InputError as error:
        raise InputError(
            tr("Row {row}, “{column}”: {error}", row=line, column=as_heading(column), error=error)
        ) from None
    return value + Decimal("0.00") if kind == "money" and value is not None else value
