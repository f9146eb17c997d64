"""The conversations of a batch that were not served, grouped by their cause and ranked."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

from designer.i18n import sentences, tr, tr_noop
from designer.model import Design
from designer.model.scenarios import BREAKDOWNS
from simulator.batches.batch import Batch
from simulator.batches.intervals import Rate, wilson
from simulator.batches.population import Population
from simulator.batches.random_walk import Walk, blamed, play_as_drawn
from simulator.batches.rng import KeyedRandom
from simulator.batches.tally import Kind, summary
from simulator.conversation.history import History
from simulator.conversation.verdict import VERDICTS, Verdict
from simulator.kernel import KernelEngine, blank_moment
from simulator.narratives import Narrative, narrate
from simulator.runner import Runner
from simulator.scenarios.lazy_text import LazyText
from simulator.statespace import effect_of, end_of
from simulator.statespace.effects import Result

_MOST_TOLD = 60
_OUTAGES = frozenset({"error", "timeout"})
# Where a batch is not typed, and so has no blame of its own, by the cause of the story.
_BLAMES = {"design": "design", "tool": "tools", "user": "customer"}
_MISUNDERSTOOD = {
    "harmed": tr_noop("The customer is misunderstood, and the wrong thing is done."),
    "handed_over": tr_noop("The customer is misunderstood, and ends up with a person."),
    "left": tr_noop("The customer is misunderstood, and goes away."),
}
_CHOICES = {
    "handoff": tr_noop("The customer asks for a person."),
    "abandoned": tr_noop("The customer chooses to leave."),
}
_SAYS_NO = tr_noop("The customer chooses not to go on.")


@dataclass(frozen=True)
class Failure:
    """One problem. The fields after `run` are those of the commonest way in which it shows."""

    rate: Rate
    # How many of its conversations harmed the customer.
    harmed: int
    # A `Blame`: design, tools, understanding or customer.
    blame: str
    # A conversation that failed in this way.
    run: int
    verdict: Verdict
    # The failed calls, waits and asks that all its conversations share.
    setbacks: tuple[Result, ...]
    violations: tuple[str, ...]
    # The task that failed or was dropped, with that ending, and the state where. Empty if there was none.
    failed_task: tuple[str, ...]
    state: str
    # Empty where the ending and the setbacks say it.
    _headline: LazyText[str] = field(compare=False)
    _narrative: LazyText[Narrative] = field(compare=False)

    @property
    def narrative(self) -> Narrative:
        return self._narrative()

    def headline(self, design: Design) -> str:
        """What goes wrong, in one line."""
        if own := self._headline():
            return own
        for state, events in self.setbacks[:1] if self.blame == "tools" else ():
            box, event = design.label_of("states", state), design.event_label(events[0], state)
            if "error" in events:
                return tr("A tool fails at “{box}”: {event}.", box=box, event=event)
            if "timeout" in events:
                return tr("Time runs out at “{box}”.", box=box)
        ending, box = tr(VERDICTS[self.verdict].words), design.label_of("states", self.state)
        # A story tells where the conversation stopped, which may be long after the constraint broke.
        is_told = self.failed_task or self.verdict == "breach"
        where = tr("{ending} at “{box}”", ending=ending, box=box) if self.state else ending
        return sentences("" if is_told else tr("{clause}.", clause=where), self.setbacks_in_words(design))

    def setbacks_in_words(self, design: Design) -> str:
        told = [self._about_the_task(design)] if self.failed_task else []
        told += [
            tr(
                "“{box}”: {event}.",
                box=design.label_of("states", state),
                event=design.event_label(events[0], state),
            )
            for state, events in self.setbacks
        ]
        told += [
            tr("Broken: “{name}”.", name=design.label_of("constraints", name)) for name in self.violations
        ]
        return sentences(*told)

    def _about_the_task(self, design: Design) -> str:
        task, ending = self.failed_task
        words = (
            tr_noop("The task “{task}” failed at “{box}”.")
            if ending == "failure"
            else tr_noop("The task “{task}” was dropped at “{box}”.")
        )
        return tr(words, task=design.label_of("tasks", task), box=design.label_of("states", self.state))


@dataclass(frozen=True)
class Failures:
    # The faults. Those that harm customers come first, and then the commonest.
    ranked: list[Failure]
    # How many conversations failed in ways too rare to list.
    others: int
    # The customers who chose not to go on, which is no fault.
    choices: list[Failure]


def failures_of(batch: Batch) -> Failures:
    """Replays one conversation of each kind, and merges the kinds that have the same cause."""
    ways: dict[Kind, tuple[int, int]] = {}
    for kind, totals in batch.tally.kinds.items():
        if not kind.service.served:
            way = _without_particulars(kind)
            count, run = ways.get(way, (0, totals.first_run))
            ways[way] = count + totals.runs, min(run, totals.first_run)
    rows, others = _Rows(batch), 0
    for way, (count, run) in sorted(ways.items(), key=lambda w: (not w[0].service.harmed, -w[1][0], w[1][1])):
        if way.blame in ("understanding", "customer"):
            rows.add_by_fate(way, count, run)
        elif rows.replays < _MOST_TOLD:
            rows.add_by_story(way, count, run)
        else:
            others += count
    ranked = sorted(rows.failures.values(), key=lambda each: (-each.harmed, -each.rate.count))
    faults = [each for each in ranked if each.blame != "customer"]
    return Failures(faults, others, [each for each in ranked if each.blame == "customer"])


def _without_particulars(kind: Kind) -> Kind:
    """A persona's own condition or wants tell its story only if nothing else went wrong."""
    kind = kind._replace(end=kind.end._replace(met=()))
    ended_well = kind.end.verdict in ("met", "ended") and not kind.service.harmed
    return kind if ended_well else kind._replace(persona="", request="")


