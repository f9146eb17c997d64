"""Edge routing between boxes that people have placed: round other boxes, and apart from each other."""

from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import combinations
from math import dist

from designer.layout.astar import way_round
from designer.layout.diagrams import Diagram, Link
from designer.layout.edge_labels import (
    label_rect,
    label_spot,
    middle_of_line,
    taken_places,
    with_labels_off_other_lines,
)
from designer.layout.geometry import Curve, Point, Rect, around, between, rounded
from designer.layout.spatial_index import SLACK, RectIndex, line_of
from designer.layout.stored import Route

_CLEARANCE = 16
# How far from the two ends other boxes are looked at.
_NEIGHBOURHOOD = 500
# The boxes that all the searches of one diagram may look at. Past that, the longest arrows go straight.
MOST_OBSTACLES = 30_000


def route_links(diagram: Diagram, rects: dict[str, Rect], stored: dict[str, Route]) -> dict[str, Route]:
    """A route for each link. A stored one is kept unless a box lies on it, or Graphviz drew it badly."""
    bundles: dict[frozenset[str], list[Link]] = defaultdict(list)
    for link in diagram.links:
        bundles[frozenset((link.source, link.target))].append(link)
    router, routes = _Router(diagram, rects), dict[str, Route]()
    curves: dict[str, Curve] = {}
    for bundle in sorted(bundles.values(), key=lambda bundle: router.length_of(bundle[0])):
        kept = [stored[k.id] for k in bundle if k.id in stored and router.reads_well(k, stored[k.id])]
        if len(kept) == len(bundle) and _keep_apart(kept):
            routes |= {link.id: stored[link.id] for link in bundle}
        else:
            bundle[:], lanes = router.in_lanes(bundle)
            curves |= {link.id: curve for link, curve in zip(bundle, lanes, strict=True)}
    fresh = [link for bundle in bundles.values() for link in bundle if link.id in curves]
    movable = {link.id for link in fresh if link.words.lines}
    taken = taken_places(diagram, rects, routes) if movable else RectIndex({})
    for link in fresh:
        routes[link.id] = Route(curves[link.id], label_spot(link, curves[link.id], taken))
        if link.words.lines:
            taken.put(link.id, label_rect(link, routes[link.id].label_at))
    return with_labels_off_other_lines(diagram, rects, routes, movable) if movable else routes


def _keep_apart(routes: list[Route]) -> bool:
    middles = [middle_of_line(line_of(route.curve)) for route in routes] if len(routes) > 1 else []
    return all(dist(one, other) > _CLEARANCE for one, other in combinations(middles, 2))


