"""The capability map: goals, the capabilities that they need, by layer, and the states that use them."""

from designer.contracts.links import loose_ends
from designer.i18n import trc
from designer.layout.capability_map import FONT_SIZE, PADDING, Measures, lay_out_map
from designer.layout.geometry import Rect
from designer.layout.text_metrics import LINE_HEIGHT
from designer.model import Design, Section
from simulator.export.common.words import layer_label
from simulator.export.diagrams.drawing import INK, Drawing, add, lines

_WIDTH = 240
_CENTRES: dict[Section, int] = {"goals": -370, "capabilities": 0, "states": 370}
_MEASURES = Measures({section: (x, _WIDTH) for section, x in _CENTRES.items()}, FONT_SIZE * LINE_HEIGHT)
_LINE, _WARNING = "#8793a8", "#b45c00"


def draw_capability_map(drawing: Drawing, design: Design) -> None:
    if not design.capabilities:
        return
    warnings = {
        "goals": trc("report", "Has no tool"),
        "capabilities": trc("report", "No goal needs it"),
        "states": trc("report", "Uses no tool"),
    }
    headings = {
        "goals": trc("report", "GOALS"),
        "capabilities": trc("report", "NEED TOOLS"),
        "states": trc("report", "USED IN STATES"),
    }
    flags = {part: warnings[part[0]] for part in loose_ends(design)}
    geometry = lay_out_map(design, _MEASURES, flags, lambda section, name: (section, name))
    rects = {part: Rect(_CENTRES[part[0]], box.y, _WIDTH, box.height) for part, box in geometry.boxes.items()}
    for band in geometry.bands:
        area = Rect(0, band.top + band.height / 2, _WIDTH + 2 * PADDING, band.height)
        drawing.rect(drawing.root, area, rx=8, fill="#eaeffa")
        lines(drawing.root, [layer_label(band.layer)], 0, band.top + 4, fill="#1b3f92")
    for section, x in _CENTRES.items():
        drawing.holds(Rect(x, -18, _WIDTH, 20))
        lines(drawing.root, [headings[section]], x, -28, FONT_SIZE, font_weight=600)
    for source, target in geometry.links:
        _link(drawing, rects[source], rects[target])
    for part, box in geometry.boxes.items():
        holder, rect = add(drawing.root, "g", class_="box"), rects[part]
        fill, edge, dashes = ("#fff4e0", _WARNING, "5 3") if box.flagged else ("#fff", _LINE, "none")
        drawing.rect(holder, rect, rx=6, fill=fill, stroke=edge, stroke_dasharray=dashes)
        lines(holder, box.lines, rect.x, rect.y - rect.h / 2 + PADDING, FONT_SIZE, fill=INK)


def _link(drawing: Drawing, source: Rect, target: Rect) -> None:
    start = source.x + _WIDTH / 2
    if source.x == target.x:
        to_backup = [(start, source.y), (start + 50, source.y), (start + 50, target.y), (start, target.y)]
        drawing.curve(drawing.root, to_backup, _LINE, headed=True, stroke_dasharray="5 4")
    else:
        middle, end = (source.x + target.x) / 2, target.x - _WIDTH / 2
        curve = [(start, source.y), (middle, source.y), (middle, target.y), (end, target.y)]
        drawing.curve(drawing.root, curve, _LINE, headed=False)
