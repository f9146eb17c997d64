"""A layout in linear time, for a diagram that is too large or tangled for Graphviz."""

from collections import defaultdict
from math import ceil, sqrt

from designer.layout.diagrams import Diagram
from designer.layout.geometry import Rect

_ROOM_FOR_ARROWS = 90


def in_rows(diagram: Diagram) -> dict[str, Rect]:
    """Rows that run back and forth, so that each box is beside the one before. Groups keep together."""
    sizes = [box.at((0, 0)) for box in diagram.boxes.values()]
    across = (
        max(size.w for size in sizes) + max((k.words.w for k in diagram.links), default=0) + _ROOM_FOR_ARROWS
    )
    down = (
        max(size.h for size in sizes) + max((k.words.h for k in diagram.links), default=0) + _ROOM_FOR_ARROWS
    )
    groups: dict[str, list[str]] = defaultdict(list)
    for name in _breadth_first(diagram):
        groups[diagram.boxes[name].group].append(name)
    columns, top, rects = ceil(sqrt(len(sizes) * down / across)), 0, {}
    for names in groups.values():
        for number, name in enumerate(names):
            row, column = divmod(number, columns)
            column = columns - 1 - column if row % 2 else column
            rects[name] = diagram.boxes[name].at((round(column * across), round((top + row) * down)))
        top += ceil(len(names) / columns) + 1
    return rects


def _breadth_first(diagram: Diagram) -> list[str]:
    """From the start, and then from each box that has not been reached."""
    onward = defaultdict(list)
    for link in diagram.links:
        onward[link.source].append(link.target)
    order: dict[str, None] = {}
    for root in sorted(diagram.boxes, key=lambda name: name != diagram.start):
        waiting = [root]
        for name in waiting:
            if name not in order:
                order[name] = None
                waiting += onward[name]
    return list(order)
