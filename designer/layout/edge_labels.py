"""Placement of edge labels."""

from collections.abc import Container

from designer.layout.diagrams import Diagram, Link
from designer.layout.folding import headers
from designer.layout.geometry import Curve, Point, Rect, along, around, flattened, is_clear
from designer.layout.stored import Route

_LABEL_SHARES = (0.5, 0.38, 0.62, 0.26, 0.74, 0.15, 0.85)


def label_rect(link: Link, centre: Point) -> Rect:
    return Rect(*centre, link.words.w + 10, link.words.h + 4)


def with_labels_off_other_lines(
    diagram: Diagram, rects: dict[str, Rect], routes: dict[str, Route], movable: Container[str]
) -> dict[str, Route]:
    """Moves each label that lies on another arrow to a free spot on its own, if there is one."""
    lines = {name: flattened(route.curve) for name, route in routes.items()}
    bounds = {name: around(line).grown(1) for name, line in lines.items()}
    labelled = [link for link in diagram.links if link.words.lines and link.id in routes]
    labels = {link.id: label_rect(link, routes[link.id].label_at) for link in labelled}
    boxes, moved = [*rects.values(), *headers(diagram, rects)], dict(routes)

    def is_crossed(link: Link, label: Rect) -> bool:
        near = (name for name in lines if name != link.id and bounds[name].overlap(label))
        return not all(is_clear(lines[name], [label]) for name in near)

    for link in (link for link in labelled if link.id in movable and is_crossed(link, labels[link.id])):
        taken = [*boxes, *(rect for name, rect in labels.items() if name != link.id)]
        for spot in _spots(link, routes[link.id].curve):
            label = label_rect(link, spot)
            if not any(rect.overlap(label) for rect in taken) and not is_crossed(link, label):
                labels[link.id], moved[link.id] = label, Route(routes[link.id].curve, spot)
                break
    return moved


def _spots(link: Link, curve: Curve) -> list[Point]:
    """Where a label could go, the best first."""
    line = flattened(curve)
    on_line = [along(line, share) for share in _LABEL_SHARES]
    _, _, width, height = label_rect(link, (0, 0))
    shifts = [(0.0, 0.0), (width / 2 + 2, 0), (-width / 2 - 2, 0), (0, -height / 2 - 2), (0, height / 2 + 2)]
    if link.source == link.target:
        shifts.insert(0, shifts[1 if on_line[0][0] > curve[0][0] else 2])
    return [(x + right, y + down) for right, down in shifts for x, y in on_line]


def label_spot(link: Link, curve: Curve, taken: list[Rect]) -> Point:
    if not link.words.lines:
        return along(flattened(curve), 0.5)
    spots = _spots(link, curve)
    reach = around(spots).grown(label_rect(link, (0, 0)).w)
    near = [rect for rect in taken if rect.overlap(reach)]
    return min(spots, key=lambda spot: sum(rect.overlap(label_rect(link, spot)) for rect in near))
