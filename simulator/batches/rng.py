"""Random draws that are keyed by what is asked, so that two designs stay paired after their paths part."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate, pairwise
from typing import Generic, TypeVar

T = TypeVar("T")

_BITS = 2**64 - 1
_STRIDE = 0x9E3779B97F4A7C15


@lru_cache(maxsize=8192)
def topic(*words: object) -> int:
    return int.from_bytes(blake2b(repr(words).encode(), digest_size=8).digest())


def _scrambled(number: int) -> int:
    """SplitMix64's output function."""
    number = ((number ^ (number >> 30)) * 0xBF58476D1CE4E5B9) & _BITS
    number = ((number ^ (number >> 27)) * 0x94D049BB133111EB) & _BITS
    return number ^ (number >> 31)


class KeyedRandom:
    """A roll depends only on the seed, the run, the topic and how often that topic has come up."""

    def __init__(self, seed: int, run: int) -> None:
        self._run = _scrambled((topic("seed", seed) + run * _STRIDE) & _BITS)
        self._places: dict[int, int] = {}

    def roll(self, about: int) -> float:
        places = self._places
        place = places[about] = ((places.get(about) or self._run ^ about) + _STRIDE) & _BITS
        return (_scrambled(place) >> 11) * 2.0**-53


class Draw(Generic[T]):
    """Options with weights. One with no weight is left out."""

    __slots__ = ("_cuts", "_options", "_weights", "size", "topic")

    def __init__(self, about: int, weighted: Sequence[tuple[T, Decimal]]) -> None:
        self.topic = about
        self._options = [option for option, weight in weighted if weight]
        self._weights = [weight for _, weight in weighted if weight]
        self.size = len(self._options)
        sums = list(accumulate(self._weights))
        self._cuts = [float(part / sums[-1]) for part in sums[:-1]]

    def pick(self, roll: float) -> int:
        return bisect_right(self._cuts, roll)

    def option(self, number: int) -> T:
        return self._options[number]

    def chances(self) -> Iterator[tuple[int, float]]:
        total = sum(self._weights)
        return ((number, float(weight / total)) for number, weight in enumerate(self._weights))


class Spread:
    """A uniform draw below `count`, rounded down to the nearest of `starts`."""

    def __init__(self, about: int, count: int, starts: Sequence[int]) -> None:
        self.topic, self.size, self._count, self._starts = about, len(starts), count, starts

    def pick(self, roll: float) -> int:
        return self._starts[bisect_right(self._starts, int(roll * self._count)) - 1]

    def chances(self) -> Iterator[tuple[int, float]]:
        return ((start, (end - start) / self._count) for start, end in pairwise([*self._starts, self._count]))
