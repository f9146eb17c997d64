"""Scales a drawing's positions, so that our larger boxes keep its arrangement without overlapping."""

from itertools import combinations

from designer.layout.diagrams import diagram_of
from designer.layout.geometry import Point, Rect
from designer.layout.stored import as_numbers
from designer.model import Design

_STRETCHES = [1 + tenths / 10 for tenths in range(21)]
# Room for an arrow between two boxes, and for the frames and titles of two groups.
_GAP, _GROUP_GAP = (36, 44), (70, 90)


def with_positions(design: Design, centres: dict[str, Point], copies: dict[str, str]) -> Design:
    """A box with no centre is placed when the design is opened. A copy goes below its original."""
    centres = centres | {copy: centres[box] for copy, box in copies.items() if box in centres}
    boxes = diagram_of(design, "flow").boxes
    rects = {name: boxes[name].at(centres[name]) for name in design.flow.states if name in centres}
    if not rects:
        return design
    across, down = _stretch(rects, {name: boxes[name].group for name in rects})
    left, top = min(rect.x for rect in rects.values()), min(rect.y for rect in rects.values())
    placed: dict[str, Rect] = {}
    for name, rect in sorted(rects.items(), key=lambda item: item[1].y):
        scaled = Rect((rect.x - left) * across, (rect.y - top) * down, rect.w, rect.h)
        placed[name] = _below_whatever_is_there(scaled, list(placed.values()))
    flow = {name: as_numbers([placed[name].centre]) for name in rects}
    return design.model_copy(update={"layout": {"flow": flow}})


def _stretch(rects: dict[str, Rect], groups: dict[str, str]) -> Point:
    """The smallest scale factors, across and down, that separate all the boxes that scaling can."""
    most = _STRETCHES[-1]
    needs = set()
    for (one, a), (other, b) in combinations(rects.items(), 2):
        gap_x, gap_y = _GAP if groups[one] == groups[other] else _GROUP_GAP
        across = ((a.w + b.w) / 2 + gap_x) / (abs(a.x - b.x) or 1)
        if across > 1:
            down = ((a.h + b.h) / 2 + gap_y) / (abs(a.y - b.y) or 1)
            if 1 < min(across, down) <= most:
                needs.add((across, down))
    options = [(x, max([1.0, *(down for across, down in needs if across > x)])) for x in _STRETCHES]
    return min((option for option in options if option[1] <= most), key=sum)


def _below_whatever_is_there(rect: Rect, others: list[Rect]) -> Rect:
    column = [other for other in others if abs(other.x - rect.x) < (other.w + rect.w) / 2 + 8]
    for other in sorted(column, key=lambda other: other.y - other.h / 2):
        if abs(other.y - rect.y) < (other.h + rect.h) / 2 + 8:
            rect = rect._replace(y=other.y + (other.h + rect.h) / 2 + _GAP[1])
    return rect
