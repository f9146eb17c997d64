"""Placement of edge labels."""

from collections.abc import Container, Hashable
from functools import lru_cache

from designer.layout.diagrams import Diagram, Link
from designer.layout.folding import headers
from designer.layout.geometry import Curve, Point, Rect, along
from designer.layout.spatial_index import Line, LineIndex, RectIndex, line_of
from designer.layout.stored import Route

_LABEL_SHARES = (0.5, 0.38, 0.62, 0.26, 0.74, 0.15, 0.85)


def label_rect(link: Link, centre: Point) -> Rect:
    return Rect(*centre, link.words.w + 10, link.words.h + 4)


def taken_places(diagram: Diagram, rects: dict[str, Rect], routes: dict[str, Route]) -> RectIndex[Hashable]:
    """What a label must keep off: the boxes and headers, and the labels, each under its link's id."""
    labels = {
        link.id: label_rect(link, routes[link.id].label_at) for link in diagram.links if link.id in routes
    }
    return RectIndex(
        dict[Hashable, Rect]([*enumerate([*rects.values(), *headers(diagram, rects)]), *labels.items()])
    )


def with_labels_off_other_lines(
    diagram: Diagram, rects: dict[str, Rect], routes: dict[str, Route], movable: Container[str]
) -> dict[str, Route]:
    """Moves each label that lies on another arrow to a free spot on its own, if there is one."""
    lines = LineIndex({name: line_of(route.curve) for name, route in routes.items()})
    labelled = [link for link in diagram.links if link.words.lines and link.id in routes]
    taken = taken_places(diagram, rects, {link.id: routes[link.id] for link in labelled})
    moved = dict(routes)
    for link in (link for link in labelled if link.id in movable):
        curve = routes[link.id].curve
        if not lines.crosses(label_rect(link, routes[link.id].label_at), but=link.id):
            continue
        for label in _spots(link, line_of(curve)):
            if not taken.overlapping(label, but=[link.id]) and not lines.crosses(label, but=link.id):
                taken.put(link.id, label)
                moved[link.id] = Route(curve, label.centre)
                break
    return moved


@lru_cache(maxsize=4096)
def _spots(link: Link, line: Line) -> list[Rect]:
    """Where a label could go, the best first."""
    on_line = [along(line.points, share) for share in _LABEL_SHARES]
    _, _, width, height = label_rect(link, (0, 0))
    shifts = [(0.0, 0.0), (width / 2 + 2, 0), (-width / 2 - 2, 0), (0, -height / 2 - 2), (0, height / 2 + 2)]
    if link.source == link.target:
        shifts.insert(0, shifts[1 if on_line[0][0] > line.points[0][0] else 2])
    return [Rect(x + right, y + down, width, height) for right, down in shifts for x, y in on_line]


@lru_cache(maxsize=4096)
def middle_of_line(line: Line) -> Point:
    return along(line.points, 0.5)


def label_spot(link: Link, curve: Curve, taken: RectIndex[Hashable]) -> Point:
    """The best spot that is free, or else the one that covers least."""
    if not link.words.lines:
        return middle_of_line(line_of(curve))
    covered: dict[Point, float] = {}
    for label in _spots(link, line_of(curve)):
        if not (under := taken.overlapping(label)):
            return label.centre
        covered[label.centre] = sum(rect.overlap(label) for rect in under)
    return min(covered, key=covered.__getitem__)
