"""A diagram with all its geometry worked out, ready to be drawn."""

from collections import defaultdict

from designer.layout.arranging import placed_boxes
from designer.layout.diagrams import Diagram, DiagramName, Link, diagram_of
from designer.layout.geometry import Point, Rect, around
from designer.layout.routing import label_rect, route_links
from designer.layout.stored import Route, stored_centres, stored_routes
from designer.model import Design
from designer.values import Document

_GROUP_MARGIN, _GROUP_TITLE = 16, 28


def scene_of(design: Design, name: DiagramName) -> Document:
    diagram = diagram_of(design, name)
    rects = placed_boxes(diagram, stored_centres(design, diagram))
    routes = route_links(diagram, rects, stored_routes(design, diagram, rects))
    boxes = [
        {"id": box.id, "label": box.label, "look": box.look, "lines": box.title.lines}
        | {"caption": box.caption.lines}
        | rects[box.id]._asdict()
        for box in diagram.boxes.values()
    ]
    links = [_link(link, routes[link.id]) for link in diagram.links]
    return {
        "name": name,
        "start": diagram.start,
        "boxes": boxes,
        "links": links,
        "groups": _groups(diagram, rects),
    }


def _link(link: Link, route: Route) -> Document:
    return {
        "id": link.id,
        "source": link.source,
        "target": link.target,
        "label": link.label,
        "lines": link.words.lines,
        "curve": [(round(x, 1), round(y, 1)) for x, y in route.curve],
    } | label_rect(link, route.label_at)._asdict()


def _groups(diagram: Diagram, rects: dict[str, Rect]) -> list[Document]:
    corners: dict[str, list[Point]] = defaultdict(list)
    for box in diagram.boxes.values():
        if box.group:
            outline = rects[box.id].grown(_GROUP_MARGIN).corners()
            corners[box.group] += [*outline, (outline[0][0], outline[0][1] - _GROUP_TITLE)]
    return [{"label": group} | around(points)._asdict() for group, points in corners.items()]
