"""Sub-agents drawn as one box. Their states keep their places, and the box stands in the middle of them."""

from dataclasses import replace
from math import copysign, floor

from designer.layout.diagrams import Diagram, folded_id
from designer.layout.geometry import Point, Rect, outline_of
from designer.model import Design

_MARGIN, _TITLE = 16, 28
# Beside a sub-agent's name is the button that folds it.
_BUTTON = 100


def folded_agents(design: Design, diagram: Diagram) -> list[str]:
    stored = design.layout.get("folded")
    return [name for name in diagram.agents if isinstance(stored, list) and name in stored]


def header_of(diagram: Diagram, group: str) -> tuple[float, float]:
    """The width and height of what is written at the top of a group."""
    agent = diagram.agents.get(group)
    if not agent:
        return 0, _TITLE
    return max(agent.title.w + _BUTTON, agent.caption.w + 24), _TITLE + agent.caption.h + 4


def frame_of(diagram: Diagram, rects: dict[str, Rect], group: str) -> Rect:
    x, y, w, h = outline_of(rects[name] for name in diagram.members(group)).grown(_MARGIN)
    width, height = header_of(diagram, group)
    return Rect(x, y - height / 2, max(w, width), h + height)


def headers(diagram: Diagram, rects: dict[str, Rect]) -> list[Rect]:
    """Where the open sub-agents have their names, inputs and outputs."""
    frames = {g: frame_of(diagram, rects, g) for g, box in diagram.agents.items() if box.id not in rects}
    heights = {group: header_of(diagram, group)[1] for group in frames}
    return [Rect(x, y - (h - heights[g]) / 2, w, heights[g]) for g, (x, y, w, h) in frames.items()]


def middle_of(diagram: Diagram, rects: dict[str, Rect], group: str) -> Point:
    x, y = frame_of(diagram, rects, group).centre
    return floor(x), floor(y)


def carried_to(diagram: Diagram, rects: dict[str, Rect], group: str, to: Point) -> dict[str, Rect]:
    """The states of a sub-agent, moved together so that their middle is there."""
    x, y = middle_of(diagram, rects, group)
    return {name: rects[name].moved(to[0] - x, to[1] - y) for name in diagram.members(group)}


def with_folded(diagram: Diagram, folded: list[str]) -> Diagram:
    """The diagram with these sub-agents collapsed to one box each, and their inner arrows hidden."""
    if not folded:
        return diagram
    shown = {
        name: folded_id(box.group) if box.group in folded else name for name, box in diagram.boxes.items()
    }
    boxes = {
        shown[name]: diagram.agents[box.group] if box.group in folded else box
        for name, box in diagram.boxes.items()
    }
    links = [
        replace(link, source=shown[link.source], target=shown[link.target])
        for link in diagram.links
        if shown[link.source] == link.source or shown[link.source] != shown[link.target]
    ]
    returns = [(shown[one], shown[other]) for one, other in diagram.returns if shown[one] != shown[other]]
    start = shown.get(diagram.start, diagram.start)
    return replace(diagram, boxes=boxes, links=links, start=start, returns=returns)


def with_room_for(diagram: Diagram, rects: dict[str, Rect], group: str, folded: list[str]) -> dict[str, Rect]:
    """Positions with the surrounding boxes pushed aside for a sub-agent to unfold.

    `folded` are the sub-agents that stay folded.
    """
    frame = frame_of(diagram, rects, group)
    small = diagram.agents[group].at(frame.centre)
    # For each other box, what it moves with: its group, unless that lies around the sub-agent.
    units: dict[str, Rect] = {}
    for other in {box.group for box in diagram.boxes.values()} - {group}:
        whole = frame_of(diagram, rects, other)
        if other in folded:
            whole = diagram.agents[other].at(whole.centre)
        together = other in folded or (other and not whole.overlap(small))
        units |= {name: whole if together else rects[name] for name in diagram.members(other)}
    if not any(frame.overlap(unit) for unit in units.values()):
        return rects

    def step(off: float, reach: float, growth: float) -> int:
        return round(copysign(max(growth, 0) / 2, off)) if abs(off) >= reach / 2 else 0

    return rects | {
        name: rects[name].moved(
            step(unit.x - small.x, unit.w + small.w, frame.w - small.w),
            step(unit.y - small.y, unit.h + small.h, frame.h - small.h),
        )
        for name, unit in units.items()
    }
