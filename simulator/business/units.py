"""A design's currency, and how money, hours, months and shares are written."""

import re
from dataclasses import dataclass
from math import floor, isinf, log10
from typing import Literal

from babel.numbers import get_currency_symbol

from designer.analysis.labels import percent
from designer.i18n import tr, trc
from designer.model import Design
from designer.values import leaves
from simulator.nlu.entities.cues import Cues
from simulator.nlu.entities.currencies import currencies_in

Unit = Literal["money", "hours", "months", "share", "number"]

_OF_THE_LANGUAGE = {"en": "USD", "zh": "CNY"}
_SIGN = re.compile(r"(?:\b(?:hk|ca?|au?|sg?|nt|nz|us|r))?\$|[€£¥₩₹₽฿₺]")


def currency_of(design: Design) -> str:
    """The one that is set, else the one that its sums of money are in, else that of its language."""
    if design.business.currency:
        return design.business.currency
    sums = (name for name, variable in design.variables.items() if variable.type == "money")
    lines = leaves([[each.say for each in design.flow.states.values()]])
    shown = " ".join([*lines, *(each.show for each in design.variables.values())]).lower()
    named = frozenset().union(*(Cues(design, name).currencies for name in sums))
    named = named or currencies_in(" ".join(_SIGN.findall(shown)))
    usual = _OF_THE_LANGUAGE[design.language]
    return next(code for code in (usual, "USD", "CNY", *sorted(named)) if code in named or not named)


def rounded(number: float, digits: int) -> str:
    """To so many significant digits, with no exponent and no zeros after the point."""
    if abs(number) < 1e-9:
        return "0"
    places = digits - 1 - floor(log10(abs(number)))
    text = f"{round(number, places):,.{max(places, 0)}f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")


@dataclass(frozen=True)
class Units:
    currency: str
    symbol: str

    @classmethod
    def of(cls, design: Design) -> "Units":
        currency = currency_of(design)
        return cls(currency, get_currency_symbol(currency, design.language))

    def money(self, amount: float, digits: int = 2) -> str:
        number = rounded(abs(amount), digits)
        if "." in number or (abs(amount) < 10 and number != "0"):
            # Small sums keep their cents, which two digits would drop.
            whole, _, cents = rounded(abs(amount), max(digits, 3 if abs(amount) >= 1 else 2)).partition(".")
            number = f"{whole}.{cents:0<2}" if cents else whole
        sign, gap = "−" * (amount < 0 and number != "0"), " " * self.symbol[-1].isalpha()
        return f"{sign}{self.symbol}{gap}{number}"

    def text(self, number: float, unit: Unit, digits: int = 2) -> str:
        """Two digits are all that an estimate deserves. Arithmetic asks for more, so that it adds up."""
        if unit == "money":
            return self.money(number, digits)
        if unit == "share":
            return f"{rounded(number * 100, digits)}%" if digits > 2 else percent(number)
        if isinf(number):
            return tr("never")
        shown = rounded(number, digits)
        if unit == "months":
            return tr("1 month") if shown == "1" else tr("{number} months", number=shown)
        if unit == "hours":
            return tr("1 hour") if shown == "1" else tr("{number} hours", number=shown)
        return shown

    def span(self, low: float, high: float, unit: Unit, digits: int = 2) -> str:
        first, last = self.text(low, unit, digits), self.text(high, unit, digits)
        if first == last:
            return first
        if unit in ("hours", "months") and not isinf(high):
            first = rounded(low, digits)
        return trc("range", "{low} to {high}", low=first, high=last)
