"""Arrows whose labels are ranges such as “Over 1,000”, keys such as “Press 0”, or “Otherwise”."""

import operator
import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from designer.model.consent import is_otherwise
from designer.text.folding import fold
from simulator.nlu.entities.numerals import find_numbers

_Test = Callable[[Decimal], bool]

# In a label whose numbers read "#". The first that fits counts.
_BOUNDS = {  # not shown
    r"at most\W+#|up to\W+#|no more than\W+#|<=|≤|#.*or (?:less|fewer|under|below)|within\W+#"
    r"|不[超高多大][过于]|至多|以内|及以下": operator.le,
    r"at least\W+#|no less than\W+#|>=|≥|# ?\+|#.*(?:or|and) (?:more|over|above|up)"
    r"|不[低少小]于|至少|以上": operator.ge,
    r"(?:over|above|(?:more|greater|older|longer) than|exceeds)\W+#|>|超[过出]|[大高多]于": operator.gt,
    r"(?:under|below|(?:less|fewer|younger) than)\W+#|<|[低少小]于|不[足满到]|以下": operator.lt,
}
_BETWEEN = re.compile(r"#\W*(?:[-–~到至]|to|and)\W*#")  # not shown
_KEY = re.compile(r"(?:press(?:es)?|key|dial|dtmf|option|按|选项) ?([\d*#])(?!\d)")  # not shown
_NEGATED = re.compile(r"\bnot\b|[未没]")
_UNIT = re.compile(
    r"\b(?:minute|hour|day|week|month|year|kg|kilo|gram|mile|km)|分钟|小时|[天周月年]|公[斤里]"
)


def label_for_number(text: str, labels: Sequence[str]) -> str | None:
    """The label whose range holds the one number of a reply, if all the labels are ranges or “Otherwise”."""
    ranges = {label: _range_of(label) for label in labels if not is_otherwise(label)}
    if not ranges or not all(ranges.values()):
        return None
    shape, numbers = _numbers_in(text)
    # “Over a thousand” gives a range of its own.
    if len(numbers) != 1 or any(re.search(bound, shape) for bound in _BOUNDS):
        return None
    # “2 months” is not under “30 days”.
    if not set(_UNIT.findall(shape)) <= set(_UNIT.findall(fold(" ".join(ranges)))):
        return None
    held = (label for label, holds in ranges.items() if holds and holds(numbers[0]))
    return next(held, next(filter(is_otherwise, labels), None))


def _numbers_in(text: str) -> tuple[str, list[Decimal]]:
    shape = re.sub(r"(?<=\d) ?[-–~] ?(?=\W?\d)", " to ", fold(text))
    found = sorted((each for each in find_numbers(shape) if not each.faint), key=lambda each: each.start)
    for each in reversed(found):
        shape = f"{shape[: each.start]}#{shape[each.end :]}"
    return shape, [each.value for each in found]


def _range_of(label: str) -> _Test | None:
    shape, numbers = _numbers_in(label)
    if _NEGATED.search(shape):
        return None
    if len(numbers) == 2 and _BETWEEN.search(shape):
        return lambda number: numbers[0] <= number <= numbers[1]
    compare = next((each for bound, each in _BOUNDS.items() if re.search(bound, shape)), None)
    return (lambda number: bool(compare(number, numbers[0]))) if compare and len(numbers) == 1 else None


def label_for_the_rest(text: str, labels: Sequence[str]) -> str | None:
    """“Otherwise”, for a reply that no other label fits. Beside ranges, only a number can show that."""
    is_said = re.search(r"\w", text) and not any(map(_range_of, labels))
    return next(filter(is_otherwise, labels), None) if is_said else None


def labels_by_key(labels: Sequence[str]) -> dict[str, str]:
    """Labels such as “Press 0”, by their key. A digit is then that key, and not a place in the list."""
    return {found[1]: label for label in labels if (found := _KEY.match(fold(label)))}
