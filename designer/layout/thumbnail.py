"""A flow as a small SVG without words. It reads stored positions, and neither measures text nor routes."""

from heapq import nsmallest
from itertools import chain
from math import dist

from designer.analysis.tasks import card_id
from designer.layout.geometry import Point, Rect, outline_of
from designer.layout.stored import stored_centre
from designer.model import Design

_WIDTH, _HEIGHT, _MARGIN = 260, 140, 12
_BOX_WIDTH, _BOX_HEIGHT = 130, 72
# Beyond so many they would be specks, so only those nearest to the start are drawn.
_MOST_BOXES, _MOST_LINES = 60, 120
# A flow is tall and a card is wide, so the drawing is stretched sideways.
_LARGEST_SCALE, _MOST_STRETCH = 0.3, 2.2


def thumbnail_of(design: Design) -> str:
    """The overview, for a flow with tasks. It has no colours: each shape's class is its kind of box."""
    looks = _looks(design)
    centres = {name: at for name in looks if (at := stored_centre(design, "flow", name))}
    start = centres.get(_shown_as(design, design.flow.first), (0, 0))
    nearest = nsmallest(_MOST_BOXES, centres, key=lambda name: dist(centres[name], start))
    rects = _fitted({name: centres[name] for name in nearest}) if nearest else {}
    links = [(rects[a], rects[b]) for a, b in _links(design) if a != b and a in rects and b in rects]
    lines = "".join(_line(*link) for link in links[:_MOST_LINES])
    boxes = "".join(
        f'<rect class="{looks[name]}" x="{x - w / 2:.1f}" y="{y - h / 2:.1f}" '
        f'width="{w:.1f}" height="{h:.1f}" rx="{min(h / 3, 4):.1f}"/>'
        for name, (x, y, w, h) in rects.items()
    )
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}">'  # not shown
    return f'{frame}<path d="{lines}"/>{boxes}</svg>'


def _shown_as(design: Design, state: str) -> str:
    return card_id(task) if (task := design.task_of(state)) else state


def _looks(design: Design) -> dict[str, str]:
    return {card_id(task): "task" for task in design.tasks} | {
        name: state.outcome if state.kind == "end" else state.kind
        for name, state in design.flow.states.items()
        if not design.task_of(name)
    }


def _links(design: Design) -> list[tuple[str, str]]:
    states, tasks = design.flow.states, design.tasks
    arrows = ((_shown_as(design, n), _shown_as(design, a.to)) for n in states for a in states[n].next)
    runs = ((_shown_as(design, name), card_id(state.run)) for name, state in states.items() if state.run)
    requires = ((card_id(name), card_id(other)) for name in tasks for other in tasks[name].requires)
    menus = filter(design.is_menu, states)
    requests = ((menu, card_id(name)) for menu in menus for name in tasks if tasks[name].intent)
    return list(dict.fromkeys(chain(arrows, runs, requires, requests)))


def _fitted(centres: dict[str, Point]) -> dict[str, Rect]:
    whole = outline_of([Rect(*at, _BOX_WIDTH, _BOX_HEIGHT) for at in centres.values()])
    across = min((_WIDTH - 2 * _MARGIN) / whole.w, _LARGEST_SCALE)
    down = min((_HEIGHT - 2 * _MARGIN) / whole.h, across)
    across = min(across, down * _MOST_STRETCH)
    size = _BOX_WIDTH * across, _BOX_HEIGHT * down
    return {
        name: Rect(_WIDTH / 2 + (x - whole.x) * across, _HEIGHT / 2 + (y - whole.y) * down, *size)
        for name, (x, y) in centres.items()
    }


def _line(one: Rect, other: Rect) -> str:
    middle = (one.y + other.y) / 2
    points = [one.centre, (one.x, middle), (other.x, middle), other.centre]
    return "M{} C{} {} {}".format(*(f"{x:.1f},{y:.1f}" for x, y in points))
