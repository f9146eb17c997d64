"""Rows of a table in the inspector: the first few that a tool found, and those that it changed."""

from collections.abc import Iterator

from designer.analysis.columns import as_heading
from designer.i18n import tr, trc
from designer.model.fields import Values
from designer.model.tables import columns_of
from designer.values import MASK, Value, shortened
from pages.widgets.components.feed import Item
from simulator.conversation.history import Entry
from simulator.conversation.secret_columns import secret_columns
from simulator.kernel.trace import Attempted
from simulator.narratives.names import is_rows, value_words
from simulator.workspace import Conversation

_MOST_FOUND, _MOST_CHANGED, _LONGEST_CELL = 5, 3, 60


def row_items(conversation: Conversation, entry: Entry, attempt: Attempted) -> Iterator[Item]:
    program = conversation.program_at(entry.record)
    tool = program.design.capabilities.get(attempt.capability)
    if not (tool and attempt.matched) or attempt.breaches:
        return
    hidden = secret_columns(program, attempt.table)

    def cell(row: Values, column: str) -> str:
        value: Value = MASK if column in hidden else conversation.secrets.value("", row.get(column))
        return "" if value is None else shortened(value_words(value), _LONGEST_CELL)

    def before_and_after(before: Values | None, after: Values | None) -> tuple[tuple[str, ...], ...]:
        sides = {trc("of a row", "Before"): before, trc("of a row", "After"): after}
        rows = [row or {} for row in sides.values()]

        def line(column: str) -> tuple[str, ...]:
            sign = "✎ " if all(rows) and rows[0].get(column) != rows[1].get(column) else ""
            return sign + as_heading(column), *(cell(row, column) if row else "–" for row in rows)

        return ("", *sides), *map(line, columns_of(rows))

    shown = len(changes := attempt.rows[:_MOST_CHANGED])
    yield from (Item("", "within", table=before_and_after(change.before, change.after)) for change in changes)
    if tool.find:
        found: Value = conversation.history.steps[entry.step - 1].after.variables.get(tool.find.into)
        rows = [found] if isinstance(found, dict) else found[:_MOST_FOUND] if is_rows(found) else []
        if shown := len(rows):
            columns = columns_of(rows)
            lines = (tuple(cell(row, column) for column in columns) for row in rows)
            yield Item("", "within", table=(tuple(map(as_heading, columns)), *lines))
    if 0 < shown < attempt.matched:
        yield Item(tr("And {count} more.", count=attempt.matched - shown), "within quiet")
