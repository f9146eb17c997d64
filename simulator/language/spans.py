"""A span of time that is given in another unit than the one its variable counts: “two years” as months."""

import re
from decimal import Decimal

from designer.likeness.wording import fold, name_as_words
from designer.model import Variable
from designer.values import show
from simulator.language.mentions import Mention

# Each unit with its length in minutes. A month is a twelfth of a year.
_UNITS = {
    r"minutes?|mins?\b|分钟": Decimal(1),
    r"hours?|hrs?\b|小时|钟头": Decimal(60),
    r"days?|天": Decimal(1440),
    r"weeks?|星期|周(?!岁)": Decimal(10_080),
    r"months?|月": Decimal(43_800),
    r"years?|年": Decimal(525_600),
}
_UNIT = "|".join(_UNITS)
_AFTER_A_NUMBER = re.compile(rf"( and a half|个?半)?[ -]?(?:多?个多?)?({_UNIT})( and a half|半)?")
_WITHOUT_A_NUMBER = re.compile(rf"\b(half an?|an?) ({_UNIT})( and a half)?")
_HALF = Decimal("0.5")


def span_in_its_unit(text: str, numbers: list[Mention], name: str, variable: Variable) -> Decimal | None:
    """For folded text. None unless the variable's name has one unit, and the text has another."""
    title = fold(variable.label or name_as_words(name))
    own = [size for unit, size in _UNITS.items() if re.search(rf"(?<![a-z])(?:{unit})", title)]
    parts = [
        (number.value + _HALF * bool(found[1] or found[3]), _size(found[2]))
        for number in numbers
        if number.kind == "number" and (found := _AFTER_A_NUMBER.match(text, number.end))
    ] or [
        ((_HALF if "half" in found[1] else Decimal(1)) + _HALF * bool(found[3]), _size(found[2]))
        for found in _WITHOUT_A_NUMBER.finditer(text)
    ]
    sizes = [size for _, size in parts]
    # Two spans in one unit are a correction or a range, which is not a sum.
    if len(own) != 1 or not set(sizes) - set(own) or len(set(sizes)) < len(sizes):
        return None
    return Decimal(show(round(sum((count * size for count, size in parts), Decimal(0)) / own[0], 2)))


def _size(word: str) -> Decimal:
    return next(size for unit, size in _UNITS.items() if re.fullmatch(unit, word))
