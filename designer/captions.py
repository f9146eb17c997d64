"""The words on an arrow."""

from designer.expressions.describing import describe
from designer.model import Arrow, Design


def arrow_caption(design: Design, source: str | None, arrow: Arrow) -> str:
    """Its label, or else its events and its condition."""
    if arrow.label:
        return arrow.label
    events = " / ".join(design.event_label(event, source) for event in arrow.event)
    return ", ".join(filter(None, [events, arrow.when and describe(design, arrow.when)]))
