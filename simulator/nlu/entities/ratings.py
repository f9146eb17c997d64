"""Ratings on a scale: in “4 out of 5” and “满分5分给4分” the 5 is the scale, and no value."""

import re
from dataclasses import replace
from decimal import Decimal

from designer.text.normalize import any_of
from simulator.nlu.entities.numerals import find_numbers
from simulator.nlu.entities.span import Mention

_N = r"(?:\d+|five|ten|(?:a |one )?hundred|three|four|six|seven|twenty|[一二三四五六七八九十百]+)(?![a-z\d])"
_FROM = r"(?<![\d.])(?:[01]|one|zero|[一零])(?:分|星)? ?(?:to|through|and|[-~到至]) ?"
_RANGE = re.compile(rf"{_FROM}(?P<top>{_N})")
_SCALES = [
    re.compile(form)
    for form in (
        rf"\bscale (?:of |from )?(?:{_FROM})?(?P<top>{_N})",
        rf"{_FROM}(?P<top>{_N})(?: (?:point |star )?scale|(?=[?,:] ?\w)|[分星]?(?:的话|里|之间|来|中))",
        rf"(?P<top>{_N})[ -](?:point|star) scale",
        rf"\b(?:out ?of|outta) (?:an? |the )?(?:possible |max(?:imum)? (?:of )?"
        rf"|total (?:of )?)?(?P<top>{_N})",
        rf"(?:(?<=\d )|(?<=stars )|(?<=one )|(?<=two )|(?<=three )|(?<=four )|(?<=five ))of (?P<top>{_N})",
        rf"\b(?:if|with|where) (?P<top>{_N}) (?:is|being|as) (?:the )?(?:best|top|highest|max|perfect)",
        rf"(?<=,)(?P<top>{_N})分满分",
        r"(?<=\d )(?:on|over|from) (?P<top>5|10)\W*$",
        rf"(?:满分|总分|最高|满星)[是为]?(?P<top>{_N})(?:分|颗?星)?",
        rf"(?P<top>{_N})(?:分|颗?星)(?:制|[是为]?满分(?=.*[给打\d]|\))|(?:的话|里面?"
        rf"|中)?(?=,?我?只?能?[给打]))",
    )
]
_FRACTION = re.compile(r"(?<![\d/.])\d+(?:\.\d)?(?:分|星| stars?)?(?P<scale> ?/ ?(?P<top>\d+))(?![\d/])")
_RATING = re.compile(
    any_of(r"rat(?:e|ing)|scores?|stars?|scale|satisf\w+|out of|nps", "评[分价]|打.?分|几[分星]|满意|星级")
)


def top_of_scale(description: str, maximum: object) -> Decimal | None:
    """The best mark of a variable that is a rating. It is 0 if the design does not say which that is."""
    stated = next((match for form in (*_SCALES, _RANGE) if (match := form.search(description))), None)
    if not _RATING.search(description) and not (stated and _top(stated) in (5, 10)):
        return None
    return maximum if isinstance(maximum, Decimal) else _top(stated) if stated else Decimal(0)


def find_scales(text: str, fractions: bool) -> list[Mention]:
    """The scales in folded text, with their tops as values. “4/5” is a date unless `fractions` is set."""
    found = [Mention(*m.span("scale"), "number", _top(m)) for m in _FRACTION.finditer(text) if fractions]
    return found + [Mention(*m.span(), "number", _top(m)) for form in _SCALES for m in form.finditer(text)]


def on_scale(numbers: list[Mention], scales: list[Mention]) -> list[Mention]:
    """The numbers, with each scale given to the one nearest to it."""
    marks = list(numbers)
    for scale in scales if marks else []:
        gaps = [max(mark.start - scale.end + 1, scale.start - mark.end) for mark in marks]
        nearest = gaps.index(min(gaps))
        marks[nearest] = replace(marks[nearest], out_of=scale.value, faint=False)
    return marks


def _top(match: re.Match[str]) -> Decimal:
    numbers = find_numbers(match["top"].replace("百", "一百") if match["top"] == "百" else match["top"])
    return Decimal(numbers[0].value if numbers else 0)
