"""A design's tables as documents show them: their columns, their first rows, and the tools that use them."""

from dataclasses import dataclass

from designer.analysis.columns import as_heading
from designer.i18n import trc
from designer.model.tables import columns_of
from designer.values import MASK, Value, shortened
from simulator.conversation.secret_columns import secret_columns
from simulator.export.common.tables import Table, operation_text
from simulator.export.common.words import Words
from simulator.kernel import Program

_MOST_ROWS, _LONGEST_CELL = 5, 80


@dataclass(frozen=True)
class TableSample:
    name: str
    size: int
    first_rows: Table
    # What each tool does with it, by the tool's label.
    uses: list[tuple[str, str]]


def table_samples(words: Words, program: Program) -> list[TableSample]:
    return [_sample(words, program, name) for name in words.design.tables]


def _sample(words: Words, program: Program, name: str) -> TableSample:
    design, hidden = words.design, secret_columns(program, name)
    rows = design.tables[name]
    columns = columns_of(rows)

    def cell(column: str, value: Value) -> str:
        if value is None:
            return ""
        return MASK if column in hidden else shortened(words.value(value), _LONGEST_CELL)

    first = [[cell(column, row.get(column)) for column in columns] for row in rows[:_MOST_ROWS]]
    uses = [
        (design.label_of("capabilities", tool), operation_text(words, tool))
        for tool, each in design.capabilities.items()
        if each.operation and each.operation.table == name
    ]
    return TableSample(as_heading(name), len(rows), Table(list(map(as_heading, columns)), first), uses)


def columns_table(samples: list[TableSample]) -> Table:
    """A row for each column of each table."""
    rows = [
        [
            sample.name,
            str(sample.size),
            column,
            "\n".join(row[place] for row in sample.first_rows.rows),
            "\n".join(tool for tool, _ in sample.uses),
        ]
        for sample in samples
        for place, column in enumerate(sample.first_rows.headings or [""])
    ]
    headings = [
        trc("report", "Table"),
        trc("report", "Rows"),
        trc("report", "Column"),
        trc("report", "In the first rows"),
        trc("report", "Used by"),
    ]
    return Table(headings, rows)
