"""Entity extraction: runs every finder over a message in turn. Each stretch of text is claimed once."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from datetime import datetime, time
from decimal import Decimal
from functools import cached_property

from designer.model import Variable
from designer.text.folding import fold, narrow
from designer.text.memo import memoised_list
from designer.text.negation import CORRECTION
from designer.values import Value
from simulator.nlu.builtin_intents import read_builtin
from simulator.nlu.entities.asides import without_set_phrases
from simulator.nlu.entities.booleans import find_flag
from simulator.nlu.entities.cues import Cues, content_words, surroundings
from simulator.nlu.entities.dates import find_dates
from simulator.nlu.entities.durations import HOUR, MINUTE, with_units
from simulator.nlu.entities.mistyped_dates import despite_typos
from simulator.nlu.entities.multi_select import find_everything
from simulator.nlu.entities.numerals import as_one_party, find_numbers, with_sign_and_currency
from simulator.nlu.entities.options import find_options
from simulator.nlu.entities.patterns import find_codes
from simulator.nlu.entities.ratings import find_scales, on_scale
from simulator.nlu.entities.relative_dates import with_offsets
from simulator.nlu.entities.span import CLAIMED, Mention, claim
from simulator.nlu.entities.times import find_times, may_count_from_now
from simulator.nlu.entities.vocabulary import Vocabulary
from simulator.nlu.entities.written_dates import find_written_dates

_MOST_MENTIONS = 24


@dataclass(frozen=True, eq=False)
class Scope:
    """The variables that a message may fill, and which of them the current state asks for."""

    variables: dict[str, Variable]
    cues: dict[str, Cues]
    # Those that this state collects, the missing ones first.
    asked: list[str]
    missing: list[str]
    now: datetime

    def asks_for(self, *types: str) -> bool:
        return any(self.variables[name].type in types for name in self.missing or self.asked)

    @cached_property
    def _key(self) -> Hashable:
        # A variable's cues are one object for each design, so they stand for the variable too.
        return tuple(map(self.cues.get, self.variables)), tuple(self.asked), tuple(self.missing), self.now

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scope) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


@dataclass(frozen=True, eq=False)
class Slots(Scope):
    """A scope, with what the conversation and the design say of its variables."""

    # The values that the variables have, including those that are being asked for again.
    earlier: dict[str, Value]
    # The variables that change only if the message speaks of them. They are not among `variables`.
    settled: dict[str, Variable]
    vocabulary: Vocabulary


def extract_mentions(text: str, slots: Slots) -> list[Mention]:
    return _mentions(text, scope_for(text, slots))


def scope_for(text: str, slots: Slots) -> Scope:
    """All that finding the mentions in this text depends on."""
    now = slots.now if may_count_from_now(fold(text)) else datetime.combine(slots.now, time.min)
    return Scope(slots.variables, slots.cues, slots.asked, slots.missing, now)


@memoised_list
def _mentions(text: str, slots: Scope) -> list[Mention]:
    first = slots.missing[0] if slots.missing else None
    unit = slots.cues[first].unit if first else None
    folded = without_set_phrases(fold(text), asks_for_minutes=unit in (MINUTE, HOUR))
    options = [
        mention
        for name, variable in slots.variables.items()
        if variable.options and variable.type not in ("number", "money", "date", "time", "boolean")
        for mention in find_options(folded, name, variable, name in slots.asked)
    ]
    named = [*_codes(narrow(text), folded, slots, options), *options]
    found = _merged([mention for mention in named if _claims_first(mention, slots)])
    found += _everything(claim(folded, found), slots)
    scales = find_scales(claim(folded, found), _takes_fractions(slots)) if _takes_marks(slots) else []
    rest = claim(folded, [*found, *scales])

    units = {unit for name in slots.variables if (unit := slots.cues[name].unit)}
    # “Two years ago” is a span where one is asked for, or where no variable takes a date.
    if unit or (units and not _has(slots, "date", "time", "datetime")):
        found += [span for span in _numbers(rest, units) if span.unit and not _is_in_date(span, rest, slots)]
        rest = claim(rest, found)
    dates = _dates(rest, folded, slots, options)
    rest = claim(rest, dates)
    wants_time = (first is not None and slots.variables[first].type in ("time", "datetime")) or (
        slots.asks_for("time", "datetime") and not slots.asks_for("number", "money")
    )
    times = find_times(rest, folded, slots.now, wants_time)
    rest = claim(rest, times)

    faint = [m for m in named if m.faint and rest[m.start : m.end] == folded[m.start : m.end]]
    found = _merged([*found, *dates, *times, *faint, *on_scale(_numbers(rest, units), scales)])
    if not any(
        slots.cues[name].has_role("@children") or slots.cues[name].has_role("@adults")
        for name in slots.variables
    ):
        found = as_one_party(found, folded)
    flags = (find_flag(folded, n, v) for n, v in slots.variables.items() if v.type == "boolean")
    return sorted([*found, *filter(None, flags)], key=lambda mention: mention.start)[:_MOST_MENTIONS]


def _has(slots: Scope, *types: str) -> bool:
    return any(variable.type in types for variable in slots.variables.values())


def _takes_marks(slots: Scope) -> bool:
    return _has(slots, "number", "choice")


def _takes_fractions(slots: Scope) -> bool:
    """Whether “4/5” is a mark and not April the 5th."""
    names = slots.missing[:1] if slots.asks_for("date", "datetime") else slots.asked
    if not names and not _has(slots, "date", "datetime"):
        names = list(slots.variables)
    return any(slots.cues[n].top_mark is not None or slots.variables[n].max in (5, 10) for n in names)


def _numbers(rest: str, units: set[Decimal]) -> list[Mention]:
    numbers = with_sign_and_currency(find_numbers(rest), rest)
    return with_units(numbers, rest, units) if units else numbers


def _is_in_date(span: Mention, rest: str, slots: Scope) -> bool:
    """The 3月 of 3月5号 is no span."""
    dates = find_dates(rest, slots.now.date(), asked=False)
    return any(
        date.overlaps(span) and re.search("[日号]|月[底初末\\d]", rest[date.start : date.end])
        for date in dates
    )


def _dates(rest: str, folded: str, slots: Scope, options: list[Mention]) -> list[Mention]:
    first_type = slots.variables[slots.missing[0]].type if slots.missing else None
    # “The third” is a floor, not a date, where a floor is being asked for.
    ordinals = [] if first_type in ("date", "datetime") else [m for m in options if _is_asked(m, slots)]
    short_years = any(slots.cues[name].has_far_dates for name in slots.variables)
    today = slots.now.date()
    dates = despite_typos(lambda text: find_dates(text, today, first_type == "date", short_years), rest)
    dates = [date for date in dates if not any(_is_all_of(option, date, folded) for option in ordinals)]
    if slots.asks_for("date", "datetime"):
        dates += find_written_dates(claim(rest, dates), slots.now.date())
    return with_offsets(dates, rest)


def _everything(rest: str, slots: Scope) -> list[Mention]:
    lists = [n for n in slots.asked if slots.variables[n].type == "list" and slots.variables[n].options]
    return find_everything(rest, lists[0]) if lists else []


def _is_asked(mention: Mention, slots: Scope) -> bool:
    return any(name in slots.asked for name in mention.owners)


def _claims_first(mention: Mention, slots: Scope) -> bool:
    if mention.faint and mention.kind == "code":
        # Plain digits are left for cues to settle where a number is being asked for too.
        return _is_asked(mention, slots) and not (
            mention.value.isdigit() and slots.asks_for("number", "money")
        )
    return not mention.faint


def _is_all_of(option: Mention, date: Mention, text: str) -> bool:
    return text[date.start : date.end].removeprefix("the ") == text[option.start : option.end]


def _codes(narrowed: str, folded: str, slots: Scope, options: list[Mention]) -> list[Mention]:
    found = []
    for name, variable in slots.variables.items():
        if variable.pattern and variable.type in ("text", "list"):
            is_alone = slots.missing[:1] == [name] and variable.type == "text"
            for code in find_codes(narrowed, name, variable.pattern, across_commas=is_alone):
                is_cued = slots.cues[name].strength(surroundings(folded, code, []), counted=False) > 1
                is_cued = is_cued or (name not in slots.asked and _is_listed(code, folded, slots, options))
                shares_digits = code.faint and code.value.isdigit() and slots.asks_for("number", "money")
                if name in slots.asked or not code.faint or (is_cued and code.value.isdigit()):
                    found.append(code if shares_digits or not is_cued else replace(code, faint=False))
    # The variables being collected get the first claim.
    first = [code for code in found if _is_asked(code, slots)]
    return first + [c for c in found if not any(c.overlaps(f) for f in first)]


def _is_listed(code: Mention, text: str, slots: Scope, options: list[Mention]) -> bool:
    """Whether digits stand by themselves among other details, as in “Sam Sample, 12345”."""
    if not code.value.isdigit() or slots.asks_for("number", "money", "date", "time", "datetime"):
        return False
    others = claim(text, [code])
    # “No, 1500” corrects a number, whatever pattern it happens to fit.
    corrects = CORRECTION.search(others) or read_builtin(others).intent == "deny"
    has_others = CLAIMED in text or bool(content_words(others))
    return surroundings(text, code, options).is_bare and has_others and not corrects


def _merged(mentions: list[Mention]) -> list[Mention]:
    """Resolves overlaps: the longest mention stays, and those of the same stretch pool their owners."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda m: m.start - m.end)[: _MOST_MENTIONS * 4]:
        clash = next((k for k in kept if mention.overlaps(k)), None)
        if clash is None:
            kept.append(mention)
        elif (clash.start, clash.end) == (mention.start, mention.end):
            main = mention if mention.kind == "number" else clash
            kept[kept.index(clash)] = replace(main, owners=mention.owners | clash.owners)
    return kept
