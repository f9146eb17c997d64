"""Drawing the map with streamlit-agraph. People's text goes only into labels, which are painted."""

from collections.abc import Iterator
from typing import Any

import streamlit as st
from streamlit_agraph import Config, Edge, Node, agraph

from designer.i18n import tr, tr_noop
from designer.model import Design, Section
from pages.widgets.components.feed import Item, feed
from pages.widgets.editor.forms.tool_form import LAYERS
from pages.widgets.shell.session import workspace
from pages.widgets.shell.theme import colour
from pages.widgets.tools.selection import pick
from simulator.workspace.diagrams import (
    FONT_SIZE,
    MAP_COLUMNS,
    PADDING,
    Band,
    DesignPart,
    MapBox,
    MapGeometry,
)

_HEADINGS: dict[Section, str] = {
    "goals": tr_noop("GOALS"),
    "capabilities": tr_noop("NEED TOOLS"),
    "states": tr_noop("USED IN BOXES"),
}
_TYPEFACE = "Helvetica, Arial, sans-serif"  # not shown
_HEADING_ROOM = 30
_LEAST_HEIGHT = 640
# vis-network shrinks a drawing until it has this much room around it.
_FIT_MARGIN = 1.11
# A double click opens a node's title, parsed as HTML, as a URL. This title parses to nothing.
_NO_TITLE = "<body>"
_NEVER = 2**31 - 1


def tool_map(design: Design, picked: DesignPart | None) -> DesignPart | None:
    """Gives the box that was clicked."""
    geometry = workspace().diagrams.capability_map(design, _LEAST_HEIGHT / _FIT_MARGIN - _HEADING_ROOM)
    ids = {part: f"box{number}" for number, part in enumerate(geometry.boxes)}
    _buttons(design, {node_id: part for part, node_id in ids.items()}, picked)
    lit = {end for link in geometry.links if picked in link for end in link}
    nodes = [
        *(_heading(section) for section in MAP_COLUMNS),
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


def _buttons(design: Design, parts: dict[str, DesignPart], picked: DesignPart | None) -> None:
    """The boxes as buttons, because a keyboard or a screen reader cannot reach the painted map."""
    items = [
        Item(design.label_of(*part), "current" if part == picked else "", value=node_id)
        for node_id, part in parts.items()
    ]
    with st.container(key="map-keys"):
        feed("map-boxes", "chips", items, lambda node_id: pick(parts.get(node_id)))


def _node(node_id: str, x: float, y: float, **options: Any) -> Node:
    return Node(node_id, _NO_TITLE, x=x, y=y, chosen=False, **options)


def _font(ink: str) -> dict[str, Any]:
    return {"size": FONT_SIZE, "face": _TYPEFACE, "color": colour(ink)}


def _heading(section: Section) -> Node:
    font = _font("quiet")
    return _node(
        section,
        MAP_COLUMNS[section][0],
        -_HEADING_ROOM / 2,
        label=tr(_HEADINGS[section]),
        shape="text",
        font=font,
    )


def _band(band: Band) -> Node:
    x, width = MAP_COLUMNS["capabilities"]
    return _node(
        f"layer-{band.layer}",
        x,
        band.top + band.height / 2,
        label=tr(LAYERS[band.layer]) if band.layer else tr("Not sorted yet"),
        shape="box",
        # Lines are painted under every node, so they have to show through.
        color={"background": f"{colour('accent')}14", "border": "rgba(0, 0, 0, 0)"},
        font=_font("accent"),
        margin=PADDING,
        widthConstraint=width,
        heightConstraint={"minimum": band.height - 2 * PADDING, "valign": "top"},
    )


def _box(node_id: str, box: MapBox, picked: bool, lit: bool) -> Node:
    x, width = MAP_COLUMNS[box.part.section]
    fill = "accent" if picked else "warn-tint" if box.flagged else "paper"
    border = "warn" if box.flagged else "accent" if lit else "stroke"
    return _node(
        node_id,
        x,
        box.y,
        label="\n".join(box.lines),
        shape="box",
        color={"background": colour(fill), "border": colour(border)},
        font=_font("on-accent" if picked else "ink"),
        borderWidth=2 if lit or box.flagged else 1,
        shapeProperties={"borderDashes": [5, 3] if box.flagged else False},
        margin=PADDING,
        widthConstraint={"minimum": width - 2 * PADDING},
    )


def _ports(node_id: str, box: MapBox) -> Iterator[Node]:
    """Invisible nodes at a box's sides for edges to join. From centre to centre they would cross boxes."""
    x, width = MAP_COLUMNS[box.part.section]
    for side, offset in (("left", -width / 2), ("right", width / 2)):
        yield _node(f"{node_id}-{side}", x + offset, box.y, size=0, borderWidth=0, color="rgba(0, 0, 0, 0)")


def _edges(geometry: MapGeometry, ids: dict[DesignPart, str], picked: DesignPart | None) -> Iterator[Edge]:
    for source, target in geometry.links:
        lit, backup = picked in (source, target), source.section == target.section
        downward = geometry.boxes[source].y < geometry.boxes[target].y
        bulge = min(1, 50 / abs(geometry.boxes[source].y - geometry.boxes[target].y)) if backup else 0
        yield Edge(
            f"{ids[source]}-right",
            f"{ids[target]}-{'right' if backup else 'left'}",
            colour("accent" if lit else "stroke"),
            width=3 if lit and not backup else 1.2,
            dashes=backup,
            chosen=False,
            arrows={"to": {"enabled": backup, "scaleFactor": 0.5}},
            smooth={"enabled": True, "type": "curvedCW" if downward else "curvedCCW", "roundness": bulge}
            if backup
            else {"enabled": True, "type": "cubicBezier", "forceDirection": "horizontal", "roundness": 0.5},
        )
