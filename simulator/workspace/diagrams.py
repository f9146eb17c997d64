"""Geometry for the pages to draw: the flow, the goal tree and the capability map."""

from typing import NamedTuple

from designer.contracts.links import loose_ends
from designer.editor.canvas_details import canvas_details
from designer.i18n import tr, tr_noop
from designer.layout import DiagramName, capability_map, scene_of
from designer.layout.capability_map import FONT_SIZE, PADDING, Band, Measures, lay_out_map
from designer.model import Design, Section
from designer.model.memo import per_content, per_object
from designer.values import Document

__all__ = ["FONT_SIZE", "MAP_COLUMNS", "PADDING", "Band", "DesignPart", "Diagrams", "MapBox", "MapGeometry"]


class DesignPart(NamedTuple):
    """A goal, capability or box, by its section and id."""

    section: Section
    name: str


MapBox = capability_map.Box[DesignPart]
MapGeometry = capability_map.MapGeometry[DesignPart]

# The centre and the width of each column of the capability map, in pixels.
MAP_COLUMNS: dict[Section, tuple[int, int]] = {
    "goals": (-274, 180),
    "capabilities": (0, 232),
    "states": (274, 180),
}
_LINE_HEIGHTS = (FONT_SIZE + 10, FONT_SIZE + 4, FONT_SIZE)
_FLAGS = {
    "goals": tr_noop("has no tool"),
    "capabilities": tr_noop("no goal needs it"),
    "states": tr_noop("uses no tool"),
}
_scene, _details = per_content(scene_of), per_object(canvas_details)


class Diagrams:
    @staticmethod
    def scene(design: Design, name: DiagramName, unfolded: bool = False) -> Document:
        return _scene(design, name, unfolded)

    @staticmethod
    def details(design: Design, name: DiagramName) -> Document:
        """The sticky notes and the boxes' settings, for the editable canvas alone."""
        return _details(design, name)

    @staticmethod
    def capability_map(design: Design, height: float) -> MapGeometry:
        """With the loosest line spacing that fits in that height, or else the tightest."""
        flags = {DesignPart(section, name): tr(_FLAGS[section]) for section, name in loose_ends(design)}
        for line_height in _LINE_HEIGHTS:
            geometry = lay_out_map(design, Measures(MAP_COLUMNS, line_height), flags, DesignPart)
            if geometry.height <= height:
                break
        return geometry
