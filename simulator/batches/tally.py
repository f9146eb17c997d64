"""The counts that a batch keeps. They are whole or decimal, so the order of adding cannot change them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Context, Decimal
from typing import NamedTuple

from simulator.batches.walking import Walk
from simulator.situations import Effect, End

# Times are counted to three digits, which bounds how many different ones there can be.
_ROUGHLY = Context(prec=3)


class Kind(NamedTuple):
    """Conversations that went alike."""

    persona: str
    end: End
    with_a_person: bool
    # The last state whose work failed, if any did.
    trouble: str


@dataclass
class Totals:
    first_run: int
    runs: int = 0
    steps: int = 0
    turns: int = 0
    seconds: Decimal = Decimal(0)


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
            ours = self.kinds.setdefault(kind, Totals(theirs.first_run))
            ours.runs += theirs.runs
            ours.steps += theirs.steps
            ours.turns += theirs.turns
            ours.seconds += theirs.seconds
        self.effects.update(later.effects)
        self.turns.update(later.turns)
        self.seconds.update(later.seconds)
        self.first_run_in = later.first_run_in | self.first_run_in


def tally_of(walks: Iterable[tuple[int, Walk]], effects: Sequence[Effect]) -> Tally:
    """The walks come with their run numbers, in order. `effects` may grow as they are made."""
    tally, counts, eventful = Tally(), Counter[int](), set[int]()
    for run, walk in walks:
        known = len(counts)
        counts.update(walk.effects)
        if len(counts) > known:
            eventful.update(n for n in walk.effects if effects[n].troubles or effects[n].handed_off)
            for state in (state for number in walk.effects for state in effects[number].entered):
                tally.first_run_in.setdefault(state, run)
        with_a_person, trouble = False, ""
        for effect in (effects[number] for number in walk.effects if number in eventful):
            with_a_person = with_a_person or effect.handed_off
            trouble = effect.troubles[-1] if effect.troubles else trouble
        kind = Kind(walk.persona, walk.end, with_a_person, trouble)
        totals = tally.kinds.get(kind) or tally.kinds.setdefault(kind, Totals(run))
        totals.runs += 1
        totals.steps += walk.steps
        totals.turns += walk.turns
        totals.seconds += walk.seconds
        tally.turns[walk.turns] += 1
        tally.seconds[_ROUGHLY.plus(walk.seconds)] += 1
    tally.effects.update({effects[number]: count for number, count in counts.items()})
    return tally
