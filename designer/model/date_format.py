"""Dates as people write them in a sentence."""

import re
from datetime import date

from designer.values import Value

# Here and not in the catalogue, because an exported project has a copy of this module.
WEEKDAYS = {  # not shown
    "en": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    "zh": ["周一", "周二", "周三", "周四", "周五", "周六", "周日"],
}
MONTHS = {  # not shown
    "en": [
        *("January", "February", "March", "April", "May", "June"),
        *("July", "August", "September", "October", "November", "December"),
    ],
    "zh": [f"{month}月" for month in range(1, 13)],
}
# A day of this year, a day of another year, and a day with a time.
FORMS = {  # not shown
    "en": ["{weekday} {day} {month}", "{weekday} {day} {month} {year}", "{day} at {time}"],
    "zh": ["{month}{day}日（{weekday}）", "{year}年{month}{day}日（{weekday}）", "{day}{time}"],
}
_ISO = re.compile(r"(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(?::\d\d)?)?", re.ASCII)


def with_dates_written(value: Value, language: str, today: str) -> Value:
    """A date, or each one in a list or a record, as words. Anything else is left as it is."""
    if isinstance(value, list):
        return [with_dates_written(part, language, today) for part in value]
    if isinstance(value, dict):
        return {name: with_dates_written(part, language, today) for name, part in value.items()}
    if not isinstance(value, str) or not (parts := _ISO.fullmatch(value)):
        return value
    try:
        day = date.fromisoformat(parts[1])
    except ValueError:
        return value
    this_year, other_year, with_time = FORMS[language]
    words = (this_year if value[:4] == today[:4] else other_year).format(
        weekday=WEEKDAYS[language][day.weekday()],
        day=day.day,
        month=MONTHS[language][day.month - 1],
        year=day.year,
    )
    return with_time.format(day=words, time=parts[2]) if parts[2] else words
