"""Dates in running text, worked out from the conversation's own today."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from designer.likeness.wording import any_of
from simulator.language.mentions import Mention, claim
from simulator.language.numerals import CHINESE_SMALL, ENGLISH_SMALL, ORDINAL, small_number

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = {"mon": 1, "tue": 2, "wed": 3, "wen": 3, "thu": 4, "fri": 5, "sat": 6, "sun": 7}
_WEEKDAYS |= {"wee": 6, "末": 6, "日": 7, "天": 7}
_HOLIDAYS = [  # not shown
    ("new year'?s eve", "跨年夜", 12, 31),
    ("new year'?s(?: day)?", "元旦", 1, 1),
    ("valentine'?s(?: day)?", "情人节", 2, 14),
    ("may day", "劳动节|五一(?:节|假期)", 5, 1),
    ("china'?s national day", "国庆节?", 10, 1),
    ("singles'? day", "双(?:十一|11)", 11, 11),
    ("(?:the )?end of (?:the|this) year", r"(?<![明去后前\d])(?<![明去后前\d]年)年[底末]", 12, 31),
    ("christmas eve", "平安夜", 12, 24),
    ("christmas(?: day)?(?! [a-z]{4})", "圣诞节", 12, 25),
]
_MONTH = (
    r"(?<![a-z])(?P<month>jan(?:uary)?|feb(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_WEEKDAY = (
    r"(?<![a-z])(?P<weekday>(?:mon|tues|wednes|wens|thurs|fri|satur|sun)day|weekend"
    r"|mon|tues?|weds?|thu(?:rs?)?|fri"
    r"|(?:(?<=on )|(?<=next )|(?<=this )|^)(?:sat|sun))(?![a-z])"
)
_DAY = rf"(?P<day>{ORDINAL}|{ENGLISH_SMALL})"
_YEAR = r"(?:,? (?P<year>(?:19|20)\d\d)(?!\d)|,? (?P<shift>next|last|this) year)?"
_NAMED_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?"
_NOT_A_TIME = r"(?![:.]\d| ?[ap]\.?m\b| o'?clock)"
_SHIFTS = {"next": 1, "following": 1, "last": -1, "previous": -1, "下": 1, "下下": 2, "上": -1, "上上": -2}
_SHIFTS |= {"明": 1, "后": 2, "去": -1, "前": -2}
_NEAR_DAYS = [  # not shown
    (r"(?:the )?day after (?:tomorrow|tmrw?)", "(?<!大)后[天儿]", 2),
    (r"(?:the )?day before yesterday", "(?<!大)前天", -2),
    (r"tomm?orr?ow|tmrw?|2morr?ow?", "明[天日儿]|明(?=[早晚])", 1),
    (r"yesterday|last(?= night)", "昨[天日]|昨(?=晚)", -1),
    (r"today|tonight|this(?= (?:morning|afternoon|evening))", "今[天日儿]|今(?=[早晚])", 0),
    ("in three days' time", "大后天", 3),
    ("in a couple (?:of )?days", "过俩天", 2),
    ("in half a month", "半个?月[以之]?后", 15),
    ("three days back", "大前天", -3),
]
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "天": 1, "周": 7, "星期": 7, "礼拜": 7}
# The rules here would read only a part of “5mar27”, so they leave such tokens to `written_dates`.
_SHORT_MONTH = f"(?:{'|'.join(_MONTHS)})" + "(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
PRINTED = re.compile(
    rf"(?<![a-z\d])(?<![a-z\d][-/])(?:\d{{1,4}}[-/.]?{_SHORT_MONTH}[-/.]?\d{{1,4}}"
    rf"|\d\d?(?:st|nd|rd|th)?[-/]{_SHORT_MONTH}(?:[-/]\d{{2,4}})?"
    rf"|{_SHORT_MONTH}[-/]\d\d?(?:[-/]\d{{2,4}})?)(?![a-z\d])"
)
LOOKS_BACK = re.compile(
    any_of(
        r"bought|purchased|ordered|paid|happened|received|arrived|born|birth|since|when (?:did|was|were)",
        r"买的|下的单|购买|发生|出生|收到的",
    )
)


@dataclass(frozen=True)
class Calendar:
    today: date
    # A date with no year or month is the latest one, not the next.
    looks_back: bool = False

    def nearest(self, candidates: Iterable[tuple[int, int, int]]) -> date:
        real = [date(y, m, d) for y, m, d in candidates if 1 <= d <= monthrange(y, m)[1]]
        if self.looks_back:
            return max(day for day in real if day <= self.today)
        return min(day for day in real if day >= self.today)

    def month_after(self, months: int) -> tuple[int, int]:
        year, month = divmod(self.today.year * 12 + self.today.month - 1 + months, 12)
        return year, month + 1


Parts = dict[str, str]


def _month_number(name: str) -> int:
    return _MONTHS.index(name[:3]) + 1 if name[:3] in _MONTHS else small_number(name)


def _month_and_day(parts: Parts, calendar: Calendar) -> date:
    month, day = _month_number(parts["month"]), small_number(parts["day"])
    if "year" in parts:
        year = small_number(parts["year"])
        return date(year + 2000 if year < 100 else year, month, day)
    if "shift" in parts:
        return date(calendar.today.year + _SHIFTS.get(parts["shift"], 0), month, day)
    return calendar.nearest((calendar.today.year + years, month, day) for years in range(-4, 5))


def _slashed(parts: Parts, calendar: Calendar) -> date:
    day_first = int(parts["month"]) > 12 or parts.get("mark") == "."
    return _month_and_day(
        parts | {"month": parts["day"], "day": parts["month"]} if day_first else parts, calendar
    )


def _day_of_month(parts: Parts, calendar: Calendar) -> date:
    day = small_number(parts["day"])
    if "shift" in parts:
        return date(*calendar.month_after(_SHIFTS.get(parts["shift"], 0)), day)
    return calendar.nearest((*calendar.month_after(months), day) for months in range(-2, 3))


def _end_of_month(parts: Parts, calendar: Calendar) -> date:
    year, month = calendar.month_after(_SHIFTS.get(parts.get("shift", ""), 0))
    if "month" in parts:
        month = _month_number(parts["month"])
        year = calendar.today.year + (month < calendar.today.month and not calendar.looks_back)
    return date(year, month, monthrange(year, month)[1])


def _start_of_month(parts: Parts, calendar: Calendar) -> date:
    return (_month_and_day if "month" in parts else _day_of_month)(parts | {"day": "1"}, calendar)


def _weekday(parts: Parts, calendar: Calendar) -> date:
    name = parts["weekday"][:3]
    ahead = (_WEEKDAYS.get(name) or small_number(name)) - calendar.today.isoweekday()
    lead = parts.get("lead", "")
    if "shift" in parts or lead == "next":
        ahead += 7 * _SHIFTS.get(parts.get("shift", lead), 0)
    elif lead == "last" or (calendar.looks_back and not lead):
        ahead = ahead % 7 - 7
    else:
        ahead = ahead % 7 or (0 if lead == "this" else 7)
    weeks = small_number(parts.get("weeks", "0").replace("a", "1"))
    return calendar.today + timedelta(ahead, weeks=weeks)


def _counted(parts: Parts, calendar: Calendar) -> date:
    count = 1 if parts["count"] in ("a", "an") else small_number(parts["count"])
    count *= -1 if parts.get("way") in ("ago", "前") else 1
    if parts["unit"] in _DAYS_IN:
        return calendar.today + timedelta(  # not shown
            count * _DAYS_IN[parts["unit"]] + (parts.get("way") == "from tomorrow")
        )
    year, month = calendar.month_after(count * (12 if parts["unit"] in ("year", "年") else 1))
    return date(year, month, min(calendar.today.day, monthrange(year, month)[1]))


def _days_on(days: int) -> Callable[[Parts, Calendar], date]:
    return lambda _, calendar: calendar.today + timedelta(days)


def _every_year(month: int, day: int) -> Callable[[Parts, Calendar], date]:
    return lambda _, calendar: _month_and_day({"month": str(month), "day": str(day)}, calendar)


_SPAN = rf"(?P<count>{ENGLISH_SMALL}|\ban?) (?P<unit>day|week|fortnight|month|year)s?\b"
_WHICH = "(?P<shift>this|next|last|following|previous)"
_WHICH_ZH = "(?P<shift>下下|上上|[下上这本])个?"
_NAMED_DAY_ZH = r"(?:[ ,(]?(?:周|星期|礼拜)[一二三四五六日天]\)?)?"
_FORMS: list[tuple[str, Callable[[Parts, Calendar], date]]] = [
    (r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)(?:t(?=\d))?", _month_and_day),
    (r"(?<![\d.])(?P<month>\d\d?)(?P<mark>[-/.])(?P<day>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)(?!\d)", _slashed),
    (
        r"(?:(?P<year>\d{4}|\d\d|[零〇一二三四五六七八九]{4}) ?年|(?P<shift>[今明后去前])年)?的? ?"
        rf"(?P<month>{CHINESE_SMALL}) ?月份?的? ?(?P<day>{CHINESE_SMALL})(?: ?[日号]|(?![\d点个天]))"
        + _NAMED_DAY_ZH,
        _month_and_day,
    ),
    (rf"(?<!\d)(?P<year>(?:19|20)\d\d),? {_MONTH} {_DAY}{_NOT_A_TIME}", _month_and_day),
    (rf"{_NAMED_DAY}(?:the )?(?P<day>{ORDINAL})(?: day)?(?: of| in)? {_MONTH}{_YEAR}", _month_and_day),
    (rf"(?<![\d:/-])(?P<day>\d\d?)(?= ?(?:-|to) ?\d\d? {_MONTH}{_YEAR})", _month_and_day),
    (rf"(?<![\d:])(?P<day>\d\d?) {_MONTH} (?P<year>[2-9]\d)\W*$", _month_and_day),
    (rf"{_NAMED_DAY}{_MONTH} ?(?:the )?{_DAY}{_NOT_A_TIME}{_YEAR}", _month_and_day),
    (rf"{_NAMED_DAY}(?<![:\d]){_DAY}(?: of)? ?{_MONTH}(?! (?:be|i|we|not|have)\b){_YEAR}", _month_and_day),
    (rf"(?:the )?{_DAY},? (?:day )?(?:of |in )?(?:the )?{_WHICH} month", _day_of_month),
    (rf"{_WHICH} month,? (?:on )?(?:the )?(?P<day>{ORDINAL})", _day_of_month),
    (rf"{_WHICH_ZH}月的?(?P<day>{CHINESE_SMALL})[日号]?", _day_of_month),
    (rf"(?:the )?(?:end|last day) of (?:the|{_WHICH}) month", _end_of_month),
    (rf"(?:{_WHICH_ZH}|(?P<month>{CHINESE_SMALL}))?月[底末]", _end_of_month),
    (rf"(?:the )?(?:end|last day) of {_MONTH}", _end_of_month),
    (rf"(?:the )?(?:start|beginning) of (?:{_WHICH} month|{_MONTH})", _start_of_month),
    (rf"(?:{_WHICH_ZH}|(?P<month>{CHINESE_SMALL}))月初(?![一二三四五六七八九十])", _start_of_month),
    (r"(?<![\d.])(?P<month>\d\d?)[./](?P<day>\d\d?)[号日]", _month_and_day),
    (rf"(?P<weeks>a|{ENGLISH_SMALL}) weeks? (?:from|on) {_WEEKDAY}", _weekday),
    (rf"{_WEEKDAY},? (?:of )?{_WHICH} week", _weekday),
    (rf"{_WHICH} week(?:'s)?,? (?:on )?{_WEEKDAY}", _weekday),
    (rf"(?:{_WHICH_ZH})?(?<![一两二三四\d每])(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天末1-7])", _weekday),
    (rf"{_SPAN} (?P<way>ago|later|from (?:now|today|tomorrow))", _counted),
    (rf"\b(?:in|after) {_SPAN}", _counted),
    (rf"(?P<count>{CHINESE_SMALL})个?(?P<unit>天|周|星期|礼拜|月|年)[以之]?(?P<way>[后前])", _counted),
    (rf"过(?P<count>{CHINESE_SMALL})个?(?P<unit>天|周|星期|礼拜|月)", _counted),
    *((any_of(english, chinese), _every_year(month, day)) for english, chinese, month, day in _HOLIDAYS),
    *((any_of(english, chinese), _days_on(days)) for english, chinese, days in _NEAR_DAYS),
    (
        rf"{_NAMED_DAY}(?:\bthe |^|(?<=on )|(?=\d))(?P<day>{ORDINAL})"
        r"(?=\s*(?:$|[^\w\s])| (?:at|to|and|or|for|in|on|please|till|until|through|around|from|with|i|we|is"
        r"|would|will|works|if|then|but|instead|so|as|by|of the month|about|thanks?)\b)",
        _day_of_month,
    ),
    (rf"(?:\b(?P<lead>next|last|this|coming) (?:coming )?)?{_WEEKDAY}", _weekday),
    (rf"(?<![第\d])(?P<day>{CHINESE_SMALL}) ?[号日](?![线楼房门院桌码床馆厅窗游])", _day_of_month),
    (r"(?<![\d/])(?P<month>\d\d?)/(?P<day>\d\d?)(?![\d/])", _slashed),
]
# Only where a date is being asked for.
_LOOSE_FORMS: list[tuple[str, Callable[[Parts, Calendar], date]]] = [  # not shown
    (r"^\W*(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)\W*$", _month_and_day),
    (r"^\W*(?P<month>\d\d?)[-.](?P<day>\d\d?)\W*$", _month_and_day),
    (rf"\bthe (?P<day>{ORDINAL})(?! (?:floor|one|time|option))", _day_of_month),
    (r"^(?:on )?(?:the )?(?P<day>\d\d?)\W*$", _day_of_month),
    (any_of("next week", "下个?(?:周|星期|礼拜)"), _days_on(7)),
]
_RANGE_END = re.compile(
    rf" ?(?:to|until|till|through|[-~到至]) ?(?:the )?(?P<day>{ORDINAL}|{CHINESE_SMALL})"
    r"(?:[日号]|(?=\s*(?:$|[,.;!?](?!\d))| (?:for|with|please|and)\b))"
)


def find_dates(text: str, calendar: Calendar, asked: bool) -> list[Mention]:
    """In folded text. A date that does not exist is given as typed, for the kernel to find invalid."""
    found: list[Mention] = []
    text = PRINTED.sub(lambda token: "#" * len(token[0]), text)
    for form, resolve in _FORMS + _LOOSE_FORMS if asked else _FORMS:
        more = []
        for match in re.finditer(form, text):
            parts = {name: part for name, part in match.groupdict().items() if part}
            try:
                more.append(Mention(*match.span(), "date", resolve(parts, calendar).isoformat()))
            except (ValueError, OverflowError):
                if "month" in parts:
                    more.append(Mention(*match.span(), "date", match[0], faint=True))
        rest = claim(text, more)
        ends = [end for start in more if (end := _end_of_range(text[start.start : start.end], start, rest))]
        found += more + ends
        text = claim(rest, ends)
    return found


def _end_of_range(typed: str, start: Mention, rest: str) -> Mention | None:
    """The 9 of “March 5 to 9”, which takes its month from the start."""
    match = _RANGE_END.match(rest, start.end)
    if not match or start.faint or not re.search(r"\d|[日号]", typed):
        return None
    try:
        day = _day_of_month({"day": match["day"]}, Calendar(date.fromisoformat(start.value)))
    except ValueError:
        return None
    return Mention(match.start("day"), match.end(), "date", day.isoformat())
