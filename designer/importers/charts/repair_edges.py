"""Making every arrow of a chart join two real boxes, and finding where the chart starts."""

from collections import Counter, defaultdict
from dataclasses import replace

from designer.i18n import tr
from designer.importers.charts.chart import MAX_NESTING, Chart, DrawnArrow, DrawnBox, quoted
from designer.importers.charts.opening import says_start

_STARTS_TRIED = 50


def redirect_group_arrows(chart: Chart) -> None:
    """Moves an arrow into a group to its first box, and an arrow out of a group to its last boxes."""
    members: dict[str, dict[str, None]] = defaultdict(dict)
    for name in chart.groups.keys() & chart.boxes.keys():
        del chart.boxes[name]
    for name, box in chart.boxes.items():
        for group in chart.groups_around(box.group):
            members[group][name] = None
    ends = dict.fromkeys(end for arrow in chart.arrows for end in (arrow.source, arrow.target))
    for name in [end for end in ends if end in chart.groups and not members[end]]:
        chart.boxes[name] = DrawnBox(chart.groups[name].label, group=chart.groups[name].parent)
        for group in chart.groups_around(name):
            members[group][name] = None
    entered, left = _inner_traffic(chart)

    def boundary_boxes(name: str, role: str, passed: set[tuple[str, str]]) -> list[str]:
        boxes = chart.boxes
        marked = [box for box in members[name] if boxes[box].role == role and boxes[box].group == name]
        outer = [box for box in members[name] if not passed & {(name, box), (name, boxes[box].group)}]
        return marked or outer or list(members[name])

    joined = [end for end in ends if end in chart.groups]
    entries = {name: boundary_boxes(name, "start", entered)[0] for name in joined}
    exits = {name: boundary_boxes(name, "end", left) for name in joined}
    drawn, chart.arrows = chart.arrows, []
    for arrow in drawn:
        for source in exits.get(arrow.source, [arrow.source]):
            chart.join(source, entries.get(arrow.target, arrow.target), arrow.label, arrow.note)
    for name in joined:
        if name not in chart.boxes:
            what = tr("Arrows that touched a whole group now touch its first or last boxes")
            chart.lose(what, quoted(chart.groups[name].label))


def _inner_traffic(chart: Chart) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """Pairs of a group and something in it that an arrow within the group enters, and leaves."""

    def holders(end: str) -> set[str]:
        inner = chart.groups[end].parent if end in chart.groups else chart.boxes[end].group
        return set(chart.groups_around(inner))

    entered, left = set(), set()
    for arrow in chart.arrows:
        for group in holders(arrow.source) & holders(arrow.target):
            entered.add((group, arrow.target))
            left.add((group, arrow.source))
    return entered, left


def dissolve_start_dots(chart: Chart) -> None:
    """Removes each unlabelled start marker with one arrow out, in favour of the box that it points at."""
    leaving = Counter(arrow.source for arrow in chart.arrows)
    onward = {}
    for arrow in chart.arrows:
        box, following = chart.boxes[arrow.source], chart.boxes[arrow.target]
        if box.role == "start" and not box.label and leaving[arrow.source] == 1:
            if following.role == "start" and not following.group:
                continue
            onward[arrow.source] = arrow
    for name in list(onward):
        target, hops = onward[name].target, 0
        while target in onward and hops < MAX_NESTING:
            target, hops = onward[target].target, hops + 1
        if target in onward:
            return  # starts that point at each other stay as they are drawn
        onward[name] = DrawnArrow(name, target, onward[name].label)
    for name, arrow in onward.items():
        del chart.boxes[name]
        if arrow.label:
            chart.lose(tr("The words on an arrow from a start dot were left out"), quoted(arrow.label))
    chart.start = onward[chart.start].target if chart.start in onward else chart.start
    chart.arrows = [
        replace(a, target=onward[a.target].target) if a.target in onward else a
        for a in chart.arrows
        if a.source not in onward
    ]


def likely_start(chart: Chart) -> str:
    """A box marked or called Start, else the earliest of those that lead to the most boxes."""
    onward = defaultdict(list)
    for arrow in chart.arrows:
        onward[arrow.source].append(arrow.target)
    entered = {arrow.target for arrow in chart.arrows}
    leading = [name for name in chart.boxes if name in onward]

    def reach(name: str) -> int:
        seen: set[str] = set()
        waiting = [name]
        while waiting:
            fresh = set(onward.get(waiting.pop(), [])) - seen
            seen |= fresh
            waiting += fresh
        return len(seen)

    def marked(name: str) -> bool:
        box = chart.boxes[name]
        called = says_start(name) or says_start(box.label)
        return called or (box.role == "start" and name not in entered)

    candidates = list(filter(marked, leading)) or leading[:1] + [n for n in leading if n not in entered]
    return max(candidates[:_STARTS_TRIED], key=reach, default=next(iter(chart.boxes), ""))
