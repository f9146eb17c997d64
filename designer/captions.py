"""The words for an arrow, and for a span of time."""

from decimal import Decimal

from designer.expressions.describing import describe
from designer.model import Arrow, Design, Language
from designer.values import show

# From how many seconds each unit is used, its size, and its name.
_UNITS = [
    (3600, 3600, {"en": "h", "zh": "小时"}),
    (180, 60, {"en": "min", "zh": "分钟"}),
    (0, 1, {"en": "s", "zh": "秒"}),
]


def arrow_caption(design: Design, source: str | None, arrow: Arrow) -> str:
    """Its label, or else its events and its condition."""
    if arrow.label:
        return arrow.label
    events = " / ".join(design.event_label(event, source) for event in arrow.event)
    return ", ".join(filter(None, [events, arrow.when and describe(design, arrow.when)]))


def duration(seconds: Decimal, language: Language = "en") -> str:
    size, unit = next((size, unit) for least, size, unit in _UNITS if seconds >= least)
    return f"{show(round(seconds / size, 2))} {unit[language]}"