class _Rows:
    def __init__(self, batch: Batch) -> None:
        self._batch, self.replays = batch, 0
        self.failures: dict[Hashable, Failure] = {}
        # The rows whose run goes wrong just as the row says, and not first through a misreading.
        self._typical: set[Hashable] = set()

    def add_by_fate(self, way: Kind, count: int, run: int) -> None:
        """Misreadings are listed by sentence elsewhere, and a choice needs no diagnosis."""
        if way.blame == "customer" and not way.service.harmed:
            blame, words = "customer", _CHOICES.get(way.end.outcome, _SAYS_NO)
        else:
            blame, words = "understanding", _MISUNDERSTOOD[way.fate]
        row = self._row(way, blame, count, run, way.last_turning, LazyText(lambda: tr(words)))
        self._add(words, row, True)

    def add_by_story(self, way: Kind, count: int, run: int) -> None:
        self.replays += 1
        history = self._history(way, run)
        story, harm = self._story(history), next((each.harm for each in history.records if each.harm), None)
        if way.service.harmed and not harm:
            self.add_by_fate(way._replace(blame="understanding"), count, run)
            return
        typed, way = way, self._kind_of(history, way)
        is_typical = (way.end, way.last_turning, harm) == (typed.end, typed.last_turning, typed.service.harm)
        blame = way.blame or _BLAMES.get(story.cause, "understanding")
        if blame == "customer":
            self.add_by_fate(way._replace(blame=blame), count, run)
            return
        state = way.last_turning if way.failed_task else story.state
        outages = tuple(each for each in way.setbacks if not _OUTAGES.isdisjoint(each[1]))[:1]
        if blame == "tools" and outages:
            # However it ended afterwards, the problem is the first thing that broke down.
            way, key, headline = way._replace(setbacks=outages), repr(outages), LazyText(str)
        else:
            # An earlier setback that the conversation got past does not make it another problem.
            decisive = [each for each in way.setbacks[-1:] if each[0] in (state, way.last_turning)]
            breakdown = way.end.outcome if way.end.outcome in BREAKDOWNS else ""
            key = story.headline or repr((story.because, breakdown, way.end.violations, state, decisive))
            headline = LazyText(lambda: self._story(history).headline)
        self._add((blame, key), self._row(way, blame, count, run, state, headline), is_typical)

    def _kind_of(self, history: History, way: Kind) -> Kind:
        """The way in which a replay ends, with the fate and the blame of the run itself."""
        program, records = self._batch.program, history.records
        befores = [blank_moment(program), *(record.moment for record in records[:-1])]
        effects = [
            effect_of(program, b, r.happenings, r.moment) for b, r in zip(befores, records, strict=True)
        ]
        end = end_of(program, records[-1].happenings, history.moment)._replace(met=())
        walk = Walk(way.persona, end, tuple(range(len(effects))), way.service, way.request, way.blame)
        return summary(program, walk, effects)[0]

    def _add(self, key: Hashable, row: Failure, is_typical: bool) -> None:
        if earlier := self.failures.get(key):
            was_typical = key in self._typical
            shown = row if is_typical and not was_typical and not earlier.harmed else earlier
            shared = [each for each in earlier.setbacks if each in row.setbacks]
            row = replace(
                shown,
                rate=wilson(earlier.rate.count + row.rate.count, self._batch.runs),
                harmed=earlier.harmed + row.harmed,
                setbacks=tuple(shared),
            )
        self.failures[key] = row
        self._typical |= {key} if is_typical else set()

    def _row(
        self, way: Kind, blame: str, count: int, run: int, state: str, headline: LazyText[str]
    ) -> Failure:
        played = cache(partial(self._batch.records, run, way.blame if self._batch.typed else ""))
        return Failure(
            wilson(count, self._batch.runs),
            count * way.service.harmed,
            blame,
            run,
            way.end.verdict,
            way.setbacks,
            way.end.violations,
            way.failed_task,
            state,
            headline,
            LazyText(lambda: self._story(History(played()))),
        )

    def _story(self, history: History) -> Narrative:
        story = narrate(self._batch.program, history)
        assert story, "A customer who was not served has a story."  # not shown
        return story

    def _history(self, way: Kind, run: int) -> History:
        """A typed run is replayed as its blame was found: understood, and then with tools that work."""
        if not self._batch.typed:
            return History(self._batch.records(run))
        history = self._as_meant(self._understood, run, way.blame)
        moment = history.moment
        is_inexcusable = (
            moment.violations or moment.outcome in BREAKDOWNS or any(r.harm for r in history.records)
        )
        if way.blame == "design" and not is_inexcusable:
            return self._as_meant(self._with_sound_tools, run, way.blame)
        return history

    def _as_meant(self, population: Population, run: int, blame: str) -> History:
        runner = Runner(KernelEngine(self._batch.program), decide=lambda _: None)
        play_as_drawn(runner, population, KeyedRandom(self._batch.seed, run), as_meant=True)
        return History(blamed(runner.records, blame))

    @cached_property
    def _understood(self) -> Population:
        return Population(self._batch.program, typed=True)

    @cached_property
    def _with_sound_tools(self) -> Population:
        return Population(self._batch.program, typed=True, tools_fail=False)
