"""A table as one conversation sees it: the design's rows, with that conversation's changes laid over them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from designer.text.folding import fold
from designer.values import Value

Row = dict[str, Value]


@dataclass(frozen=True, slots=True)
class RowChange:
    """`before` is None for a row that was added, and `after` for one that was removed."""

    # Among the design's rows. Added rows are numbered on from their end.
    position: int
    before: Row | None
    after: Row | None


def cell_key(value: Value) -> Hashable:
    """Equal for cells that match: texts without regard to case or width."""
    if isinstance(value, str):
        return _text_key(value)
    # `True` would otherwise match the number 1.
    return (repr(value),) if isinstance(value, list | dict | bool) else value


@lru_cache(maxsize=16_384)
def _text_key(text: str) -> str:
    return " ".join(fold(text).split())


class Table:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self._indexes: dict[str, dict[Hashable, list[int]]] = {}

    def as_changed(self, changes: Sequence[RowChange]) -> list[Row]:
        if not changes:
            return self.rows
        rows, after = self.rows.copy(), {each.position: each.after for each in changes}
        rows += [row for place, row in after.items() if place >= len(self.rows) and row is not None]
        # From the end, so that a removal does not shift the positions that are still to come.
        for place in sorted(after, reverse=True):
            if place < len(self.rows):
                rows[place : place + 1] = [] if (row := after[place]) is None else [row]
        return rows

    def matching(self, changes: Sequence[RowChange], where: Mapping[str, Value]) -> Iterator[tuple[int, Row]]:
        """Each row with its position, in order. A null in `where` matches nothing."""
        if any(value is None for value in where.values()):
            return
        wanted = {column: cell_key(value) for column, value in where.items()}
        changed = {each.position: each.after for each in changes}
        hits = [self._index(column).get(key, []) for column, key in wanted.items()]
        for position in sorted({*(min(hits, key=len) if hits else range(len(self.rows))), *changed}):
            row = changed[position] if position in changed else self.rows[position]
            if row is not None and all(cell_key(row.get(column)) == key for column, key in wanted.items()):
                yield position, row

    def next_position(self, changes: Sequence[RowChange]) -> int:
        return max([len(self.rows), *(each.position + 1 for each in changes)])

    def _index(self, column: str) -> dict[Hashable, list[int]]:
        if column not in self._indexes:
            index = defaultdict(list)
            for position, row in enumerate(self.rows):
                index[cell_key(row.get(column))].append(position)
            self._indexes[column] = index
        return self._indexes[column]


def combined(earlier: Sequence[RowChange], later: Sequence[RowChange]) -> tuple[RowChange, ...]:
    """The net changes: one for each row that differs from the design's."""
    net = {each.position: each for each in earlier}
    for each in later:
        net[each.position] = RowChange(each.position, net.get(each.position, each).before, each.after)
    return tuple(each for _, each in sorted(net.items()) if each.before != each.after)
