"""Random draws that are keyed by what is asked, so that two designs stay paired after their paths part."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate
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

    __slots__ = ("_cuts", "_weighted", "size", "topic")

    def __init__(self, about: int, weighted: Sequence[tuple[T, Decimal]]) -> None:
        self.topic = about
        self._weighted = [each for each in weighted if each[1]]
        self.size, self._cuts = len(self._weighted), list[float]()
        if self.size > 1:
            *sums, total = accumulate(weight for _, weight in self._weighted)
            self._cuts = [float(part / total) for part in sums]

    def pick(self, roll: float) -> int:
        return bisect_right(self._cuts, roll)

    def option(self, number: int) -> T:
        return self._weighted[number][0]

    def chances(self) -> Iterator[tuple[int, float]]:
        total = sum(weight for _, weight in self._weighted)
        return ((number, float(weight / total)) for number, (_, weight) in enumerate(self._weighted))


class Spread:
    """A uniform draw below `count`, rounded down to the nearest of `starts`."""

    def __init__(self, about: int, count: int, starts: Sequence[int]) -> None:
        self.topic, self.size, self._count, self._starts = about, len(starts), count, starts

    def pick(self, roll: float) -> int:
        number = int(roll * self._count)
        return number if self.size == self._count else self._starts[bisect_right(self._starts, number) - 1]

    def chance(self, start: int) -> float:
        if self.size == self._count:
            return 1 / self._count
        following = bisect_right(self._starts, start)
        return ((self._starts[following] if following < self.size else self._count) - start) / self._count

    def chances(self) -> Iterator[tuple[int, float]]:
        return ((start, self.chance(start)) for start in self._starts)
