"""A design's three diagrams as SVG that stands alone: no style sheet, script, id or link."""

from typing import Literal

from designer.layout import scene_of
from designer.layout.placing import placed
from designer.model import Design, validate
from designer.translation import speaking
from designer.values import Value
from simulator.export.diagrams.capability_map import draw_capability_map
from simulator.export.diagrams.drawing import Drawing
from simulator.export.diagrams.scenes import draw_scene
from simulator.export.telling import Words, design_mask
from simulator.kernel.secrecy import Mask

__all__ = ["svg_of"]

_DRAWN_FIELDS = ("name", "label", "when", "success", "failure")


def svg_of(design: Design, diagram: Literal["flow", "goals", "capabilities"]) -> str:
    with speaking(design.language):
        if any(variable.secret for variable in design.variables.values()):
            # Before the words are broken into lines, which could cut a secret in two.
            design = validate(_masked(design.document(), design_mask(design)))
        words, drawing = Words(design), Drawing()
        if diagram == "capabilities":
            draw_capability_map(drawing, words)
        else:
            draw_scene(drawing, words, scene_of(placed(design, (diagram,)), diagram, unfolded=True))
        title = words.joined([design.name, words(diagram)], "colon")
        return drawing.finished(title, design.language, words(f"no_{diagram}"))


def _masked(value: Value, mask: Mask, key: str = "") -> Value:
    if isinstance(value, dict):
        return {name: _masked(part, mask, name) for name, part in value.items()}
    if isinstance(value, list):
        return [_masked(part, mask) for part in value]
    return mask.text(value) if isinstance(value, str) and key in _DRAWN_FIELDS else value
