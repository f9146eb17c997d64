"""Dates as forms and tickets print them, such as 5-Mar-26 and 05MAR2026, read by dateparser."""

import re
from datetime import date, datetime, time

from simulator.nlu.entities.dates import PRINTED, Calendar, with_readings
from simulator.nlu.entities.span import Mention

_ONLY_DIGITS = re.compile(r"^\W*(\d{4}\W{1,3}\d\d?\W{1,3}\d\d?|\d\d?\W{1,3}\d\d?\W{1,3}(?:19|20)\d\d)\W*$")


def find_written_dates(text: str, today: date) -> list[Mention]:
    """The printed dates in folded text. dateparser sees only date shapes, as it finds one in “12 30” too."""
    spans = [match.span() for match in PRINTED.finditer(text)]
    spans += [match.span(1) for match in _ONLY_DIGITS.finditer(text)]
    found = []
    for span in spans:
        days = {way: day for way in (-1, 0, 1) if (day := _read(text[slice(*span)], Calendar(today, way)))}
        found += [with_readings(Mention(*span, "date"), days, text)] if len(days) == 3 else []
    return found


def _read(text: str, calendar: Calendar) -> date | None:
    from dateparser.date import DateDataParser  # Slow to import, and seldom needed.

    has_year = len(re.findall(r"\d+", text)) > 1
    settings = {
        "RELATIVE_BASE": datetime.combine(calendar.today, time()),
        "TIMEZONE": "UTC",
        "PARSERS": ["absolute-time"],
        "REQUIRE_PARTS": ["day", "month", "year"] if has_year else ["day", "month"],
    }
    try:
        parser = DateDataParser(languages=["en", "zh"], settings=settings)
        found: datetime | None = parser.get_date_data(text).date_obj
        if found is None:
            return None
        if has_year:
            is_in_full = str(found.year) in text
            return (
                found.date() if is_in_full else calendar.in_century(found.year % 100, found.month, found.day)
            )
        years = range(calendar.today.year - 4, calendar.today.year + 5)
        return calendar.nearest((year, found.month, found.day) for year in years)
    except (ValueError, OverflowError):
        return None
