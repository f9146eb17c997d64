"""A compact layout for a small diagram that Graphviz would draw too tall or too wide for a projector.

Each box takes a cell of a grid. Seeded simulated annealing keeps arrows short, forward and uncrossed.
"""

from functools import cache, lru_cache
from itertools import combinations, pairwise, product, starmap
from math import ceil, inf, log
from random import Random

from designer.layout.diagrams import Diagram
from designer.layout.geometry import Rect, outline_of

# The room for a diagram on the Flow page, in a window of 1366 by 768 pixels.
_ROOM_WIDTH, _ROOM_HEIGHT = 890, 580
MOST_BOXES = 24

_Cell = tuple[int, int]
_COLUMN_GAP, _ROW_GAP = 48, 40
_STEPS_A_BOX, _HOTTEST, _COLDEST = 500, 4.0, 0.15
# Costs, where an arrow to the cell below costs 1.
_SIDEWAYS, _BACKWARDS, _UPWARDS, _CROSSING, _THROUGH_A_BOX, _WIDE_LABEL = 1.3, 0.2, 0.6, 4, 7, 0.01


def zoom_to_fit(rects: list[Rect]) -> float:
    whole = outline_of(rects)
    return min(_ROOM_WIDTH / whole.w, _ROOM_HEIGHT / whole.h, 1)


def on_a_grid(diagram: Diagram) -> dict[str, Rect]:
    """With the number of columns that gives the largest picture."""
    names = sorted(diagram.boxes, key=lambda name: name != diagram.start)
    number = {name: place for place, name in enumerate(names)}
    links = tuple(
        (number[k.source], number[k.target], k.words.w) for k in diagram.links if k.source != k.target
    )
    best: tuple[float, dict[str, Rect]] = 0, {}
    for columns in (3, 4) if len(names) <= 18 else (4, 5):
        rects = _spaced(diagram, dict(zip(names, _cells(len(names), links, columns), strict=True)))
        best = max(best, (zoom_to_fit(list(rects.values())), rects), key=lambda each: each[0])
        if best[0] == 1:
            break
    return best[1]


@lru_cache(maxsize=128)
def _cells(count: int, links: tuple[tuple[int, int, float], ...], columns: int) -> list[_Cell]:
    """A cell for each box. The first box is in the top row, and not on the right."""
    grid = [(column, row) for row in range(ceil((count + 1) / columns)) for column in range(columns)]
    # The cells beyond `count` are the empty ones.
    cells, draws, steps = grid.copy(), Random(0), _STEPS_A_BOX * count
    cost = _cost(cells, count, links)
    best = cost, cells[:count]
    for step in range(steps):
        one, other = draws.randrange(count), draws.randrange(len(grid))
        cells[one], cells[other] = cells[other], cells[one]
        allowed = cost - _HOTTEST * (_COLDEST / _HOTTEST) ** (step / steps) * log(1 - draws.random())
        if cells[0][1] == 0 and (tried := _cost(cells, count, links, allowed)) <= allowed:
            cost = tried
            best = min(best, (cost, cells[:count]))
        else:
            cells[one], cells[other] = cells[other], cells[one]
    is_mirrored = 2 * best[1][0][0] >= columns
    return [(columns - 1 - column if is_mirrored else column, row) for column, row in best[1]]


def _cost(
    cells: list[_Cell], count: int, links: tuple[tuple[int, int, float], ...], most: float = inf
) -> float:
    """It stops counting above `most`."""
    lines = [(cells[source], cells[target]) for source, target, _ in links]
    taken, cost = set(cells[:count]), _BACKWARDS * cells[0][0]
    for line, (_, _, label_width) in zip(lines, links, strict=True):
        length, passed = _line(*line)
        cost += length + _THROUGH_A_BOX * len(passed & taken)
        cost += _WIDE_LABEL * label_width if line[0][1] == line[1][1] else 0
    if cost > most:
        return cost
    return cost + _CROSSING * sum(starmap(_cross, combinations(lines, 2)))


@cache
def _line(start: _Cell, end: _Cell) -> tuple[float, frozenset[_Cell]]:
    """The cost of a straight arrow's length and direction, and the cells that it passes through."""
    across, down = end[0] - start[0], end[1] - start[1]
    cells = product(
        range(min(start[0], end[0]), max(start[0], end[0]) + 1),
        range(min(start[1], end[1]), max(start[1], end[1]) + 1),
    )
    passed = frozenset(cell for cell in cells if Rect(*cell, 0.8, 0.65).is_crossed_by(start, end)) - {
        start,
        end,
    }
    return _SIDEWAYS * abs(across) + abs(down) + _BACKWARDS * (across < 0) + _UPWARDS * (down < 0), passed


@lru_cache(maxsize=65536)
def _cross(one: tuple[_Cell, _Cell], other: tuple[_Cell, _Cell]) -> bool:
    def parts(line: tuple[_Cell, _Cell], ends: tuple[_Cell, _Cell]) -> bool:
        (ax, ay), (bx, by) = line
        first, second = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in ends)
        return first * second < 0

    return parts(one, other) and parts(other, one)


def _spaced(diagram: Diagram, cells: dict[str, _Cell]) -> dict[str, Rect]:
    across, down = _centres(diagram, cells, 0), _centres(diagram, cells, 1)
    return {name: diagram.boxes[name].at((across[x], down[y])) for name, (x, y) in cells.items()}


def _centres(diagram: Diagram, cells: dict[str, _Cell], axis: int) -> dict[int, int]:
    """Where each column (axis 0) or row lies, with room for its boxes and for the labels that lead to it."""
    sizes = {name: diagram.boxes[name].at((0, 0))[2 + axis] for name in cells}
    lanes = sorted({cell[axis] for cell in cells.values()})
    gap, centres = (_COLUMN_GAP, _ROW_GAP)[axis], {lanes[0]: 0}
    for before, lane in pairwise(lanes):
        ours, theirs = ([name for name in cells if cells[name][axis] == each] for each in (before, lane))
        needs: list[float] = []
        for one, other in product(ours, theirs):
            level = cells[one][1 - axis] == cells[other][1 - axis]
            labels = [k.words for k in diagram.links if {k.source, k.target} == {one, other}]
            label = max((words.h if axis else words.w * level for words in labels), default=0)
            needs.append((sizes[one] + sizes[other]) / 2 + gap + label if axis or level else 0)
        widest = max(sizes[name] for name in ours) + max(sizes[name] for name in theirs)
        centres[lane] = centres[before] + round(max(*needs, widest / 2))
    return centres
