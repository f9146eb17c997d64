"""Dates that are offset from another, such as “the day before Christmas”, and rejection of partial parses."""

import re
from calendar import monthrange
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from simulator.nlu.entities.dates import DAYS_IN, MONTH_NAME, WEEKDAY, weekday_number
from simulator.nlu.entities.numerals import CHINESE_SMALL, ENGLISH_SMALL, ORDINAL, small_number
from simulator.nlu.entities.span import Mention, claim

_WEEKDAY_ZH = r"(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天末])"
_WAY = r"(?P<way>before|after|from|following|prior to|ahead of|preceding)"
_BACKWARDS = ("before", "prior to", "ahead of", "preceding", "前")  # not shown
_UNIT_ZH = "个?(?P<unit>天|日|周|星期|礼拜|月)"
_LEADS = [
    re.compile(form + " $")
    for form in (
        rf"(?:(?P<count>{ENGLISH_SMALL}|a couple of) |\b(?:an?|the) |^|(?<=, ))"
        rf"(?P<unit>day|night|(?<!the )week|fortnight|(?<!the )month|(?<!the )year)s? (?:{_WAY}|on)",
        rf"(?:the )?(?:(?P<count>{ORDINAL}) |last (?=\w+ before)|next )?{WEEKDAY} {_WAY}",
    )
]
_TRAILS = [
    re.compile(form)
    for form in (
        rf"的?[之以过]?(?P<way>[前后])的?(?:那个|第(?P<count>{CHINESE_SMALL})个|一个)?{_WEEKDAY_ZH}",
        rf"的?(?:[之以往]?(?P<way>[前后])|再?过)的?[推数]?第?(?P<count>{CHINESE_SMALL}){_UNIT_ZH}",
        r"的?(?:第二|次|隔)(?P<unit>[天日])",
        r" (?P<unit>week|fortnight)\b(?! (?:after|before|of))",
    )
]
# Calendar words that are left over beside a date show that it is only a part of what was said.
_PIECE = r"(?:day|week|weekend|month|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?"
_LEFT_BEFORE = re.compile(
    rf"(?:\b{_PIECE} (?:before|after|following|of|from now,?|in|starting)|\bevery(?: other)?|\bother|\beach"
    rf"|\b(?:{ORDINAL}|last|final|following|previous|next|eve of)|\b(?:next|last) (?:month"
    rf"|year),?(?: on)?(?: an?| the)?"
    rf"|{MONTH_NAME},?(?: on)?(?: an?| the| any)?(?<!may)|\blunar) $"
    r"|(?:第.[个周]的?|第.?|最后一?个?|每个?|一个|[周月年][零又]|(?:周|星期|个月)|\x00的|隔|[农阴旧]历的?"
    r"|[正腊]月"
    r"|[节年假][前后]的?(?:那个)?"
    r"|[月年]份?[初中底]?的?|[上下]个?)$"
)
_LEFT_AFTER = re.compile(
    r" (?:after|before|following)(?! (?:\d|\x00|noon|midday|lunch|dinner|breakfast|work|school|class|dark"
    r"|about|around"
    rf"|half|quarter|i\b|we\b|my\b|{ENGLISH_SMALL}))"
    rf"|,? (?:(?:of|in|during) )?(?:the |early |late |mid-?)?(?:(?!may \w){MONTH_NAME}|(?:next|last"
    rf"|following|that|every)"
    rf" (?:week|month|year)|week (?:of|after|before))| (?:of|in) (?:the |a |\w+ )(?:{_PIECE}|\x00)| of \w"
    r"| and (?:a half|\w+ (?:day|week)s?)\b| but one|的\x00|最后|再?往[前后]|的?那一?[周个]|所在|前夕"
    r"|的[前后]|假期"
)
_COUNTS_ON = re.compile(
    r"\bthe (?:(?:day|week) (?:after|before)|(?:next|following) day)(?: that| then)?\W*$|第二天吧"
)


def with_offsets(dates: list[Mention], text: str) -> list[Mention]:
    """Each date in folded text, grown to its whole phrase. One that is partly understood has no value."""
    found: list[Mention] = []
    for mention in sorted(dates, key=lambda each: -each.start):
        if not any(mention.overlaps(other) for other in found):
            grown = _grown(mention, text)
            found = [other for other in found if not other.overlaps(grown)] + [grown]
    rest = claim(text, found)
    # “…so the day after” counts from a date that is not the answer.
    counts_on = _COUNTS_ON.search(rest)
    return [
        replace(mention, value=None, readings={})
        if counts_on
        or _LEFT_BEFORE.search(rest, max(0, mention.start - 40), mention.start)
        or _LEFT_AFTER.match(rest, mention.end)
        else mention
        for mention in reversed(found)
    ]


def _grown(mention: Mention, text: str) -> Mention:
    while mention.readings:
        leads = (form.search(text, max(0, mention.start - 50), mention.start) for form in _LEADS)
        match = next(filter(None, [*leads, *(form.match(text, mention.end) for form in _TRAILS)]), None)
        if not match:
            break
        start, end = min(mention.start, match.start()), max(mention.end, match.end())
        mention = _moved(replace(mention, start=start, end=end), partial(_offset, match.groupdict()))
    return mention


def _moved(mention: Mention, move: Callable[[date], date]) -> Mention:
    try:
        readings = {way: move(date.fromisoformat(day)).isoformat() for way, day in mention.readings.items()}
    except (ValueError, OverflowError):
        return replace(mention, value=None, readings={})
    way = next(way for way, day in mention.readings.items() if day == mention.value)
    return replace(mention, value=readings[way], readings=readings)


def _offset(parts: dict[str, str | None], day: date) -> date:
    sign = -1 if parts.get("way") in _BACKWARDS else 1
    count = small_number((parts.get("count") or "1").replace("a couple of", "2"))  # not shown
    if weekday := parts.get("weekday"):
        days = (sign * (weekday_number(weekday) - day.isoweekday())) % 7 or 7
        return day + timedelta(sign * (days + 7 * (count - 1)))
    unit = parts["unit"] or ""
    if unit in DAYS_IN:
        return day + timedelta(sign * count * DAYS_IN[unit])
    year, month = divmod(day.year * 12 + day.month - 1 + sign * count * (12 if unit == "year" else 1), 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
