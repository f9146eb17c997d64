"""How the tables have changed, in a few sentences however many rows did."""

from collections import Counter
from collections.abc import Iterator

from designer.analysis.columns import as_heading
from designer.diff.change import Change
from designer.expressions.tables import Row
from designer.i18n import commas, tr, trn
from designer.model import Design
from designer.model.tables import columns_of
from designer.values import to_json


def tables(before: Design, after: Design) -> Iterator[Change]:
    for name in {**after.tables, **before.tables}:
        old, new, table = before.tables.get(name), after.tables.get(name), as_heading(name)
        if old is None:
            count = len(new or [])
            told = trn(
                "Adds the table “{table}”, with {count} row.",
                "Adds the table “{table}”, with {count} rows.",
                count,
                table=table,
            )
            yield Change("added", told)
        elif new is None:
            yield Change("removed", tr("Removes the table “{table}”.", table=table))
        elif to_json(old) != to_json(new) and (moves := list(_moves(old, new))):
            yield Change("changed", tr("The table “{table}”: {changes}.", table=table, changes=commas(moves)))


def _moves(old: list[Row], new: list[Row]) -> Iterator[str]:
    """It quotes no cell, since one may be a secret."""
    was, now = columns_of(old), columns_of(new)
    if old and new:
        yield from (tr("column “{name}” added", name=as_heading(c)) for c in now if c not in was)
        yield from (tr("column “{name}” removed", name=as_heading(c)) for c in was if c not in now)
    shared = [column for column in was if column in now]
    rows_before, rows_after = ([to_json([row.get(c) for c in shared]) for row in rows] for rows in (old, new))
    gone = (Counter(rows_before) - Counter(rows_after)).total()
    come = gone + len(new) - len(old)
    if changed := min(gone, come):
        yield trn("{count} row changed", "{count} rows changed", changed)
    if come > changed:
        yield trn("{count} row added", "{count} rows added", come - changed)
    if gone > changed:
        yield trn("{count} row removed", "{count} rows removed", gone - changed)
    if not gone and not come and rows_before != rows_after:
        yield tr("rows in another order")
