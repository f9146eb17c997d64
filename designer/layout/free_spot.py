"""Incremental layout: a new box finds a free spot, and a sub-agent's boxes move together."""

from collections import defaultdict
from itertools import count

from designer.edits import Draft
from designer.layout.diagrams import ANYWHERE, Box, Diagram, DiagramName
from designer.layout.folding import carried_to, folded_agents, middle_of, with_room_for
from designer.layout.geometry import Point, Rect, outline_of
from designer.layout.room import within_their_room
from designer.layout.spatial_index import RectIndex
from designer.layout.stored import as_numbers, stored_centres
from designer.layout.task_views import view_of, views_of
from designer.model import Design

_ROW, _COLUMN, _ELBOW_ROOM = 130, 120, 20
_CARD_ROW, _CARD_COLUMN = 175, 300


def store_places(draft: Draft, name: DiagramName, rects: dict[str, Rect]) -> None:
    for box, rect in rects.items():
        draft.put(("layout", name, box), as_numbers([rect.centre]))


def placed_boxes(design: Design, diagram: Diagram) -> dict[str, Rect]:
    """Every box's rectangle. One with no stored position goes in a free spot under a box that leads to it."""
    rects = {name: diagram.boxes[name].at(centre) for name, centre in stored_centres(design, diagram).items()}
    if len(rects) < len(diagram.boxes):
        _place_the_rest(diagram, rects)
    return within_their_room(diagram, rects, folded_agents(design, diagram))


def _place_the_rest(diagram: Diagram, rects: dict[str, Rect]) -> None:
    taken, everything = RectIndex(rects), outline_of(rects.values()) if rects else None
    sources = defaultdict(list)
    for link in diagram.links:
        sources[link.target].append(link.source)
    for box in [box for box in diagram.boxes.values() if box.id not in rects]:
        start = rects.get(diagram.start)
        if box.look == "card":
            rect = _free_cell(box, start, taken)
        else:
            above = next((rects[name] for name in sources[box.id] if name in rects), None)
            rect = _free_spot(box, _preferred_spot(box, start, above, everything), taken)
        rects[box.id], everything = rect, outline_of([everything or rect, rect])
        taken.put(box.id, rect)


def _free_cell(card: Box, start: Rect | None, taken: RectIndex[str]) -> Rect:
    """Cards fill three columns under the start, so that the overview stays in view as it grows."""
    x, y = start.centre if start else (0, 0)
    spots = (
        card.at((x + side * _CARD_COLUMN, y + row * _CARD_ROW)) for row in count(1) for side in (-1, 0, 1)
    )
    return next(spot for spot in spots if not taken.overlapping(spot.grown(_ELBOW_ROOM)))


def _preferred_spot(box: Box, start: Rect | None, above: Rect | None, everything: Rect | None) -> Point:
    if box.id == ANYWHERE and start:
        return start.x - start.w / 2 - 1.5 * _COLUMN, start.y
    if above:
        return above.x, above.y + _ROW
    return (everything.x, everything.y + everything.h / 2 + _ROW) if everything else (0, 0)


def _free_spot(box: Box, preferred: Point, taken: RectIndex[str]) -> Rect:
    spots = (
        box.at((preferred[0] + side * step * _COLUMN, preferred[1])) for step in count() for side in (1, -1)
    )
    return next(spot for spot in spots if not taken.overlapping(spot.grown(_ELBOW_ROOM)))


def settle(draft: Draft, name: DiagramName) -> None:
    """Record a place for every box that has none, so that it stays there."""
    views = views_of(draft.design, name).values()
    placed = {box for view in views for box in stored_centres(draft.design, view)}
    if not placed:
        draft.put(("layout", name), None)
    for gone in [box for box in draft.get(("layout", name)) or () if box[:1] == "*" and box not in placed]:
        draft.put(("layout", name, gone), None)
    for view in (view for view in views if not placed.issuperset(view.boxes)):
        rects = placed_boxes(draft.design, view)
        store_places(draft, name, {box: rect for box, rect in rects.items() if box not in placed})


def folded_boxes(diagram: Diagram, rects: dict[str, Rect], folded: list[str]) -> dict[str, Rect]:
    """The boxes that show. A folded one steps aside if another stands in the middle of its states."""
    shown = {name: rect for name, rect in rects.items() if diagram.boxes[name].group not in folded}
    for group in folded:
        box, middle = diagram.agents[group], middle_of(diagram, rects, group)
        covers = any(rect.overlap(box.at(middle)) for rect in shown.values())
        shown[box.id] = _free_spot(box, middle, RectIndex(shown)) if covers else box.at(middle)
    return shown


def set_folded(draft: Draft, group: str, fold: bool) -> None:
    diagram = view_of(draft.design, "flow")
    rects, folded = placed_boxes(draft.design, diagram), folded_agents(draft.design, diagram)
    others = [name for name in folded if name != group]
    draft.put(("layout", "folded"), [*others, group] if fold else others or None)
    if group in folded and not fold:
        roomy = with_room_for(diagram, rects, group, others)
        store_places(draft, "flow", {name: rect for name, rect in roomy.items() if rect != rects[name]})


def move_folded(draft: Draft, group: str, to: Point) -> None:
    diagram = view_of(draft.design, "flow")
    store_places(draft, "flow", carried_to(diagram, placed_boxes(draft.design, diagram), group, to))
