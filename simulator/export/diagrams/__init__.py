"""A design's three diagrams as SVG that stands alone: no style sheet, script, id or link."""

from typing import Literal

from designer.i18n import speaking, tr, trc
from designer.layout import scene_of
from designer.layout.initial_layout import placed
from designer.model import Design
from simulator.export.common import Words
from simulator.export.common.masking import masked_for_drawing
from simulator.export.common.words import diagram_title
from simulator.export.diagrams.capability_map import draw_capability_map
from simulator.export.diagrams.drawing import Drawing
from simulator.export.diagrams.scenes import draw_scene

__all__ = ["svg_of"]


def svg_of(design: Design, diagram: Literal["flow", "goals", "capabilities"]) -> str:
    with speaking(design.language):
        design = masked_for_drawing(design)
        drawing = Drawing()
        if diagram == "capabilities":
            draw_capability_map(drawing, design)
        else:
            draw_scene(drawing, scene_of(placed(design, (diagram,)), diagram, unfolded=True))
        title = Words(design).joined([design.name, diagram_title(diagram)], "colon")
        if_empty = {
            "flow": tr("The flow has no states yet."),
            "goals": trc("report", "No goals yet."),
            "capabilities": trc("report", "No capabilities yet."),
        }
        return drawing.finished(title, design.language, if_empty[diagram])