class _Router:
    """Routes bundles of links, each of which joins the same two boxes, among the boxes of one diagram."""

    def __init__(self, diagram: Diagram, rects: dict[str, Rect]) -> None:
        self._diagram, self._rects, self._boxes = diagram, rects, RectIndex(rects)
        self._obstacles_left = MOST_OBSTACLES

    def length_of(self, link: Link) -> float:
        return dist(self._rects[link.source].centre, self._rects[link.target].centre)

    def reads_well(self, link: Link, route: Route) -> bool:
        if link.words.lines:
            label = label_rect(link, route.label_at)
            strayed = not line_of(route.curve).crosses(label.grown(_CLEARANCE))
            if strayed or self._boxes.overlapping(label.grown(-4), but=(link.source, link.target)):
                return False
        return self._is_clear(link, route.curve)

    def in_lanes(self, bundle: list[Link]) -> tuple[list[Link], list[Curve]]:
        """Parallel links and their curves, in the lane order that crosses fewer labels of other links."""
        if len(bundle) == 1:
            return bundle, self._curves(bundle)
        own = {link.id for link in bundle}
        return min(
            ((order, self._curves(order)) for order in (bundle, bundle[::-1])),
            key=lambda way: sum(self._likely_labels.is_crossed_by(line_of(c), but=own) for c in way[1]),
        )

    @cached_property
    def _likely_labels(self) -> RectIndex[str]:
        rects, labelled = self._rects, (link for link in self._diagram.links if link.words.lines)
        return RectIndex(
            {
                k.id: label_rect(k, between(rects[k.source].centre, rects[k.target].centre, 0.5))
                for k in labelled
            }
        )

    def _is_clear(self, link: Link, curve: Curve, stretches: int = 5, margin: float = 0) -> bool:
        return not self._boxes.is_crossed_by(line_of(curve, stretches), (link.source, link.target), margin)

    def _curves(self, bundle: list[Link]) -> list[Curve]:
        """Each in a lane of its own."""
        lead = bundle[0]
        first, second = self._rects[lead.source], self._rects[lead.target]
        if lead.source == lead.target:
            sides = (_loops(first, bundle, side) for side in (1, -1))
            return min(sides, key=lambda curves: not all(self._is_clear(lead, curve) for curve in curves))
        is_branch = self._diagram.name == "goals" and len(bundle) == 1
        if is_branch and (branch := _branch(first, second)) and self._is_clear(lead, branch, stretches=10):
            return [branch]
        curves = []
        lanes = _direct_curves(first, second, tuple((link.words.w, link.words.h) for link in bundle))
        for lane, (link, direct) in enumerate(zip(bundle, lanes, strict=True)):
            is_direct = self._obstacles_left <= 0 or self._is_clear(lead, direct, margin=SLACK)
            curve = direct if is_direct else self._detour(lead, lane) or direct
            curves.append(curve if link.source == lead.source else curve[::-1])
        return curves

    def _detour(self, link: Link, lane: int) -> Curve | None:
        first, second = self._rects[link.source], self._rects[link.target]
        reach = around([first.centre, second.centre]).grown(_NEIGHBOURHOOD)
        near = self._boxes.overlapping(reach, but=(link.source, link.target))
        self._obstacles_left -= len(near)
        return _curve_round(first, second, tuple(near), _CLEARANCE + 18 * lane)


@lru_cache(maxsize=2048)
def _curve_round(first: Rect, second: Rect, obstacles: tuple[Rect, ...], clearance: float) -> Curve | None:
    way = way_round(first, second, obstacles, clearance)
    return rounded(_trimmed(way, first, second), 26) if len(way) > 2 else None


@lru_cache(maxsize=4096)
def _direct_curves(first: Rect, second: Rect, labels: tuple[tuple[float, float], ...]) -> list[Curve]:
    """A curve for each label's width and height, side by side."""
    length = max(dist(first.centre, second.centre), 1)
    sideways = (first.y - second.y) / length, (second.x - first.x) / length
    widths = [30 + abs(sideways[0]) * width + abs(sideways[1]) * height for width, height in labels]
    x, y = between(first.centre, second.centre, 0.5)
    curves = []
    for lane, width in enumerate(widths):
        # Rounding a bend takes back part of how far out it reaches.
        offset = 1.3 * (sum(widths[:lane]) + width / 2 - sum(widths) / 2)
        bend = [(x + offset * sideways[0], y + offset * sideways[1])] if abs(offset) > 1 else []
        curves.append(rounded(_trimmed([first.centre, *bend, second.centre], first, second), length))
    return curves


def _trimmed(line: list[Point], first: Rect, last: Rect) -> list[Point]:
    return [first.edge_towards(line[1]), *line[1:-1], last.edge_towards(line[-2])]


def _branch(parent: Rect, child: Rect) -> Curve | None:
    top, bottom = parent.y + parent.h / 2, child.y - child.h / 2
    middle = (top + bottom) / 2
    curve: Curve = [(parent.x, top), (parent.x, middle), (child.x, middle), (child.x, bottom)]
    return curve if bottom - top > 20 else None


def _loops(box: Rect, bundle: list[Link], side: int) -> list[Curve]:
    edge, reach, curves = box.x + side * box.w / 2, 56.0, []
    for lane, link in enumerate(bundle):
        gap, far = min(8 + 6 * lane, box.h / 2 - 4), edge + side * reach
        swell = gap + 22 + 26 * lane
        curves.append([(edge, box.y - gap), (far, box.y - swell), (far, box.y + swell), (edge, box.y + gap)])
        reach += (link.words.w + 30) * 4 / 3
    return curves
