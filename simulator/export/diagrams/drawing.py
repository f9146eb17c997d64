"""An SVG picture that grows to hold what is drawn. Styles are attributes, which any viewer understands."""

from collections.abc import Iterable, Sequence
from math import atan2, cos, sin
from xml.etree.ElementTree import Element, SubElement, tostring

from designer.layout.geometry import Curve, Point, Rect, around, flattened
from designer.layout.text_metrics import CAPTION_SIZE, LINE_HEIGHT
from simulator.export.common import legible

INK, SOFT, PAPER, LINE, ACCENT = "#1c2433", "#4d586b", "#fbfcfe", "#6b7689", "#2456c4"

_FONTS = "'Source Sans 3', 'Segoe UI', Helvetica, Arial, 'PingFang SC', 'Microsoft YaHei', sans-serif"
_MARGIN, _HEAD, _HEAD_SPREAD = 20, 13, 0.42


def _spelled(value: object) -> str:
    return f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else legible(str(value))


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{_spelled(x)},{_spelled(y)}" for x, y in corners)


def add(parent: Element, tag: str, text: str = "", /, **attributes: object) -> Element:
    """In a name, an underscore stands for a hyphen, and one at its end is dropped."""
    named = {key.rstrip("_").replace("_", "-"): _spelled(value) for key, value in attributes.items()}
    element = SubElement(parent, tag, named)
    element.text = legible(text)
    return element


def lines(
    parent: Element, texts: Sequence[str], x: float, top: float, size: int = CAPTION_SIZE, **look: object
) -> None:
    for number, text in enumerate(texts):
        baseline = top + (number + 0.5) * size * LINE_HEIGHT + 0.35 * size
        add(parent, "text", text, x=x, y=baseline, font_size=size, **look)


class Drawing:
    def __init__(self) -> None:
        self.root = Element("svg", xmlns="http://www.w3.org/2000/svg")
        self._title = add(self.root, "title")
        self._paper = add(self.root, "rect", fill=PAPER)
        self._reach: list[Point] = []

    @property
    def bottom(self) -> float:
        return max((y for _, y in self._reach), default=0)

    def holds(self, rect: Rect) -> None:
        self._reach += rect.corners()

    def rect(self, parent: Element, rect: Rect, **look: object) -> None:
        self.holds(rect)
        add(parent, "rect", x=rect.x - rect.w / 2, y=rect.y - rect.h / 2, width=rect.w, height=rect.h, **look)

    def curve(self, parent: Element, curve: Curve, colour: str, headed: bool, **look: object) -> None:
        line = flattened(curve)
        self._reach += line
        path = f"M{points(curve[:1])} C{points(curve[1:])}"
        add(parent, "path", class_="line", d=path, fill="none", stroke=colour, stroke_width=1.7, **look)
        if headed:
            x, y = tip = line[-1]
            before = next((point for point in reversed(line) if point != tip), tip)
            angle = atan2(y - before[1], x - before[0])
            turns = (angle - _HEAD_SPREAD, angle + _HEAD_SPREAD)
            barbs = [(x - _HEAD * cos(turn), y - _HEAD * sin(turn)) for turn in turns]
            add(parent, "polygon", class_="head", points=points([tip, *barbs]), fill=colour)

    def badge(self, parent: Element, text: str, at: Point, colour: str) -> None:
        width = 16 + sum(14 if character > "\u2e7f" else 9 for character in text)
        self.rect(parent, Rect(*at, width, 22), rx=11, fill=colour)
        lines(parent, [text], at[0], at[1] - CAPTION_SIZE * LINE_HEIGHT / 2, fill="#fff", font_weight=600)

    def finished(self, title: str, language: str, when_empty: str) -> str:
        if not self._reach:
            self.holds(Rect(0, 0, 320, 30))
            lines(self.root, [when_empty], 0, -10, 16)
        whole = around(self._reach).grown(_MARGIN)
        frame = {"x": whole.x - whole.w / 2, "y": whole.y - whole.h / 2, "width": whole.w, "height": whole.h}
        spelled = {key: str(round(value)) for key, value in frame.items()}
        self._title.text = legible(title)
        self._paper.attrib |= spelled
        self.root.attrib |= {
            "viewBox": " ".join(spelled.values()),
            "width": spelled["width"],
            "height": spelled["height"],
            "role": "img",
            "lang": language,
            "font-family": _FONTS,
            "text-anchor": "middle",
            "fill": SOFT,
        }
        return tostring(self.root, encoding="unicode")
