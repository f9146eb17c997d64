"""Opening a draw.io file: its pages, and the cells of one, placed on the page."""

import base64
import json
import re
import zlib
from collections import ChainMap
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.charts.chart import MAX_NESTING, quoted
from designer.importers.charts.markup import printable, words_of
from designer.importers.charts.placeholders import Placeholders
from designer.importers.charts.safe_xml import parse_xml, xml_text
from designer.layout.geometry import Point, Rect

MAX_BYTES = 10_000_000
MAX_CELLS = 10_000

_FARTHEST = 10**7
_FIRST_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<([A-Za-z][\w:.-]*+)", re.DOTALL)
_CONTENT = re.compile(
    r"""(?:\s++[^\s=>]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'))*?\s++(content=(?:"[^"]*+"|'[^']*+'))"""
)
# The attributes of a cell's wrapper that are not data that someone gave it.
_OWN_ATTRIBUTES = ("id", "label", "tooltip", "placeholder", "placeholders", "treeRoot")


@dataclass(frozen=True)
class Cell:
    id: str
    parent: str
    # `vertex`, `edge`, or nothing for a layer.
    kind: str
    label: str
    note: str
    # The placeholders in its words that have no value.
    unfilled: list[str]
    style: dict[str, str]
    hidden: bool
    rect: Rect
    # An edge's source and target: the cell that each is glued to, and the point where it lies loose.
    glued: tuple[str, str]
    loose: tuple[Point | None, Point | None]

    def looks(self, *shapes: str) -> bool:
        return any(shape in self.style or self.style.get("shape") == shape for shape in shapes)


@dataclass(frozen=True)
class Page:
    name: str
    element: Element
    # What placeholders can name anywhere on it.
    variables: ChainMap[str, str]


def pages_of(content: bytes) -> list[Page]:
    if len(content) > MAX_BYTES:
        raise InputError(
            tr("This draw.io file is too large: the limit is {most} MB.", most=MAX_BYTES // 10**6)
        )
    if not content.strip():
        raise InputError(tr("The file is empty."))
    text = xml_text(content)
    tag = next((tag for tag in _FIRST_TAG.finditer(text) if tag[1]), None)
    if tag and tag[1].rpartition(":")[2] == "svg":
        root = _diagram_in_picture(text, tag.end())
    else:
        root = parse_xml(text, tr("This draw.io file"))
    if root.tag not in ("mxfile", "mxGraphModel"):
        raise InputError(tr("This is not a draw.io file: its XML starts with {tag}.", tag=quoted(root.tag)))
    elements = root.findall("diagram") if root.tag == "mxfile" else [root]
    shared = _file_variables(root) | {"pagecount": str(len(elements))}
    pages = []
    for number, element in enumerate(elements, 1):
        name = printable(element.get("name", ""))
        pages.append(Page(name, element, ChainMap({"page": name, "pagenumber": str(number)}, shared)))
    return pages


def _diagram_in_picture(svg: str, attributes_at: int) -> Element:
    """Only the root's `content` is parsed, because the picture itself may be huge, or hold HTML."""
    found, what = _CONTENT.match(svg, attributes_at), tr("The diagram in this picture")
    written = parse_xml(f"<svg {found[1]}/>", what).attrib["content"].strip() if found else ""
    if not written:
        raise InputError(
            tr(
                "This SVG is only a picture, with no diagram in it. Import the .drawio file, or export it "
                "from draw.io again with “Include a copy of my diagram” ticked."
            )
        )
    if not written.startswith(("<", "%")):
        with suppress(ValueError):
            written = base64.b64decode(written).decode()
    return parse_xml(unquote(written) if written.startswith("%") else written, what)


def _file_variables(root: Element) -> dict[str, str]:
    with suppress(ValueError, RecursionError):
        if isinstance(variables := json.loads(root.get("vars", "")), dict):
            return {name: str(value) for name, value in variables.items()}
    return {}


def cells_of(page: Page) -> dict[str, Cell]:
    entries = _model_of(page.element).findall("root/*")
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
    variables: dict[str, ChainMap[str, str]] = {}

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
            entry, inner = pairs[name]
            holder = inner.get("parent", "")
            parent = read(holder, depth + 1) if holder in pairs else None
            inherited = variables[holder] if parent else page.variables
            variables[name] = inherited if entry is inner else inherited.new_child(entry.attrib)
            cells[name] = _cell(name, entry, inner, parent, Placeholders(variables[name]))
        return cells[name]

    return {name: read(name, 0) for name in pairs}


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
        return parse_xml(unquote(unpacked.decode()), what)
    except (ValueError, zlib.error):
        raise InputError(tr("{what} is damaged: it cannot be unpacked.", what=what)) from None


def _cell(name: str, entry: Element, inner: Element, parent: Cell | None, placeholders: Placeholders) -> Cell:
    style = {
        key: value for key, _, value in (part.partition("=") for part in inner.get("style", "").split(";"))
    }
    written, tooltip = entry.get("label") or entry.get("value") or "", entry.get("tooltip", "")
    if entry.get("placeholders") == "1":
        whole = entry.get("placeholder")
        written = placeholders.value(whole) or "" if whole else placeholders.fill(written)
        tooltip = placeholders.fill(tooltip)
    data = [
        f"{key}: {printable(value)}"
        for key, value in (entry.items() if entry is not inner else [])
        if value and key not in _OWN_ATTRIBUTES and key not in placeholders.used
    ]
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
        note="\n".join(filter(None, [words_of(tooltip), *data])),
        unfilled=placeholders.unfilled,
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
