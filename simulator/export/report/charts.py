"""The geometry of the business case's two charts. The templates draw them, so their text is masked."""

from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

from simulator.business import BusinessCase
from simulator.business.inputs import Input

# The plot's edges, in a picture of 480 by 240.
_LEFT, _RIGHT, _TOP, _BOTTOM = 88, 466, 10, 196
_MOST_STEPS, _MOST_BARS = 5, 6


class Tick(NamedTuple):
    at: float
    text: str


@dataclass(frozen=True)
class PaybackLine:
    # The points of the line, and of the polygon around its range.
    line: str
    band: str
    months: list[Tick]
    sums: list[Tick]
    zero: float
    # Where the line crosses zero, if it does within the picture.
    pays_back_at: float | None
    left: int = _LEFT
    right: int = _RIGHT
    bottom: int = _BOTTOM


class Bar(NamedTuple):
    """An input's swing. Positions are percentages of the width, and the worse end is on the left."""

    input: Input
    start: float
    end: float
    # The input's value at each end, and the gain that it gives.
    worse: tuple[str, str]
    better: tuple[str, str]


class Tornado(NamedTuple):
    middle: float
    bars: list[Bar]


def payback_line(case: BusinessCase) -> PaybackLine:
    balances, last = case.balances, case.balances[-1].month
    least, most = min(0, *(each.low for each in balances)), max(0, *(each.high for each in balances))
    step = _round_step((most - least or 1) / _MOST_STEPS)
    first, final = floor(least / step), max(ceil(most / step), floor(least / step) + 1)

    def x(month: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * month / last, 1)

    def y(money: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (money / step - first) / (final - first), 1)

    edge = [*((e.month, e.high) for e in balances), *((e.month, e.low) for e in reversed(balances))]
    payback = case.figures["payback"].value
    return PaybackLine(
        " ".join(f"{x(each.month)},{y(each.value)}" for each in balances),
        " ".join(f"{x(month)},{y(money)}" for month, money in edge),
        [Tick(x(month), str(month)) for month in range(0, last + 1, max(last // 6, 1))],
        [Tick(y(n * step), case.units.money(n * step, 3)) for n in range(first, final + 1)],
        y(0),
        x(payback) if payback <= last else None,
    )


def _round_step(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def tornado(case: BusinessCase) -> Tornado:
    swings, usual, units = case.swings[:_MOST_BARS], case.figures["first_year"].value, case.units
    gains = [usual, *(gain for each in swings for gain in (each.at_low, each.at_high))]

    def at(gain: float) -> float:
        return round(100 * (gain - min(gains)) / (max(gains) - min(gains) or 1), 1)

    bars = []
    for each in swings:
        ends = sorted([(each.at_low, each.input.low), (each.at_high, each.input.high)])
        worse, better = ((units.text(value, each.input.unit, 3), units.money(gain)) for gain, value in ends)
        bars.append(Bar(each.input, at(min(ends[0][0], usual)), at(max(ends[1][0], usual)), worse, better))
    return Tornado(at(usual), bars)
