"""Which boxes of a chart end the conversation, and how."""

from collections import Counter, defaultdict
from dataclasses import replace

from designer.edits import id_for
from designer.importers.charts.chart import Chart, DrawnArrow
from designer.importers.charts.opening import says_end
from designer.importers.endings import ending_of_words
from designer.model.flow import EndOutcome

# How many boxes before an end may say how it went, as in “Refuse”, “Tell the customer”, “End”.
_LOOKS_BACK = 2
_WORDS_READ = 300


def ends_of(chart: Chart) -> dict[str, EndOutcome]:
    """The boxes with no way on that are drawn or called an end, or that refuse or hand over."""
    leaving = Counter(arrow.source for arrow in chart.arrows)
    entering: dict[str, list[DrawnArrow]] = defaultdict(list)
    for arrow in chart.arrows:
        entering[arrow.target].append(arrow)

    def told_on(arrow: DrawnArrow, boxes_left: int) -> EndOutcome | None:
        before = chart.boxes[arrow.source]
        if leaving[arrow.source] > 1 or not boxes_left:
            return _told(arrow.label) if boxes_left == _LOOKS_BACK else None
        ways = entering[arrow.source]
        return _told(before.label) or (told_on(ways[0], boxes_left - 1) if len(ways) == 1 else None)

    ends: dict[str, EndOutcome] = {}
    for name, box in list(chart.boxes.items()):
        if leaving[name] or box.runs or box.is_menu or box.behaviour:
            continue
        drawn = box.role == "end" or says_end(box.label)
        outcome = None if says_end(box.label) else _told(box.label)
        if drawn and not outcome:
            ways = {arrow: told_on(arrow, _LOOKS_BACK) or "success" for arrow in entering[name]}
            if box.label and not says_end(box.label) and "success" in ways.values():
                # An end with a name of its own says more than the words on an arrow into it.
                ways |= {arrow: "success" for arrow in ways if leaving[arrow.source] > 1}
            if len(set(ways.values())) > 1:
                ends |= _one_end_each(chart, name, ways)
                continue
            outcome = next(iter(ways.values()), None)
        if drawn or outcome not in (None, "success"):
            ends[name] = outcome or "success"
    return ends


def _one_end_each(chart: Chart, end: str, ways: dict[DrawnArrow, EndOutcome]) -> dict[str, EndOutcome]:
    """An end has one outcome, so a refusal or a handover that shares it is led to a copy."""
    kept, *others = sorted(set(ways.values()), key=lambda outcome: (outcome != "success", outcome))
    names = {kept: end}
    for outcome in others:
        names[outcome] = copy = id_for(f"{end} {outcome}", chart.boxes)
        chart.boxes[copy], chart.copies[copy] = replace(chart.boxes[end]), end
    chart.arrows = [
        replace(each, target=names[ways[each]]) if each in ways else each for each in chart.arrows
    ]
    return {name: outcome for outcome, name in names.items()}


def _told(label: str) -> EndOutcome | None:
    return ending_of_words(label[:_WORDS_READ]) if label else None
