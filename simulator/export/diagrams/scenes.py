"""The flow and the goal tree, in the shapes and colours of the app's canvas."""

from xml.etree.ElementTree import Element

from designer.i18n import trc
from designer.layout import ANYWHERE
from designer.layout.geometry import Rect, around, flattened
from designer.layout.text_metrics import CAPTION_SIZE, LABEL_SIZE, LINE_HEIGHT, letter
from designer.values import Document
from simulator.export.diagrams.drawing import ACCENT, INK, LINE, PAPER, Drawing, add, lines, points

_AGENT, _ESCAPE = "#3d4a9e", "#b03478"
# A fill and an edge, by the last word of a box's look.
_COLOURS = {
    "ask": ("#e8f0ff", "#2f63d0"),
    "call": ("#f2ebff", "#7546c9"),
    "wait": ("#fff4dc", "#a86a00"),
    "return": ("#e2f5f5", "#0f7c80"),
    "handoff": ("#e2f5f5", "#0f7c80"),
    "success": ("#e4f6e8", "#1d7f3c"),
    "failure": ("#fdeaea", "#c02f2f"),
    "abandoned": ("#eef0f3", LINE),
    "anywhere": ("#fff0f7", _ESCAPE),
    "task": ("#eceefb", _AGENT),
    "card": ("#eceefb", _AGENT),
}
_DASHES = {"wait": "9 5", "anywhere": "3 4", "stub": "3 4", "goal undefined": "3 4"}  # not shown
_LINE_DASHES = {"requires": "9 4", "leaves": "2 4"}
_GATE_COLOURS = {"goal all": ACCENT, "goal any": "#a0510a"}  # not shown
_TITLE_SIZE, _VIEW_GAP = 20, 56
_LABEL_LINE, _CAPTION_LINE = LABEL_SIZE * LINE_HEIGHT, CAPTION_SIZE * LINE_HEIGHT


def draw_titled(drawing: Drawing, scene: Document, title: str) -> None:
    """Draws one view of a flow with tasks, under its title and below whatever is there already."""
    parts = [*scene["boxes"], *scene["links"], *scene["groups"]]
    corners = [corner for part in parts for corner in _rect(part).corners()]
    whole = around(
        [*corners, *(point for link in scene["links"] for point in flattened(link["curve"]))] or [(0, 0)]
    )
    top, heading = drawing.bottom + _VIEW_GAP, letter(title, _TITLE_SIZE, 800, 1)
    lines(drawing.root, heading.lines, 0, top, _TITLE_SIZE, text_anchor="start", fill=INK, font_weight=700)
    drawing.holds(Rect(heading.w / 2, top + heading.h / 2, heading.w, heading.h))
    right, down = round(whole.w / 2 - whole.x), round(top + _VIEW_GAP + whole.h / 2 - whole.y)

    def moved(part: Document) -> Document:
        curve = [(x + right, y + down) for x, y in part.get("curve", ())]
        return part | {"x": part["x"] + right, "y": part["y"] + down, "curve": curve}

    draw_scene(drawing, scene | {key: list(map(moved, scene[key])) for key in ("boxes", "links", "groups")})


def draw_scene(drawing: Drawing, scene: Document) -> None:
    root, links = drawing.root, scene["links"]
    for group in scene["groups"]:
        edge, width = (_AGENT, 2.5) if "folds_to" in group else ("#c3cbda", 1)
        drawing.rect(
            root, _rect(group), rx=12, fill="#7f8fb0", fill_opacity="0.08", stroke=edge, stroke_width=width
        )
    for link in links:
        escapes = link["source"] == ANYWHERE
        drawing.curve(
            add(root, "g", class_="link", data_link=link["id"]),
            link["curve"],
            _ESCAPE if escapes else _AGENT if link["look"] in ("requires", "runs") else LINE,
            headed=scene["name"] == "flow",
            stroke_dasharray="6 5" if escapes else _LINE_DASHES.get(link["look"], "none"),
        )
    for link in (link for link in links if link["lines"]):
        holder = add(root, "g", class_="link", data_link=link["id"])
        drawing.rect(holder, _rect(link), rx=5, fill=PAPER, opacity="0.92")
        lines(holder, link["lines"], link["x"], link["y"] - len(link["lines"]) * _CAPTION_LINE / 2, fill=INK)
    for group in scene["groups"]:
        left, top = group["x"] - group["w"] / 2 + 10, group["y"] - group["h"] / 2
        title = letter(group["label"], CAPTION_SIZE, max(round(group["w"]), 200), 1).lines
        lines(root, title, left, top + 6, text_anchor="start", font_weight=600)
        lines(root, group.get("caption", ()), left, top + 27, text_anchor="start")
    for box in scene["boxes"]:
        # With no arrows, that box is only there for the editor to draw from.
        if box["id"] != ANYWHERE or any(link["source"] == ANYWHERE for link in links):
            _box(drawing, box, box["id"] == scene["start"])


