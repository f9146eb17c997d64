"""A batch's counts. They are integers or decimals, so the order of adding cannot change them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Context, Decimal
from typing import Literal, NamedTuple, TypeVar

from simulator.batches.random_walk import Walk
from simulator.batches.service import Service
from simulator.batches.typist import Misreading
from simulator.kernel import Program
from simulator.statespace import Effect, End
from simulator.statespace.effects import Result

T = TypeVar("T")

# Times are rounded to three significant digits, which bounds the size of their histogram.
_THREE_DIGITS = Context(prec=3)
_MOST_MISREADINGS = 500

Fate = Literal["served", "harmed", "handed_over", "left"]


class Kind(NamedTuple):
    """A class of conversations with the same persona, end and setbacks."""

    persona: str
    end: End
    with_a_person: bool
    # The calls, waits and asks that failed, and did not succeed on a later visit.
    setbacks: tuple[Result, ...]
    # Where it or its failed task stopped, or the state that led to the end state.
    last_turning: str
    service: Service
    # The last task to fail or be dropped, unless it succeeded later, with that ending. Empty if none.
    failed_task: tuple[str, ...] = ()
    # The task or intent that the customer came for, if any.
    request: str = ""
    # A `Blame`, for a typed conversation that was not served.
    blame: str = ""

    @property
    def fate(self) -> Fate:
        if self.service.served or self.service.harmed:
            return "served" if self.service.served else "harmed"
        return "handed_over" if self.with_a_person else "left"


class Misread(NamedTuple):
    """In how many conversations a sentence was misread, and how many of those were lost to understanding."""

    runs: int
    lost: int
    # The first that was lost, or else the first.
    run: int

    def plus(self, later: "Misread") -> "Misread":
        run = later.run if later.lost and not self.lost else self.run
        return Misread(self.runs + later.runs, self.lost + later.lost, run)


@dataclass
class Totals:
    first_run: int
    runs: int = 0
    steps: int = 0
    turns: int = 0
    seconds: Decimal = Decimal(0)
    model_calls: int = 0

    def add(self, other: "Totals", times: int = 1) -> None:
        self.runs += other.runs * times
        self.steps += other.steps * times
        self.turns += other.turns * times
        self.seconds += other.seconds * times
        self.model_calls += other.model_calls * times


@dataclass
class Tally:
    kinds: dict[Kind, Totals] = field(default_factory=dict)
    effects: Counter[Effect] = field(default_factory=Counter)
    first_run_in: dict[str, int] = field(default_factory=dict)
    turns: Counter[int] = field(default_factory=Counter)
    seconds: Counter[Decimal] = field(default_factory=Counter)
    # The costliest come first. Rare ones are dropped, so that memory does not grow.
    misreadings: dict[Misreading, Misread] = field(default_factory=dict)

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
        for misreading, count in later.misreadings.items():
            self.note(misreading, count)
        ranked = sorted(
            self.misreadings.items(), key=lambda each: (-each[1].lost, -each[1].runs, each[1].run)
        )
        self.misreadings = dict(ranked[:_MOST_MISREADINGS])

    def note(self, misreading: Misreading, count: Misread) -> None:
        earlier = self.misreadings.get(misreading)
        self.misreadings[misreading] = earlier.plus(count) if earlier else count


def summary(program: Program, walk: Walk, effects: Sequence[Effect], run: int = 0) -> tuple[Kind, Totals]:
    happened = [effects[number] for number in walk.effects]
    latest = dict(result for effect in happened for result in effect.results)
    setbacks = tuple(result for result in latest.items() if result[1])
    path, with_a_person = (
        [s for effect in happened for s in effect.entered],
        any(e.handed_off for e in happened),
    )
    last_turning = path[-2:][0] if path and walk.end.reason == "end" else walk.end.state
    failed_task, steps_before = _failed_task(happened) if program.tasks else ((), 0)
    if steps_before and walk.end.reason in ("tasks_over", "task_ending"):
        last = program.nodes[path[steps_before - 1]]
        only_says_so = last.kind == "end" or (last.kind == "step" and last.dead_end)
        last_turning = path[max(steps_before - 1 - only_says_so, 0)]
    else:
        failed_task = ()
    kind = Kind(
        walk.persona,
        walk.end,
        with_a_person,
        setbacks,
        last_turning,
        walk.service,
        failed_task,
        walk.request,
        walk.blame,
    )
    steps, turns = sum(effect.steps for effect in happened), sum(effect.turns for effect in happened)
    seconds = sum((effect.seconds for effect in happened), Decimal(0))
    return kind, Totals(run, 1, steps, turns, seconds, sum(len(effect.model_calls) for effect in happened))


def _failed_task(happened: list[Effect]) -> tuple[tuple[str, ...], int]:
    """With the number of states entered until then. Of tasks that end together, it is the innermost."""
    entered, failures = 0, dict[str, tuple[int, str]]()
    for effect in happened:
        for (task, ending), after in zip(effect.tasks_ended, effect.ended_after, strict=True):
            failures.pop(task, None)
            if ending != "success":
                failures[task] = entered + after, ending
        entered += len(effect.entered)
    if not failures:
        return (), 0
    task = max(failures, key=lambda name: failures[name][0])
    return (task, failures[task][1]), failures[task][0]


def grouped(runs: Iterable[tuple[int, T]]) -> dict[T, list[int]]:
    """Run numbers by result. Most runs repeat an earlier one, so each result is processed only once."""
    groups: dict[T, list[int]] = {}
    for run, each in runs:
        groups.setdefault(each, []).append(run)
    return groups


def tally_of(program: Program, walks: Iterable[tuple[int, Walk]], effects: Sequence[Effect]) -> Tally:
    """The walks come with their run numbers, in order. `effects` may grow as they are made."""
    tally, counts, first_runs = Tally(), Counter[int](), dict[int, int]()
    for walk, runs in grouped(walks).items():
        kind, one = summary(program, walk, effects, runs[0])
        tally.kinds.setdefault(kind, Totals(runs[0])).add(one, len(runs))
        tally.turns[one.turns] += len(runs)
        tally.seconds[_THREE_DIGITS.plus(one.seconds)] += len(runs)
        for misreading in walk.misreadings:
            tally.note(misreading, Misread(len(runs), len(runs) * (walk.blame == "understanding"), runs[0]))
        for number in walk.effects:
            counts[number] += len(runs)
            first_runs.setdefault(number, runs[0])
    for number, run in first_runs.items():
        tally.effects[effects[number]] = counts[number]
        for state in effects[number].entered:
            tally.first_run_in.setdefault(state, run)
    return tally
