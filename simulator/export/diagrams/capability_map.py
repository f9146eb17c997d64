"""The capability map: goals, the capabilities that they need, by layer, and the states that use them."""

from dataclasses import dataclass
from statistics import fmean
from typing import get_args

from designer.contracts.links import unneeded_capabilities, unserved_goals
from designer.layout.geometry import Rect
from designer.layout.lettering import LINE_HEIGHT, letter
from designer.model import Section
from designer.model.data import Layer
from simulator.export.diagrams.drawing import INK, Drawing, add, lines
from simulator.export.telling import Words

_SIZE, _WIDTH, _PADDING, _GAP, _BAND_TITLE = 15, 240, 6, 6, 28
_COLUMNS: dict[Section, int] = {"goals": -370, "capabilities": 0, "states": 370}
_LINE, _WARNING = "#8793a8", "#b45c00"


@dataclass
class _Box:
    lines: tuple[str, ...]
    flagged: bool
    rect: Rect
    # The capabilities that it is joined to.
    joined: list[str]


def draw_capability_map(drawing: Drawing, words: Words) -> None:
    design = words.design
    if not design.capabilities:
        return
    tools, height = _layers(drawing, words)
    unserved = unserved_goals(design)
    goals = [
        _box(words, "goals", name, "gap.no_capability" if name in unserved else "", goal.needs)
        for name, goal in design.goals.items()
        if goal.needs or not goal.children
    ]
    states = [
        _box(words, "states", name, "" if design.with_fallbacks(state.use) else "gap.no_tool", state.use)
        for name, state in design.flow.states.items()
        if state.kind == "call"
    ]
    for column in (goals, states):
        _level(column, tools, height)
    for section, x in _COLUMNS.items():
        drawing.holds(Rect(x, -18, _WIDTH, 20))
        lines(drawing.root, [words(f"map.{section}")], x, -28, _SIZE, font_weight=600)
    for box in [*goals, *states]:
        for name in box.joined:
            left, right = sorted([box.rect, tools[name].rect])
            start, end, middle = left.x + _WIDTH / 2, right.x - _WIDTH / 2, (left.x + right.x) / 2
            curve = [(start, left.y), (middle, left.y), (middle, right.y), (end, right.y)]
            drawing.curve(drawing.root, curve, _LINE, headed=False)
    for name, box in tools.items():
        if (backup := design.capabilities[name].fallback) in tools and backup != name:
            side, start, end = _WIDTH / 2, box.rect.y, tools[backup].rect.y
            curve = [(side, start), (side + 50, start), (side + 50, end), (side, end)]
            drawing.curve(drawing.root, curve, _LINE, headed=True, stroke_dasharray="5 4")
    for box in [*goals, *tools.values(), *states]:
        holder = add(drawing.root, "g", class_="box")
        fill, edge, dashes = ("#fff4e0", _WARNING, "5 3") if box.flagged else ("#fff", _LINE, "none")
        drawing.rect(holder, box.rect, rx=6, fill=fill, stroke=edge, stroke_dasharray=dashes)
        lines(holder, box.lines, box.rect.x, box.rect.y - box.rect.h / 2 + _PADDING, _SIZE, fill=INK)


def _box(words: Words, section: Section, name: str, flag: str, joined: list[str]) -> _Box:
    told = letter(words.design.label_of(section, name), _SIZE, _WIDTH - 2 * _PADDING, 2).lines
    told += (f"⚠ {words(flag)}",) if flag else ()
    rect = Rect(_COLUMNS[section], 0, _WIDTH, len(told) * _SIZE * LINE_HEIGHT + 2 * _PADDING)
    return _Box(told, bool(flag), rect, [each for each in joined if each in words.design.capabilities])


def _layers(drawing: Drawing, words: Words) -> tuple[dict[str, _Box], float]:
    """Draws the bands, and gives the capabilities' boxes with the height of them all."""
    tools, top, unneeded = {}, 0.0, unneeded_capabilities(words.design)
    for layer in (*get_args(Layer), None):
        names = [name for name, each in words.design.capabilities.items() if each.layer == layer]
        if layer is None and not names:
            continue
        y = top + _BAND_TITLE
        for name in names:
            box = tools[name] = _box(
                words, "capabilities", name, "gap.no_goal" if name in unneeded else "", []
            )
            box.rect = box.rect._replace(y=y + box.rect.h / 2)
            y += box.rect.h + _GAP
        drawing.rect(drawing.root, Rect(0, (top + y) / 2, _WIDTH + 2 * _GAP, y - top), rx=8, fill="#eaeffa")
        lines(drawing.root, [words(f"layer.{layer or 'none'}")], 0, top + 5, fill="#1b3f92")
        top = y + _GAP
    return tools, top


def _level(column: list[_Box], tools: dict[str, _Box], height: float) -> None:
    """Each box goes as nearly level with its capabilities as its neighbours allow."""

    def wish(box: _Box) -> float:
        return fmean([tools[name].rect.y for name in box.joined] or [height])

    top, below = 0.0, sum(box.rect.h + _GAP for box in column)
    for box in sorted(column, key=wish):
        top = max(top, min(wish(box) - box.rect.h / 2, height - below))
        box.rect = box.rect._replace(y=top + box.rect.h / 2)
        top, below = top + box.rect.h + _GAP, below - box.rect.h - _GAP
