"""A diagram with all its geometry worked out, ready to be drawn."""

from designer.layout.diagrams import Box, Diagram, DiagramName, Link, folded_id
from designer.layout.edge_labels import label_rect
from designer.layout.folding import folded_agents, frame_of, with_folded, with_room_for
from designer.layout.free_spot import folded_boxes, placed_boxes
from designer.layout.geometry import Rect
from designer.layout.routing import route_links
from designer.layout.stored import Route, stored_routes
from designer.layout.task_views import OVERVIEW, views_of
from designer.model import Design
from designer.values import Document


def scene_of(design: Design, name: DiagramName, unfolded: bool = False) -> Document:
    """The diagram as plain data for drawing. With `unfolded`, every sub-agent is open.

    For a flow with tasks it is the overview, and `tasks` holds the scene of each.
    """
    scenes = {task: _scene(design, view, unfolded) for task, view in views_of(design, name).items()}
    tasks = [
        scene | {"task": task, "label": design.label_of("tasks", task)}
        for task, scene in scenes.items()
        if task != OVERVIEW
    ]
    return scenes[OVERVIEW] | {"task": OVERVIEW, "tasks": tasks}


def _scene(design: Design, whole: Diagram, unfolded: bool) -> Document:
    rects, folded = placed_boxes(design, whole), folded_agents(design, whole)
    while unfolded and folded:
        rects = with_room_for(whole, rects, folded.pop(), folded)
    diagram, rects = with_folded(whole, folded), folded_boxes(whole, rects, folded)
    members = {folded_id(group): whole.members(group) for group in folded}
    routes = route_links(diagram, rects, stored_routes(design, diagram, rects))
    boxes = [
        {"id": box.id, "label": box.label, "look": box.look, "lines": box.title.lines}
        | _words(box, rects[box.id])
        | rects[box.id]._asdict()
        | ({"members": members[box.id]} if box.id in members else {})
        | ({} if box.opens is None else {"opens": box.opens, "stands_for": box.stands_for})
        for box in diagram.boxes.values()
    ]
    links = [_link(link, routes[link.id]) for link in diagram.links]
    return {
        "name": diagram.name,
        "start": diagram.start,
        "boxes": boxes,
        "links": links,
        "groups": _groups(diagram, rects),
    }


def _words(box: Box, rect: Rect) -> Document:
    """The first `quoted` lines of the caption are what the agent says. `said` is all of that."""
    about = {"about": box.about} if box.about else {}
    if not box.said:
        return {"caption": box.caption.lines} | about
    quotation, caption = box.words_in(rect)
    lines = {"caption": quotation.lines + caption.lines, "quoted": len(quotation.lines)}
    return lines | {"said": box.said} | about


def _link(link: Link, route: Route) -> Document:
    return {
        "id": link.id,
        "source": link.source,
        "target": link.target,
        "label": link.label,
        "look": link.look,
        "lines": link.words.lines,
        "curve": [(round(x, 1), round(y, 1)) for x, y in route.curve],
    } | label_rect(link, route.label_at)._asdict()


def _groups(diagram: Diagram, rects: dict[str, Rect]) -> list[Document]:
    groups = []
    for group in dict.fromkeys(box.group for box in diagram.boxes.values() if box.group):
        box = diagram.agents.get(group)
        edge = {"label": box.label, "folds_to": box.id, "caption": box.caption.lines} if box else {}
        groups.append({"label": group} | edge | frame_of(diagram, rects, group)._asdict())
    return groups
