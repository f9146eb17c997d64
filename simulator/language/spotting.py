"""Finding everything in a message that could be a value. Each stretch of text is claimed once."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from designer.likeness.negation import CORRECTION
from designer.likeness.wording import any_of, fold, has_han, name_as_words, narrow
from designer.model import Variable
from simulator.language.cues import Cues, surroundings, telling_words
from simulator.language.dates import LOOKS_BACK, Calendar, find_dates
from simulator.language.mentions import Mention, claim
from simulator.language.numerals import find_numbers, with_sign_and_currency
from simulator.language.options import find_options
from simulator.language.patterns import find_codes
from simulator.language.stock import read_stock
from simulator.language.times import find_times
from simulator.language.written_dates import find_written_dates

_MOST_MENTIONS = 24
_WITHOUT = re.compile(
    any_of(r"no|not|without|never|skip|\w+n't|dont", "[不没无别免]")
    + r"(?:(?!\band\b|\bbut\b|\bwith\b)[^,.;!?]){0,16}$"
)
_SAID_NO_AFTER = re.compile(r":? (?:no\b|is not|isn't|not needed)|就?(?:不[要用需]|免了|没有)")


@dataclass(frozen=True)
class Form:
    """The variables that a message may write, as they stand at one moment."""

    variables: dict[str, Variable]
    cues: dict[str, Cues]
    # Those that this state collects, the missing ones first.
    asked: list[str]
    missing: list[str]
    now: datetime

    def asks_for(self, *types: str) -> bool:
        return any(self.variables[name].type in types for name in self.missing or self.asked)


def spot(text: str, form: Form) -> list[Mention]:
    folded = fold(text)
    options = [
        mention
        for name, variable in form.variables.items()
        if variable.options and variable.type not in ("number", "money", "date", "time", "boolean")
        for mention in find_options(folded, name, variable, name in form.asked)
    ]
    named = [*_codes(narrow(text), folded, form, options), *options]
    found = _merged([mention for mention in named if _claims_first(mention, form)])
    rest = claim(folded, found)

    about_dates = [form.cues[name].description for name in form.asked]
    calendar = Calendar(form.now.date(), bool(LOOKS_BACK.search(" ".join([folded, *about_dates]))))
    first_type = form.variables[form.missing[0]].type if form.missing else None
    # “The third” is a floor, not a date, where a floor is being asked for.
    ordinals = [] if first_type in ("date", "datetime") else [m for m in options if _is_asked(m, form)]
    dates = find_dates(rest, calendar, first_type == "date")
    dates = [date for date in dates if not any(_is_all_of(option, date, folded) for option in ordinals)]
    if form.asks_for("date", "datetime"):
        dates += find_written_dates(claim(rest, dates), calendar)
    rest = claim(rest, dates)
    wants_time = first_type in ("time", "datetime") or (
        form.asks_for("time") and not form.asks_for("number", "money")
    )
    times = find_times(rest, folded, form.now, wants_time)
    found += _joined(dates, times, folded) if _takes_datetimes(form) else dates + times
    rest = claim(rest, times)

    faint = [m for m in named if m.faint and rest[m.start : m.end] == folded[m.start : m.end]]
    numbers = with_sign_and_currency(find_numbers(rest), rest)
    found = _merged([*found, *faint, *numbers])
    return sorted([*found, *_flags(folded, form)], key=lambda mention: mention.start)[:_MOST_MENTIONS]


def _is_asked(mention: Mention, form: Form) -> bool:
    return any(name in form.asked for name in mention.owners)


def _claims_first(mention: Mention, form: Form) -> bool:
    if mention.faint and mention.kind == "code":
        # Plain digits are left for cues to settle where a number is being asked for too.
        return _is_asked(mention, form) and not (mention.value.isdigit() and form.asks_for("number", "money"))
    return not mention.faint


def _is_all_of(option: Mention, date: Mention, text: str) -> bool:
    return text[date.start : date.end].removeprefix("the ") == text[option.start : option.end]


def _takes_datetimes(form: Form) -> bool:
    if form.asks_for("date", "time", "datetime"):
        return form.asks_for("datetime")
    return any(variable.type == "datetime" for variable in form.variables.values())


def _codes(narrowed: str, folded: str, form: Form, options: list[Mention]) -> list[Mention]:
    found = []
    for name, variable in form.variables.items():
        if variable.pattern and variable.type in ("text", "list"):
            for code in find_codes(narrowed, name, variable.pattern):
                is_cued = form.cues[name].strength(surroundings(folded, code, []), counted=False) > 1
                is_cued = is_cued or (name not in form.asked and _is_listed(code, folded, form, options))
                shares_digits = code.faint and code.value.isdigit() and form.asks_for("number", "money")
                if name in form.asked or not code.faint or (is_cued and code.value.isdigit()):
                    found.append(code if shares_digits or not is_cued else replace(code, faint=False))
    # The variables being collected get the first claim.
    first = [code for code in found if _is_asked(code, form)]
    return first + [c for c in found if not any(c.start < f.end and f.start < c.end for f in first)]


def _is_listed(code: Mention, text: str, form: Form, options: list[Mention]) -> bool:
    """Whether digits stand by themselves among other details, as in “Sam Sample, 12345”."""
    if not code.value.isdigit() or form.asks_for("number", "money", "date", "time", "datetime"):
        return False
    others = claim(text, [code])
    # “No, 1500” corrects a number, whatever pattern it happens to fit.
    corrects = CORRECTION.search(others) or read_stock(others).intent == "deny"
    return surroundings(text, code, options).is_bare and bool(telling_words(others)) and not corrects


def _merged(mentions: list[Mention]) -> list[Mention]:
    """Of mentions that overlap the longest stays, and those of the same stretch pool their owners."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda m: m.start - m.end)[: _MOST_MENTIONS * 4]:
        clash = next((k for k in kept if mention.start < k.end and k.start < mention.end), None)
        if clash is None:
            kept.append(mention)
        elif (clash.start, clash.end) == (mention.start, mention.end):
            main = mention if mention.kind == "number" else clash
            kept[kept.index(clash)] = replace(main, owners=mention.owners | clash.owners)
    return kept


