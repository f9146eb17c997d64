"""Values as the inspector's tables: plain values together, and a table for each record or list."""

from collections.abc import Iterator

from designer.analysis.columns import as_heading
from designer.i18n import commas, tr, trc, trn
from designer.model.fields import Values
from designer.model.tables import columns_of
from designer.values import Value, shortened
from pages.widgets.components.feed import Item
from simulator.conversation.history import Entry
from simulator.conversation.secret_columns import without_secret_columns
from simulator.kernel.trace import Attempted
from simulator.narratives.names import is_rows, rows_words, value_words
from simulator.workspace import Conversation

_MOST_ROWS, _MOST_FIELDS, _MOST_CHANGED_ROWS, _LONGEST_CELL = 5, 30, 3, 120
_NOTHING = "–"

# A label, and its value in each column.
Line = tuple[str, *tuple[Value, ...]]


def safe_values(conversation: Conversation, record: int, values: Values) -> Values:
    """With secrets masked, even a column that nobody typed, and picked rows as the agent shows them."""
    return conversation.shown(record, without_secret_columns(conversation.program_at(record), values))


def in_brief(value: Value) -> str:
    """For a cell or a line, where a record or its like would be a paragraph."""
    if value is None:
        return _NOTHING
    if is_rows(value):
        return rows_words(value)
    if isinstance(value, dict) and value:
        return trn("{count} field", "{count} fields", len(value))
    if isinstance(value, list) and value:
        return shortened(commas(map(in_brief, value)), _LONGEST_CELL)
    return shortened(value_words(value), _LONGEST_CELL)


def change_tables(lines: list[Line]) -> Iterator[Item]:
    """Each line has a value before, and one after."""
    return _tables(lines, (trc("of a row", "Before"), trc("of a row", "After")))


def value_tables(lines: list[Line]) -> Iterator[Item]:
    """Each line has one value."""
    return _tables(lines, (tr("Value"),))


def _tables(lines: list[Line], headings: tuple[str, ...]) -> Iterator[Item]:
    records = [line for line in lines if _is_a_record(line)]
    plain = [line for line in lines if line not in records]
    yield from _table("", headings, plain)
    for label, *sides in records:
        yield from _record(label, headings, sides)


def _is_a_record(line: Line) -> bool:
    sides = [side for side in line[1:] if side is not None]
    return any(sides) and all(isinstance(side, dict) for side in sides)


def _record(label: str, headings: tuple[str, ...], sides: list[Value]) -> Iterator[Item]:
    """✎ marks the fields in which two records differ."""
    flat = [dict(_fields(side or {})) for side in sides]
    names, lines = columns_of(flat), list[Line]()
    for name in names[:_MOST_FIELDS]:
        values = [side.get(name) for side in flat]
        lines.append((f"✎ {name}" if all(flat) and values[0] != values[-1] else name, *values))
    yield from _table(label, headings, lines)
    yield from _more(len(names) - _MOST_FIELDS)


def _fields(record: Values, within: str = "") -> Iterator[tuple[str, Value]]:
    for name, value in record.items():
        label = within + as_heading(str(name))
        if isinstance(value, dict) and value:
            yield from _fields(value, f"{label} › ")
        else:
            yield label, value


def _table(title: str, headings: tuple[str, ...], lines: list[Line]) -> Iterator[Item]:
    """A list is counted in its cell, and then drawn as it stands in the last column."""

    def cell(value: Value) -> str:
        return trn("{count} item", "{count} items", len(value)) if _is_long_list(value) else in_brief(value)

    if lines:
        rows = ((label, *map(cell, values)) for label, *values in lines)
        yield Item("", "values", table=((title, *headings), *rows))
    for label, *_, value in lines:
        if is_rows(value) or _is_long_list(value):
            yield from _list(label.removeprefix("✎ "), value)


def _is_long_list(value: Value) -> bool:
    return isinstance(value, list) and len(value) > 1 and not is_rows(value)


def _list(label: str, items: list[Value]) -> Iterator[Item]:
    first = items[:_MOST_ROWS]
    if is_rows(items):
        rows = [dict(_fields(row)) for row in first]
        columns = columns_of(rows)[:_MOST_FIELDS]
        yield Item(label, "caption")
        yield Item("", table=(tuple(columns), *(tuple(in_brief(r.get(c)) for c in columns) for r in rows)))
    else:
        yield Item("", "values", table=((label,), *((in_brief(item),) for item in first)))
    yield from _more(len(items) - _MOST_ROWS)


def _more(count: int) -> list[Item]:
    return [Item(tr("And {count} more.", count=count), "quiet")] if count > 0 else []


def changed_rows(conversation: Conversation, entry: Entry, attempt: Attempted) -> Iterator[Item]:
    """The first few rows that a tool changed in its table."""
    if attempt.breaches or not attempt.rows:
        return
    program, title = conversation.program_at(entry.record), as_heading(attempt.table)
    for change in attempt.rows[:_MOST_CHANGED_ROWS]:
        sides = without_secret_columns(program, {"": [change.before, change.after]})[""]
        before, after = conversation.secrets.value("", sides)
        yield from change_tables([(title, before, after)])
    yield from _more(attempt.matched - _MOST_CHANGED_ROWS)
