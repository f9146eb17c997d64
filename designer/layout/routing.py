"""Edge routing between boxes that people have placed: round other boxes, and apart from each other."""

from collections import defaultdict
from itertools import combinations
from math import dist

from designer.layout.astar import way_round
from designer.layout.diagrams import Diagram, Link
from designer.layout.edge_labels import label_rect, label_spot, with_labels_off_other_lines
from designer.layout.folding import headers
from designer.layout.geometry import Curve, Point, Rect, along, around, between, flattened, is_clear, rounded
from designer.layout.stored import Route

_CLEARANCE = 16
# How far from the two ends other boxes are looked at.
_NEIGHBOURHOOD = 500


def route_links(diagram: Diagram, rects: dict[str, Rect], stored: dict[str, Route]) -> dict[str, Route]:
    """A route for each link. A stored one is kept unless a box lies on it, or Graphviz drew it badly."""
    routes: dict[str, Route] = {}
    bundles: dict[frozenset[str], list[Link]] = defaultdict(list)
    for link in diagram.links:
        bundles[frozenset((link.source, link.target))].append(link)
    fresh: list[tuple[Link, Curve]] = []
    for ends, bundle in bundles.items():
        others = [rect for name, rect in rects.items() if name not in ends]
        kept = [
            stored[link.id]
            for link in bundle
            if link.id in stored and _reads_well(link, stored[link.id], others)
        ]
        if len(kept) == len(bundle) and _keep_apart(kept):
            routes |= {link.id: stored[link.id] for link in bundle}
        else:
            fresh += _in_lanes(diagram, bundle, rects, others)
    taken = [
        *rects.values(),
        *headers(diagram, rects),
        *(label_rect(k, routes[k.id].label_at) for k in diagram.links if k.id in routes),
    ]
    for link, curve in fresh:
        routes[link.id] = Route(curve, label_spot(link, curve, taken))
        if link.words.lines:
            taken.append(label_rect(link, routes[link.id].label_at))
    movable = {link.id for link, _ in fresh if link.words.lines}
    return with_labels_off_other_lines(diagram, rects, routes, movable) if movable else routes


def _reads_well(link: Link, route: Route, others: list[Rect]) -> bool:
    line, label = flattened(route.curve), label_rect(link, route.label_at)
    strayed = is_clear(line, [label.grown(_CLEARANCE)])
    covered = any(rect.overlap(label.grown(-4)) for rect in others)
    return not (link.words.lines and (strayed or covered)) and is_clear(line, others)


def _keep_apart(routes: list[Route]) -> bool:
    middles = [along(flattened(route.curve), 0.5) for route in routes] if len(routes) > 1 else []
    return all(dist(one, other) > _CLEARANCE for one, other in combinations(middles, 2))


def _in_lanes(
    diagram: Diagram, bundle: list[Link], rects: dict[str, Rect], others: list[Rect]
) -> list[tuple[Link, Curve]]:
    """Curves for parallel links, in the lane order that crosses fewer labels of other links."""
    if len(bundle) == 1:
        return list(zip(bundle, _curves(diagram, bundle, rects, others), strict=True))
    labels = [
        label_rect(link, between(rects[link.source].centre, rects[link.target].centre, 0.5))
        for link in diagram.links
        if link.words.lines and link not in bundle
    ]
    ways = [
        list(zip(order, _curves(diagram, order, rects, others), strict=True))
        for order in (bundle, bundle[::-1])
    ]
    return min(ways, key=lambda way: sum(not is_clear(flattened(curve), labels) for _, curve in way))


def _curves(diagram: Diagram, bundle: list[Link], rects: dict[str, Rect], others: list[Rect]) -> list[Curve]:
    """The links that join the same two boxes, each in a lane of its own."""
    first, second = rects[bundle[0].source], rects[bundle[0].target]
    if bundle[0].source == bundle[0].target:
        return _loops(first, bundle, others)
    if diagram.name == "goals" and len(bundle) == 1 and (branch := _branch(first, second, others)):
        return [branch]
    reach = around([first.centre, second.centre]).grown(_NEIGHBOURHOOD)
    near = tuple(rect for rect in others if rect.overlap(reach))
    length = max(dist(first.centre, second.centre), 1)
    sideways = (first.y - second.y) / length, (second.x - first.x) / length
    widths = [30 + abs(sideways[0]) * link.words.w + abs(sideways[1]) * link.words.h for link in bundle]
    curves = []
    for lane, link in enumerate(bundle):
        # Rounding a bend takes back part of how far out it reaches.
        offset = 1.3 * (sum(widths[:lane]) + widths[lane] / 2 - sum(widths) / 2)
        x, y = between(first.centre, second.centre, 0.5)
        bend = [(x + offset * sideways[0], y + offset * sideways[1])] if abs(offset) > 1 else []
        curve = rounded(_trimmed([first.centre, *bend, second.centre], first, second), length)
        if not is_clear(flattened(curve), [rect.grown(4) for rect in near]):
            way = way_round(first, second, near, _CLEARANCE + 18 * lane)
            curve = rounded(_trimmed(way, first, second), 26) if len(way) > 2 else curve
        curves.append(curve if link.source == bundle[0].source else curve[::-1])
    return curves


def _trimmed(line: list[Point], first: Rect, last: Rect) -> list[Point]:
    return [first.edge_towards(line[1]), *line[1:-1], last.edge_towards(line[-2])]


def _branch(parent: Rect, child: Rect, others: list[Rect]) -> Curve | None:
    top, bottom = parent.y + parent.h / 2, child.y - child.h / 2
    middle = (top + bottom) / 2
    curve: Curve = [(parent.x, top), (parent.x, middle), (child.x, middle), (child.x, bottom)]
    return curve if bottom - top > 20 and is_clear(flattened(curve, 10), others) else None


def _loops(box: Rect, bundle: list[Link], others: list[Rect]) -> list[Curve]:
    def on(side: int) -> list[Curve]:
        edge, reach, curves = box.x + side * box.w / 2, 56.0, []
        for lane, link in enumerate(bundle):
            gap, far = min(8 + 6 * lane, box.h / 2 - 4), edge + side * reach
            swell = gap + 22 + 26 * lane
            curves.append(
                [(edge, box.y - gap), (far, box.y - swell), (far, box.y + swell), (edge, box.y + gap)]
            )
            reach += (link.words.w + 30) * 4 / 3
        return curves

    return min(on(1), on(-1), key=lambda curves: not all(is_clear(flattened(c), others) for c in curves))
