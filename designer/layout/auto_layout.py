"""Automatic layout (“tidy up”): Graphviz places every box and routes every arrow."""

from math import dist

from designer.edits import Draft
from designer.layout.diagrams import Diagram, DiagramName, folded_id
from designer.layout.edge_labels import label_rect, with_labels_off_other_lines
from designer.layout.folding import carried_to, folded_agents, header_of, with_folded
from designer.layout.geometry import Point, Rect
from designer.layout.graphviz import Attributes, run_dot
from designer.layout.grid_layout import MOST_BOXES, on_a_grid, zoom_to_fit
from designer.layout.row_layout import in_rows
from designer.layout.stored import Route, as_numbers, fingerprints, route_entry
from designer.layout.task_views import OVERVIEW, views_of
from designer.values import Document

_POINTS_PER_INCH = 72
# Whether to rank across groups, and whether to keep groups together. The first is the most compact, but
# fails on groups that interleave.
_WAYS = [(False, True), (True, True), (False, False)]
# Beyond so many boxes, Graphviz takes many seconds.
MOST_FOR_GRAPHVIZ = 500


class _TooTangledError(Exception):
    """Graphviz cannot lay the diagram out, or not in time."""


def tidy(draft: Draft, name: DiagramName, task: str = OVERVIEW) -> None:
    """Tidies one view. The others keep their positions and routes."""
    views = dict(views_of(draft.design, name))
    diagram = views.pop(task, None)
    if not diagram or not diagram.boxes:
        return
    try:
        places, routes = _arranged(draft, diagram)
    except (_TooTangledError, TimeoutError):
        places, routes = in_rows(diagram), {}
    centres = {box: as_numbers([rect.centre]) for box, rect in places.items()}
    _store(draft, name, centres, {box for view in views.values() for box in view.boxes})
    if name == "flow":
        _store(draft, "routes", routes, {view.route_key(k.id) for view in views.values() for k in view.links})


def _store(draft: Draft, key: str, entries: Document, kept: set[str]) -> None:
    stored = draft.get(("layout", key))
    others = (
        {name: entry for name, entry in stored.items() if name in kept} if isinstance(stored, dict) else {}
    )
    draft.put(("layout", key), others | entries or None)


def _arranged(draft: Draft, diagram: Diagram) -> tuple[dict[str, Rect], Document]:
    """Each box's place, and the routes to store. On a grid, arrows are routed when they are drawn."""
    rects, placed = _laid_out(diagram)
    if draft.design.tasks and diagram.name == "flow" and (compact := _more_compact(diagram, rects, placed)):
        return compact, {}
    places = rects
    if folded := folded_agents(draft.design, diagram):
        # The states keep their arrangement among themselves, around where their folded box goes.
        whole, diagram = diagram, with_folded(diagram, folded)
        rects, placed = _laid_out(diagram)
        places |= {box: rect for box, rect in rects.items() if box in places}
        for group in folded:
            places |= carried_to(whole, places, group, rects[folded_id(group)].centre)
    if diagram.name == "goals":
        return places, {}
    routes, prints = {}, fingerprints(diagram, rects)
    for number, link in enumerate(diagram.links):
        edge = placed[f"e{number}"]
        if edge["pos"] and ";" not in edge["pos"]:
            curve = [_point(pair) for pair in edge["pos"].split()]
            first, last = (dist(end, rects[link.source].edge_towards(end)) for end in (curve[0], curve[-1]))
            backwards = link.source != link.target and first > last
            label_at = _point(edge["lp"]) if edge["lp"] else curve[0]
            routes[link.id] = Route(curve[::-1] if backwards else curve, label_at)
    routes = with_labels_off_other_lines(diagram, rects, routes, movable=routes)
    return places, {diagram.route_key(n): route_entry(prints[n], route) for n, route in routes.items()}


def _more_compact(diagram: Diagram, rects: dict[str, Rect], placed: Attributes) -> dict[str, Rect] | None:
    """A grid, if Graphviz's layout must be shrunk to fit a projector and the grid shrinks less."""
    if len(diagram.boxes) > MOST_BOXES or any(box.group for box in diagram.boxes.values()):
        return None
    edges = ((link, placed[f"e{number}"]) for number, link in enumerate(diagram.links))
    labels = [label_rect(link, _point(edge["lp"])) for link, edge in edges if edge["lp"]]
    zoom = zoom_to_fit([*rects.values(), *labels])
    if zoom == 1:
        return None
    grid = on_a_grid(diagram)
    return grid if zoom_to_fit(list(grid.values())) > zoom else None


def _laid_out(diagram: Diagram) -> tuple[dict[str, Rect], Attributes]:
    if len(diagram.boxes) > MOST_FOR_GRAPHVIZ:
        raise _TooTangledError
    nodes = {box: f"n{number}" for number, box in enumerate(diagram.boxes)}
    placed = next(filter(None, (run_dot(_dot_source(diagram, nodes, *way)) for way in _WAYS)), None)
    if placed is None:
        raise _TooTangledError
    return {box: diagram.boxes[box].at(_point(placed[node]["pos"])) for box, node in nodes.items()}, placed


def _point(pair: str) -> Point:
    x, y = pair.split(",")
    return round(float(x)), -round(float(y))


def _dot_source(diagram: Diagram, nodes: dict[str, str], rank_across: bool, grouped: bool) -> str:
    gap = 0.32 if diagram.name == "flow" else 0.85
    labelled = any(link.words.lines for link in diagram.links)
    apart = 0.3
    if any(box.look == "card" for box in diagram.boxes.values()):
        gap = apart = 0.6
    lines = [
        "digraph {",
        f"graph [nodesep={apart}, ranksep={gap if labelled else max(gap, 0.7)}, nslimit=20];",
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