def _rect(part: Document) -> Rect:
    return Rect(part["x"], part["y"], part["w"], part["h"])


def _box(drawing: Drawing, box: Document, is_start: bool) -> None:
    rect, gate = _rect(box), _GATE_COLOURS.get(box["look"])
    holder = add(drawing.root, "g", class_="box", data_box=box["id"])
    add(holder, "title", box["label"])
    drawing.rect(holder, rect.grown(6), class_="halo", rx=12, fill="none")
    _outline(drawing, holder, box["look"], rect)
    label_height = len(box["lines"]) * _LABEL_LINE
    top = rect.y - (label_height + len(box["caption"]) * _CAPTION_LINE + (10 if gate else 0)) / 2
    lines(holder, box["lines"], rect.x, top, LABEL_SIZE, class_="label", fill=INK, font_weight=600)
    lines(holder, box["caption"], rect.x, top + label_height)
    if is_start:
        drawing.badge(
            holder, trc("report", "▶ Start"), (rect.x + 26 - rect.w / 2, rect.y - rect.h / 2 - 6), INK
        )
    if gate:
        operator = trc("report", "AND") if box["look"].endswith("all") else trc("report", "OR")
        drawing.badge(holder, operator, (rect.x, rect.y + rect.h / 2), gate)


def _outline(drawing: Drawing, holder: Element, look: str, rect: Rect) -> None:
    fill, edge = _COLOURS.get(look.split()[-1], ("#fff", LINE))
    paint = {
        "class_": "outline",
        "fill": fill,
        "stroke": edge,
        "stroke_width": 3 if look == "wait" else 1.8,
        "stroke_linejoin": "round",
        "stroke_dasharray": _DASHES.get(look, "none"),
    }
    (left, top), _, _, (right, bottom) = rect.corners()
    match look.split()[0]:
        case "ask":
            bend = "a14,14 0 0 1"
            bubble = (
                f"M{left:.1f},{top + 14:.1f} {bend} 14,-14 H{right - 14:.1f} {bend} 14,14 V{bottom - 14:.1f} "
                f"{bend} -14,14 H{left + 22:.1f} l-24,9 l2,-18 Z"
            )
            add(holder, "path", d=bubble, **paint)
        case "call":
            upper = [(left, rect.y), (left + 12, top), (right - 12, top)]
            lower = [(right, rect.y), (right - 12, bottom), (left + 12, bottom)]
            add(holder, "polygon", points=points(upper + lower), **paint)
        case "return":
            corners = [(left, rect.y), (left + 16, top), (right, top), (right, bottom), (left + 16, bottom)]
            add(holder, "polygon", points=points(corners), **paint)
        case "end":
            radius = min(rect.h / 2, 28)
            drawing.rect(holder, rect, rx=radius, **paint)
            drawing.rect(holder, rect.grown(-3.5), class_="inner", rx=radius - 3.5, fill="none", stroke=edge)
        case "task":
            drawing.rect(holder, rect, rx=3, **paint)
            bars = " ".join(f"M{x:.1f},{top:.1f} V{bottom:.1f}" for x in (left + 8, right - 8))
            add(holder, "path", d=bars, class_="inner", stroke=edge)
        case kind:
            drawing.rect(holder, rect, rx={"anywhere": rect.h / 2, "step": 3}.get(kind, 8), **paint)
