"""The sentences of a typed batch that were misread."""

from pages.widgets.components.feed import Item, feed
from simulator.workspace.what_if import BatchReport


def misunderstood(design_id: str, found: BatchReport) -> None:
    items = [Item(each.text, lead=f"{count.runs:,}") for each, count in found.batch.tally.misreadings.items()]
    feed(f"misunderstood-{design_id}", "facts", items)
