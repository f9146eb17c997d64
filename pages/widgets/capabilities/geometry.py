"""Where everything on the map goes: goals, capabilities in their layers, and the states that use them."""

from dataclasses import dataclass, replace
from statistics import fmean

from designer.contracts.links import unneeded_capabilities, unserved_goals
from designer.layout.lettering import letter
from designer.model import Design, Section
from pages.widgets.capabilities.selection import Picked
from pages.widgets.forms.data_forms import LAYERS

FONT_SIZE = 15
PADDING = 6
# The centre and the width of each column.
COLUMNS: dict[Section, tuple[int, int]] = {
    "goals": (-274, 180),
    "capabilities": (0, 232),
    "states": (274, 180),
}
_GAP, _BAND_TITLE, _BAND_GAP = 4, 25, 6


@dataclass(frozen=True)
class Box:
    part: Picked
    lines: tuple[str, ...]
    flagged: bool = False
    y: float = 0

    @property
    def height(self) -> int:
        return len(self.lines) * FONT_SIZE + 2 * PADDING


@dataclass(frozen=True)
class Band:
    layer: str | None
    top: float
    height: float


@dataclass(frozen=True)
class MapGeometry:
    boxes: dict[Picked, Box]
    bands: list[Band]
    # Each from left to right, or from a capability to its backup.
    links: list[tuple[Picked, Picked]]
    height: float


def lay_out(design: Design) -> MapGeometry:
    bands, middle = _layers(design)
    height = bands[-1].top + bands[-1].height
    boxes, links, unserved = {box.part: box for box in middle}, _links(design), unserved_goals(design)
    goals = [
        _box(design, Picked("goals", name), "has no capability" if name in unserved else "")
        for name, goal in design.goals.items()
        if goal.needs or not goal.children
    ]
    states = [
        _box(design, Picked("states", name), "" if design.with_fallbacks(state.use) else "uses no capability")
        for name, state in design.flow.states.items()
        if state.kind == "call"
    ]
    levels: dict[Picked, list[float]] = {}
    for ends in links:
        for near, far in (ends, ends[::-1]):
            if far in boxes:
                levels.setdefault(near, []).append(boxes[far].y)
    for column in (goals, states):
        wished = [replace(box, y=fmean(levels.get(box.part, [height]))) for box in column]
        boxes |= {box.part: box for box in _without_overlap(wished, height)}
    return MapGeometry(
        boxes, bands, links, max([height, *(box.y + box.height / 2 for box in boxes.values())])
    )


def _box(design: Design, part: Picked, flag: str) -> Box:
    room = COLUMNS[part.section][1] - 2 * PADDING
    lines = letter(design.label_of(*part), FONT_SIZE, room, most_lines=2).lines
    return Box(part, (*lines, f"⚠ {flag}") if flag else lines, flagged=bool(flag))


def _layers(design: Design) -> tuple[list[Band], list[Box]]:
    bands, boxes, top, unneeded = [], [], 0.0, unneeded_capabilities(design)
    for layer in (*LAYERS, None):
        names = [name for name, capability in design.capabilities.items() if capability.layer == layer]
        if layer is None and not names:
            continue
        y = top + _BAND_TITLE
        for name in names:
            box = _box(design, Picked("capabilities", name), "no goal needs it" if name in unneeded else "")
            boxes.append(replace(box, y=y + box.height / 2))
            y += box.height + _GAP
        bands.append(Band(layer, top, y + _GAP - top))
        top = y + _GAP + _BAND_GAP
    return bands, boxes


def _links(design: Design) -> list[tuple[Picked, Picked]]:
    tools = {name: Picked("capabilities", name) for name in design.capabilities}
    needs = [
        (Picked("goals", name), tools[n]) for name, g in design.goals.items() for n in g.needs if n in tools
    ]
    calls = {name: state.use for name, state in design.flow.states.items() if state.kind == "call"}
    uses = [(tools[n], Picked("states", name)) for name, use in calls.items() for n in use if n in tools]
    backups = [(tools[n], tools[c.fallback]) for n, c in design.capabilities.items() if c.fallback in tools]
    return [link for link in dict.fromkeys([*needs, *uses, *backups]) if link[0] != link[1]]


def _without_overlap(wished: list[Box], height: float) -> list[Box]:
    """Each box as near to its wish as its neighbours allow, and within the height if they all fit."""
    placed, top = [], 0.0
    below = sum(box.height + _GAP for box in wished) - _GAP
    for box in sorted(wished, key=lambda box: box.y):
        top = max(top, min(box.y - box.height / 2, height - below))
        placed.append(replace(box, y=top + box.height / 2))
        top, below = top + box.height + _GAP, below - box.height - _GAP
    return placed
