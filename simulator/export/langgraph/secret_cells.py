"""Placeholders for the cells of sample tables that hold secrets, which may be thousands."""

import re
from decimal import Decimal
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

from designer.expressions.tables import Row, cell_key
from designer.model import Variable
from designer.model.value_checks import value_error
from designer.values import Value, leaves, show
from simulator.conversation.secret_columns import fields_read_as_secrets, secret_columns
from simulator.export.common.secret_placeholders import replaced
from simulator.kernel import Mask, Program

# Enough for random digits to make a date, nearly always.
_TRIES = 300


def with_secret_cells_replaced(
    program: Program, placeholders: dict[str, Value], taken: set[str]
) -> tuple[dict[str, list[Row]], dict[str, Value]]:
    """The design's tables, and the placeholder of each secret cell. It is random unless one is given."""
    secrets = [program.variables[name] for name in sorted(program.secrets)]
    public = {show(each) for variable in secrets for each in leaves([variable.examples, variable.options])}
    given = {cell_key(secret): placeholder for secret, placeholder in placeholders.items()}
    used: dict[str, Value] = {}
    mask, rng, taken = Mask(placeholders), Random(0), set(taken)

    def hidden(cell: Value) -> Value:
        if isinstance(cell, list):
            return [hidden(part) for part in cell]
        if isinstance(cell, dict):
            return {name: hidden(part) for name, part in cell.items()}
        text = show(cell)
        if isinstance(cell, bool) or text in public or not any(map(str.isalnum, text)):
            return cell
        if (key := cell_key(text)) not in given:
            given[key] = _random_like(cell, secrets, taken, rng)
            taken.add(show(given[key]))
        used[text] = _of_the_same_type(cell, given[key])
        return used[text]

    def ordinary(cell: Value) -> Value:
        return cell if mask.value(cell) == cell else replaced(cell, placeholders, program.secrets)

    tables, named = {}, {*program.secrets, *fields_read_as_secrets(program)}
    for table, rows in program.design.tables.items():
        columns = named | (secret_columns(program, table) - _searched_openly(program, table))
        tables[table] = [
            {column: hidden(cell) if column in columns else ordinary(cell) for column, cell in row.items()}
            for row in rows
        ]
    return tables, used


def _of_the_same_type(cell: Value, placeholder: Value) -> Value:
    if placeholder is None or type(placeholder) is type(cell):
        return placeholder
    return show(placeholder) if isinstance(cell, str) else Decimal(placeholder)


def _random_like(cell: str | Decimal, secrets: list[Variable], taken: set[str], rng: Random) -> Value:
    """Of the cell's shape, and valid for the secrets that the cell is valid for. None if none is found."""

    def other(found: re.Match[str]) -> str:
        sign = found[0]
        return rng.choice(
            digits if sign.isdigit() else ascii_lowercase if sign.islower() else ascii_uppercase
        )

    fitted, is_text = [each for each in secrets if not value_error(each, cell)], isinstance(cell, str)
    shape = show(cell) if is_text else show(cell).partition("E")[0]
    for _ in range(_TRIES):
        text = re.sub(r"[^\W_]", other, shape)
        candidate = text if is_text else Decimal(text)
        if show(candidate) not in taken and not any(value_error(each, candidate) for each in fitted):
            return candidate
    return None


def _searched_openly(program: Program, table: str) -> set[str]:
    """The columns that tools match only against what is no secret, though the rows found may be one."""
    operations = [t.operation for t in program.tools.values() if t.operation and t.operation.table == table]
    cells = [cell for each in operations for cell in (*each.where.items(), *each.values.items())]
    secret = {column for column, value in cells if value.reveals & program.secrets}
    return {column for each in operations for column in each.where} - secret
