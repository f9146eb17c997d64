"""Box sizes where boxes stand close: a box grows to quote the agent only as far as its neighbours allow."""

from collections import defaultdict

from designer.layout.diagrams import Diagram
from designer.layout.geometry import Rect
from designer.layout.spatial_index import RectIndex

# All are less than a tidy-up leaves, so there every box has its full size.
_GAP, _GAP_FOR_AN_ARROW, _GAP_FOR_A_FRAME = 12, 20, 26


def within_their_room(diagram: Diagram, full: dict[str, Rect], folded: list[str]) -> dict[str, Rect]:
    """Each box as near to its `full` size as fits. The boxes of a folded sub-agent only crowd each other."""
    speaking = [name for name in full if diagram.boxes[name].said and diagram.boxes[name].most_quoted]
    if not speaking:
        return full
    crowding = _crowding(diagram, full, folded, speaking)
    sizes = {name: diagram.boxes[name].sizes_at(full[name].centre) for name in crowding}
    rects = full | {name: each[0] for name, each in sizes.items()}
    # A step at a time, so that neighbours share the room between them.
    for step in range(1, max(map(len, sizes.values()), default=0)):
        for name, each in sizes.items():
            if step < len(each) and not any(
                _too_close(each[step], rects[other], gap) for other, gap in crowding[name].items()
            ):
                rects[name] = each[step]
    return rects


def _crowding(
    diagram: Diagram, full: dict[str, Rect], folded: list[str], speaking: list[str]
) -> dict[str, dict[str, tuple[float, float]]]:
    """For each box that is crowded at full size, the boxes that crowd it and the gap that each needs."""
    for_arrows: dict[frozenset[str], tuple[float, float]] = {}
    joined = defaultdict(set)
    for link in diagram.links:
        joined[link.source].add(link.target)
        joined[link.target].add(link.source)
        pair = frozenset((link.source, link.target))
        across, down = for_arrows.get(pair, (0, 0))
        for_arrows[pair] = (
            max(across, _GAP_FOR_AN_ARROW + link.words.w),
            max(down, _GAP_FOR_AN_ARROW + link.words.h),
        )
    boxes = RectIndex(full)
    crowding: dict[str, dict[str, tuple[float, float]]] = defaultdict(dict)
    for name in speaking:
        for other in joined[name].union(boxes.keys_in(full[name].grown(_GAP_FOR_A_FRAME))):
            groups = {diagram.boxes[name].group, diagram.boxes[other].group}
            if other == name or (len(groups) > 1 and not groups.isdisjoint(folded)):
                continue
            least = _GAP if len(groups) == 1 else _GAP_FOR_A_FRAME
            gap = for_arrows.get(frozenset((name, other)), (least, least))
            if _too_close(full[name], full[other], gap):
                crowding[name][other] = gap
    return crowding


def _too_close(one: Rect, other: Rect, gap: tuple[float, float]) -> bool:
    return (
        abs(one.x - other.x) < (one.w + other.w) / 2 + gap[0]
        and abs(one.y - other.y) < (one.h + other.h) / 2 + gap[1]
    )
