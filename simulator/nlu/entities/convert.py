"""Entity normalisation: converts a mention to a variable's type and unit, where it can be."""

import re
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal

from designer.model import Variable
from designer.model.value_checks import value_error
from designer.values import Value
from simulator.nlu.entities.bounds import is_open_ended, settles, side_of
from simulator.nlu.entities.cues import Cues
from simulator.nlu.entities.currencies import is_foreign
from simulator.nlu.entities.dates import find_dates
from simulator.nlu.entities.durations import in_unit
from simulator.nlu.entities.span import Mention
from simulator.nlu.entities.times import find_times

# “$1.500” is fifteen hundred to half the world.
_POINT_OR_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,]\d|\d| ?[km万千亿])")
_AN_AGE = re.compile(r"岁| old\b")
_A_START = re.compile(r"\bsince $")
_AN_EXAMPLE = re.compile(r"e\.g|example|such as|\blike \w+day|today\?|[例比]如")


def number_for(text: str, mention: Mention, variable: Variable, cues: Cues) -> Value:
    value, typed = mention.value, text[mention.start : mention.end]
    is_money = variable.type == "money" or mention.kind == "amount"
    if is_foreign(mention.currencies, cues.currencies):
        return None
    if is_money and "EUR" not in mention.currencies and _POINT_OR_THOUSANDS.search(typed):
        return None
    if mention.out_of and cues.top_mark and mention.out_of != cues.top_mark:
        return None
    step = Decimal(10) ** max(0, int(value.normalize().as_tuple().exponent))
    if mention.unit and cues.unit:
        is_age = _AN_AGE.search(text, mention.start, mention.end + 4)
        if is_age and not cues.has_role("@age") and "龄" not in cues.description:
            return None
        value, step = in_unit(mention, cues.unit), step * mention.unit / cues.unit
    elif (
        (mention.unit and (is_money or cues.top_mark is not None or not cues.may_be_a_span))
        or (
            cues.unit and (_A_START.search(text, 0, mention.start) or re.match("[年月]", text[mention.end :]))
        )
        or (
            cues.unit
            and re.match(
                r" ?(?:and|to|[到至]) ?\w+ ?(?:year|month|week|day|hour|minute|[个年天周])",
                text[mention.end :],
            )
        )
    ):
        return None
    side = side_of(text, replace(mention, unit=mention.unit or cues.unit))
    if side is None or (cues.is_a_limit and side != "range"):
        return value
    # A bound may stand in for how long or how old, but not for an amount to pay or a party to seat.
    may_stand_in = bool(cues.unit and (side != "at_most")) or (not is_money and side != "over")
    return value if may_stand_in and settles(side, value, step, cues.thresholds) else None


def date_for(text: str, mention: Mention, variable: Variable, cues: Cues, today: date) -> Value:
    if is_open_ended(text, mention) and not cues.is_a_limit:
        return None
    if not mention.readings:
        return mention.value
    day = mention.readings.get(cues.direction) if cues.direction else mention.value
    if cues.is_a_plan and day != mention.readings.get(0):
        # “I've had a cough since Friday” names no day to come in.
        return None
    if cues.is_a_birth:
        # With no year, the readings on each side of today are at most a year apart.
        years = {int(reading[:4]) for reading in mention.readings.values()}
        lacks_year = len(set(mention.readings.values())) > 1 and max(years) - min(years) < 50
        return None if lacks_year or not day or day > today.isoformat() else day
    fitting = (d for d in (day, *mention.readings.values()) if d and not value_error(variable, d))
    is_far = len({reading[:2] for reading in mention.readings.values()}) > 1
    return next(fitting, day) if variable.type == "date" and (is_far or variable.max) else day


def time_for(text: str, mention: Mention, variable: Variable, cues: Cues, held: Value) -> Value:
    """The time that a mention gives. “Eight” is 20:00 if only that is in bounds, or if it corrects 19:30."""
    if is_open_ended(text, mention) and not cues.is_a_limit:
        return None
    readings = [time for time in (mention.value, mention.otherwise) if time]
    readings = [time for time in readings if variable.type != "time" or not value_error(variable, time)]
    if held:
        readings.sort(key=lambda time: abs(int(time[:2]) - int(held[:2])))
    return readings[0] if readings else mention.value


def halves(held: Value) -> tuple[str | None, str | None]:
    """The day and the time of a datetime, of which only one may have been given yet."""
    day, clock = re.search(r"\d{4}-\d\d-\d\d", held or ""), re.search(r"\d\d:\d\d", held or "")
    return day[0] if day else None, clock[0] if clock else None


def joined(day: str | None, clock: str | None) -> Value:
    return f"{day}T{clock}:00" if day and clock else day or clock


def day_in_question(question: str, now: datetime) -> str | None:
    """The day that a question about the time names, as in “What time tomorrow?”."""
    asks_the_time = re.search(r"what time|which time|\bwhen\b|几点|什么时[间候]", question)
    if (
        not asks_the_time
        or _AN_EXAMPLE.search(question)
        or re.search(r"\b(?:day|date)\b|哪天|几号|日期", question)
    ):
        return None
    asking = " ".join(re.findall(r"(?:[^.!?]|\.(?=\d))*\?", question))
    days = {day.value for day in find_dates(asking, now.date(), asked=False)}
    return days.pop() if len(days) == 1 and not find_times(asking, asking, now, asked=False) else None
