"""Lanes that were put together from plain shapes or a table's cells: a title beside an empty band."""

from collections.abc import Collection

from designer.importers.charts.drawio_cells import Cell
from designer.layout.geometry import Rect

# In pixels: how far apart two edges may be that were meant to meet.
_SLACK = 4


def lane_titles(unjoined: Collection[Cell], boxes: Collection[Cell]) -> dict[str, list[str]]:
    """Each shape that is only a title, with the boxes in its lane. Rows are preferred to columns."""
    worded = [cell for cell in unjoined if cell.label]
    blank = [cell.rect for cell in unjoined if not cell.label and not cell.looks("group")]
    rows = [c for c in worded if _is_sideways(c) or any(_heads(c.rect, band) for band in blank)]
    flipped = list(map(_flipped, blank))
    columns = [c for c in worded if any(_heads(_flipped(c.rect), band) for band in flipped)]
    rows = [cell for cell in rows if any(_in_row(_upright(cell), box.rect) for box in boxes)]
    columns = [c for c in columns if any(_in_row(_flipped(c.rect), _flipped(box.rect)) for box in boxes)]
    lanes: dict[str, list[str]] = {cell.id: [] for cell in (*rows, *columns)}
    for box in boxes:
        found = [(_upright(c).h, c.id) for c in rows if _in_row(_upright(c), box.rect)]
        found = found or [(c.rect.w, c.id) for c in columns if _in_row(_flipped(c.rect), _flipped(box.rect))]
        if found:
            lanes[min(found)[1]].append(box.id)
    # The titles of the pool, and of lanes with no box, touch those of the others.
    waiting = [*rows, *columns]
    while waiting:
        reach = _upright(waiting.pop()).grown(_SLACK)
        touching = [cell for cell in worded if cell.id not in lanes and reach.overlap(cell.rect)]
        lanes |= {cell.id: [] for cell in touching}
        waiting += touching
    return lanes


def is_band_of(title: Cell, cell: Cell) -> bool:
    """Whether the cell is part of the background of the title's lane."""
    return _is_level(_upright(title), cell.rect) or _is_level(_flipped(title.rect), _flipped(cell.rect))


def _is_turned(cell: Cell) -> bool:
    return cell.style.get("rotation") in ("90", "-90", "270")


def _is_sideways(cell: Cell) -> bool:
    return _is_turned(cell) or cell.style.get("horizontal") == "0"


def _upright(cell: Cell) -> Rect:
    return cell.rect._replace(w=cell.rect.h, h=cell.rect.w) if _is_turned(cell) else cell.rect


def _flipped(rect: Rect) -> Rect:
    return Rect(rect.y, rect.x, rect.h, rect.w)


def _is_level(title: Rect, band: Rect) -> bool:
    return abs(title.y - band.y) <= _SLACK and abs(title.h - band.h) <= 2 * _SLACK and band.w > title.w


def _heads(title: Rect, band: Rect) -> bool:
    """Whether the title is as high as the band, and at its left end, outside it or inside."""
    return _is_level(title, band) and abs(band.x - band.w / 2 - title.x) <= title.w / 2 + _SLACK


def _in_row(title: Rect, box: Rect) -> bool:
    return box.x > title.x and abs(box.y - title.y) < title.h / 2
