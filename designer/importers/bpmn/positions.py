"""Where the diagrams of a BPMN file draw each element."""

from xml.etree.ElementTree import Element

from designer.layout.geometry import Rect, outline_of

_FARTHEST = 10**7
_BETWEEN_DIAGRAMS = 120


def drawn_shapes(root: Element) -> dict[str, Rect]:
    """By the element's id. Each further diagram, such as a collapsed sub-process's, goes below the last."""
    shapes: dict[str, Rect] = {}
    bottom = 0.0
    for plane in root.iterfind("{*}BPMNDiagram/{*}BPMNPlane"):
        drawn = {
            name: rect
            for shape in plane.iterfind("{*}BPMNShape")
            if (name := id_in(shape.get("bpmnElement"))) not in shapes and (rect := _bounds(shape))
        }
        if drawn:
            outline = outline_of(drawn.values())
            left, top = outline.corners()[0]
            shapes |= {name: rect.moved(-left, bottom - top) for name, rect in drawn.items()}
            bottom += outline.h + _BETWEEN_DIAGRAMS
    return shapes


def id_in(reference: str | None) -> str:
    """A reference may have a namespace prefix."""
    return (reference or "").strip().rpartition(":")[2]


def _bounds(shape: Element) -> Rect | None:
    bounds = next(shape.iterfind("{*}Bounds"), Element("missing"))
    try:
        x, y, width, height = numbers = [float(bounds.get(key, "")) for key in ("x", "y", "width", "height")]
    except ValueError:
        return None
    is_sound = all(abs(number) < _FARTHEST for number in numbers)
    return Rect(x + width / 2, y + height / 2, width, height) if is_sound else None
