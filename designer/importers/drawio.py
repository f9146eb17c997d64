"""The draw.io importer: a page becomes a sketch, with its boxes where they were drawn."""

import re
from collections import defaultdict
from collections.abc import Iterable
from math import hypot

from designer.edits.draft import id_for
from designer.errors import InputError
from designer.i18n import tr, trc
from designer.importers.charts.chart import Chart, DrawnGroup, quoted
from designer.importers.charts.drawio_cells import Cell, cells_of, pages_of
from designer.importers.charts.lane_titles import is_band_of, lane_titles
from designer.importers.charts.repair_edges import dissolve_start_dots, likely_start, redirect_group_arrows
from designer.importers.charts.scale import with_positions
from designer.importers.charts.to_design import sketch_of
from designer.importers.result import Imported
from designer.layout.geometry import Point, Rect
from designer.model.builtins import HERE

# In pixels: how near a loose end must be to a box, and the largest circle that is only a dot.
_TOUCHING, _DOT = 12, 50
# Finding what touches or holds what compares every pair.
_MOST_COMPARISONS = 5_000_000
_UNNAMED_PAGE = re.compile(r"(Page|Seite|Página|第)?[- ]*\d+ *页?")
_ONLY_SHOWN = ("text", "edgeLabel", "note", "image", "callout", "partialRectangle")
_FRAMES = ("swimlane", "umlFrame", "table", "tableRow")


def read_drawio(content: bytes) -> Imported:
    """Imports the first page that has a shape on it."""
    pages = pages_of(content)
    for page in pages[:20]:
        cells = cells_of(page)
        if any(cell.kind == "vertex" for cell in cells.values()):
            break
    else:
        raise InputError(tr("The diagram has no boxes."))
    reading = _Reading(cells)
    chart = reading.chart
    chart.name = "" if _UNNAMED_PAGE.fullmatch(page.name[:40]) else page.name
    for number, other in enumerate(pages, 1):
        if other is not page:
            place = quoted(other.name or str(number))
            chart.lose(tr("Only one page is read, so the others were left out"), place)
    redirect_group_arrows(chart)
    chart.start = likely_start(chart)
    dissolve_start_dots(chart)
    return Imported(with_positions(sketch_of(chart), reading.centres, chart.copies), chart.left_out())


