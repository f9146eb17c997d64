"""Matching a wait's events to the operator's Approve and Reject buttons, by their names."""

import re
from typing import Literal

Ruling = Literal["approve", "reject"]

_YES_EN = r"(?:approv(?:e|ed|al)|accept(?:ed)?|grant(?:ed)?|pass(?:ed)?|authori[sz]ed?|agreed?)\b"
_YES_ZH = "(?:通过|批准|同意|核准|准予|合格)"
# Rejections are matched first, since most are a word of approval with a negation in front.
_RULINGS: dict[Ruling, re.Pattern[str]] = {
    "reject": re.compile(
        rf"\b(?:reject|den(?:y|ied)|declin|refus|turned down|(?:not |no |dis|un){_YES_EN})"
        rf"|驳回|拒绝|否决|[不未没][予能有]?{_YES_ZH}"
    ),
    "approve": re.compile(rf"\b{_YES_EN}(?! (?:on|to|failed|expired|timed|needed|pending)\b)|{_YES_ZH}"),
}


def rulings_among(events: list[str]) -> dict[Ruling, str]:
    """The event that approves and the one that rejects. A ruling that several events match is left out."""
    meant = {event: _ruling(event) for event in events}
    found = {ruling: [event for event in events if meant[event] == ruling] for ruling in _RULINGS}
    return {ruling: named[0] for ruling, named in found.items() if len(named) == 1}


def _ruling(event: str) -> Ruling | None:
    words = re.sub(r"[_-]", " ", event).casefold()
    return next((ruling for ruling, pattern in _RULINGS.items() if pattern.search(words)), None)
