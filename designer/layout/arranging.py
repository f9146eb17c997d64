"""Deciding where boxes go: all of them at a tidy-up, or only those that have no place yet."""

from decimal import Decimal
from itertools import count
from math import dist

from designer.edits import Draft
from designer.errors import InputError
from designer.layout.diagrams import ANYWHERE, Box, Diagram, DiagramName, diagram_of, folded_id
from designer.layout.folding import folded_agents, header_of, middle_of, with_folded, with_room_for
from designer.layout.geometry import Point, Rect, around
from designer.layout.graphviz import run_dot
from designer.layout.stored import Route, as_numbers, fingerprints, route_entry, stored_centres
from designer.model import Design
from designer.translation import tr

_POINTS_PER_INCH = 72
# Whether to rank across groups, and whether to keep groups together. The first is the most compact, but
# fails on groups that interleave.
_WAYS = [(False, True), (True, True), (False, False)]
_ROW, _COLUMN, _ELBOW_ROOM = 130, 120, 20


def tidy(draft: Draft, name: DiagramName) -> None:
    diagram = diagram_of(draft.design, name)
    if not diagram.boxes:
        return
    rects, placed = _laid_out(diagram)
    places = rects
    if folded := folded_agents(draft.design, diagram):
        # The states keep their arrangement among themselves, around where their folded box goes.
        whole, diagram = diagram, with_folded(diagram, folded)
        rects, placed = _laid_out(diagram)
        places |= {box: rect for box, rect in rects.items() if box in places}
        for group in folded:
            places |= _carried(
                whole, places, group, middle_of(whole, places, group), rects[folded_id(group)].centre
            )
    _reset(draft, name, {box: as_numbers([rect.centre]) for box, rect in places.items()})
    if name == "goals":
        return
    routes, prints = {}, fingerprints(diagram, rects)
    for number, link in enumerate(diagram.links):
        edge = placed[f"e{number}"]
        if edge["pos"] and ";" not in edge["pos"]:
            curve = [_point(pair) for pair in edge["pos"].split()]
            first, last = (dist(end, rects[link.source].edge_towards(end)) for end in (curve[0], curve[-1]))
            backwards = link.source != link.target and first > last
            route = Route(curve[::-1] if backwards else curve, _point(edge["lp"]) if edge["lp"] else curve[0])
            routes[link.id] = route_entry(prints[link.id], route)
    _reset(draft, "routes", routes)


def _laid_out(diagram: Diagram) -> tuple[dict[str, Rect], dict[str, dict[str, str]]]:
    nodes = {box: f"n{number}" for number, box in enumerate(diagram.boxes)}
    placed = next(filter(None, (run_dot(_dot_source(diagram, nodes, *way)) for way in _WAYS)), None)
    if placed is None:
        raise InputError(tr("This diagram is too large or tangled to tidy up."))
    return {box: diagram.boxes[box].at(_point(placed[node]["pos"])) for box, node in nodes.items()}, placed


def _reset(draft: Draft, key: str, entries: dict[str, list[Decimal]]) -> None:
    draft.put(("layout", key), entries or None)


def _point(pair: str) -> Point:
    x, y = pair.split(",")
    return round(float(x)), -round(float(y))


def _dot_source(diagram: Diagram, nodes: dict[str, str], rank_across: bool, grouped: bool) -> str:
    gap = 0.32 if diagram.name == "flow" else 0.85
    labelled = any(link.words.lines for link in diagram.links)
    lines = [
        "digraph {",
        f"graph [nodesep=0.3, ranksep={gap if labelled else max(gap, 0.7)}, nslimit=20];",
        f"newrank={str(rank_across).lower()};",
        'node [shape=box, fixedsize=true, label=""]; edge [dir=none];',  # not shown
    ]
    # The start comes first, so that arrows which lead back to it are the ones that point up.
    for box in sorted(diagram.boxes.values(), key=lambda box: box.id != diagram.start):
        _, _, width, height = box.at((0, 0))
        lines.append(
            f"{nodes[box.id]} [width={width / _POINTS_PER_INCH}, height={height / _POINTS_PER_INCH}];"
        )
    groups = dict.fromkeys(box.group for box in diagram.boxes.values() if box.group and grouped)
    for number, group in enumerate(groups):
        members = "; ".join(nodes[box.id] for box in diagram.boxes.values() if box.group == group)
        width, height = header_of(diagram, group)
        header = _blank(width + 10, height - 8)
        lines.append(f"subgraph cluster{number} {{ margin=22; label={header}; {members} }}")  # not shown
    for number, link in enumerate(diagram.links):
        label = f", label={_blank(link.words.w + 12, link.words.h + 4)}" if link.words.lines else ""
        lines.append(f"{nodes[link.source]} -> {nodes[link.target]} [id=e{number}{label}];")
    for number, (source, target) in enumerate(diagram.returns):
        lines.append(f"{nodes[source]} -> {nodes[target]} [id=r{number}];")
    return "\n".join([*lines, "}"])