class _Reading:
    """Sorts a page's cells into boxes, groups, arrows and decoration."""

    def __init__(self, cells: dict[str, Cell]) -> None:
        self.chart = Chart()
        self.cells = cells
        self.children: dict[str, list[Cell]] = defaultdict(list)
        for cell in cells.values():
            if cell.hidden and cell.kind:
                self.chart.lose(tr("Hidden shapes and lines were left out"), _place(cell))
            elif cell.kind == "vertex":
                self.children[cell.parent].append(cell)
            for placeholder in cell.unfilled:
                self.chart.lose(
                    tr("Placeholders with no value stay as they were written"), quoted(placeholder)
                )
        edges = [cell for cell in cells.values() if cell.kind == "edge" and not cell.hidden]
        on_edges = {label.id for edge in edges for label in self.children[edge.id]}
        shapes = [c for c in cells.values() if c.kind == "vertex" and not c.hidden and c.id not in on_edges]
        self.shapes = {c.id: c for c in sorted(shapes, key=lambda cell: (cell.rect.y, cell.rect.x))}
        loose = sum(glued not in cells for edge in edges for glued in edge.glued)
        if len(shapes) * (len(shapes) + loose) > _MOST_COMPARISONS:
            raise InputError(
                tr("The page has too many shapes ({count:,}). Split it into parts.", count=len(shapes))
            )
        ends = {edge.id: (self._end(edge, 0), self._end(edge, 1)) for edge in edges}
        self.joined = {end for pair in ends.values() if all(pair) for end in pair}
        self.names: dict[str, str] = {}
        self.centres: dict[str, Point] = {}
        self._sort_shapes()
        for edge in edges:
            self._join(edge, *ends[edge.id])
        self._tell_dots_apart()

    def _end(self, edge: Cell, side: int) -> str:
        """The shape that one end is glued to, or else plainly touches."""
        glued, point = edge.glued[side], edge.loose[side]
        if glued in self.cells or point is None:
            return glued if glued in self.shapes else ""
        near = [
            (gap, cell.rect.w * cell.rect.h, cell.id)
            for cell in self.shapes.values()
            if (gap := _gap(cell.rect, point)) <= _TOUCHING
            and not (self.children[cell.id] or cell.looks("text", *_FRAMES))
        ]
        return min(near)[2] if near else ""

    def _sort_shapes(self) -> None:
        frames = self._frames()
        labels = {name: cell.label for name, cell in self.shapes.items()}
        captions = set()
        for cell in self.shapes.values():
            if not cell.label and (cell.id in self.joined or cell.id in frames):
                found = self._captions(cell)[: 1 if cell.id in frames else None]
                labels[cell.id] = " ".join(caption.label for caption in found)
                captions |= {caption.id for caption in found}
        frames = {name: cell for name, cell in frames.items() if labels[name] or name in self.joined}
        spoken_for = {*frames, *self.joined, *captions}
        lanes = lane_titles(
            [cell for name, cell in self.shapes.items() if name not in spoken_for],
            [cell for name, cell in self.shapes.items() if name in self.joined and name not in frames],
        )
        taken = {HERE}
        for name, cell in self.shapes.items():
            stands_alone = cell.label and not cell.looks(*_ONLY_SHOWN) and name not in captions
            if name in frames or name in lanes or name in self.joined or stands_alone:
                self.names[name] = id_for(labels[name] or _role(cell), taken)
                self.centres[self.names[name]] = cell.rect.centre
                taken.add(self.names[name])
            elif name not in captions and (cell.label or not self._is_backdrop(cell, lanes)):
                self.chart.lose(
                    tr("Text, pictures and shapes that no arrow joins were left out"), _place(cell)
                )
        lane_of = {box: lane for lane, boxes in lanes.items() for box in boxes}
        for name, own in self.names.items():
            cell = self.shapes[name]
            holder = self._holder(cell, frames)
            if name in lane_of and (not holder or _is_inside(self.shapes[lane_of[name]], frames[holder])):
                holder = lane_of[name]
            group = self.names.get(holder, "")
            if name in frames or name in lanes:
                self.chart.groups[own] = DrawnGroup(labels[name] or own, group)
                if cell.note:
                    self.chart.lose(tr("The tooltips and data of groups were left out"), _place(cell))
            else:
                box = self.chart.box(own)
                box.label, box.role, box.group, box.note = labels[name], _role(cell), group, cell.note

    def _is_backdrop(self, cell: Cell, lanes: Iterable[str]) -> bool:
        """Whether it holds other shapes, or is a cell of a table or a lane."""
        row = self.shapes.get(cell.parent)
        in_a_lane = any(is_band_of(self.shapes[title], cell) for title in lanes)
        return bool(self.children[cell.id] or (row and row.looks("tableRow")) or in_a_lane)

    def _holder(self, cell: Cell, frames: dict[str, Cell]) -> str:
        """The smallest frame around it. In a table, a row's title comes before a column's."""
        holders = [
            frame
            for frame in frames.values()
            if _is_inside(cell, frame)
            and not (frame.parent in frames and frames[frame.parent].looks("tableRow"))
        ]
        return min(holders, key=lambda frame: frame.rect.w * frame.rect.h).id if holders else ""

    def _frames(self) -> dict[str, Cell]:
        """Lanes, containers, and any other shape that is drawn around joined boxes."""
        joined = [self.shapes[name] for name in self.joined]
        return {
            name: cell
            for name, cell in self.shapes.items()
            if (cell.looks(*_FRAMES) and name not in self.joined)
            or (not cell.looks("group", "text") and any(_is_inside(inner, cell) for inner in joined))
            or (name in self.joined and any(child.id in self.joined for child in self.children[name]))
        }

    def _captions(self, cell: Cell) -> list[Cell]:
        """The words that lie on a wordless shape, or are grouped with it alone."""
        beside = self.children[cell.parent] if cell.parent in self.shapes else []
        alone = beside and self.shapes[cell.parent].looks("group")
        alone = alone and not any(other.id in self.joined for other in beside if other is not cell)
        return [
            text
            for text in self.shapes.values()
            if text.label
            and text.id not in self.joined
            and (
                text.parent == cell.id
                or (alone and text.parent == cell.parent)
                or (text.looks("text") and cell.rect.holds(text.rect.centre))
            )
        ]

    def _join(self, edge: Cell, source: str, target: str) -> None:
        label = " ".join(filter(None, [edge.label, *(child.label for child in self.children[edge.id])]))
        if not (source and target):
            known = quoted(label) if label else _place(self.shapes.get(source or target, edge))
            self.chart.lose(tr("Lines with an end that touches no box were left out"), known)
            return
        source, target = self.names[source], self.names[target]
        backwards = edge.style.get("startArrow", "none") not in ("none", "", "oval", "diamond", "diamondThin")
        if edge.style.get("endArrow") != "none" or not backwards:
            self.chart.join(source, target, label, edge.note)
        if backwards:
            self.chart.join(target, source, label, edge.note)
        elif edge.style.get("endArrow") == "none":
            self.chart.lose(tr("Lines with no head became arrows"), f"{source} → {target}")

    def _tell_dots_apart(self) -> None:
        """A dot that an arrow enters is no start: it is an end, or a junction if it leads on."""
        leading = {arrow.source for arrow in self.chart.arrows}
        for arrow in self.chart.arrows:
            box = self.chart.boxes.get(arrow.target)
            if box and box.role == "start":
                box.role = "step" if arrow.target in leading else "end"


def _role(cell: Cell) -> str:
    if cell.looks("endState", "terminator", "mxgraph.flowchart.terminator", "doubleEllipse"):
        return "end"
    if cell.looks("startState") or (cell.looks("ellipse") and not cell.label and cell.rect.w <= _DOT):
        return "start"
    return "decision" if cell.looks("rhombus", "mxgraph.flowchart.decision") else "step"


def _is_inside(cell: Cell, frame: Cell) -> bool:
    inner, outer = cell.rect, frame.rect
    if inner.w * inner.h >= outer.w * outer.h:
        return False
    fits = abs(inner.x - outer.x) <= (outer.w - inner.w) / 2 + 1
    return cell.parent == frame.id or (fits and abs(inner.y - outer.y) <= (outer.h - inner.h) / 2 + 1)


def _gap(rect: Rect, point: Point) -> float:
    return hypot(max(abs(point[0] - rect.x) - rect.w / 2, 0), max(abs(point[1] - rect.y) - rect.h / 2, 0))


def _place(cell: Cell) -> str:
    if cell.label:
        return quoted(cell.label)
    if cell.kind == "edge":
        return trc("drawn", "line {name}", name=quoted(cell.id))
    return tr("a shape at ({x:.0f}, {y:.0f})", x=cell.rect.x, y=cell.rect.y)
