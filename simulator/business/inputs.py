"""The inputs of a business case, with defaults for whatever the design leaves out."""

from dataclasses import dataclass

from designer.i18n import tr
from designer.model import Design
from designer.model.business import INPUT_LABELS, Estimate, InputName
from simulator.batches.assumptions import Basis, basis_of
from simulator.business.units import Unit, Units

# Each is the low end, the value and the high end. They are round placeholders, and come from no survey.
_Default = tuple[float, float, float]
_COUNTS: dict[InputName, _Default] = {
    "conversations": (2000, 3000, 4000),
    "minutes": (4, 6, 8),
    "input_tokens": (750, 1500, 3000),
    "output_tokens": (50, 100, 200),
}
_DOLLARS: dict[InputName, _Default] = {
    "hourly_cost": (20, 30, 40),
    "harm_cost": (20, 50, 150),
    "build_cost": (20_000, 30_000, 60_000),
    "running_cost": (500, 1000, 2000),
    "input_price": (0.2, 1, 3),
    "output_price": (1, 4, 15),
}
_YUAN: dict[InputName, _Default] = {
    "hourly_cost": (35, 50, 70),
    "harm_cost": (50, 100, 300),
    "build_cost": (50_000, 80_000, 160_000),
    "running_cost": (1000, 2000, 4000),
    "input_price": (0.5, 2, 6),
    "output_price": (2, 8, 24),
}
# The currencies in which the defaults are of a sensible size.
SUITED_CURRENCIES = ("USD", "CNY", "EUR", "GBP", "CAD", "AUD", "NZD", "SGD", "CHF")
# How far to either side a number reaches that was given with no range.
USUAL_REACH = 0.25


@dataclass(frozen=True)
class Input:
    place: tuple[str, ...]
    label: str
    unit: Unit
    low: float
    value: float
    high: float
    basis: Basis
    units: Units

    @property
    def name(self) -> str:
        return ".".join(self.place[1:])

    @property
    def text(self) -> str:
        return self.text_of(self.value)

    def text_of(self, number: float) -> str:
        return self.units.text(number, self.unit, 3 if self.unit == "share" else 12)

    @property
    def range_text(self) -> str:
        return self.units.span(self.low, self.high, self.unit, 3 if self.unit == "share" else 6)


def basis_at(design: Design, place: tuple[str, ...], given: Estimate | None) -> Basis:
    """A default is never measured, whatever the design's marks say."""
    return basis_of(design, ".".join(place), is_set=True) if given else "default"


def ends_of(given: Estimate, basis: Basis) -> tuple[float, float, float]:
    """A measured number with no range is exact."""
    value, reach = float(given.value), 0 if basis == "measured" else USUAL_REACH
    low = value * (1 - reach) if given.low is None else float(given.low)
    return low, value, value * (1 + reach) if given.high is None else float(given.high)


def inputs_of(design: Design, units: Units) -> dict[str, Input]:
    """All but the mix of requests, whose default comes from a batch."""
    defaults, found = _COUNTS | (_YUAN if units.currency == "CNY" else _DOLLARS), dict[str, Input]()
    for name, label in INPUT_LABELS.items():
        place, given = ("business", name), getattr(design.business, name)
        basis = basis_at(design, place, given)
        low, value, high = ends_of(given, basis) if given else defaults[name]
        low = max(low, 1) if name == "conversations" else low
        unit: Unit = "number" if name in _COUNTS else "money"
        found[name] = Input(place, tr(label), unit, low, value, high, basis, units)
    return found