def _joined(dates: list[Mention], times: list[Mention], text: str) -> list[Mention]:
    """Each date with the time beside it, as one mention."""
    found, unused = [], sorted(times, key=lambda time: time.start)
    for date in sorted(dates, key=lambda date: date.start):
        clock_times = [time for time in unused if time.kind == "time"]
        beside = [t for t in clock_times if len(text[min(date.end, t.end) : max(date.start, t.start)]) < 24]
        if not beside and len(dates) == len(clock_times) == 1:
            beside = clock_times
        if beside:
            time = beside[0]
            unused.remove(time)
            span = min(date.start, time.start), max(date.end, time.end)
            found.append(
                Mention(*span, "datetime", f"{date.value}T{time.value}:00", faint=date.faint or time.faint)
            )
        else:
            found.append(date)
    return found + unused


def _flags(text: str, form: Form) -> list[Mention]:
    """Yes/no variables that are named: “with breakfast”, “不要发票”."""
    found = []
    for name, variable in form.variables.items():
        if variable.type != "boolean":
            continue
        for title in (variable.label, name_as_words(name)):
            subject = re.sub(r"^(?:is|has|wants?|needs?|with) |^(?:是否)?(?:需要|有|要|含)?", "", fold(title))
            stems = telling_words(subject)
            spelled = re.escape(subject) if has_han(subject) else r"\b" + r"\w*\W+".join(stems) + r"\w*"
            match = re.search(spelled + r"(?![^,.;!]*[?吗])", text) if stems else None
            if match:
                wanted = not (
                    _WITHOUT.search(text[: match.start()]) or _SAID_NO_AFTER.match(text, match.end())
                )
                found.append(Mention(*match.span(), "flag", wanted, {name: wanted}))
                break
    return found
