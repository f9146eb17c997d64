"""A batch's counts. They are integers or decimals, so the order of adding cannot change them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Context, Decimal
from typing import NamedTuple, TypeVar

from simulator.batches.random_walk import Walk
from simulator.statespace import Effect, End
from simulator.statespace.effects import Result

T = TypeVar("T")

# Times are rounded to three significant digits, which bounds the size of their histogram.
_THREE_DIGITS = Context(prec=3)


class Kind(NamedTuple):
    """A class of conversations with the same persona, end and setbacks."""

    persona: str
    end: End
    with_a_person: bool
    # The calls, waits and asks that failed, and did not succeed on a later visit.
    setbacks: tuple[Result, ...]
    # Where it stopped, or the state that led to its end state.
    last_turning: str


@dataclass
class Totals:
    first_run: int
    runs: int = 0
    steps: int = 0
    turns: int = 0
    seconds: Decimal = Decimal(0)

    def add(self, other: "Totals", times: int = 1) -> None:
        self.runs += other.runs * times
        self.steps += other.steps * times
        self.turns += other.turns * times
        self.seconds += other.seconds * times


@dataclass
class Tally:
    kinds: dict[Kind, Totals] = field(default_factory=dict)
    effects: Counter[Effect] = field(default_factory=Counter)
    first_run_in: dict[str, int] = field(default_factory=dict)
    turns: Counter[int] = field(default_factory=Counter)
    seconds: Counter[Decimal] = field(default_factory=Counter)

    @property
    def runs(self) -> int:
        return self.turns.total()

    def add(self, later: "Tally") -> None:
        for kind, theirs in later.kinds.items():
            self.kinds.setdefault(kind, Totals(theirs.first_run)).add(theirs)
        self.effects.update(later.effects)
        self.turns.update(later.turns)
        self.seconds.update(later.seconds)
        self.first_run_in = later.first_run_in | self.first_run_in


def summary(walk: Walk, effects: Sequence[Effect], run: int = 0) -> tuple[Kind, Totals]:
    happened = [effects[number] for number in walk.effects]
    latest = dict(result for effect in happened for result in effect.results)
    setbacks = tuple(result for result in latest.items() if result[1])
    last_two = [state for effect in happened for state in effect.entered][-2:]
    last_turning = last_two[0] if last_two and walk.end.reason == "end" else walk.end.state
    kind = Kind(walk.persona, walk.end, any(effect.handed_off for effect in happened), setbacks, last_turning)
    steps, turns = sum(len(effect.entered) for effect in happened), sum(effect.turns for effect in happened)
    return kind, Totals(run, 1, steps, turns, sum((effect.seconds for effect in happened), Decimal(0)))


def grouped(runs: Iterable[tuple[int, T]]) -> dict[T, list[int]]:
    """Run numbers by result. Most runs repeat an earlier one, so each result is processed only once."""
    groups: dict[T, list[int]] = {}
    for run, each in runs:
        groups.setdefault(each, []).append(run)
    return groups


def tally_of(walks: Iterable[tuple[int, Walk]], effects: Sequence[Effect]) -> Tally:
    """The walks come with their run numbers, in order. `effects` may grow as they are made."""
    tally, counts, first_runs = Tally(), Counter[int](), dict[int, int]()
    for walk, runs in grouped(walks).items():
        kind, one = summary(walk, effects, runs[0])
        tally.kinds.setdefault(kind, Totals(runs[0])).add(one, len(runs))
        tally.turns[one.turns] += len(runs)
        tally.seconds[_THREE_DIGITS.plus(one.seconds)] += len(runs)
        for number in walk.effects:
            counts[number] += len(runs)
            first_runs.setdefault(number, runs[0])
    for number, run in first_runs.items():
        tally.effects[effects[number]] = counts[number]
        for state in effects[number].entered:
            tally.first_run_in.setdefault(state, run)
    return tally
