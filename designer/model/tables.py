"""Sample data: tables of rows, and what a tool does with one."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from designer.i18n import tr
from designer.model.fields import Id, Part, Text, Values, is_blank

# Over all the tables of a design.
MAX_ROWS = 10_000
MAX_COLUMNS = 50


def columns_of(rows: list[Values]) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def _within_limits(tables: dict[str, list[Values]]) -> dict[str, list[Values]]:
    if sum(map(len, tables.values())) > MAX_ROWS:
        raise ValueError(tr("the tables can have at most {most:,} rows in all", most=MAX_ROWS))
    for name, rows in tables.items():
        if len(columns_of(rows)) > MAX_COLUMNS:
            raise ValueError(tr("“{table}” can have at most {most} columns", table=name, most=MAX_COLUMNS))
    return tables


def _blank_as_empty(raw: Any) -> Any:
    return [] if is_blank(raw) else raw


_Rows = Annotated[list[Values], Field(max_length=MAX_ROWS), BeforeValidator(_blank_as_empty)]
Tables = Annotated[dict[Id, _Rows], AfterValidator(_within_limits)]


class Operation(Part):
    table: Text = ""


class Add(Operation):
    row: Values = {}


class Selection(Operation):
    where: Values = {}
    only: Text = ""


class Find(Selection):
    into: Text = ""


class Change(Selection):
    set: Values = {}


class Remove(Selection):
    pass
