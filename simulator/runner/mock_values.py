"""Generates valid values of a variable, for a simulated user who has been given none."""

from collections.abc import Iterator
from decimal import Decimal

from designer.i18n import speaking, trc
from designer.model import Design, Variable
from designer.model.pattern_example import matching
from designer.model.value_checks import value_error
from designer.values import Value

_MOST_ITEMS = 3


def mock_values(design: Design, variable: Variable) -> Iterator[Value]:
    """Items that a variable may offer, or else its examples and then other valid values of its type."""
    today = design.settings.today
    if variable.source and (items := _sample_items(design, variable.source)):
        return iter([[item] for item in items] if variable.type == "list" else items)
    texts = [*(matching(variable.pattern, digits) for digits in ("12", "21") if variable.pattern)]
    with speaking(design.language):
        texts += [trc("mock customer", "something"), trc("mock customer", "something else")]
    by_type: dict[str, list[Value]] = {
        "text": list(texts),
        "boolean": [True, False],
        "date": [today, f"{today[:4]}-12-01"],
        "time": ["10:00", "15:00"],
        "datetime": [f"{today}T15:00:00", f"{today}T18:00:00"],
        "list": [[item] for item in variable.options or texts],
        "record": [{}],
    }
    numbers = [Decimal(1), Decimal(2), *(Decimal(text) for text in texts if text.isdecimal())]
    others = [*variable.options, *by_type.get(variable.type, numbers), variable.min, variable.max]
    examples = [[e] if variable.type == "list" and not isinstance(e, list) else e for e in variable.examples]
    return (value for value in (*examples, *others) if value is not None and not value_error(variable, value))


def _sample_items(design: Design, source: str) -> list[Value]:
    """Some of the rows or cells that a `from` may offer, if it names a table or what a tool finds in one."""
    tables = {tool.find.into: tool.find.table for tool in design.capabilities.values() if tool.find}
    first, *rest = source.strip().split(".")
    table, *column = rest if first == "tables" and rest else [tables.get(first, ""), *rest]
    items: list[Value] = []
    for row in design.tables.get(table, []):
        item = row.get(column[0]) if column else row
        items += [item] if item is not None and item not in items else []
        if len(items) == _MOST_ITEMS:
            break
    return items
