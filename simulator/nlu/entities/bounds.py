"""Detects inexact values: “less than six months” is not 6, and “after Friday” is not Friday."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from designer.model import Design
from designer.text.normalize import any_of
from simulator.nlu.entities.span import Mention

# `a bit over` has a ceiling: 两年多 is under three years.
Side = Literal["under", "at_most", "at_least", "over", "just_over", "range"]

_NOT = r"(?:\bnot?|n't|dont|cant|never) (?:be |been |go |pay |spend |want |any )*"
_LEADS: dict[Side, str] = {
    "at_most": rf"{_NOT}(?:more than|longer than|over|above|exceed(?:ing)?)|"
    + any_of(r"at most|up to|max(?:imum)?(?: of)?|within", "最多|至多|顶多|不[能要]?(?:超过|高于|多于)|≤|<="),
    "at_least": rf"{_NOT}(?:less than|fewer than|under|below)|"
    + any_of(r"at least|min(?:imum)? of|minimum", "至少|最少|起码|不[少低]于|不下|≥|>="),
    "under": any_of(
        r"(?:less|fewer|shorter|lower|younger|cheaper) th[ae]n|under|below|almost|nearly|(?:short|shy) of"
        r"|not (?:yet|quite|even)(?: been)?|close to|going on|coming up (?:on|to|for)|approaching"
        r"|getting on for"
        r"|(?:(?:have|has|ve|s) not|(?:have|has)n'?t)(?: \w+){0,2} (?:been|lived|worked|reached"
        r"|turned)(?: \w+){0,3}"
        r"|(?:turning|will be|about to (?:turn|be))(?= \d+ (?:years?|months?|next|in|soon))",
        r"不[到满足够]|[没未]有?[住待干做用]?[到满够]|没有|[少小低]于|快要?[到满有]?|将近|[接临]近"
        r"|(?<![附最])近|差"
        r"|差[一点儿几两天个月些]*[就才]?[到满]?(?<!差)|马上就?要?[到满]?|(?:下个?月|明年|就要"
        r"|即将)才?就?[满到]|<",
    ),
    "just_over": any_of(r"(?:just|a (?:little|bit)|slightly) (?:over|more than)", "刚过"),
    "over": any_of(
        r"(?:more|longer|greater|higher|older) th[ae]n|(?<!send )(?<!move )(?<!transfer )over|above"
        r"|upwards of|in excess of",
        "超过了?|[多大高]于|不止|>",
    ),
}
_TRAILS: dict[Side, str] = {
    "at_most": r" (?:or (?:less|fewer|under|below)|at (?:the )?most|max|tops)\b|[以之]内|及?以下|封顶",
    "at_least": r"\+| (?:plus\b(?! \w)|or (?:more|over|above|longer)|at least|and (?:up|over)|minimum)"
    r"|及?以上",
    "under": r"都?还?(?:不[到满]|没[到满有]|未满|差(?!不多))|,? (?:almost|nearly|not quite)\W*$|,? not yet"
    r"| (?:yet|next (?:week|month|year)|tomorrow|soon|(?:short|shy) of)\b",
    "just_over": r"[个块元]?(?:多(?![少久长大谢])|几)| and a bit|[ -](?:odd|something)\b",
}
_LEAD = {
    side: re.compile(rf"(?:{words}) ?(?:an? |about |for )?(?:full |whole )?$")
    for side, words in _LEADS.items()
}
_TRAIL = {side: re.compile(words) for side, words in _TRAILS.items()}
_RANGE_START = re.compile(r" ?[-~] ?[$€£¥]?\d")
_RANGE_END = re.compile(r"\d ?[-~] ?$")
_SPAN_RANGE_END = re.compile(
    r"(?:\bbetween \w+ and |(?:\d|\b(?:one|two|three|four|five|six)) to |[\d一两三四五六][到至])$"
)
# “2 x $20” and “half of 100” are sums, which are not worked out.
_SUM_BEFORE = re.compile(r"(?:\b(?:half|third|quarter) of|% of|\d ?(?:[x×*+]|times|plus|minus)) ?$")
_SUM_AFTER = re.compile(r" ?(?:[x×*+]|times|plus|minus) ?(?:[$€£¥\d]|an? )|的一半")
_NOT_REACHED = re.compile(r"(?:\bwill be|'ll be|\bminus|(?:short|shy) of|小|差(?!不多).{1,4}) ?$")
_NEXT_DIGITS = re.compile("一两|两三|三四|四五|五六|六七|七八|八九")
_TIME_LEAD = re.compile(
    r"(?:\b(?:before|after|past|(?:earlier|later) than|prior to)|[早晚]于|过了) ?(?:the |about )?$"
)
_TIME_TRAIL = re.compile(
    r"[以之][前后]|[前后](?![天年面台往])|过后| (?:or (?:later|earlier|after|before)|onwards?)\b"
)
_MOVED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True)
class Threshold:
    """A number that a design's condition compares a variable with."""

    at: Decimal
    # Whether the number itself is treated like those above it, as in `>= 6` and `< 6`.
    goes_up: bool


