"""Layout of the capability map: goals, capabilities by layer, and the states that use them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Generic, TypeVar, get_args

from designer.layout.text_metrics import letter
from designer.model import Design, Section
from designer.model.data import Layer

FONT_SIZE = 15
PADDING = 6
_GAP, _BAND_TITLE, _BAND_GAP = 4, 25, 6

# A section and an id, in whichever kind of pair the caller knows them by.
Part = TypeVar("Part", bound=tuple[Section, str])


@dataclass(frozen=True)
class Measures:
    # The centre and the width of each column.
    columns: Mapping[Section, tuple[int, int]]
    line_height: float


@dataclass(frozen=True)
class Box(Generic[Part]):
    part: Part
    lines: tuple[str, ...]
    flagged: bool
    height: float
    y: float = 0


@dataclass(frozen=True)
class Band:
    layer: str | None
    top: float
    height: float


@dataclass(frozen=True)
class MapGeometry(Generic[Part]):
    boxes: dict[Part, Box[Part]]
    bands: list[Band]
    # Each from left to right, or from a capability to its backup.
    links: list[tuple[Part, Part]]
    height: float


def lay_out_map(
    design: Design, measures: Measures, flags: Mapping[Part, str], part: Callable[[Section, str], Part]
) -> MapGeometry[Part]:
    """`flags` are the warnings that some boxes carry under their labels."""

    def box_of(section: Section, name: str) -> Box[Part]:
        room, flag = measures.columns[section][1] - 2 * PADDING, flags.get(part(section, name))
        lines = letter(design.label_of(section, name), FONT_SIZE, room, most_lines=2).lines
        lines += (f"⚠ {flag}",) if flag else ()
        return Box(part(section, name), lines, bool(flag), len(lines) * measures.line_height + 2 * PADDING)

    bands, middle = _layers(design, {name: box_of("capabilities", name) for name in design.capabilities})
    height = bands[-1].top + bands[-1].height
    boxes, links = {box.part: box for box in middle}, _links(design, part)
    goals = [box_of("goals", name) for name, goal in design.goals.items() if goal.needs or not goal.children]
    states = [box_of("states", name) for name, state in design.flow.states.items() if state.kind == "call"]
    levels: dict[Part, list[float]] = {}
    for ends in links:
        for near, far in (ends, ends[::-1]):
            if far in boxes:
                levels.setdefault(near, []).append(boxes[far].y)
    for column in (goals, states):
        preferred = [replace(box, y=fmean(levels.get(box.part, [height]))) for box in column]
        boxes |= {box.part: box for box in _without_overlap(preferred, height)}
    return MapGeometry(
        boxes, bands, links, max([height, *(box.y + box.height / 2 for box in boxes.values())])
    )


def _layers(design: Design, tools: dict[str, Box[Part]]) -> tuple[list[Band], list[Box[Part]]]:
    bands, boxes, top = [], [], 0.0
    for layer in (*get_args(Layer), None):
        members = [box for name, box in tools.items() if design.capabilities[name].layer == layer]
        if layer is None and not members:
            continue
        y = top + _BAND_TITLE
        for box in members:
            boxes.append(replace(box, y=y + box.height / 2))
            y += box.height + _GAP
        bands.append(Band(layer, top, y + _GAP - top))
        top = y + _GAP + _BAND_GAP
    return bands, boxes


def _links(design: Design, part: Callable[[Section, str], Part]) -> list[tuple[Part, Part]]:
    tools = {name: part("capabilities", name) for name in design.capabilities}
    needs = [
        (part("goals", name), tools[n]) for name, g in design.goals.items() for n in g.needs if n in tools
    ]
    calls = {name: state.use for name, state in design.flow.states.items() if state.kind == "call"}
    uses = [(tools[n], part("states", name)) for name, use in calls.items() for n in use if n in tools]
    backups = [(tools[n], tools[c.fallback]) for n, c in design.capabilities.items() if c.fallback in tools]
    return [link for link in dict.fromkeys([*needs, *uses, *backups]) if link[0] != link[1]]


def _without_overlap(preferred: list[Box[Part]], height: float) -> list[Box[Part]]:
    """Stacks boxes near their preferred y without overlap, and within the height if they all fit."""
    placed, top = [], 0.0
    below = sum(box.height + _GAP for box in preferred) - _GAP
    for box in sorted(preferred, key=lambda box: box.y):
        top = max(top, min(box.y - box.height / 2, height - below))
        placed.append(replace(box, y=top + box.height / 2))
        top, below = top + box.height + _GAP, below - box.height - _GAP
    return placed
