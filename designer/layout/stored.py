"""The `layout` section of a design. Whatever in it cannot be read is passed over, and so drawn afresh."""

import zlib
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from designer.layout.diagrams import Diagram, DiagramName
from designer.layout.geometry import Curve, Point, Rect
from designer.model import Design

FARTHEST = 10**10


@dataclass(frozen=True)
class Route:
    curve: Curve
    label_at: Point


def as_numbers(points: list[Point]) -> list[Decimal]:
    return [Decimal(round(number)) for point in points for number in point]


def _numbers(design: Design, key: str, name: str) -> list[float]:
    section = design.layout.get(key)
    numbers = section.get(name) if isinstance(section, dict) else None
    if isinstance(numbers, list) and all(isinstance(n, Decimal) and abs(n) < FARTHEST for n in numbers):
        return [float(number) for number in numbers]
    return []


def stored_centre(design: Design, diagram: DiagramName, box: str) -> Point | None:
    at = _numbers(design, diagram, box)
    return (at[0], at[1]) if len(at) == 2 else None


def stored_centres(design: Design, diagram: Diagram) -> dict[str, Point]:
    return {name: at for name in diagram.boxes if (at := stored_centre(design, diagram.name, name))}


def fingerprints(diagram: Diagram, rects: dict[str, Rect]) -> dict[str, int]:
    """For each link, a number that changes when its two boxes, its label or its parallel links do."""
    parallel = Counter(frozenset((link.source, link.target)) for link in diagram.links)
    prints = {}
    for link in diagram.links:
        sizes = (*rects[link.source], *rects[link.target], link.words.w, link.words.h)
        facts = [*map(round, sizes), parallel[frozenset((link.source, link.target))]]
        prints[link.id] = zlib.crc32(str(facts).encode())
    return prints


def route_entry(fingerprint: int, route: Route) -> list[Decimal]:
    return [Decimal(fingerprint), *as_numbers([route.label_at, *route.curve])]


def stored_routes(design: Design, diagram: Diagram, rects: dict[str, Rect]) -> dict[str, Route]:
    """The routes from the last tidy-up that still join the same boxes in the same places."""
    routes = {}
    for name, fingerprint in fingerprints(diagram, rects).items():
        numbers = _numbers(design, "routes", diagram.route_key(name))
        if len(numbers) > 5 and len(numbers) % 6 == 5 and numbers[0] == fingerprint:
            label_at, *curve = zip(numbers[1::2], numbers[2::2], strict=True)
            routes[name] = Route(curve, label_at)
    return routes
