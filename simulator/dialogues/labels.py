"""Names for what a dialogue adds, and how its last line ends the conversation."""

import re

from designer.importers.procedure.lines import shortened
from designer.model.flow import EndOutcome

_LEAD_IN = re.compile(  # not shown
    r"^(?:(?:hi|hello|hey|well|yes|yeah|no|ok|okay|um|oh|actually|sorry|good \w+)(?: there)?\b\W*)*"
    r"(?:(?:i(?:'d| would) like|i want|i need|i'm calling|i wish) (?:to |an? )?"
    r"|(?:can|could|may) (?:i|you) |please |an? )?"
    r"(?:[您你]好\W*)?(?:请问|我想要?|我要|麻烦|请?帮我)?",
    re.I,
)
_TAIL = re.compile(r"(?:\W+(?:please|thanks|thank you|谢谢)|[吧呢啊])?[\s.!?。！？，,]*$", re.I)  # not shown
_HANDS_OVER = re.compile(  # not shown
    r"\b(?:transfer(?:ring)?|connect(?:ing)?|pass(?:ing)?|hand(?:ing)?) you\b|\bput(?:ting)? you through\b"
    r"|转接|转人工|转给",
    re.I,
)
_TURNS_DOWN = re.compile(  # not shown
    r"\b(?:sorry|afraid|unfortunately)\b.*(?:n't\b|\b(?:cannot|unable|not|no|closed|full|fully)\b)"
    r"|(?:抱歉|对不起|不好意思|遗憾).*(?:无法|不能|没有|不了|不到|已满|满了)",
    re.I,
)
_WHAT_ELSE = re.compile(
    r"(?i)(?:is there |will there be )?anything else\b.*|(?:请问)?您?还有(?:什么|其他|别的).*"
)  # not shown
_BOX_WIDTH, _INTENT_WIDTH = 72, 36


def box_label(line: str) -> str:
    """Of a line with gaps for values, its question if that has none."""
    sentences = re.split(r"(?<=[.!?])\s+|(?<=[。！？，])", line.strip())
    question = next((each for each in reversed(sentences) if each), "")
    stands_alone = "…" in line and "…" not in question and question.endswith(("?", "？"))
    return shortened(" ".join((question if stands_alone else line).split()), _BOX_WIDTH)


def request_label(message: str) -> str:
    """ "Hi, I'd like to book a table, please" is "Book a table"."""
    plain = " ".join(message.replace("’", "'").split())
    gist = _TAIL.sub("", _LEAD_IN.sub("", plain)) or plain
    return shortened(gist[:1].upper() + gist[1:], _INTENT_WIDTH)


def asks_what_else(line: str) -> bool:
    return _WHAT_ELSE.fullmatch(line) is not None


def outcome_of(lines: list[str]) -> EndOutcome:
    said = " ".join(lines).replace("’", "'")
    return "handoff" if _HANDS_OVER.search(said) else "failure" if _TURNS_DOWN.search(said) else "success"
