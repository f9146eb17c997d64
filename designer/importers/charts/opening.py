"""Where a sketch first speaks. A box that only marks the start has nothing to say."""

import re

from designer.importers.charts.chart import Chart

_WHAT = r"(?:process|flow|workflow|call|conversation|chat|session|event|node|state)"
_WHICH = r"(?:流程|对话|会话|通话|事件|节点)?"
_START = re.compile(  # not shown
    rf"\W*(?:(?:(?:the|user|customer) )?(?:{_WHAT} ?)?(?:start(?:s|ed)?|begin(?:s|ning)?)"
    rf"(?: here| ?(?:of )?(?:the |a )?{_WHAT})?|{_WHICH}(?:开始|開始|起点|起始){_WHICH})[^\w?？]*\d*",
    re.IGNORECASE,
)
_END = re.compile(  # not shown
    rf"\W*(?:(?:the )?(?:{_WHAT} ?)?(?:end(?:s|ed)?|stop|finish(?:ed)?|done|exit)"
    rf"(?: ?(?:of )?(?:the )?{_WHAT})?|{_WHICH}(?:结束|結束|终点|终止){_WHICH})[^\w?？]*\d*",
    re.IGNORECASE,
)
_SPEECH = re.compile(  # not shown
    r"^(?:hi|hello|hey|good (?:morning|afternoon|evening|day)|welcome|thanks?|please)\b"
    r"|^(?:[您你]好|欢迎|感谢|请(?![求假购款]))|[?？!！]$",
    re.IGNORECASE,
)
_LONGEST_MARKER = 40


def says_start(label: str) -> bool:
    return len(label) <= _LONGEST_MARKER and bool(_START.fullmatch(" ".join(label.split())))


def says_end(label: str) -> bool:
    return len(label) <= _LONGEST_MARKER and bool(_END.fullmatch(" ".join(label.split())))


def opening_of(chart: Chart) -> tuple[str, bool]:
    """The box that asks first, and whether its own words are fit to be said."""
    start = chart.boxes[chart.start]
    onward = [arrow for arrow in chart.arrows if arrow.source == chart.start]
    drawn_as_marker = start.role in ("start", "end") or says_start(chart.start)
    describes = drawn_as_marker and onward and not _SPEECH.search(start.label.strip())
    if not (describes or says_start(start.label) or not start.label.strip()):
        return chart.start, True
    if len(onward) == 1:
        following = chart.boxes[onward[0].target]
        if _SPEECH.search(following.label.strip()) and not (following.behaviour or following.runs):
            return onward[0].target, True
    return chart.start, False
