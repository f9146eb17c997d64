"""Runs a batch on one core or several, and gives its rates."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil
from time import perf_counter
from typing import TypeVar, get_args

from designer.errors import InputError
from designer.i18n import tr
from designer.model import validate
from designer.text.encoder import Encoder, current_encoder
from designer.values import from_json, to_json
from simulator.batches.blame import Blame, Blamer
from simulator.batches.intervals import Rate, wilson
from simulator.batches.random_walk import blamed, play_run
from simulator.batches.simulation import Simulation
from simulator.batches.tally import Fate, Kind, Tally, tally_of
from simulator.batches.workers import in_workers
from simulator.conversation.history import Record
from simulator.conversation.verdict import Verdict, best_verdict
from simulator.jobs import Report, unwatched
from simulator.kernel import Program

Name = TypeVar("Name", bound=str)

USUAL_RUNS, USUAL_SEED = 1000, 0
MOST_RUNS = 10_000_000
MOST_JOBS = 64

_RUNS_BETWEEN_REPORTS = 25
_RUNS_IN_A_SPAN = 5000
# A worker reports only when it has finished a span, and takes seconds to start.
_TYPED_RUNS_IN_A_SPAN, _TYPED_RUNS_WORTH_A_WORKER = 50, 250


@dataclass(frozen=True)
class Batch:
    program: Program
    seed: int
    tally: Tally
    seconds: float
    # Conversations with a model cannot be played again from their seed, so they are kept.
    kept: dict[int, list[Record]] = field(default_factory=dict)
    typed: bool = False

    @property
    def runs(self) -> int:
        return self.tally.runs

    @property
    def mean_steps(self) -> float:
        return sum(totals.steps for totals in self.tally.kinds.values()) / self.runs

    @property
    def goal_rate(self) -> Rate:
        """How often the verdict is the best that the design allows."""
        return self.verdicts.get(best_verdict(self.program.design), wilson(0, self.runs))

    @property
    def served(self) -> Rate:
        return self._rate(lambda kind: kind.service.served)

    @property
    def harmed(self) -> Rate:
        return self._rate(lambda kind: kind.service.harmed)

    @property
    def misunderstood(self) -> Rate:
        return self._rate(lambda kind: kind.blame == "understanding")

    @property
    def fates(self) -> dict[Fate, Rate]:
        """Each conversation has one."""
        return dict.fromkeys(get_args(Fate), wilson(0, self.runs)) | self._rates(lambda kind: [kind.fate])

    @property
    def blames(self) -> dict[str, Rate]:
        """In a typed batch, each conversation that was not served has one."""
        never = dict.fromkeys(get_args(Blame) if self.typed else (), wilson(0, self.runs))
        return never | self._rates(lambda kind: filter(None, [kind.blame]))

    @property
    def verdicts(self) -> dict[Verdict, Rate]:
        return self._rates(lambda kind: [kind.end.verdict])

    @property
    def violations(self) -> dict[str, Rate]:
        never = dict.fromkeys(self.program.design.constraints, wilson(0, self.runs))
        return never | self._rates(lambda kind: kind.end.violations)

    @property
    def outcomes(self) -> dict[str, Rate]:
        return self._rates(lambda kind: [kind.end.outcome])

    @property
    def ends(self) -> dict[str, Rate]:
        return self._rates(lambda kind: filter(None, [kind.end.state]))

    @property
    def goals(self) -> dict[str, Rate]:
        never = dict.fromkeys(self.program.goals, wilson(0, self.runs))
        return never | self._rates(lambda kind: kind.end.met)

    def records(self, run: int, blame: str = "") -> list[Record]:
        """A run's `blame` is worked out again unless it is given."""
        records = self.kept.get(run) or play_run(self.program, self.seed, run, self.typed)
        if self.typed and records[-1].unserved:
            return blamed(records, blame or Blamer(self.program).blame(self.seed, run))
        return records

    def first_run(self, counts: Callable[[Kind], bool]) -> int | None:
        return min((each.first_run for kind, each in self.tally.kinds.items() if counts(kind)), default=None)

    def _rate(self, counts: Callable[[Kind], bool]) -> Rate:
        return wilson(sum(each.runs for kind, each in self.tally.kinds.items() if counts(kind)), self.runs)

    def _rates(self, names: Callable[[Kind], Iterable[Name]]) -> dict[Name, Rate]:
        counts = Counter[Name]()
        for kind, totals in self.tally.kinds.items():
            counts.update(dict.fromkeys(names(kind), totals.runs))
        return {name: wilson(count, self.runs) for name, count in counts.most_common()}


def check_runs(runs: int, most: int = MOST_RUNS) -> None:
    if not 1 <= runs <= most:
        raise InputError(
            tr("The number of runs must be from 1 to {most:,}, not {runs:,}.", most=most, runs=runs)
        )


def run_batch(
    program: Program, runs: int, seed: int, jobs: int = 1, report: Report = unwatched, typed: bool = False
) -> Batch:
    check_runs(runs)
    if not 1 <= jobs <= MOST_JOBS:
        raise InputError(
            tr("The number of jobs must be from 1 to {most}, not {jobs:,}.", most=MOST_JOBS, jobs=jobs)
        )
    started, simulation, tally = perf_counter(), Simulation(program, typed), Tally()
    if (workers := min(jobs, ceil(runs / (_TYPED_RUNS_WORTH_A_WORKER if typed else _RUNS_IN_A_SPAN)))) > 1:
        design = to_json(program.design.document())
        parts = in_workers(
            _in_a_worker, ((design, typed, seed, span) for span in spans(runs, typed)), workers
        )
    else:
        parts = (_tally(simulation, seed, reported(span, runs, report)) for span in spans(runs, typed))
    for part in parts:
        tally.add(part)
        report(tally.runs / runs)
    return Batch(program, seed, tally, perf_counter() - started, typed=typed)


def spans(runs: int, typed: bool = False) -> Iterator[range]:
    """Runs are counted a span at a time, so that memory does not grow with their number."""
    size = _TYPED_RUNS_IN_A_SPAN if typed else _RUNS_IN_A_SPAN
    return (range(start, min(start + size, runs)) for start in range(0, runs, size))


def reported(span: range, runs: int, report: Report) -> Iterator[int]:
    for start in span[::_RUNS_BETWEEN_REPORTS]:
        report(start / runs)
        yield from range(start, min(start + _RUNS_BETWEEN_REPORTS, span.stop))


def _tally(simulation: Simulation, seed: int, span: Iterable[int]) -> Tally:
    # The chain is many small objects that all stay, and the collector would go over them again and again.
    # The switch is the whole process's, but any thread turns it on again after each span, so garbage
    # never waits longer than one.
    gc.disable()
    try:
        return tally_of(
            simulation.program, ((run, simulation.walk(seed, run)) for run in span), simulation.effects
        )
    finally:
        gc.enable()


def _in_a_worker(design: str, typed: bool, seed: int, span: range) -> Tally:
    return _tally(_workers_simulation(design, typed, current_encoder()), seed, span)


@lru_cache(maxsize=1)
def _workers_simulation(design: str, typed: bool, _encoder: Encoder | None) -> Simulation:
    """Cached by encoder too: downloading one changes what is understood, and a worker lives on."""
    return Simulation(Program(validate(from_json(design))), typed)
