"""A design's three diagrams as SVG that stands alone: no style sheet, script, id or link."""

from typing import Literal

from designer.i18n import speaking, tr, trc
from designer.layout import scene_of
from designer.layout.initial_layout import placed
from designer.model import Design
from designer.values import Document
from simulator.export.common import Words
from simulator.export.common.masking import masked_for_drawing
from simulator.export.common.words import diagram_title
from simulator.export.diagrams.capability_map import draw_capability_map
from simulator.export.diagrams.drawing import Drawing
from simulator.export.diagrams.scenes import draw_scene, draw_titled

__all__ = ["flow_svgs", "svg_of"]


def svg_of(design: Design, diagram: Literal["flow", "goals", "capabilities"]) -> str:
    with speaking(design.language):
        design = masked_for_drawing(design)
        drawing = Drawing()
        if diagram == "capabilities":
            draw_capability_map(drawing, design)
        elif diagram == "flow" and design.tasks:
            for heading, scene in _views(design):
                draw_titled(drawing, scene, heading)
        else:
            draw_scene(drawing, scene_of(placed(design, (diagram,)), diagram, unfolded=True))
        title = Words(design).joined([design.name, diagram_title(diagram)], "colon")
        if_empty = {
            "flow": tr("The flow has no states yet."),
            "goals": trc("report", "No goals yet."),
            "capabilities": trc("report", "No tools yet."),
        }
        return drawing.finished(title, design.language, if_empty[diagram])


def flow_svgs(design: Design) -> list[str]:
    """The flow as a picture of its overview and one of each task, so that a page can fit each by itself."""
    if not design.tasks:
        return [svg_of(design, "flow")]
    pictures = []
    with speaking(design.language):
        for heading, scene in _views(masked_for_drawing(design)):
            draw_titled(drawing := Drawing(), scene, heading)
            pictures.append(drawing.finished(heading, design.language, ""))
    return pictures


def _views(design: Design) -> list[tuple[str, Document]]:
    overview = scene_of(placed(design, ("flow",)), "flow", unfolded=True)
    return [(tr("All tasks"), overview), *((scene["label"], scene) for scene in overview["tasks"])]
