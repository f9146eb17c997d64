"""The columns of a design's tables: their names and types, and the expressions that read them."""

import re
from collections.abc import Mapping
from decimal import Decimal

from designer.analysis.table_rows import table_held_by
from designer.expressions import is_name, literal
from designer.expressions.dates import EXAMPLES
from designer.model import Capability, Design, Variable
from designer.model.data import type_of
from designer.model.tables import columns_of
from designer.model.value_checks import value_error
from designer.text.normalize import any_of, name_as_words
from designer.values import Value

# A table keeps its columns in its rows. While it has none, the layout remembers them.
EMPTY_TABLES = ("layout", "columns")

_MONEY = re.compile(  # not shown
    any_of("price|cost|fee|fare|amount|total|balance|salary|refund|deposit|rent", "价|费|金额|余额|款|薪")
)
_CODE = re.compile(  # not shown
    any_of("phone|telephone|mobile|tel|zip|postcode|pin|sku", "电话|手机|邮编")
    + r"|(?<![a-z])(id|no|number|code|ref|reference)\W*$|[号码]$"
)
_CALENDAR = {kind: Variable.model_validate({"type": kind}) for kind in EXAMPLES}


def as_heading(name: str) -> str:
    """A table's or a column's name as people read it."""
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def names_money(column: str) -> bool:
    return _MONEY.search(name_as_words(column).lower()) is not None


def names_a_code(column: str) -> bool:
    return _CODE.search(name_as_words(column).lower()) is not None


def columns_in(design: Design, table: str) -> list[str]:
    """Those of its rows, and those that a tool writes."""
    rows, remembered = design.tables.get(table, []), design.layout.get(EMPTY_TABLES[1])
    listed = remembered.get(table) if isinstance(remembered, dict) and not rows else None
    own = [each for each in listed if isinstance(each, str)] if isinstance(listed, list) else columns_of(rows)
    tools = (tool for tool in design.capabilities.values() if table_of(tool) == table)
    return list(dict.fromkeys([*own, *(column for tool in tools for column in written_by(tool))]))


def table_of(tool: Capability) -> str:
    return tool.operation.table if tool.operation else ""


def written_by(tool: Capability) -> Mapping[str, Value]:
    return tool.add.row if tool.add else tool.change.set if tool.change else {}


def column_type(rows: list[dict[str, Value]], column: str) -> str | None:
    """The variable type that fits every cell. None if the column is empty, or mixes types."""
    cells = [cell for row in rows if (cell := row.get(column)) is not None]
    if len(set(map(type, cells))) != 1:
        return None
    if isinstance(cells[0], Decimal):
        has_cents = all(cell.as_tuple().exponent == -2 for cell in cells)
        return "money" if has_cents or names_money(column) else "number"
    fitting = (kind for kind, shape in _CALENDAR.items() if not any(value_error(shape, c) for c in cells))
    return type_of(cells[0]) or next(fitting, "text")


def field_of(owner: str, name: str) -> str:
    """The expression for a field of a row, or for a table of `tables`."""
    return f"{owner}.{name}" if is_name(name) else f"{owner}[{literal(name)}]"


def row_variables(design: Design) -> dict[str, str]:
    """The table of each variable that holds a row or rows: what a tool finds, and what is picked from it."""
    return {name: table for name in design.variables if (table := table_held_by(design, name))}