def _blank(width: float, height: float) -> str:
    size = f'fixedsize="true" width="{round(width)}" height="{round(height)}"'
    opening = f'<table border="0" cellspacing="0" cellpadding="0" {size}>'  # not shown
    return f"<{opening}<tr><td></td></tr></table>>"


def placed_boxes(diagram: Diagram, centres: dict[str, Point]) -> dict[str, Rect]:
    """A box with no place yet goes in the first free spot under a box that leads to it."""
    rects = {name: diagram.boxes[name].at(centre) for name, centre in centres.items()}
    for box in diagram.boxes.values():
        if box.id not in rects:
            rects[box.id] = _free_spot(box, _wished_spot(diagram, box, rects), list(rects.values()))
    return rects


def _wished_spot(diagram: Diagram, box: Box, rects: dict[str, Rect]) -> Point:
    if box.id == ANYWHERE and (start := rects.get(diagram.start)):
        return start.x - start.w / 2 - 1.5 * _COLUMN, start.y
    above = (rects[link.source] for link in diagram.links if link.target == box.id and link.source in rects)
    if source := next(above, None):
        return source.x, source.y + _ROW
    if not rects:
        return 0, 0
    everything = around([corner for rect in rects.values() for corner in rect.corners()])
    return everything.x, everything.y + everything.h / 2 + _ROW


def _free_spot(box: Box, wish: Point, taken: list[Rect]) -> Rect:
    row = [rect for rect in taken if abs(rect.y - wish[1]) < 2 * _ROW]
    spots = (box.at((wish[0] + side * step * _COLUMN, wish[1])) for step in count() for side in (1, -1))
    return next(spot for spot in spots if not any(rect.overlap(spot.grown(_ELBOW_ROOM)) for rect in row))


def settle(draft: Draft, name: DiagramName) -> None:
    """Record a place for every box that has none, so that it stays there."""
    diagram = diagram_of(draft.design, name)
    centres = stored_centres(draft.design, diagram)
    if not centres:
        draft.put(("layout", name), None)
    for box, rect in placed_boxes(diagram, centres).items():
        if box not in centres:
            draft.put(("layout", name, box), as_numbers([rect.centre]))


def folded_boxes(diagram: Diagram, rects: dict[str, Rect], folded: list[str]) -> dict[str, Rect]:
    """The boxes that show. A folded one steps aside if another stands in the middle of its states."""
    shown = {name: rect for name, rect in rects.items() if diagram.boxes[name].group not in folded}
    for group in folded:
        box, middle = diagram.agents[group], middle_of(diagram, rects, group)
        covers = any(rect.overlap(box.at(middle)) for rect in shown.values())
        shown[box.id] = _free_spot(box, middle, list(shown.values())) if covers else box.at(middle)
    return shown


def _flow_of(design: Design) -> tuple[Diagram, dict[str, Rect], list[str]]:
    diagram = diagram_of(design, "flow")
    return diagram, placed_boxes(diagram, stored_centres(design, diagram)), folded_agents(design, diagram)


def set_folded(draft: Draft, group: str, fold: bool) -> None:
    diagram, rects, folded = _flow_of(draft.design)
    others = [name for name in folded if name != group]
    draft.put(("layout", "folded"), [*others, group] if fold else others or None)
    if group in folded and not fold:
        roomy = with_room_for(diagram, rects, group, others)
        _store(draft, {name: rect for name, rect in roomy.items() if rect != rects[name]})


def move_folded(draft: Draft, group: str, to: Point) -> None:
    diagram, rects, _ = _flow_of(draft.design)
    _store(draft, _carried(diagram, rects, group, middle_of(diagram, rects, group), to))


def _carried(
    diagram: Diagram, rects: dict[str, Rect], group: str, start: Point, end: Point
) -> dict[str, Rect]:
    return {name: rects[name].moved(end[0] - start[0], end[1] - start[1]) for name in diagram.members(group)}


def _store(draft: Draft, rects: dict[str, Rect]) -> None:
    for name, rect in rects.items():
        draft.put(("layout", "flow", name), as_numbers([rect.centre]))
