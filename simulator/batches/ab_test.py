"""A paired comparison of two designs, on the same random draws."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, zip_longest

from designer.errors import InputError
from designer.model import Design
from simulator.batches.batch import check_runs, reported, spans
from simulator.batches.headline_metric import wins
from simulator.batches.intervals import Difference, paired_means, paired_rates
from simulator.batches.ordinary_customers import ordinary_customers
from simulator.batches.population import Population
from simulator.batches.random_walk import play_run
from simulator.batches.simulation import Simulation
from simulator.batches.tally import Kind, grouped, summary
from simulator.batches.workload import Workload, workload_of
from simulator.conversation.history import History, Step
from simulator.jobs import Report, part_of, unwatched
from simulator.kernel import Program
from simulator.kernel import trace as h

# A measure is a pair of its kind and a name. This one is the headline: served if typed, or else the goal.
WIN = ("win", "")
_PAIRS_KEPT = 3
_RUNS_READ_FOR_WORDING = 30
_SHOWN = (h.Said, h.Heard, h.Attempted, h.Arrived, h.Waited, h.Violated, h.Ended, h.Took)

Measure = tuple[str, str]
# A conversation's verdict and whether it wins, before and after.
_Shift = tuple[tuple[str, bool], tuple[str, bool]]


@dataclass(frozen=True)
class Pair:
    run: int
    before: History
    after: History
    # The first step that is not the same on both sides.
    step: int


@dataclass(frozen=True)
class Comparison:
    before: Program
    after: Program
    runs: int
    rates: dict[Measure, Difference]
    means: dict[str, Difference]
    # How many runs differ between the two designs in path, timing or end.
    parted: int
    pairs: list[Pair] = field(default_factory=list)
    # How many runs had each workload before and after, which the business case puts a price on.
    workloads: dict[tuple[Workload, Workload], int] = field(default_factory=dict)


def compare(
    before: Program, after: Program, runs: int, seed: int, report: Report = unwatched, typed: bool = False
) -> Comparison:
    played = _with_the_same_customers(before, after) if typed else after
    found, telling = _measured(
        Simulation(before, typed), Simulation(played, typed), runs, seed, report, typed
    )
    # Walks do not hold what was said, so a change of wording shows only in conversations played in full.
    examples = telling or list(range(min(runs, _RUNS_READ_FOR_WORDING)))
    pairs = (pair for run in examples if (pair := _pair(before, played, seed, run, typed)))
    return replace(found, after=after, pairs=list(islice(pairs, _PAIRS_KEPT if telling else 1)))


def _with_the_same_customers(before: Program, after: Program) -> Program:
    """Ordinary customers are made from a design's requests, so a new request would change who comes."""
    if before.design.personas or after.design.personas:
        return after
    customers = ordinary_customers(before)
    if customers == ordinary_customers(after):
        return after
    program = Program(after.design.model_copy(update={"personas": customers}))
    try:
        Population(program, typed=True)
    except InputError:
        return after  # it has lost something that they ask for
    return program


def compare_with_each(
    before: Program, afters: Sequence[Program], runs: int, seed: int, report: Report = unwatched
) -> list[Comparison]:
    """Typed comparisons without example pairs: with each of `afters`, and last with perfect understanding."""
    ours, understood = Simulation(before, True), Simulation(before, False, Population(before, typed=True))
    others = chain((Simulation(after, True) for after in afters), [understood])
    return [
        _measured(ours, theirs, runs, seed, part_of(report, number, len(afters) + 1), typed=True)[0]
        for number, theirs in enumerate(others)
    ]


def _measured(
    ours: Simulation, theirs: Simulation, runs: int, seed: int, report: Report, typed: bool
) -> tuple[Comparison, list[int]]:
    """With one run for each way in which results changed."""
    check_runs(runs)
    before, after = ours.program, theirs.program
    had, gained, lost = Counter[Measure]({WIN: 0}), Counter[Measure](), Counter[Measure]()
    sums, parted = defaultdict[str, list[float]](lambda: [0.0, 0.0, 0.0]), 0
    shifts, first_with = Counter[_Shift](), dict[_Shift, int]()
    workloads = Counter[tuple[Workload, Workload]]()
    for span in spans(runs, typed):
        walks = (
            (run, (ours.walk(seed, run), theirs.walk(seed, run))) for run in reported(span, runs, report)
        )
        for (old, new), numbers in grouped(walks).items():
            (was, one), (now, other) = summary(before, old, ours.effects), summary(after, new, theirs.effects)
            count = len(numbers)
            workloads[workload_of(was, one.model_calls), workload_of(now, other.model_calls)] += count
            earlier, later = _measures(before.design, was, typed), _measures(after.design, now, typed)
            for counter, measures in ((had, earlier), (gained, later - earlier), (lost, earlier - later)):
                counter.update(dict.fromkeys(measures, count))
            for name, first, second in (
                ("turns", one.turns, other.turns),
                ("seconds", one.seconds, other.seconds),
            ):
                for place, part in enumerate((first, second - first, (second - first) ** 2)):
                    sums[name][place] += count * float(part)
            same_way = [ours.effects[n] for n in old.effects] == [theirs.effects[n] for n in new.effects]
            if not same_way or was.end != now.end or was.service != now.service:
                parted += count
                shift = (was.end.verdict, WIN in earlier), (now.end.verdict, WIN in later)
                shifts[shift] += count
                first_with.setdefault(shift, numbers[0])
    rates = {each: paired_rates(had[each], gained[each], lost[each], runs) for each in {**had, **gained}}
    means = {
        name: paired_means(first, changes, squares, runs) for name, (first, changes, squares) in sums.items()
    }
    # The commonest change of result comes first, so that the example tells the same story as the figures.
    telling = [first_with[each] for each in sorted(shifts, key=lambda s: (s[0] == s[1], -shifts[s], s))]
    return Comparison(before, after, runs, rates, means, parted, workloads=dict(workloads)), telling


def _measures(design: Design, kind: Kind, typed: bool) -> set[Measure]:
    measures = {("outcome", kind.end.verdict), *(("goal", goal) for goal in kind.end.met)}
    # A breach must not hide a bad ending, or mending the one would seem to cause the other.
    if kind.service.ending not in ("met", "ended"):
        measures.add(("outcome", kind.service.ending))
    measures |= {("service", name) for name in ("served", "harmed") if getattr(kind.service, name)}
    measures.add(("fate", kind.fate))
    if kind.service.served and not kind.with_a_person:
        measures.add(("service", "alone"))
    is_a_win = kind.service.served if typed else wins(design, kind)
    return measures | ({WIN} if is_a_win else set())


def _pair(before: Program, after: Program, seed: int, run: int, typed: bool) -> Pair | None:
    old, new = (History(play_run(program, seed, run, typed)) for program in (before, after))
    for number, (ours, theirs) in enumerate(zip_longest(old.steps, new.steps), 1):
        if _seen(ours) != _seen(theirs):
            return Pair(run, old, new, number)
    return Pair(run, old, new, len(old.steps)) if old.now.goals != new.now.goals else None


def _seen(step: Step | None) -> object:
    """An arrow counts by where it leads, since its id may differ between the two designs."""
    if step is None:
        return None
    told = (entry.happening for entry in step.entries if isinstance(entry.happening, _SHOWN))
    return step.state, [each.to if isinstance(each, h.Took) else each for each in told]
