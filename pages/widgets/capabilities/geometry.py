"""The capability map's layout, at the measures of the page."""

from designer.contracts.links import loose_ends
from designer.i18n import tr, tr_noop
from designer.layout import capability_map
from designer.layout.capability_map import FONT_SIZE, Measures, lay_out_map
from designer.model import Design, Section
from pages.widgets.capabilities.selection import Picked

Box = capability_map.Box[Picked]
MapGeometry = capability_map.MapGeometry[Picked]

COLUMNS: dict[Section, tuple[int, int]] = {
    "goals": (-274, 180),
    "capabilities": (0, 232),
    "states": (274, 180),
}
_LINE_HEIGHTS = (FONT_SIZE + 10, FONT_SIZE + 4, FONT_SIZE)
_FLAGS = {
    "goals": tr_noop("has no capability"),
    "capabilities": tr_noop("no goal needs it"),
    "states": tr_noop("uses no capability"),
}


def lay_out(design: Design, room: float) -> MapGeometry:
    """A map that has height to spare is spaced out."""
    flags = {Picked(section, name): tr(_FLAGS[section]) for section, name in loose_ends(design)}
    for line_height in _LINE_HEIGHTS:
        geometry = lay_out_map(design, Measures(COLUMNS, line_height), flags, Picked)
        if geometry.height <= room:
            break
    return geometry
