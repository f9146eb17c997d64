"""Duration extraction, with units: “two years” is 24 for a variable that counts months."""

import re
from dataclasses import replace
from decimal import Decimal

from designer.values import show
from simulator.nlu.entities.span import Mention

MINUTE, HOUR, DAY, WEEK = Decimal(1), Decimal(60), Decimal(1440), Decimal(10_080)
# A month is a twelfth of a year.
MONTH, YEAR = Decimal(43_800), Decimal(525_600)
_UNITS = {  # not shown
    r"minutes?|mins?|分钟": MINUTE,
    r"quarters? of an hour|刻钟": 15 * MINUTE,
    r"hours?|hrs?|h|小时|钟头|钟": HOUR,
    r"days?|nights?|天|晚上?": DAY,
    r"weeks?|wks?|星期|礼拜|周(?![岁一二三四五六日末])": WEEK,
    r"fortnights?": 2 * WEEK,
    r"months?|mos?|mths?|月(?!份)": MONTH,
    r"季度": 3 * MONTH,
    r"years?|yrs?|周?年(?!级)头?|周?岁": YEAR,
    r"decades?": 10 * YEAR,
}
_UNIT = rf"(?P<unit>{'|'.join(_UNITS)})(?![a-z])(?P<and_half> and a half|半(?![个小]))?"
_AFTER_A_NUMBER = re.compile(rf"(?:个半)?[ +-]*(?:full |whole |more )?[多几来]?个?[多来]?整?{_UNIT}")
_WITHOUT_A_NUMBER = re.compile(
    rf"(?:\b(?P<half>(?:a )?half(?: an?)?)[ -]|\ban? (?:full |whole )?|(?P<half_zh>半)个?多?){_UNIT}"
)
_PER = re.compile(r"(?:times?|once|twice|\d|days|hours|dollars|few|such|what|have) $")
_JOINT = re.compile(r",? ?(?:and |[零又加多])?")
# What a variable's name or question says that it counts.
_COUNTED = {
    r"\b(?:minutes|mins)\b|分钟": MINUTE,
    r"\b(?:hours|hrs)\b|小时": HOUR,
    r"\b(?:days|nights)\b|[天晚]数|(?:几|多少)[天晚]|\(天\)": DAY,
    r"\bweeks\b|周数|(?:几|多少)个?(?:周|星期)|\(周\)": WEEK,
    r"\bmonths\b|月[数龄]|(?:几|多少)个月|\(个?月\)": MONTH,
    r"\b(?:years|age|how old)\b|年[数限龄]|[工驾]龄|(?:几|多少)[年岁]|\(年\)": YEAR,
}
_HALF = Decimal("0.5")
_LONGEST = 10**9
_CALENDAR_YEARS = range(1900, 2100)


def unit_counted(title: str, question: str) -> Decimal | None:
    """The unit that a variable's folded name gives, or else its question. “Age in months” counts months."""
    asking = " ".join(re.findall(r"(?:how many|how old|\bin (?=[a-z])|几|多少|\()[^,.?]{0,9}", question))
    for text in (title, asking):
        units = [unit for words, unit in _COUNTED.items() if re.search(words, text)]
        if len(units) == 1 or (len(units) == 2 and re.search(r"\bage\b|年龄", text)):
            return units[0]
    return None


def with_units(numbers: list[Mention], text: str, counted: set[Decimal]) -> list[Mention]:
    """The numbers of folded text, with each span as one mention. `counted` are the variables' own units."""
    found = [_with_its_unit(number, text) for number in numbers]
    for match in _WITHOUT_A_NUMBER.finditer(text):
        count = (_HALF if match["half"] or match["half_zh"] else 1) + _HALF * bool(match["and_half"])
        span = Mention(*match.span(), "number", count, unit=_size(match["unit"]))
        is_inside = any(other.overlaps(span) and other.start < span.start for other in found)
        if not is_inside and not _PER.search(text, 0, span.start):
            found = [other for other in found if not other.overlaps(span)] + [span]
    spans: list[Mention] = []
    for part in sorted(found, key=lambda mention: mention.start):
        last = spans[-1] if spans else None
        if last and _continues(last, part, text) and not {last.unit, part.unit} <= counted:
            spans[-1] = replace(part, start=last.start, value=part.value + in_unit(last, part.unit or DAY))
        else:
            spans.append(part)
    return spans


def in_unit(span: Mention, unit: Decimal) -> Decimal:
    # People take a month for 30 days, and a year for 365.
    size = 30 * DAY if span.unit == MONTH and unit == DAY else span.unit
    return Decimal(show(round(span.value * size / unit, 2)))


def _with_its_unit(number: Mention, text: str) -> Mention:
    start = number.start + text.startswith("零", number.start, number.end - 1)
    match = _AFTER_A_NUMBER.match(text, number.end) if number.kind == "number" else None
    if not match or abs(number.value) > _LONGEST:
        return number
    unit = _size(match["unit"])
    if unit == YEAR and number.value in _CALENDAR_YEARS:
        return number
    value = number.value + _HALF * bool(match["and_half"])
    return replace(number, start=start, end=match.end(), value=value, unit=unit, faint=False)


def _continues(first: Mention, second: Mention, text: str) -> bool:
    """Whether they are one span, as in “a year and three months”."""
    is_smaller = first.unit and second.unit and second.unit < first.unit
    return bool(is_smaller and _JOINT.fullmatch(text, first.end, second.start))


def _size(word: str) -> Decimal:
    return next(size for unit, size in _UNITS.items() if re.fullmatch(unit, word))
