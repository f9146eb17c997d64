"""Display text for arrows, percentages and durations."""

from decimal import Decimal

from designer.expressions.describe import describe
from designer.i18n import current_language, speaking, trc
from designer.model import Arrow, Design, Language
from designer.values import show


def arrow_caption(design: Design, source: str | None, arrow: Arrow) -> str:
    """Its label, or else its events and its condition."""
    if arrow.label:
        return arrow.label
    events = " / ".join(design.event_label(event, source) for event in arrow.event)
    return ", ".join(filter(None, [events, arrow.when and describe(design, arrow.when)]))


def percent(share: float) -> str:
    """A share as a percentage that never rounds to 0% or 100% unless it is exactly that."""
    if 0 < share < 0.0005:
        return f"{share:.2%}" if share >= 0.00005 else "<0.01%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}" if 0 < share < 1 else f"{share:.0%}"


def duration(seconds: Decimal, language: Language | None = None) -> str:
    """Seconds as “5 min” or the like, in the reader's language unless another is given."""
    with speaking(language or current_language()):
        if seconds >= 3600:
            return trc("duration", "{number} h", number=show(round(seconds / 3600, 2)))
        if seconds >= 180:
            return trc("duration", "{number} min", number=show(round(seconds / 60, 2)))
        return trc("duration", "{number} s", number=show(round(seconds, 2)))
