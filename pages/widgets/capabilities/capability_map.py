"""Drawing the map with streamlit-agraph. People's text goes only into labels, which are painted."""

from collections.abc import Iterator
from typing import Any

from streamlit_agraph import Config, Edge, Node, agraph

from designer.model import Design, Section
from pages.widgets.capabilities.geometry import COLUMNS, FONT_SIZE, PADDING, Band, Box, MapGeometry, lay_out
from pages.widgets.capabilities.selection import Picked
from pages.widgets.forms.data_forms import LAYERS

_INK, _LINE, _ACCENT, _WARNING = "#1c2433", "#8793a8", "#2456c4", "#b45c00"
_HEADINGS: dict[Section, str] = {
    "goals": "GOALS",
    "capabilities": "NEED CAPABILITIES",
    "states": "USED IN STATES",
}
_HEADING_ROOM = 30
_LEAST_HEIGHT = 640
# vis-network shrinks a drawing until it has this much room around it.
_FIT_MARGIN = 1.11
# A double click opens a node's title, read as HTML, as an address. This one comes to nothing.
_NO_TITLE = "<body>"
_NEVER = 2**31 - 1


def capability_map(design: Design, picked: Picked | None) -> Picked | None:
    """Gives the box that was clicked."""
    geometry = lay_out(design)
    ids = {part: f"box{number}" for number, part in enumerate(geometry.boxes)}
    lit = {end for link in geometry.links if picked in link for end in link}
    nodes = [
        *(_heading(section) for section in COLUMNS),
        *(_band(band) for band in geometry.bands),
        *(port for box in geometry.boxes.values() for port in _ports(ids[box.part], box)),
        *(_box(ids[part], box, part == picked, part in lit) for part, box in geometry.boxes.items()),
    ]
    config = Config(
        height=max(_LEAST_HEIGHT, round((geometry.height + _HEADING_ROOM) * _FIT_MARGIN)),
        physics=False,
        groups={},
        interaction={"dragNodes": False, "dragView": False, "zoomView": False, "tooltipDelay": _NEVER},
    )
    config.width = "100%"
    clicked = agraph(nodes, list(_edges(geometry, ids, picked)), config)
    return next((part for part, node_id in ids.items() if node_id == clicked), None)


def _node(node_id: str, x: float, y: float, **options: Any) -> Node:
    return Node(node_id, _NO_TITLE, x=x, y=y, chosen=False, **options)


def _font(color: str = _INK, **options: Any) -> dict[str, Any]:
    return {"size": FONT_SIZE, "face": "Helvetica, Arial, sans-serif", "color": color, **options}


def _heading(section: Section) -> Node:
    font = _font("#4d586b")
    return _node(
        section, COLUMNS[section][0], -_HEADING_ROOM / 2, label=_HEADINGS[section], shape="text", font=font
    )


def _band(band: Band) -> Node:
    x, width = COLUMNS["capabilities"]
    return _node(
        f"layer-{band.layer}",
        x,
        band.top + band.height / 2,
        label=LAYERS[band.layer] if band.layer else "No layer yet",
        shape="box",
        # Lines are painted under every node, so they have to show through.
        color={"background": "rgba(36, 86, 196, 0.08)", "border": "rgba(0, 0, 0, 0)"},
        font=_font("#1b3f92"),
        margin=PADDING,
        widthConstraint=width,
        heightConstraint={"minimum": band.height - 2 * PADDING, "valign": "top"},
    )


def _box(node_id: str, box: Box, picked: bool, lit: bool) -> Node:
    x, width = COLUMNS[box.part.section]
    fill = _ACCENT if picked else "#fff4e0" if box.flagged else "#ffffff"
    return _node(
        node_id,
        x,
        box.y,
        label="\n".join(box.lines),
        shape="box",
        color={"background": fill, "border": _WARNING if box.flagged else _ACCENT if lit else _LINE},
        font=_font("#ffffff" if picked else _INK),
        borderWidth=2 if lit or box.flagged else 1,
        shapeProperties={"borderDashes": [5, 3] if box.flagged else False},
        margin=PADDING,
        widthConstraint={"minimum": width - 2 * PADDING},
    )


def _ports(node_id: str, box: Box) -> Iterator[Node]:
    """Lines join unseen points at the sides of boxes, since from centre to centre they would cross others."""
    x, width = COLUMNS[box.part.section]
    for side, offset in (("left", -width / 2), ("right", width / 2)):
        yield _node(f"{node_id}-{side}", x + offset, box.y, size=0, borderWidth=0, color="rgba(0, 0, 0, 0)")


def _edges(geometry: MapGeometry, ids: dict[Picked, str], picked: Picked | None) -> Iterator[Edge]:
    for source, target in geometry.links:
        lit, backup = picked in (source, target), source.section == target.section
        downward = geometry.boxes[source].y < geometry.boxes[target].y
        bulge = min(1, 50 / abs(geometry.boxes[source].y - geometry.boxes[target].y)) if backup else 0
        yield Edge(
            f"{ids[source]}-right",
            f"{ids[target]}-{'right' if backup else 'left'}",
            _ACCENT if lit else _LINE,
            width=3 if lit and not backup else 1.2,
            dashes=backup,
            chosen=False,
            arrows={"to": {"enabled": backup, "scaleFactor": 0.5}},
            smooth={"enabled": True, "type": "curvedCW" if downward else "curvedCCW", "roundness": bulge}
            if backup
            else {"enabled": True, "type": "cubicBezier", "forceDirection": "horizontal", "roundness": 0.5},
        )
