"""The rows of a table that a design cannot tell apart as customers, so that a batch plays them as one.

Two rows are alike if they differ only in values that are copied and matched but never computed with, and
that occur nowhere else. Swapping two such rows would change nothing but the words of a conversation.
"""

import re
from collections import Counter
from collections.abc import Hashable

from networkx.utils import UnionFind

from designer.analysis.references import references_in
from designer.expressions import formula_in
from designer.expressions.tables import Row, cell_key
from designer.model import Design
from designer.model.tables import Selection, columns_of
from designer.model.value_checks import value_error
from designer.values import Value, leaves, show
from simulator.batches.facts import as_value_of
from simulator.batches.user_state import Recall
from simulator.runner.mock_values import mock_values

_PATH = re.compile(r"\w+(?:\s*\.\s*\w+)*")
# Smaller tables are not worth the analysis.
_FEWEST_ROWS = 12
# A customer's wrong value is taken from the first rows.
_ROWS_KEPT_APART = 2


class RowRecall(Recall):
    """An even draw of a row, which gives the first of those that are like it."""

    def __init__(self, name: str, firsts: list[int]) -> None:
        self._firsts, self._sizes = firsts, Counter(firsts)
        super().__init__(name, len(firsts), list(self._sizes))

    def pick(self, roll: float) -> int:
        return self._firsts[int(roll * len(self._firsts))]

    def chance(self, start: int) -> float:
        return self._sizes[start] / len(self._firsts)


class _Copies:
    """Groups of variables, fields and columns between which values are copied or matched, all by name."""

    def __init__(self, design: Design) -> None:
        self._groups: UnionFind[str] = UnionFind()
        computed = set[str]()
        self.paths: set[str] = set()
        for each in references_in(design):
            if each.role not in ("expression", "row_expression") or each.place[0] == "scenarios":
                continue
            paths = [re.sub(r"\s", "", path) for path in _PATH.findall(each.text)]
            self.paths.update(paths)
            names = [path.rpartition(".")[2] for path in paths]
            is_stored = bool(each.prefix) or each.key == "formula"
            target = re.findall(r"\w+", str(each.key) if each.prefix else each.place[1])[-1:] * is_stored
            if target and _PATH.fullmatch(each.text) and paths[0].split(".")[0] in (*design.variables, "row"):
                self._groups.union(*target, *names)
            else:
                computed.update(target, names)
        computed.update(name for tool in design.capabilities.values() for name in (*tool.takes, *tool.gives))
        computed.update(name for name, variable in design.variables.items() if variable.source)
        self._computed = {self._groups[name] for name in computed}

    def is_computed_with(self, name: str) -> bool:
        return self._groups[name] in self._computed

    def are_linked(self, one: str, other: str) -> bool:
        return bool(self._groups[one] == self._groups[other])


def first_alike(design: Design, table: str) -> list[int]:
    """For each row, the position of the first one that is like it."""
    rows = design.tables[table]
    columns = _columns_only_copied(design, table) if len(rows) >= _FEWEST_ROWS else {}
    if not columns:
        return list(range(len(rows)))
    known = {
        *map(
            _key,
            leaves(
                design.model_dump(exclude_unset=True, exclude={"tables", "scenarios", "business", "layout"})
            ),
        ),
        *(_key(value) for each in design.variables.values() for value in mock_values(design, each)),
        *(_key(cell) for row in rows[:_ROWS_KEPT_APART] for cell in row.values()),
    }
    cells = {
        (name, column): {_key(leaf) for row in each for leaf in leaves(row.get(column))}
        for name, each in design.tables.items()
        for column in columns_of(each)
    }
    elsewhere = {
        column: known.union(*(values for place, values in cells.items() if place != (table, column)))
        for column in columns
    }

    def look(row: Row, column: str) -> Hashable:
        cell = row[column]
        if column not in columns or isinstance(cell, list | dict | None) or _key(cell) in elsewhere[column]:
            return column, repr(cell)
        variables = [design.variables[name] for name in columns[column]]
        return (
            column,
            type(cell).__name__,
            *(value_error(each, as_value_of(each, cell)) for each in variables),
        )

    firsts: dict[Hashable, int] = {}
    return [firsts.setdefault(tuple(look(row, c) for c in row), place) for place, row in enumerate(rows)]


def _columns_only_copied(design: Design, table: str) -> dict[str, list[str]]:
    """Each with the variables that its values can reach. Empty unless the rows are only looked up singly."""
    rows, copies = design.tables[table], _Copies(design)
    columns = columns_of(rows)
    unique = {column for column in columns if len({_key(row.get(column)) for row in rows}) == len(rows)}
    operations = (tool.operation for tool in design.capabilities.values())
    selections = [each for each in operations if isinstance(each, Selection) and each.table == table]
    records = [
        tool.find.into for tool in design.capabilities.values() if tool.find and tool.find in selections
    ]
    compared = {(c, formula_in(v)) for each in selections for c, v in each.where.items()}
    given = [column for column, source in compared if source in design.collected]
    if (
        # With two variables for one column, a customer names another row besides its own.
        len(set(given)) < len(given)
        or any(unique.isdisjoint(each.where) for each in selections)
        or any(map(copies.is_computed_with, records))
        or any(path.split(".")[:2] in (["message"], ["tables", table]) for path in copies.paths)
    ):
        return {}
    return {
        column: [name for name in design.variables if copies.are_linked(name, column)]
        for column in columns
        if not copies.is_computed_with(column)
    }


def _key(value: Value) -> Hashable:
    return cell_key(show(value))
