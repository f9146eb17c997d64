"""Spatial hashing: finds the rectangles and lines near a place without looking at all of them."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, dist
from typing import Generic, TypeVar

from designer.layout.geometry import Curve, Point, Rect, between, flattened

Key = TypeVar("Key", bound=Hashable)

# The squares of the grid that something touches. None if they are too many to list: it may be anywhere.
_Cells = frozenset[tuple[int, int]] | None
_CELL_SIZE, _MOST_CELLS = 256, 1000
_LONGEST = _CELL_SIZE * _MOST_CELLS
# A rectangle is also found from this far outside it.
SLACK = 4


@lru_cache(maxsize=16384)
def _cells_of(rect: Rect, slack: float = 0) -> _Cells:
    across, down = (
        range(int((at - size / 2 - slack) // _CELL_SIZE), int((at + size / 2 + slack) // _CELL_SIZE) + 1)
        for at, size in ((rect.x, rect.w), (rect.y, rect.h))
    )
    return frozenset(product(across, down)) if len(across) * len(down) <= _MOST_CELLS else None


def _cells_between(start: Point, end: Point) -> Iterator[tuple[int, int]]:
    """From the start onwards, with repeats. A piece shorter than a cell touches at most four."""
    pieces = ceil(dist(start, end) / _CELL_SIZE) or 1
    column, row = int(start[0] // _CELL_SIZE), int(start[1] // _CELL_SIZE)
    yield column, row
    for piece in range(1, pieces + 1):
        x, y = between(start, end, piece / pieces)
        next_column, next_row = int(x // _CELL_SIZE), int(y // _CELL_SIZE)
        if next_column != column and next_row != row:
            yield from ((column, next_row), (next_column, row))
        if next_column != column or next_row != row:
            yield (column := next_column), (row := next_row)


class Line:
    """A curve as straight stretches."""

    def __init__(self, points: list[Point]) -> None:
        self.points = points
        self.stretches = _Grid[tuple[Point, Point]]()
        for ends in pairwise(points):
            self.stretches.add(ends, None if dist(*ends) > _LONGEST else frozenset(_cells_between(*ends)))
        self.cells: _Cells = None if self.stretches.anywhere else frozenset(self.stretches.by_cell)

    def crosses(self, rect: Rect) -> bool:
        return _crosses(self, rect)


@lru_cache(maxsize=32768)
def _crosses(line: Line, rect: Rect) -> bool:
    return any(rect.is_crossed_by(*ends) for ends in line.stretches.near(_cells_of(rect)))


@lru_cache(maxsize=4096)
def _crosses_any(line: Line, rects: frozenset[Rect], margin: float) -> bool:
    return any(line.crosses(rect.grown(margin)) for rect in rects)


def line_of(curve: Curve, stretches: int = 5) -> Line:
    """Cached, because an edit leaves most arrows as they were."""
    return _line_of(tuple(curve), stretches)


@lru_cache(maxsize=8192)
def _line_of(curve: tuple[Point, ...], stretches: int) -> Line:
    return Line(flattened(list(curve), stretches))


class _Grid(Generic[Key]):
    def __init__(self) -> None:
        self.by_cell: dict[tuple[int, int], list[Key]] = defaultdict(list)
        self.anywhere: list[Key] = []
        self._all: list[Key] = []

    def add(self, key: Key, cells: _Cells) -> None:
        self._all.append(key)
        if cells is None:
            self.anywhere.append(key)
        for cell in cells or ():
            self.by_cell[cell].append(key)

    def near(self, cells: _Cells) -> set[Key]:
        if cells is None:
            return set(self._all)
        return set(self.anywhere).union(*filter(None, map(self.by_cell.get, cells)))


class RectIndex(Generic[Key]):
    """Rectangles by key. A search leaves out the keys in `but`."""

    def __init__(self, rects: Mapping[Key, Rect]) -> None:
        self._rects: dict[Key, Rect] = {}
        self._grid = _Grid[Key]()
        for key, rect in rects.items():
            self.put(key, rect)

    def put(self, key: Key, rect: Rect) -> None:
        self._rects[key] = rect
        self._grid.add(key, _cells_of(rect, SLACK))

    def overlapping(self, area: Rect, but: Container[Key] = ()) -> list[Rect]:
        return sorted([self._rects[key] for key in self.keys_in(area) if key not in but])

    def keys_in(self, area: Rect) -> list[Key]:
        """Of the rectangles that overlap the area."""
        (x, y, w, h), rects = area, self._rects
        return [
            key
            for key in self._grid.near(_cells_of(area))
            if 2 * abs((rect := rects[key]).x - x) < rect.w + w and 2 * abs(rect.y - y) < rect.h + h
        ]

    def is_crossed_by(self, line: Line, but: Container[Key] = (), margin: float = 0) -> bool:
        """The margin around each rectangle is at most `SLACK`."""
        near = [self._rects[key] for key in self._grid.near(line.cells) if key not in but]
        return _crosses_any(line, frozenset(near), margin)

    def blocks(self, start: Point, end: Point) -> bool:
        """Whether one lies on the straight way. The first that is met ends the search."""
        if self._grid.anywhere or dist(start, end) > _LONGEST:
            return any(rect.is_crossed_by(start, end) for rect in self._rects.values())
        keys = (key for cell in _cells_between(start, end) for key in self._grid.by_cell.get(cell, ()))
        return any(self._rects[key].is_crossed_by(start, end) for key in keys)


class LineIndex:
    def __init__(self, lines: Mapping[str, Line]) -> None:
        self._lines, self._grid = lines, _Grid[str]()
        for name, line in lines.items():
            self._grid.add(name, line.cells)

    def crosses(self, area: Rect, but: str) -> bool:
        return any(self._lines[name].crosses(area) for name in self._grid.near(_cells_of(area)) - {but})
