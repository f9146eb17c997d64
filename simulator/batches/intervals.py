"""Rates and differences, with their 95% intervals."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from math import sqrt
from statistics import NormalDist
from typing import TypeVar

N = TypeVar("N", int, Decimal)

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Rate:
    count: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Difference:
    before: float
    after: float
    low: float
    high: float

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def is_noise(self) -> bool:
        return self.low <= 0 <= self.high


def wilson(count: int, runs: int) -> Rate:
    middle = (count + _Z**2 / 2) / (runs + _Z**2)
    reach = _Z * sqrt(count * (runs - count) / runs + _Z**2 / 4) / (runs + _Z**2)
    return Rate(
        count, count / runs, middle - reach if count else 0.0, middle + reach if count < runs else 1.0
    )


def paired_rates(before: int, gained: int, lost: int, runs: int) -> Difference:
    """Agresti and Min's interval for matched pairs, which adds half a pair to each of the four cells."""
    pairs = runs + 2
    middle = (gained - lost) / pairs
    reach = _Z * sqrt(gained + lost + 1 - (gained - lost) ** 2 / pairs) / pairs
    return Difference(
        before / runs, (before + gained - lost) / runs, max(middle - reach, -1), min(middle + reach, 1)
    )


def paired_means(before: float, changes: float, squares: float, runs: int) -> Difference:
    """From the sums of the first side, of each pair's change, and of that change's square."""
    change = changes / runs
    reach = _Z * sqrt(max(squares / runs - change**2, 0) / max(runs - 1, 1))
    return Difference(before / runs, before / runs + change, change - reach, change + reach)


def percentile(counts: Mapping[N, int], share: float) -> N:
    """The least value that at least this share of the counted ones do not exceed."""
    wanted, values = share * sum(counts.values()), sorted(counts)
    for value in values:
        wanted -= counts[value]
        if wanted <= 0:
            break
    return value
