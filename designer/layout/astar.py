"""Obstacle-avoiding edge routing: A* over the corners of the boxes in the way."""

import heapq
from functools import lru_cache, partial
from math import dist

from designer.layout.geometry import Point, Rect
from designer.layout.spatial_index import RectIndex

# The shortest way costs the cube of the boxes in it. Past this many corners, a short way will do.
_MOST_CORNERS = 100
_NEAREST, _REACH, _HEURISTIC_WEIGHT = 24, 500, 1.5
# After this many tries the arrow is drawn straight, so that no layout can hold up an edit.
_MOST_TRIES = 3000


def way_round(first: Rect, last: Rect, obstacles: tuple[Rect, ...], clearance: float) -> list[Point]:
    """A polyline between two boxes that avoids the obstacles, with less clearance where they are crowded."""
    start, goal = first.centre, last.centre
    for margin in (clearance, clearance / 3, 0):
        walls = [wall for r in obstacles if not ((wall := r.grown(margin)).holds(start) or wall.holds(goal))]
        corners = [corner for wall in walls for corner in _corners_of(wall)]
        if way := _search(start, goal, walls, [c for c in corners if not (first.holds(c) or last.holds(c))]):
            return way
    return [start, goal]


def _search(start: Point, goal: Point, walls: list[Rect], corners: list[Point]) -> list[Point] | None:
    """A* from corner to corner, weighted when there are many corners. None if it finds no path."""
    approximate = len(corners) > _MOST_CORNERS
    weight, open_corners = _HEURISTIC_WEIGHT if approximate else 1, set(corners)
    index = RectIndex(dict(enumerate(walls)))
    waiting: list[tuple[float, float, list[Point]]] = []

    def go_on(way: list[Point], length: float) -> None:
        here = way[-1]
        near = _nearest(here, open_corners, index) if approximate else open_corners
        for spot in (goal, *near):
            further = length + dist(here, spot)
            heapq.heappush(waiting, (further + weight * dist(spot, goal), further, [*way, spot]))

    go_on([start], 0)
    tries = 0
    while waiting and tries < _MOST_TRIES:
        _, length, way = heapq.heappop(waiting)
        before, here = way[-2:]
        if here != goal and here not in open_corners:
            continue
        tries += 1
        if index.blocks(before, here):
            continue
        if here == goal:
            return way
        open_corners.remove(here)
        go_on(way, length)
    return None


def _nearest(here: Point, corners: set[Point], walls: RectIndex[int]) -> list[Point]:
    """Among very many corners, only those of the walls within reach are looked at, if they are enough."""
    distance = partial(dist, here)
    if len(corners) > 4 * _MOST_CORNERS:
        around = (_corners_of(wall) for wall in walls.overlapping(Rect(*here, 2 * _REACH, 2 * _REACH)))
        close = [each for four in around for each in four if each in corners and distance(each) < _REACH]
        if len(close) >= _NEAREST:
            return sorted(close, key=distance)[:_NEAREST]
    return sorted(corners, key=distance)[:_NEAREST]


@lru_cache(maxsize=8192)
def _corners_of(wall: Rect) -> list[Point]:
    return wall.grown(1).corners()
