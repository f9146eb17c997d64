"""Opening a draw.io file: its pages, and the cells of one, placed on the page."""

import base64
import zlib
from dataclasses import dataclass
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.charts.chart import MAX_NESTING, quoted
from designer.importers.charts.markup import printable, words_of
from designer.layout.geometry import Point, Rect
from designer.model.error_messages import library_phrase

MAX_BYTES = 10_000_000
MAX_CELLS = 10_000
MAX_TAGS = 200_000

_FARTHEST = 10**7


@dataclass(frozen=True)
class Cell:
    id: str
    parent: str
    # `vertex`, `edge`, or nothing for a layer.
    kind: str
    label: str
    note: str
    style: dict[str, str]
    hidden: bool
    rect: Rect
    # An edge's source and target: the cell that each is glued to, and the point where it lies loose.
    glued: tuple[str, str]
    loose: tuple[Point | None, Point | None]

    def looks(self, *shapes: str) -> bool:
        return any(shape in self.style or self.style.get("shape") == shape for shape in shapes)


def pages_of(content: bytes) -> list[Element]:
    if len(content) > MAX_BYTES:
        raise InputError(
            tr("This draw.io file is too large: the limit is {most} MB.", most=MAX_BYTES // 10**6)
        )
    if not content.strip():
        raise InputError(tr("The file is empty."))
    # XML says its own encoding, so the parser is given the bytes.
    root = _xml(content, tr("This draw.io file"))
    if root.tag.endswith("svg") and root.get("content"):
        root = _xml(root.attrib["content"], tr("The diagram in this picture"))
    if root.tag not in ("mxfile", "mxGraphModel"):
        raise InputError(tr("This is not a draw.io file: its XML starts with {tag}.", tag=quoted(root.tag)))
    return root.findall("diagram") if root.tag == "mxfile" else [root]


def cells_of(page: Element) -> dict[str, Cell]:
    entries = _model_of(page).findall("root/*")
    if len(entries) > MAX_CELLS:
        raise InputError(
            tr("The page has more than {most:,} shapes and lines. Split it into parts.", most=MAX_CELLS)
        )
    # A cell with data of its own is wrapped in an element that holds its id and label.
    pairs = {
        entry.get("id") or f"cell {number}": (entry, inner)
        for number, entry in enumerate(entries, 1)
        if (inner := next(entry.iter("mxCell"), None)) is not None
    }
    cells: dict[str, Cell] = {}

    def read(name: str, depth: int) -> Cell:
        if depth > MAX_NESTING:
            raise InputError(
                tr(
                    "The shape {name} is inside itself, or nested over {most} deep.",
                    name=quoted(name),
                    most=MAX_NESTING,
                )
            )
        if name not in cells:
            parent = pairs[name][1].get("parent", "")
            cells[name] = _cell(name, *pairs[name], read(parent, depth + 1) if parent in pairs else None)
        return cells[name]

    return {name: read(name, 0) for name in pairs}


def _xml(text: str | bytes, what: str) -> Element:
    if (text.count("<") if isinstance(text, str) else text.count(b"<")) > MAX_TAGS:
        raise InputError(
            tr("{what} has more than {most:,} XML tags. Split it into parts.", what=what, most=MAX_TAGS)
        )
    try:
        root: Element = fromstring(text.lstrip())
    except DefusedXmlException:
        raise InputError(tr("{what} declares XML entities, which draw.io never writes.", what=what)) from None
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(
            tr("{what} is damaged, or is not XML: {error}.", what=what, error=library_phrase(error))
        ) from None
    return root


def _model_of(page: Element) -> Element:
    plain = next(page.iter("mxGraphModel"), None)
    if plain is not None or not (page.text or "").strip():
        return page if plain is None else plain
    what = tr("The page {name}", name=quoted(page.get("name", "1")))
    try:
        packed = base64.b64decode(page.text or "")
        unpacked = zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, MAX_BYTES + 1)
        if len(unpacked) > MAX_BYTES:
            raise InputError(
                tr(
                    "{what} is too large once unpacked: the limit is {most} MB.",
                    what=what,
                    most=MAX_BYTES // 10**6,
                )
            )
        return _xml(unquote(unpacked.decode()), what)
    except (ValueError, zlib.error):
        raise InputError(tr("{what} is damaged: it cannot be unpacked.", what=what)) from None


def _cell(name: str, entry: Element, inner: Element, parent: Cell | None) -> Cell:
    style = {
        key: value for key, _, value in (part.partition("=") for part in inner.get("style", "").split(";"))
    }
    written = entry.get("label") or entry.get("value") or ""
    is_html = style.get("html") == "1"
    geometry = next(inner.iter("mxGeometry"), Element("mxGeometry"))
    frame = parent.rect if parent and parent.kind == "vertex" else Rect(0, 0, 0, 0)
    left, top = frame.corners()[0]
    x, y, width, height = (_number(name, geometry, key) for key in ("x", "y", "width", "height"))
    if geometry.get("relative") == "1":
        x, y = x * frame.w, y * frame.h
    points = {
        point.get("as"): (left + _number(name, point, "x"), top + _number(name, point, "y"))
        for point in geometry.findall("mxPoint")
    }
    return Cell(
        id=name,
        parent=parent.id if parent else "",
        kind=next((kind for kind in ("edge", "vertex") if inner.get(kind) == "1"), ""),
        # Lines in a drawn box are broken to fit it, and ours are another size.
        label=" ".join((words_of(written) if is_html else printable(written)).split()),
        note=words_of(entry.get("tooltip", "")),
        style=style,
        hidden=inner.get("visible") == "0" or bool(parent and parent.hidden),
        rect=Rect(left + x + width / 2, top + y + height / 2, width, height),
        glued=(inner.get("source", ""), inner.get("target", "")),
        loose=(points.get("sourcePoint"), points.get("targetPoint")),
    )


def _number(cell: str, element: Element, key: str) -> float:
    written = element.get(key) or "0"
    try:
        if abs(float(written)) < _FARTHEST:
            return float(written)
    except ValueError:
        pass
    raise InputError(
        tr(
            "The shape {cell} is damaged: its {key} is {written}.",
            cell=quoted(cell),
            key=key,
            written=quoted(written),
        )
    )
