"""Times of day in running text."""

import re
from datetime import datetime, timedelta

from designer.text.normalize import any_of
from simulator.nlu.entities.numerals import CHINESE_SMALL, ENGLISH_SMALL, small_number
from simulator.nlu.entities.span import Mention, claim

_PERIOD_ZH = "凌晨|清晨|早上|早晨|上午|中午|下午|午后|傍晚|晚上|晚间|夜里|夜间|半夜|深夜|早|晚"
_PERIOD = "morning|afternoon|evening|night|tonight|noon"
_MERIDIEM = (
    rf"(?: ?(?P<meridiem>[ap])\.? ?m(?![a-z])\.?|,? (?:in the |at |this |of the )?(?P<period>{_PERIOD})\b)"
)
_LEAD = rf"(?:(?P<lead>{_PERIOD}|{_PERIOD_ZH})的? ?)"
_HOUR = rf"(?P<hour>{ENGLISH_SMALL})"
_CLOCK = rf"{_HOUR}(?:(?:[:.]| oh? |[ -])(?P<minute>\d\d(?!\d)|(?!\d){ENGLISH_SMALL}))?"
_O_CLOCK = r"(?: ?o['\" ]?clock)"
_ENDS = (
    r"(?=\s*(?:$|[^\w\s%$:]|\x00)| (?:on|or|and|to|for|please|then|sharp|if|is|would|works|with|instead"
    r"|but|free|ok)\b)"
)

_FORMS = [
    rf"{_LEAD}?(?:\ba )?(?P<offset>half|quarter|{ENGLISH_SMALL})(?: minutes?)? (?P<way>past|after) {_HOUR}"
    rf"{_O_CLOCK}?{_MERIDIEM}?",
    rf"{_LEAD}?(?:\ba )?(?P<offset>quarter|(?<!from )(?:twenty[ -]five|twenty|ten|five)"
    rf"|{ENGLISH_SMALL}(?= min))(?: minutes?)? (?P<way>to|till"
    rf"|before) {_HOUR}(?:{_O_CLOCK}?{_MERIDIEM}|{_O_CLOCK}|{_ENDS})",
    rf"{_LEAD}?(?<![\d:])(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?!\d){_O_CLOCK}?{_MERIDIEM}?",
    rf"{_LEAD}?(?P<way>差)(?P<offset>一刻|{CHINESE_SMALL})分?钟?(?P<hour>{CHINESE_SMALL})点",
    rf"{_LEAD}?(?P<hour>{CHINESE_SMALL})点(?P<way>差)(?P<offset>一刻|{CHINESE_SMALL})分?",
    rf"{_LEAD}?(?P<hour>{CHINESE_SMALL}) ?[点时](?![点儿])钟?过? ?"
    rf"(?:(?P<minute>半|[一三]刻|{CHINESE_SMALL}(?![\d个位人名]))分?|整)?",
    rf"(?<![\d.])(?P<hour>\d\d?)(?P<minute>\d\d)(?= ?[ap]m\b){_MERIDIEM}",
    rf"(?<![$£€]){_CLOCK}{_O_CLOCK}?(?! night\b){_MERIDIEM}",
    rf"{_LEAD}?{_HOUR}{_O_CLOCK}",
    rf"{_LEAD}(?:at |around |about )?{_CLOCK}(?! (?:people|persons?|guests|of))",
]
_AFTER_AT = rf"(?:(?<=\bat )|(?<=at about )|(?<=at around )){_CLOCK}{_ENDS}"
# Only where a time is being asked for.
_LEADS = (
    "around",
    "about",
    "by",
    "say",
    "from",
    "to",
    "until",
    "it",
    "or",
    "so",
    "do",
    "not",
    "maybe",
    "meant",
    "is",
    "no",
    ",",
)
_LOOSE_FORMS = [
    rf"\b(?P<offset>half) {_HOUR}",
    rf"{_CLOCK}(?P<meridiem>[ap])\b",
    rf"(?<![\d.$£€¥])(?P<hour>[01]?\d|2[0-3])\.(?P<minute>[0-5]\d)(?!\.\d){_ENDS}",
    r"^\W*(?P<hour>\d\d?)h?(?P<minute>\d\d)\W*$",
    rf"(?:^|{'|'.join(f'(?<={lead} )' for lead in _LEADS)})"
    rf"{_CLOCK}(?:ish\b|{_ENDS})",
]
_NAMED_TIMES = {any_of("noon|midday", "正午|中午"): "12:00", any_of("midnight", "午夜"): "00:00"}
_FROM_NOW = [  # not shown
    rf"\bin (?P<count>{ENGLISH_SMALL}|half an|an?) (?P<unit>hour|min)(?:ute)?s?\b",
    rf"(?P<count>{CHINESE_SMALL}|半)个?(?P<half>半)?(?P<unit>小时|钟头|分钟)[以之]?后",
]
_PART_OF_ANY_TIME = re.compile(rf"[^\x00-\x7f]|\d|noon|mid|hour|min|{ENGLISH_SMALL}")
_PART_OF_A_DELAY = re.compile("hour|min|小时|钟")
_MINUTES = {"half": 30, "quarter": 15, "半": 30, "一刻": 15, "三刻": 45}
_ANY_PERIOD = re.compile(
    any_of(rf"(?<!good )(?:{_PERIOD})|dinner", _PERIOD_ZH.removesuffix("|早|晚") + "|[今明昨][早晚]")
)
_MORNING = re.compile("^a$|morning|[晨早]|上午")
_NIGHT = re.compile("night|(?<!傍)晚|夜")
# “一点” is also “a little”, and “三点五” is also 3.5.
_MAYBE_NO_TIME = re.compile("一点|.+点[一二三四五六七八九]+")
# With nothing else to go by, “at three” is in the afternoon.
_LAST_AFTERNOON_HOUR = 6


