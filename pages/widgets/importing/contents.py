"""The picture of an imported flow, or the list of its intents, tools or tables."""

from collections.abc import Iterator
from itertools import islice

from designer.analysis.columns import as_heading, columns_in
from designer.i18n import commas, tr, trn
from designer.model import Design
from designer.values import show
from pages.widgets.components.canvas import show_marked_diagram
from pages.widgets.components.feed import Item, feed
from simulator.workspace.import_reading import SECTIONS, Kind

_MOST_PARTS, _MOST_LINES = 200, 10
_DETAIL = "within"  # not shown


def show_contents(design: Design, kind: Kind) -> None:
    if kind == "task":
        show_marked_diagram(design, "flow", {}, {}, "", "", at_a_glance=True)
        return
    items = {"intents": _intent, "tools": _tool, "table": _table}[kind]
    names = design.section(SECTIONS[kind])
    listed = [item for name in islice(names, _MOST_PARTS) for item in items(design, name)]
    feed("arriving", "facts", listed + _rest(len(names) - _MOST_PARTS))


def _rest(count: int) -> list[Item]:
    return [Item(tr("… and {count} more", count=count), "quiet")] if count > 0 else []


def _intent(design: Design, name: str) -> Iterator[Item]:
    examples = design.intents[name].examples
    yield Item(design.event_label(name), "heading")
    yield from (Item(f"“{example}”", _DETAIL) for example in examples[:_MOST_LINES])
    yield from _rest(len(examples) - _MOST_LINES)


def _tool(design: Design, name: str) -> Iterator[Item]:
    tool = design.capabilities[name]
    yield Item(design.label_of("capabilities", name), "heading")
    facts = {
        tr("Takes"): [design.label_of("variables", each) for each in tool.all_inputs],
        tr("Gives"): [design.label_of("variables", each) for each in tool.gives],
        tr("Outcomes"): [design.outcome_label(name, each) for each in tool.outcomes],
    }
    yield from (Item(commas(labels), _DETAIL, lead) for lead, labels in facts.items() if labels)


def _table(design: Design, name: str) -> Iterator[Item]:
    rows, columns = design.tables[name], columns_in(design, name)
    size = trn("{count} row", "{count} rows", len(rows))
    yield Item(tr("{what}: {names}", what=as_heading(name), names=size), "heading")
    cells = (tuple("" if row.get(c) is None else show(row[c]) for c in columns) for row in rows[:_MOST_LINES])
    yield Item("", table=(tuple(map(as_heading, columns)), *cells))
    yield from _rest(len(rows) - _MOST_LINES)
