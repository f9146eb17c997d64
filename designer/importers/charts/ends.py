"""Which boxes of a chart end the conversation, and how."""

from collections import Counter, defaultdict
from dataclasses import replace

from designer.i18n import tr
from designer.importers.charts.chart import Chart, DrawnArrow, quoted
from designer.importers.charts.opening import says_end
from designer.importers.endings import ending_of_words
from designer.model.flow import EndOutcome

# How many boxes before an end may say how it went, as in “Refuse”, “Tell the customer”, “End”.
_LOOKS_BACK = 2
_WORDS_READ = 300
# Mermaid's “[*]”. It is no box that someone drew, so each way of ending may have one of its own.
_END_MARK = "__end__"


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
            if name == _END_MARK and len(set(ways.values())) > 1:
                ends |= _one_end_each(chart, ways)
                continue
            outcomes: set[EndOutcome] = set(ways.values())
            outcome = outcomes.pop() if len(outcomes) == 1 else None
            if not outcome and "success" not in outcomes and outcomes:
                outcome = "failure" if "failure" in outcomes else "handoff"
            for arrow in ways:
                if not outcome and ways[arrow] != "success":
                    chart.lose(
                        tr("These refuse or hand over, but share an end that counts as a success"),
                        quoted(arrow.label or chart.boxes[arrow.source].label),
                    )
        if drawn or outcome not in (None, "success"):
            ends[name] = outcome or "success"
    return ends


def _one_end_each(chart: Chart, ways: dict[DrawnArrow, EndOutcome]) -> dict[str, EndOutcome]:
    """Leads the arrows to a copy of the end mark for each outcome."""
    outcomes = sorted(set(ways.values()), key=lambda outcome: (outcome != "success", outcome))
    names = {outcome: _END_MARK + (outcome if count else "") for count, outcome in enumerate(outcomes)}
    chart.boxes |= {name: replace(chart.boxes[_END_MARK]) for name in names.values()}
    chart.arrows = [
        replace(each, target=names[ways[each]]) if each in ways else each for each in chart.arrows
    ]
    return {name: outcome for outcome, name in names.items()}


def _told(label: str) -> EndOutcome | None:
    return ending_of_words(label[:_WORDS_READ]) if label else None