def find_times(text: str, whole: str, now: datetime, asked: bool) -> list[Mention]:
    """The times in folded text. One that does not exist is given as typed.

    `whole` is the same text with nothing claimed.
    """
    if not _PART_OF_ANY_TIME.search(text):
        return []
    periods = _ANY_PERIOD.findall(whole)
    found: list[Mention] = []
    for form in [*_FORMS, _AFTER_AT, *(_LOOSE_FORMS if asked else [])]:
        matches = [m for m in re.finditer(form, text) if not _is_something_else(m, asked)]
        more = [_clock_time(match, periods[0] if len(periods) == 1 else "") for match in matches]
        found += more
        text = claim(text, more)
    if not found:
        for name, value in _NAMED_TIMES.items():
            found += [Mention(*match.span(), "time", value) for match in re.finditer(name, text)]
    for match in (match for form in _FROM_NOW for match in re.finditer(form, text)):
        try:
            found.append(
                Mention(*match.span(), "datetime", (now + _delay(match)).isoformat(timespec="seconds"))
            )
        except (ValueError, OverflowError):
            continue
    return found


def may_count_from_now(text: str) -> bool:
    """Whether the time of day can matter to a reading of this folded text."""
    return _PART_OF_A_DELAY.search(text) is not None


def _is_something_else(match: re.Match[str], asked: bool) -> bool:
    if re.fullmatch("[早晚]一点", match[0]):
        return True
    if match.groupdict().get("lead") or not _MAYBE_NO_TIME.fullmatch(match[0]):
        return False
    return not asked or bool(re.search("[快慢有好多少迟早晚]$", match.string[: match.start()]))


def _delay(match: re.Match[str]) -> timedelta:
    words = {"a": 1, "an": 1, "half an": 0.5, "半": 0.5}  # not shown
    count = words.get(match["count"]) or small_number(match["count"])
    count += 0.5 if match.groupdict().get("half") else 0
    return timedelta(minutes=count if match["unit"] in ("min", "分钟") else count * 60)


def _clock_time(match: re.Match[str], period_elsewhere: str) -> Mention:
    parts = {name: part for name, part in match.groupdict().items() if part}
    try:
        hour = small_number(parts["hour"])
        minute, offset = (_minutes(parts.get(name, "0")) for name in ("minute", "offset"))
    except ValueError:
        hour, minute, offset = 99, 0, 0
    if hour > 24 or minute > 59:
        return Mention(*match.span(), "time", match[0], faint=True)
    period = parts.get("meridiem") or parts.get("period") or parts.get("lead")
    if period or not parts["hour"].startswith("0"):
        hour = _on_24_hour_clock(hour, period or period_elsewhere, spoken=":" not in match[0])
    offset *= -1 if parts.get("way") in ("to", "till", "before", "差") else 1
    hour, minute = divmod((hour * 60 + minute + offset) % (24 * 60), 60)
    is_open = (
        not (period or period_elsewhere or parts["hour"].startswith("0"))
        and small_number(parts["hour"]) <= 12
    )
    otherwise = f"{(hour + 12) % 24:02}:{minute:02}" if is_open else None
    return Mention(*match.span(), "time", f"{hour:02}:{minute:02}", otherwise=otherwise)


def _minutes(text: str) -> int:
    return _MINUTES.get(text) or small_number(text)


def _on_24_hour_clock(hour: int, period: str, spoken: bool) -> int:
    if hour > 12 or hour == 0:
        return hour
    if not period:
        return hour + 12 if spoken and hour <= _LAST_AFTERNOON_HOUR else hour
    if _MORNING.search(period):
        return hour if period in ("上午", "morning") else hour % 12
    if _NIGHT.search(period) and (hour == 12 or hour < 5):
        return hour % 12
    if period in ("中午", "noon") and hour >= 10:
        return hour
    return hour % 12 + 12
