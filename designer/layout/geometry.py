"""Points, rectangles and curves, in pixels, with y growing downwards."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

Point = tuple[float, float]
# Cubic Bézier pieces: a first point, then three points for each piece.
Curve = list[Point]


class Rect(NamedTuple):
    """A rectangle given by its centre, so that a box whose label grows stays where it was put."""

    x: float
    y: float
    w: float
    h: float

    @property
    def centre(self) -> Point:
        return self.x, self.y

    def grown(self, margin: float) -> "Rect":
        return Rect(self.x, self.y, self.w + 2 * margin, self.h + 2 * margin)

    def moved(self, right: float, down: float) -> "Rect":
        return Rect(self.x + right, self.y + down, self.w, self.h)

    def corners(self) -> list[Point]:
        return [(self.x + i * self.w / 2, self.y + j * self.h / 2) for i in (-1, 1) for j in (-1, 1)]

    def holds(self, point: Point) -> bool:
        return abs(point[0] - self.x) < self.w / 2 and abs(point[1] - self.y) < self.h / 2

    def overlap(self, other: "Rect") -> float:
        across = min((self.w + other.w) / 2 - abs(self.x - other.x), self.w, other.w)
        if across <= 0:
            return 0
        return across * max(min((self.h + other.h) / 2 - abs(self.y - other.y), self.h, other.h), 0)

    def is_crossed_by(self, start: Point, end: Point) -> bool:
        half_x, half_y = (end[0] - start[0]) / 2, (end[1] - start[1]) / 2
        off_x, off_y = start[0] + half_x - self.x, start[1] + half_y - self.y
        return (
            abs(off_x) < self.w / 2 + abs(half_x)
            and abs(off_y) < self.h / 2 + abs(half_y)
            and abs(half_x * off_y - half_y * off_x) < (self.w * abs(half_y) + self.h * abs(half_x)) / 2
        )

    def edge_towards(self, point: Point) -> Point:
        across, down = abs(point[0] - self.x) / self.w, abs(point[1] - self.y) / self.h
        return between(self.centre, point, 0.5 / max(across, down, 0.5))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def around(points: Sequence[Point]) -> Rect:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return Rect((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys))


def outline_of(rects: Iterable[Rect]) -> Rect:
    return around([corner for rect in rects for corner in rect.corners()])


def rounded(line: list[Point], radius: float) -> Curve:
    """A line of straight stretches with its corners rounded off."""
    curve = [line[0]]
    for before, corner, after in zip(line, line[1:], line[2:], strict=False):
        arrive, leave = (
            between(corner, end, min(radius / max(dist(corner, end), 1), 0.5)) for end in (before, after)
        )
        curve += [between(curve[-1], arrive, 1 / 3), between(curve[-1], arrive, 2 / 3), arrive]
        curve += [between(arrive, corner, 2 / 3), between(leave, corner, 2 / 3), leave]
    return [*curve, between(curve[-1], line[-1], 1 / 3), between(curve[-1], line[-1], 2 / 3), line[-1]]


def flattened(curve: Curve, stretches: int = 5) -> list[Point]:
    line = [curve[0]]
    for first in range(0, len(curve) - 3, 3):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = curve[first : first + 4]
        for step in range(1, stretches + 1):
            t, u = step / stretches, 1 - step / stretches
            a, b, c, d = u**3, 3 * u * u * t, 3 * u * t * t, t**3
            line.append((a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy))
    return line


def along(line: list[Point], share: float) -> Point:
    left = share * sum(dist(*stretch) for stretch in pairwise(line))
    for start, end in pairwise(line):
        if 0 < left <= dist(start, end):
            return between(start, end, left / dist(start, end))
        left -= dist(start, end)
    return line[-1]


def is_clear(line: list[Point], obstacles: Sequence[Rect]) -> bool:
    reach = around(line).grown(1)
    near = [rect for rect in obstacles if rect.overlap(reach)]
    return not any(rect.is_crossed_by(start, end) for start, end in pairwise(line) for rect in near)
