"""Date extraction from running text, relative to the conversation's own today."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from designer.text.memo import memoised_list
from designer.text.normalize import any_of
from simulator.nlu.entities.numerals import CHINESE_SMALL, ENGLISH_SMALL, ORDINAL, small_number
from simulator.nlu.entities.span import Mention, claim, clause_around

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
    ("(?:christmas|xmas)(?: day)?(?! (?!next|last|this|please|then|would|works)[a-z]{4})", "圣诞节?", 12, 25),
    ("boxing day", "节礼日", 12, 26),
    ("halloween", "万圣夜", 10, 31),
]
MONTH_NAME = (
    r"(?<![a-z])(?P<month>jan(?:uary)?|feb(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
WEEKDAY = (
    r"(?<![a-z])(?P<weekday>(?:mon|tues|wednes|wens|thurs|fri|satur|sun)day|weekend"
    r"|mon|tues?|weds?|thu(?:rs?)?|fri"
    r"|(?:(?<=on )|(?<=next )|(?<=this )|^)(?:sat|sun))(?![a-z])"
)
_DAY = rf"(?P<day>{ORDINAL}|{ENGLISH_SMALL})"
_YEAR = (
    r"(?:,? (?:of |in )?(?P<year>(?:19|20)\d\d(?!\d)|'\d\d(?!\d)|nineteen \w+ty(?:[ -](?:one|two|three|four"
    r"|five|six"
    r"|seven|eight|nine))?)|,? (?:of )?(?P<shift>next|last|this) year)?"
)
_SHORT_YEAR = re.compile(r",? (?P<year>\d\d)(?=\s*(?:$|[,.;!?)](?!\d))| (?:and|i|in)\b)")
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
DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "天": 1, "周": 7, "星期": 7, "礼拜": 7}
DAYS_IN |= {"night": 1, "日": 1}
# The rules here would read only a part of “5mar27”, so they leave such tokens to `written_dates`.
_SHORT_MONTH = f"(?:{'|'.join(_MONTHS)})" + "(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
PRINTED = re.compile(
    rf"(?<![a-z\d])(?<![a-z\d][-/])(?:\d{{1,4}}[-/.]?{_SHORT_MONTH}[-/.]?\d{{1,4}}"
    rf"|\d\d?(?:st|nd|rd|th)?[-/]{_SHORT_MONTH}(?:[-/]\d{{2,4}})?"
    rf"|{_SHORT_MONTH}[-/]\d\d?(?:[-/]\d{{2,4}})?)(?![a-z\d])"
)
LOOKS_BACK = re.compile(
    any_of(
        r"bought|purchased?|ordered|paid|happened|received|arrived|born|birth\w*|dob|since|when (?:did|was"
        r"|were)"
        r"|(?:date|day) (?:did|was|were)|issued?|joined|started|moved|incident|accident|charged|noticed"
        r"|last visit",
        r"[买生到]的(?!票)|下的单|购买|发生|出生|生于|生日|签发|入职|事故|下单",
    )
)
LOOKS_AHEAD = re.compile(
    any_of(
        r"expir\w+|valid (?:until|thru|through|to)|due|appointment|book|would you like|suits?|will|should"
        r"|shall",
        "到期|有效期|截止|预约|想约|希望|打算",
    )
)
_WEEKDAY_NAMED = re.compile(rf"{WEEKDAY}|(?:周|星期|礼拜)(?P<zh>[一二三四五六日天])")
_ANOTHER_DATE = re.compile(r"\b(?:19|20)\d\d\b|\d/\d\d?/\d\d|\d(?:st|nd|rd|th)\b|\d[日号](?:出生)?")
# With nothing to go by, a year of two digits is at most this far ahead.
_YEARS_AHEAD = 25


@dataclass(frozen=True)
class Calendar:
    today: date
    # -1 where a date with no year or month is the latest one, 1 where it must lie ahead, and otherwise 0.
    direction: int = 0

    @property
    def looks_back(self) -> bool:
        return self.direction < 0

    def in_century(self, year: int, month: int, day: int) -> date:
        """The date for a two-digit year, in the century that suits the direction."""
        year += self.today.year // 100 * 100
        latest = self.today.year + (0, _YEARS_AHEAD, 100)[self.direction + 1]
        is_too_late = (year, month, day) > (latest, self.today.month, self.today.day)
        return date(year - 100 * is_too_late, month, day)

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
        _, nineteen, digits = parts["year"].lstrip("'").rpartition("nineteen ")
        year = small_number(digits) + 1900 * bool(nineteen)
        return calendar.in_century(year, month, day) if year < 100 else date(year, month, day)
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


def weekday_number(name: str) -> int:
    return _WEEKDAYS.get(name[:3]) or small_number(name)


def _weekday_of_month(parts: Parts, calendar: Calendar) -> date:
    """Resolves “the first Monday in March” and “the last Friday of the month”."""
    today, nth = calendar.today, small_number(parts.get("nth", "1"))
    if "month" not in parts:
        shifts = [_SHIFTS.get(parts["shift"], 0)] if "shift" in parts else range(-3, 4)
        months = [calendar.month_after(shift) for shift in shifts]
    elif "year" in parts or "shift" in parts:
        months = [_month_and_day(parts | {"day": "1"}, calendar).timetuple()[:2]]
    else:
        months = [(today.year + years, _month_number(parts["month"])) for years in (-1, 0, 1)]
    found = []
    for year, month in months:
        days = [date(year, month, day + 1) for day in range(monthrange(year, month)[1])]
        days = [day for day in days if day.isoweekday() == weekday_number(parts["weekday"])]
        found += (days[::-1] if "last" in parts else days)[nth - 1 : nth]
    return found[0] if len(months) == len(found) == 1 else calendar.nearest(d.timetuple()[:3] for d in found)


def _weekday_in_weeks(parts: Parts, calendar: Calendar) -> date:
    """“Friday in two weeks” is the Friday of that week, and “the Friday after next” is the same day."""
    weeks = small_number(re.sub("^a$", "1", parts.get("weeks", "2"))) * (-1 if "back" in parts else 1)
    ahead = weekday_number(parts["weekday"]) - calendar.today.isoweekday()
    return calendar.today + timedelta(ahead, weeks=weeks)


def _weekday(parts: Parts, calendar: Calendar) -> date:
    ahead = weekday_number(parts["weekday"]) - calendar.today.isoweekday()
    lead = parts.get("lead", "")
    if "shift" in parts or lead == "next":
        ahead += 7 * _SHIFTS.get(parts.get("shift", lead), 0)
    elif lead == "last" or (calendar.looks_back and not lead):
        ahead = ahead % 7 - 7
    else:
        ahead = ahead % 7 or (0 if lead == "this" else 7)
    return calendar.today + timedelta(ahead)


def _counted(parts: Parts, calendar: Calendar) -> date:
    count = 1 if parts["count"] in ("a", "an") else small_number(parts["count"])
    count *= -1 if parts.get("way") in ("ago", "前") else 1
    if parts["unit"] in DAYS_IN:
        return calendar.today + timedelta(count * DAYS_IN[parts["unit"]])
    year, month = calendar.month_after(count * (12 if parts["unit"] in ("year", "年") else 1))
    return date(year, month, min(calendar.today.day, monthrange(year, month)[1]))


def _days_on(days: int) -> Callable[[Parts, Calendar], date]:
    return lambda _, calendar: calendar.today + timedelta(days)


def _every_year(month: int, day: int) -> Callable[[Parts, Calendar], date]:
    return lambda parts, calendar: _month_and_day(parts | {"month": str(month), "day": str(day)}, calendar)


_SPAN = rf"(?P<count>{ENGLISH_SMALL}|\ban?) (?P<unit>day|week|fortnight|month|year)s?\b"
_WHICH = "(?P<shift>this|next|last|following|previous)"
_WHICH_ZH = "(?P<shift>下下|上上|[下上这本])个?"
_NAMED_DAY_ZH = r"(?:[ ,(]?(?:周|星期|礼拜)[一二三四五六日天]\)?)?"
_YEAR_ZH = (
    r"(?:(?P<year>\d{4}|\d\d|[零〇一二三四五六七八九]{4}|[零〇一二三四五六七八九]{2}) ?年"
    r"|(?P<shift>[今明后去前])年)?的? ?"
)
_WEEKDAY_ZH = r"(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天末1-7])"
_NTH = (
    rf"(?:the )?(?=\w)(?:(?P<nth>{ORDINAL})[ -](?:to[ -])?)?(?P<last>(?:last|final) )?(?(nth)|(?(last)"
    rf"|(?!))){WEEKDAY}"
)
_NTH_ZH = rf"份?的?(?:(?P<last>最后|倒数)|(?=[第头]))[第头]?(?P<nth>[一二三四五1-5])?个?{_WEEKDAY_ZH}"
_FORMS: list[tuple[str, Callable[[Parts, Calendar], date]]] = [
    (
        rf"{_NTH},? (?:of |in )?(?:next (?!month))?{MONTH_NAME}(?! ?\d\d?(?!\d| ?[ap]m|:)){_YEAR}",
        _weekday_of_month,
    ),
    (rf"{_NTH} (?:of |in )?(?:the |{_WHICH} )month(?! after)", _weekday_of_month),
    (rf"(?:{MONTH_NAME}|{_WHICH} month)(?:'s|,)? (?:on )?{_NTH}", _weekday_of_month),
    (rf"(?:{_WHICH_ZH})月{_NTH_ZH}", _weekday_of_month),
    (rf"{_YEAR_ZH}(?P<month>{CHINESE_SMALL})月{_NTH_ZH}", _weekday_of_month),
    (
        rf"(?:the )?{WEEKDAY},? (?:(?:of |in )?(?:the )?week )?(?:after next(?! \w+day| month)(?: week)?"
        rf"|(?P<back>before last))",
        _weekday_in_weeks,
    ),
    (rf"(?:the )?week after next,? (?:on )?{WEEKDAY}", _weekday_in_weeks),
    (
        rf"{WEEKDAY},? (?:in )?(?P<weeks>a|{ENGLISH_SMALL}) weeks?(?:'? time| from now|(?P<back> ago)"
        rf"|(?=\W*$))",
        _weekday_in_weeks,
    ),
    (
        rf"(?:in )?(?P<weeks>a|{ENGLISH_SMALL}) weeks?(?:'? time| from now|(?<=weeks)(?=,)),? (?:on )?"
        rf"(?:the |a )?{WEEKDAY}",
        _weekday_in_weeks,
    ),
    (rf"\bin (?P<weeks>a|{ENGLISH_SMALL}) weeks? on {WEEKDAY}", _weekday_in_weeks),
    (
        rf"(?P<weeks>{CHINESE_SMALL})个?(?:周|星期|礼拜)[以之]?(?:后|(?P<back>前))的?(?:那个)?{_WEEKDAY_ZH}",
        _weekday_in_weeks,
    ),
    (r"(?<!\d)(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)(?:t(?=\d))?", _month_and_day),
    (
        r"(?<![\d./-])(?P<year>[4-9]\d|3[2-9])(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?![\d]"
        r"|[-/.]\d)",
        _month_and_day,
    ),
    (r"(?<![\d.])(?P<month>\d\d?)(?P<mark>[-/.])(?P<day>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)(?!\d)", _slashed),
    (
        rf"{_YEAR_ZH}(?P<month>{CHINESE_SMALL}) ?月份?的? ?(?P<day>{CHINESE_SMALL})(?: ?[日号]"
        rf"|(?![\d点个天]))" + _NAMED_DAY_ZH,
        _month_and_day,
    ),
    (rf"(?<!\d)(?P<year>(?:19|20)\d\d),? {MONTH_NAME} {_DAY}{_NOT_A_TIME}", _month_and_day),
    (rf"{_NAMED_DAY}(?:the )?(?P<day>{ORDINAL})(?: day)?(?: of| in)? {MONTH_NAME}{_YEAR}", _month_and_day),
    (rf"(?<![\d:/-])(?P<day>\d\d?)(?= ?(?:-|to) ?\d\d? {MONTH_NAME}{_YEAR})", _month_and_day),
    (rf"(?<![\d:])(?P<day>\d\d?) {MONTH_NAME} (?P<year>[2-9]\d)\W*$", _month_and_day),
    (rf"^(?P<day>\d\d?) {MONTH_NAME}(?= \d\d\W*$)", _month_and_day),
    (rf"\bin {MONTH_NAME},? (?:on )?the (?P<day>{ORDINAL})", _month_and_day),
    (rf"{_NAMED_DAY}{MONTH_NAME} ?(?:the )?{_DAY}{_NOT_A_TIME}{_YEAR}", _month_and_day),
    (
        rf"{_NAMED_DAY}(?<![:\d]){_DAY}(?: of)? ?{MONTH_NAME}(?! (?:be|i|we|not|have)\b){_YEAR}",
        _month_and_day,
    ),
    (rf"(?:the )?{_DAY},? (?:day )?(?:of |in )?(?:the )?{_WHICH} month", _day_of_month),
    (rf"{_WHICH} month,? (?:on )?(?:the )?(?P<day>{ORDINAL})", _day_of_month),
    (rf"{_WHICH_ZH}月的?(?P<day>{CHINESE_SMALL})[日号]?", _day_of_month),
    (rf"(?:the )?(?:end|last day) of (?:the|{_WHICH}) month", _end_of_month),
    (rf"(?:{_WHICH_ZH}|(?P<month>{CHINESE_SMALL}))?月[底末]", _end_of_month),
    (rf"(?:the )?(?:end|last day) of {MONTH_NAME}", _end_of_month),
    (rf"(?:the )?(?:start|beginning) of (?:{_WHICH} month|{MONTH_NAME})", _start_of_month),
    (rf"(?:{_WHICH_ZH}|(?P<month>{CHINESE_SMALL}))月初(?![一二三四五六七八九十])", _start_of_month),
    (r"(?<![\d.])(?P<month>\d\d?)[./](?P<day>\d\d?)[号日]", _month_and_day),
    (rf"{WEEKDAY},? (?:of )?{_WHICH} week", _weekday),
    (rf"{_WHICH} week(?:'s)?,? (?:on )?{WEEKDAY}", _weekday),
    (
        rf"(?:{_WHICH_ZH}(?:(?:周|星期|礼拜)的?(?=[周星礼]))?)?(?:(?<![一两二三四\d每])"
        rf"|(?<=[周期拜][一二三四])){_WEEKDAY_ZH}",
        _weekday,
    ),
    (rf"{_SPAN} (?P<way>ago|later|from now)", _counted),
    (rf"\b(?:in|after) {_SPAN}(?:'? time)?(?! (?:from|after|before))", _counted),
    (rf"(?P<count>{CHINESE_SMALL})个?(?P<unit>天|周|星期|礼拜|月|年)[以之]?(?P<way>[后前])", _counted),
    (rf"过(?P<count>{CHINESE_SMALL})个?(?P<unit>天|周|星期|礼拜|月)", _counted),
    *(
        (form, _every_year(month, day))
        for english, chinese, month, day in _HOLIDAYS
        for form in (rf"\b(?:{english}){_YEAR}(?![a-z])", rf"{_YEAR_ZH}(?:{chinese})")
    ),
    *((any_of(english, chinese), _days_on(days)) for english, chinese, days in _NEAR_DAYS),
    (
        rf"{_NAMED_DAY}(?:\bthe |^|(?<=on )|(?=\d))(?P<day>{ORDINAL})"
        r"(?=\s*(?:$|[^\w\s])| (?:at|to|and|or|for|in|on|please|till|until|through|around|from|with|i|we|is"
        r"|would|will|works|if|then|but|instead|so|as|by|of the month|about|thanks?)\b)",
        _day_of_month,
    ),
    (rf"(?:\b(?P<lead>next|last|this|coming) (?:coming )?)?{WEEKDAY}", _weekday),
    (rf"(?<![第\d])(?P<day>{CHINESE_SMALL}) ?[号日](?![线楼房门院桌码床馆厅窗游])", _day_of_month),
    (r"(?<![\d/])(?P<month>\d\d?)/(?P<day>\d\d?)(?![\d/])", _slashed),
]
# Only where a date is being asked for.
_LOOSE_FORMS: list[tuple[str, Callable[[Parts, Calendar], date]]] = [  # not shown
    (r"^\W*(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)\W*$", _month_and_day),
    (r"^\W*(?P<month>\d\d?)[-.](?P<day>\d\d?)\W*$", _month_and_day),
    (r"^\W*(?P<year>[3-9]\d)(?P<month>[01]\d)(?P<day>[0-3]\d)\W*$", _month_and_day),
    (r"^\W*(?P<month>\d\d?) (?P<day>\d\d?) (?P<year>[3-9]\d)\W*$", _slashed),
    (
        rf"\bthe (?P<day>{ORDINAL})(?! (?:\x00|floor|one|time|option|week|half|\w*day|month|available|free"
        rf"|open|slot"
        r"|working|business|possible|appointment|date|chance|to last|last))",
        _day_of_month,
    ),
    (r"^(?:on )?(?:the )?(?P<day>\d\d?)\W*$", _day_of_month),
]
# Every form has one of these. Most messages have none, and are spared the search for each.
_PART_OF_ANY_DATE = re.compile(
    "|".join(
        [
            rf"[^\x00-\x7f]|\d|day|week|month|year|fortnight|{ORDINAL}|{MONTH_NAME}|{WEEKDAY}",
            *(forms[0] for forms in _HOLIDAYS),
            *(forms[0] for forms in _NEAR_DAYS),
        ]
    )
)
_RANGE_END = re.compile(
    rf" ?(?:to|until|till|through|[-~到至]) ?(?:the )?(?P<day>{ORDINAL}|{CHINESE_SMALL})"
    r"(?:[日号]|(?=\s*(?:$|[,.;!?](?!\d))| (?:for|with|please|and)\b))"
)


@memoised_list
def find_dates(text: str, today: date, asked: bool, short_years: bool = False) -> list[Mention]:
    """The dates in folded text. One that does not exist is given as typed, for the kernel to find invalid."""
    if not _PART_OF_ANY_DATE.search(text):
        return []
    found: list[Mention] = []
    whole = text = PRINTED.sub(lambda token: "#" * len(token[0]), text)
    for form, resolve in _FORMS + _LOOSE_FORMS if asked else _FORMS:
        more = []
        for match in re.finditer(form, text):
            parts = {name: part for name, part in match.groupdict().items() if part}
            mention = Mention(*match.span(), "date")
            year = _SHORT_YEAR.match(text, match.end()) if short_years and "year" not in parts else None
            if year and resolve is _month_and_day and not parts["month"].isdigit():
                parts, mention = parts | {"year": year["year"]}, replace(mention, end=year.end())
            try:
                days = {way: resolve(parts, Calendar(today, way)) for way in (-1, 0, 1)}
                more.append(with_readings(mention, days, whole))
            except (ValueError, OverflowError):
                if "weekday" in parts:
                    more.append(mention)
                elif "month" in parts:
                    more.append(replace(mention, value=match[0], faint=True))
        if not more:
            continue
        rest = claim(text, more)
        ends = [end for start in more if (end := _end_of_range(text[start.start : start.end], start, rest))]
        found += more + ends
        text = claim(rest, ends)
    return found


def with_readings(mention: Mention, days: dict[int, date], text: str) -> Mention:
    """The mention with its past, neutral and future readings, and the one that its clause implies as value.

    “Friday the 13th” has no value if the 13th is a Tuesday.
    """
    if named := _WEEKDAY_NAMED.search(text, mention.start, mention.end):
        weekday = weekday_number(named["weekday"] or named["zh"])
        fitting = [day for day in days.values() if day.isoweekday() == weekday]
        if days[0] not in fitting and days[-1] not in fitting:
            return mention
        days = {way: day for way, day in days.items() if day in fitting}
    readings = {way: day.isoformat() for way, day in days.items()}
    return replace(mention, value=readings.get(min(direction_said(text, mention), 0)), readings=readings)


def direction_said(text: str, mention: Mention) -> int:
    """Whether the nearest words in a date's clause point to the past (-1), the future (1) or neither."""
    before, after = clause_around(text, mention)
    before, after = _ANOTHER_DATE.split(before)[-1], after.partition("since")[0]
    cues = [
        (len(before) - match.end() if side is before else match.start() + 8 * side.isascii(), way)
        for way, words in ((-1, LOOKS_BACK), (1, LOOKS_AHEAD))
        for side in (before, after)
        for match in words.finditer(side)
    ]
    return min(cues)[1] if cues else 0


def _end_of_range(typed: str, start: Mention, rest: str) -> Mention | None:
    """The 9 of “March 5 to 9”, which takes its month from the start."""
    match = _RANGE_END.match(rest, start.end)
    if not match or start.faint or not start.value or not re.search(r"\d|[日号]", typed):
        return None
    try:
        ends = {
            first: _day_of_month({"day": match["day"]}, Calendar(date.fromisoformat(first))).isoformat()
            for first in start.readings.values()
        }
    except ValueError:
        return None
    readings = {way: ends[first] for way, first in start.readings.items()}
    return Mention(match.start("day"), match.end(), "date", ends[start.value], readings=readings)
