"""The words that describe items by a shown value: a name or part of one, a day, a time or a price."""

import re
from calendar import month_name
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Literal

from designer.text.lexicon import FUNCTION_WORDS, QUESTION_WORDS, stem
from designer.text.memo import memoised
from designer.text.normalize import HAN, any_of, has_han, one_slip_apart, words
from designer.values import Value, show
from simulator.nlu.entities.dates import find_dates, weekday_number
from simulator.nlu.entities.numerals import (
    CHINESE_SMALL,
    ENGLISH_SMALL,
    ORDINAL,
    find_numbers,
    small_number,
    with_sign_and_currency,
)
from simulator.nlu.entities.picks.offers import Cell, Offer, stems_of
from simulator.nlu.entities.span import Mention, claim
from simulator.nlu.entities.times import find_times

_WEEKDAY = re.compile(
    r"(?:(?:on|the|next|this) )*(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?:周|星期|礼拜)([一二三四五六日天])"
)
_DAY_OF_MONTH = re.compile(rf"(?:the )?({ORDINAL})|({CHINESE_SMALL})[日号]")
_MONTHS = "|".join(month_name[1:]).lower()
_MONTH = re.compile(rf"\b(?:(?<=in )|(?<=the )|(?!may))({_MONTHS})\b|({CHINESE_SMALL})月份?")
_WEEK = re.compile(r"\b(last|this|next) week\b|([上这本下])个?(?:周|星期|礼拜)")
_WEEKS_ON = {"last": -1, "上": -1, "next": 1, "下": 1}
_PARTS_OF_DAY = {
    any_of("(?<!good )mornings?", "(?:上午|早上|早晨)(?!好)"): ("00:00", "12:00"),
    any_of("lunch ?time", "中午(?!好)"): ("11:00", "14:00"),
    any_of("(?<!good )afternoons?", "下午(?!好)"): ("12:00", "18:00"),
    any_of("(?<!good )evenings?|tonight", "(?:晚上|傍晚)(?!好)"): ("17:00", "24:00"),
}
_BARE_HOUR = re.compile(
    rf"(?:(?<=the )|(?<=take )|(?<=after )|(?<=before )|(?<=than )|(?<=for )|(?<=with )"
    rf"|(?<=but )|(?<=except ))"
    rf"{ENGLISH_SMALL}(?:[ .](?!one){ENGLISH_SMALL})?(?= one\b| slot| please|\W*$|,)"
)
_ABOVE = (r"(?:after|(?<!no )(?:later|more) than|over|above|at least) (?:the )?$", "[以之]?后|以上")
_BELOW = (
    r"(?:before|(?<!no )(?:earlier|less|cheaper) than|no (?:later|more) than|under|below|up to|at most)"
    r" (?:the )?$|(?:不超过|不到|低于)$",
    "[以之]?前|以[下内]",
)
_NEAR = (r"(?:around|(?<!how )(?<!what )about|closest to|near) $|大[概约]$", " ?-?ish|左右|前后")
_PRONOUN = re.compile(
    r"(?i)(\b(?:the|that|this|which|an?|another|my) (?:(?!(?:at|for|of|and|to|is|just|number) )\S+ ){0,3})"
    r"one\b(?! (?:o'?clock|[ap]m|thirty|fifteen|forty|hundred))"
)
_COLOUR = re.compile(
    any_of(
        "red|blue|green|yellow|black|white|gr[ae]y|pink|purple|orange|brown|navy",
        "[红蓝绿黄黑白灰粉紫橙棕]色",
    )
)
_MINUTES_NEAR = 60
_SHORTEST_CORRECTED = 5
_SAYS_LITTLE = FUNCTION_WORDS | QUESTION_WORDS | {"not", "no", "don", "t", "all", "other", "不", "没"}
_SPELLINGS = {"doctor": "dr", "doc": "dr", "gray": "grey", "professor": "prof"}
_SHORT_FORMS = {  # not shown
    **{"small": "s", "medium": "m", "large": "l", "extra large": "xl", "extra small": "xs"},
    **{f"{day}day": day[:3] for day in ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")},
}
_TITLES = re.compile(any_of("dr|mr|mrs|ms|prof|nurse", "医生|大夫|老师|师傅|主任|教练|律师|经理"))
_SURNAME_AND_TITLE = re.compile(rf"([{HAN}])(?:医生|大夫|医师|老师|师傅|主任|教练|律师|经理)")


@dataclass(frozen=True)
class Description:
    start: int
    end: int
    # `name` is a whole text value, `word` a part of one, and `range` is “morning” or “under $50”.
    kind: Literal["name", "word", "number", "date", "time", "range"]
    cells: tuple[Cell, ...]
    # The value as it was read, for when no item has it.
    value: Value = None

    @property
    def places(self) -> frozenset[int]:
        return frozenset().union(*(cell.places for cell in self.cells))


@memoised
def without_pronouns(text: str) -> str:
    """The text with a space for each letter of the “one” in “the red one”, which is no number."""
    return _PRONOUN.sub(lambda match: match[1] + "   ", text)


def is_titled(text: str) -> bool:
    return _TITLES.search(text) is not None


def blanked(text: str, spans: Iterable["Description"]) -> str:
    return claim(text, [Mention(span.start, span.end, "option") for span in spans])


def find_names(text: str, offer: Offer) -> list[Description]:
    """The whole text values in folded text, longest first."""
    said, found = stems_of(text), []
    candidates: dict[str, list[Cell]] = {}
    for cell in offer.cells["text"]:
        if stems_of(str(cell.key)) <= said:
            candidates.setdefault(str(cell.key), []).append(cell)
    for key in sorted(candidates, key=len, reverse=True):
        cells = tuple(candidates[key])
        more = [
            Description(*match.span(), "name", cells, cells[0].value)
            for match in re.finditer(_as_expression(key), text)
        ]
        found += more
        text = blanked(text, more)
    return found


@memoised
def _as_expression(key: str) -> str:
    body = r"[ ._#-]{0,2}".join(map(re.escape, re.findall(r"[a-z]+|\d+|[^\W_]", key) or [key]))
    if key in _SAYS_LITTLE:
        # A size or a row called “A” or “S” is no article or possessive.
        return rf"(?<![a-z\d']){body}(?![a-z\d'])(?! (?!or\b|and\b|please|one\b|is\b)[a-z])"
    start = "" if has_han(key[0]) else r"(?<![a-z\d])(?<![a-z]')(?<!\d[.:])"
    plural = "(?:'?s|es)?" if len(key) > 2 else ""
    return start + body + ("" if has_han(key[-1]) else rf"{plural}(?![a-z\d])(?![.:]\d)")


def find_days_and_times(text: str, offer: Offer, now: datetime, asked: bool) -> list[Description]:
    """Days and times in folded text, whether or not an item has them. `asked` lets a bare hour count."""
    days, times, whole = offer.cells["date"], offer.cells["time"], text
    if not days and not times:
        return []
    found = []
    mentions = find_dates(text, now.date(), asked=False)
    text = claim(text, mentions)
    if days:
        found += [_day(whole, mention, days) for mention in mentions]
        for match in _DAY_OF_MONTH.finditer(text) if asked else ():
            found.append(_day(whole, Mention(*match.span(), "date", match[0]), days))
        for match in _MONTH.finditer(text):
            month = small_number(match[2]) if match[2] else list(month_name).index(match[1].title())
            cells = tuple(cell for cell in days if int(str(cell.key)[5:7]) == month)
            found.append(Description(*match.span(), "range", cells, match[0]))
        for match in _WEEK.finditer(text):
            monday = now.date() + timedelta(7 * _WEEKS_ON.get(match[1] or match[2], 0) - now.weekday())
            cells = tuple(cell for cell in days if f"{monday}" <= str(cell.key) < f"{monday + timedelta(7)}")
            found.append(Description(*match.span(), "range", cells, match[0]))
        text = blanked(text, found)
    if times:
        mentions = [each for each in find_times(text, whole, now, asked) if each.kind == "time"]
        for match in _BARE_HOUR.finditer(claim(text, mentions)) if asked else ():
            for each in find_times(match[0], whole, now, asked):
                mentions.append(Mention(*match.span(), "time", each.value, otherwise=each.otherwise))
        found += [_time(whole, mention, times) for mention in mentions]
        for part, (start, end) in _PARTS_OF_DAY.items():
            cells = tuple(cell for cell in times if start <= str(cell.key) < end)
            matches = re.finditer(part, claim(text, mentions))
            found += [Description(*match.span(), "range", cells, match[0]) for match in matches]
    return found


def _day(text: str, mention: Mention, cells: list[Cell]) -> Description:
    typed = text[mention.start : mention.end]
    if mention.readings and (bounded := _within_bound(text, mention, mention.value, cells)):
        return bounded
    fitting = [cell for cell in cells if cell.key in mention.readings.values()]
    try:
        # A weekday or a day of the month may be any week's or month's.
        if (weekday := _WEEKDAY.fullmatch(typed)) and not (fitting and re.search("next|this", typed)):
            number = 7 if weekday[2] in ("日", "天") else weekday_number(weekday[1] or weekday[2])
            fitting = [cell for cell in cells if date.fromisoformat(str(cell.key)).isoweekday() == number]
        elif day := _DAY_OF_MONTH.fullmatch(typed):
            fitting = [cell for cell in cells if int(str(cell.key)[8:]) == small_number(day[1] or day[2])]
    except ValueError:
        fitting = []
    return Description(mention.start, mention.end, "date", tuple(fitting), mention.value or typed)


def _time(text: str, mention: Mention, cells: list[Cell]) -> Description:
    if not mention.faint and (bounded := _within_bound(text, mention, mention.value, cells)):
        return bounded
    readings = [each for each in (mention.value, mention.otherwise) if each]
    fitting = [cell for cell in cells if cell.key in readings]
    if not fitting and not mention.faint and _is_beside(text, mention, _NEAR):
        gaps = [min(abs(_minutes(cell.key) - _minutes(each)) for each in readings) for cell in cells]
        nearest = min(*gaps, _MINUTES_NEAR)
        fitting = [cell for cell, gap in zip(cells, gaps, strict=True) if gap == nearest]
    return Description(mention.start, mention.end, "time", tuple(fitting), mention.value)


def _minutes(time: Value) -> int:
    return int(time[:2]) * 60 + int(time[3:])


def _is_beside(text: str, mention: Mention, cue: tuple[str, str]) -> bool:
    before, after = text[max(0, mention.start - 20) : mention.start], text[mention.end :]
    return bool(re.search(cue[0], before) or re.match(cue[1], after))


def _within_bound(text: str, mention: Mention, bound: Value, cells: list[Cell]) -> Description | None:
    if bound is None or _is_beside(text, mention, _NEAR):
        return None
    if _is_beside(text, mention, _ABOVE):
        fitting = (cell for cell in cells if cell.key >= bound)
    elif _is_beside(text, mention, _BELOW):
        fitting = (cell for cell in cells if cell.key <= bound)
    else:
        return None
    return Description(mention.start, mention.end, "range", tuple(fitting), bound)


def find_amounts(text: str, offer: Offer, asked: bool) -> list[Description]:
    """Numbers in folded text. Unless `asked`, only a price counts."""
    numbers, found = offer.cells["number"], []
    for mention in with_sign_and_currency(find_numbers(text), text):
        is_a_price = mention.kind == "amount" and bool(numbers)
        if mention.faint or not isinstance(mention.value, Decimal) or not (asked or is_a_price):
            continue
        if numbers and (bounded := _within_bound(text, mention, mention.value, numbers)):
            found.append(bounded)
            continue
        cells = [cell for cell in numbers if cell.key == mention.value]
        if not cells and re.search(r"\d", text[mention.start : mention.end]):
            typed = text[mention.start : mention.end]
            digits = typed if typed.isdigit() else show(mention.value)
            cells = offer.by_word.get(digits, [])
            # People name a long code by its end.
            cells = cells or [c for c in offer.cells["text"] if digits[2:] and str(c.key).endswith(digits)]
        if cells or is_a_price or (numbers and not offer.has_records):
            found.append(Description(mention.start, mention.end, "number", tuple(cells), mention.value))
    return found


def find_words(text: str, offer: Offer, idle: Collection[str], asked: bool) -> list[Description]:
    """Parts of text values in folded text. The stems in `idle` point at no item. `asked` allows a typo."""
    found = list(_chinese_parts(text, offer, idle, asked)) if has_han(text) else []
    # A word may be typed as two: “pay pal”.
    for match, as_one in _pairs_in(text):
        if joined := offer.by_word.get(as_one):
            found.append(Description(*match.span(1), "word", tuple(joined), match[1]))
    for match, word in _words_in(blanked(text, found)):
        if stem(word) in idle:
            continue
        cells = offer.by_word.get(stem(word)) or offer.by_word.get(_SHORT_FORMS.get(word, ""), [])
        if not cells and asked and len(word) >= _SHORTEST_CORRECTED:
            near = (k for k in offer.by_word if k[0] == word[0] and len(k) >= _SHORTEST_CORRECTED)
            cells = [c for known in near if one_slip_apart(stem(word), known) for c in offer.by_word[known]]
        if cells:
            found.append(Description(*match.span(), "word", tuple(cells), match[1]))
    return found


@memoised
def _pairs_in(text: str) -> Sequence[tuple[re.Match[str], str]]:
    """Each two words in a row, with their stem as one word."""
    pairs = re.finditer(r"(?=\b(([a-z]{2,})[ -]([a-z]{2,}))\b)", text)
    return [(match, stem(_SHORT_FORMS.get(match[1], match[2] + match[3]))) for match in pairs]


@memoised
def _words_in(text: str) -> Sequence[tuple[re.Match[str], str]]:
    """Each word that could be part of a value, with its usual spelling."""
    matches = re.finditer(r"(?<![a-z'])(?:[a-z]-|(?:dr|doctor)\.? )?([a-z]{2,})(?:'s)?", text)
    spelled = ((match, _SPELLINGS.get(match[1], match[1])) for match in matches)
    return [
        (match, word) for match, word in spelled if word not in _SAYS_LITTLE and not _TITLES.fullmatch(word)
    ]


def _chinese_parts(text: str, offer: Offer, idle: Collection[str], asked: bool) -> Iterator[Description]:
    """The longest runs of characters that are part of a value."""
    start = 0
    while start < len(text):
        cells, end = offer.by_word.get(text[start], []) if has_han(text[start]) else [], start + 1
        while end < len(text) and (longer := [c for c in cells if text[start : end + 1] in str(c.key)]):
            cells, end = longer, end + 1
        part = text[start:end]
        if titled := _SURNAME_AND_TITLE.match(text, start):
            cells = [cell for cell in offer.by_word.get(titled[1], []) if str(cell.key).startswith(titled[1])]
            part, end = titled[0], titled.end()
        is_enough = len(part) > 1 or (asked and re.match(r"[的色]|那[个件款双]|\W*$", text[end:]))
        says_little = all(each in _SAYS_LITTLE or each in idle or each in "色号款" for each in words(part))
        if cells and is_enough and not says_little and not _TITLES.fullmatch(part):
            yield Description(start, end, "word", tuple(cells), part)
        start = end


def find_strangers(text: str, typed: str, offer: Offer, idle: Collection[str]) -> list[Description]:
    """Words that look like the items' but are of none: “Dr Jones”, “W9999”, “purple”."""
    keys = tuple(str(cell.key) for cell in offer.cells["text"][:200])
    titles = frozenset(title for title in ("dr", "prof", "nurse") if title in offer.by_word)
    return [
        Description(*match.span(), "name", (), typed[match.start() : match.end()])
        for form in _forms_like(keys, titles)
        for match in form.finditer(text)
        if match["name"] not in _SAYS_LITTLE and stem(match["name"]) not in idle
    ]


@memoised
def _forms_like(keys: tuple[str, ...], titles: frozenset[str]) -> tuple[re.Pattern[str], ...]:
    forms = []
    if titles:
        forms.append(r"\b(?:dr|prof|nurse)\b\.? ?(?P<name>[a-z]{2,})")
    if any(map(_SURNAME_AND_TITLE.search, keys[:20])):
        forms.append(rf"(?![看找约挂换选叫位名任何女男科他别些])(?=(?P<name>.)){_SURNAME_AND_TITLE.pattern}")
    if any(map(_COLOUR.search, keys)) and "dr" not in titles:
        forms.append(f"(?P<name>{_COLOUR.pattern})")
    codes = (re.fullmatch(r"([a-z]+)[ -]?\d{2,}", key) for key in keys[:20])
    forms += [rf"(?<![a-z\d])(?P<name>{lead}-?\d{{2,}})" for lead in sorted({c[1] for c in codes if c})]
    return tuple(map(re.compile, forms))
