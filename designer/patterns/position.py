"""Where the boxes of a fragment go. They keep their places among themselves, and cover nothing."""

from collections.abc import Iterator
from itertools import count, islice

from designer.edits import Draft
from designer.layout.free_spot import placed_boxes, store_places
from designer.layout.geometry import Point, Rect, outline_of
from designer.layout.task_views import OVERVIEW, view_of
from designer.model import Design

_GAP, _STEP = 70, 80
# How many spots around the preferred one still count as beside it: three steps each way.
_SPOTS_NEARBY = 16


def place(draft: Draft, fragment: Design, after: str | None, near: Point | None, task: str) -> None:
    taken = _rects(draft.design, task)
    ours = {name: rect for name, rect in _rects(fragment).items() if name in fragment.flow.states}
    # The boxes of a task that comes along have a view to themselves.
    for own in fragment.tasks:
        inside = _rects(fragment, own)
        store_places(draft, "flow", {name: inside[name] for name in fragment.states_in(own)})
    if not ours:
        return
    whole = outline_of(ours.values())
    if after in taken:
        box, entry = taken[after], ours.get(fragment.flow.first, whole)
        # Nothing follows an end, so there the fragment is joined on in front.
        side = 1 if draft.design.flow.states[after].leads_on else -1
        preferred = box.x + whole.x - entry.x, box.y + side * ((box.h + whole.h) / 2 + _GAP + 1)
        nearby = _free_spots(islice(_outwards(preferred), _SPOTS_NEARBY), whole, taken)
        spot = next(nearby, None) or _make_room(draft, taken, box.y + side * box.h / 2, preferred[0], whole)
    else:
        if near is None and taken:
            rest = outline_of(taken.values())
            near = rest.x + (rest.w + whole.w) / 2 + _GAP + 1, rest.y - (rest.h - whole.h) / 2
        spot = next(_free_spots(_outwards(near or (0, 0)), whole, taken))
    _move(draft, ours, spot.x - whole.x, spot.y - whole.y)


def _free_spots(centres: Iterator[Point], whole: Rect, taken: dict[str, Rect]) -> Iterator[Rect]:
    spots = (Rect(x, y, whole.w, whole.h) for x, y in centres)
    return (spot for spot in spots if not any(map(spot.grown(_GAP).overlap, taken.values())))


def _make_room(draft: Draft, taken: dict[str, Rect], line: float, x: float, whole: Rect) -> Rect:
    """Makes room for the fragment by moving down every box below a horizontal line."""
    lower = {name: rect for name, rect in taken.items() if rect.y > line}
    top = max((rect.y + rect.h / 2 for name, rect in taken.items() if name not in lower), default=line) + _GAP
    highest = min((rect.y - rect.h / 2 for rect in lower.values()), default=top)
    _move(draft, lower, 0, max(top + whole.h + _GAP - highest, 0))
    return Rect(x, top + whole.h / 2, whole.w, whole.h)


def _move(draft: Draft, rects: dict[str, Rect], right: float, down: float) -> None:
    store_places(draft, "flow", {name: rect.moved(right, down) for name, rect in rects.items()})


def _rects(design: Design, task: str = OVERVIEW) -> dict[str, Rect]:
    return placed_boxes(design, view_of(design, "flow", task))


def _outwards(centre: Point) -> Iterator[Point]:
    yield centre
    for ring in count(1):
        for across, down in ((1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1)):
            yield centre[0] + across * ring * _STEP, centre[1] + down * ring * _STEP