def thresholds(design: Design, name: str) -> list[Threshold]:
    """A variable's thresholds, from the conditions and formulas that compare it with a number or a rule."""
    arrows = [
        *design.flow.anywhere,
        *(arrow for state in design.flow.states.values() for arrow in state.next),
    ]
    texts = "\n".join([*(a.when for a in arrows), *(v.formula for v in design.variables.values())])
    own, other = rf"(?<![\w.]){re.escape(name)}(?!\w)", r"(\d+(?:\.\d+)?|rules\.\w+)"
    pairs = re.findall(rf"{own} *([<>]=?) *{other}", texts)
    pairs += [(_MOVED[sign], limit) for limit, sign in re.findall(rf"{other} *([<>]=?) *{own}", texts)]
    limits = (
        (sign, Decimal(limit) if limit[0].isdigit() else design.rules.get(limit.removeprefix("rules.")))
        for sign, limit in pairs
    )
    return [Threshold(limit, sign in (">=", "<")) for sign, limit in limits if isinstance(limit, Decimal)]


def side_of(text: str, number: Mention) -> Side | None:
    """On which side of a number in folded text the true value lies. None if the number is exact."""
    typed, before = text[number.start : number.end], text[max(0, number.start - 60) : number.start]
    if _RANGE_START.match(text, number.end) or _RANGE_END.search(before) or _NEXT_DIGITS.match(typed):
        return "range"
    if _SUM_BEFORE.search(before) or _SUM_AFTER.match(text, number.end):
        return "range"
    if number.unit and _NOT_REACHED.search(before):
        return "under"
    if number.unit and _SPAN_RANGE_END.search(before):
        return "range"
    led = (side for side, words in _LEAD.items() if words.search(before))
    trailed = (side for side, words in _TRAIL.items() if words.match(text, number.end))
    inside: Side | None = "just_over" if re.search("[多几]", typed) else "at_least" if "+" in typed else None
    return next(led, None) or next(trailed, None) or inside


def settles(side: Side, value: Decimal, step: Decimal, limits: list[Threshold]) -> bool:
    """Whether storing the bound itself decides every condition as the true value would."""
    if side == "at_most":
        return all(limit.at > value or (limit.at == value and not limit.goes_up) for limit in limits)
    if side in ("under", "range"):
        return False
    return all(
        limit.at < value
        or (limit.at == value and limit.goes_up)
        or (side == "just_over" and limit.at >= value + step)
        for limit in limits
    )


def is_open_ended(text: str, mention: Mention) -> bool:
    """Whether a date or time only marks where a stretch of time begins or ends."""
    before = text[max(0, mention.start - 30) : mention.start]
    return bool(_TIME_LEAD.search(before) or _TIME_TRAIL.match(text, mention.end))
