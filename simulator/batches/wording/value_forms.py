"""The ways to write a date, a time, a number or an amount. A reader can take each in only one way."""

import re
from datetime import date, time
from decimal import Decimal

from designer.model.date_format import MONTHS, WEEKDAYS
from designer.values import show, show_money

# Further ahead than this, people add the year.
_DAYS_WITHOUT_A_YEAR = 180
_NEAR_DAYS = {  # not shown
    "en": {-1: "yesterday", 0: "today", 1: "tomorrow", 2: "the day after tomorrow"},
    "zh": {-2: "前天", -1: "昨天", 0: "今天", 1: "明天", 2: "后天"},
}
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"  # not shown
_CHINESE_DAY = [(6, "凌晨"), (9, "早上"), (12, "上午"), (13, "中午"), (18, "下午"), (24, "晚上")]
_CURRENCIES = {  # not shown
    r"£|\bpounds?\b|\bgbp\b": ["£{}", "£{}", "{} pounds", "{} quid"],
    r"€|\beuros?\b|\beur\b": ["€{}", "{} euros", "{}€"],
    r"\$|\bdollars?\b|\busd\b": ["${}", "${}", "{} dollars", "{} bucks"],
    "美元": ["{}美元", "{}美金"],
    "元|块|¥": ["{}元", "{}块", "{}块钱"],
}


def date_forms(day: date, today: date, language: str, is_birth: bool = False) -> list[str]:
    ahead = (day - today).days
    needs_year = is_birth or not 0 <= ahead <= _DAYS_WITHOUT_A_YEAR
    forms = (_chinese_dates if language == "zh" else _english_dates)(day, needs_year)
    if is_birth:
        return forms
    if near := _NEAR_DAYS[language].get(ahead):
        forms += [near] * (len(forms) if abs(ahead) < 2 else 2)
    if ahead < 2:
        return forms
    weekday, weeks = WEEKDAYS[language][day.weekday()], (ahead + today.weekday()) // 7
    is_chinese = language == "zh"
    if weeks == 0:
        forms += [weekday] * 4
        forms += [f"这{weekday}", f"星期{weekday[1]}"] if is_chinese else [f"this {weekday}"] * 2  # not shown
    # On a Sunday, people disagree about which week is the next.
    elif weeks == 1 and today.weekday() < 6:
        forms += [f"下{weekday}" if is_chinese else f"{weekday} next week"] * 2  # not shown
    if (day.year, day.month) == (today.year, today.month):
        nth = _nth(day.day)
        forms += [f"{day.day}号"] * 2 if is_chinese else [f"the {nth}", f"{weekday} the {nth}"]  # not shown
    return forms


def _english_dates(day: date, needs_year: bool) -> list[str]:
    month, nth = MONTHS["en"][day.month - 1], _nth(day.day)
    forms = [f"{day.day} {month}", f"{month} {nth}", f"{month} {day.day}", f"{nth} {month}"]
    forms += [f"the {nth} of {month}", f"{day.day} {month[:3]}", f"{month[:3]} {day.day}"]  # not shown
    if not needs_year:
        return forms
    forms = [f"{form} {day.year}" for form in forms] + [f"{month} {day.day}, {day.year}", day.isoformat()]
    if day.day > 12 or day.day == day.month:
        forms += [f"{day.day:02}/{day.month:02}/{day.year}", f"{day.month}/{day.day}/{day.year}"]
    return forms


def _chinese_dates(day: date, needs_year: bool) -> list[str]:
    forms = [f"{day.month}月{day.day}日", f"{day.month}月{day.day}号", f"{day.month}月{day.day}号"]
    if not needs_year:
        return [*forms, f"{_chinese_number(day.month)}月{_chinese_number(day.day)}号"]
    numeric = [mark.join(map(str, (day.year, day.month, day.day))) for mark in "./"]
    return [*(f"{day.year}年{form}" for form in forms * 2), *numeric, day.isoformat()]


def _nth(number: int) -> str:
    ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def time_forms(moment: time, language: str) -> list[str]:
    hour, minute, on_the_dial = moment.hour, moment.minute, moment.hour % 12 or 12
    forms = [f"{hour:02}:{minute:02}"] * 2
    if hour == 0:
        return forms
    if language == "zh":
        part = next(name for end, name in _CHINESE_DAY if hour < end)
        rest = {0: "", 30: "半"}.get(minute, f"{minute:02}")
        spoken = {0: "", 15: "一刻", 30: "半"}.get(minute, f"{_chinese_number(minute)}分")
        in_words = "两" if on_the_dial == 2 else _chinese_number(on_the_dial)
        forms += [f"{part}{on_the_dial}点{rest}"] * 2
        return [*forms, f"{part}{in_words}点{spoken}", f"{part}{on_the_dial}:{minute:02}"]
    half = "am" if hour < 12 else "pm"
    part = "in the " + ("morning" if hour < 12 else "afternoon" if hour < 18 else "evening")  # not shown
    short = f"{on_the_dial}:{minute:02}" if minute else str(on_the_dial)
    forms += [f"{short}{half}", f"{short}{half}", f"{short} {half}", f"{short.replace(':', '.')}{half}"]
    spoken = {0: "{} o'clock", 15: "quarter past {}", 30: "half past {}"}.get(minute, short)  # not shown
    if (hour, minute) == (12, 0):
        return [*forms, "noon", "midday"]
    return [*forms, f"{short} {part}", f"{spoken.format(on_the_dial)} {part}"]


def number_forms(number: Decimal, language: str, before_a_unit: bool = False) -> list[str]:
    forms = [show(number)] * 2
    if number != number.to_integral_value() or number < 0:
        return forms
    whole = int(number)
    if language == "zh":
        return forms + (
            ["两" if whole == 2 else _chinese_number(whole)] if before_a_unit and whole < 100 else []
        )
    return forms + (_NUMBER_WORDS.split()[whole : whole + 1] or [f"{whole:,}"])


def money_forms(amount: Decimal, language: str, asked_as: str) -> list[str]:
    """In the currency that the question names. With none named, Chinese customers take it to be yuan."""
    about = asked_as.lower() + ("元" if language == "zh" else "")
    frames = next((frames for named, frames in _CURRENCIES.items() if re.search(named, about)), [])
    written = show_money(amount)
    grouped = written if language == "zh" else f"{Decimal(written):,}"
    return [written, grouped, *(frame.format(written) for frame in frames)]


def _chinese_number(number: int) -> str:
    """Below 100."""
    tens, units = divmod(number, 10)
    digits = "零一二三四五六七八九"
    return (
        (digits[tens] if tens > 1 else "")
        + ("十" if tens else "")
        + (digits[units] if units or not tens else "")
    )
