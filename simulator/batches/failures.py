"""A batch's failures, grouped by their cause and ranked."""

from dataclasses import dataclass, field, replace

from designer.i18n import sentences, tr, tr_noop
from designer.model import Design
from simulator.batches.batch import Batch
from simulator.batches.intervals import Rate, wilson
from simulator.batches.tally import Kind
from simulator.conversation.history import History
from simulator.conversation.verdict import Verdict
from simulator.narratives import Narrative, narrate
from simulator.scenarios.lazy_text import LazyText
from simulator.statespace.effects import Result

_MOST_TOLD = 60


@dataclass(frozen=True)
class Failure:
    rate: Rate
    # The first conversation that failed in this way, with its story.
    run: int
    verdict: Verdict
    # The failed calls, waits and asks that all these conversations share.
    setbacks: tuple[Result, ...]
    violations: tuple[str, ...]
    # The task that failed or was dropped, with that ending, and the state where. Empty if there was none.
    failed_task: tuple[str, ...]
    state: str
    # A `Blame`: design, tools, understanding or customer.
    blame: str
    _narrative: LazyText[Narrative] = field(compare=False)

    def headline(self, design: Design) -> str:
        """What went wrong, in one line."""
        return self.setbacks_in_words(design) or self.narrative.cause_text

    @property
    def narrative(self) -> Narrative:
        return self._narrative()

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
    ranked: list[Failure]
    # How many conversations failed in ways too rare to list.
    others: int


def failures_of(batch: Batch) -> Failures:
    """Replays one conversation of each kind of failure, and merges the kinds with the same cause."""
    ways: dict[Kind, tuple[int, int]] = {}
    for kind, totals in batch.tally.kinds.items():
        if _may_have_failed(kind):
            way = kind._replace(persona="", end=kind.end._replace(met=()))
            count, run = ways.get(way, (0, totals.first_run))
            ways[way] = count + totals.runs, min(run, totals.first_run)
    commonest = sorted(ways.items(), key=lambda way: (-way[1][0], way[1][1]))
    joined: dict[object, Failure] = {}
    for way, (count, run) in commonest[:_MOST_TOLD]:
        history, end = History(batch.records(run)), way.end
        if story := narrate(batch.program, history):
            state = way.last_turning if way.failed_task else story.state
            facts = end.verdict, way.setbacks, end.violations, way.failed_task, state
            key = (story.cause, story.cause_text, end.outcome, *facts)
            first = joined.get(key) or Failure(
                wilson(0, batch.runs), run, *facts, way.blame, _retold(batch, history, story)
            )
            joined[key] = replace(first, rate=wilson(first.rate.count + count, batch.runs))
    ranked = sorted(joined.values(), key=lambda failure: -failure.rate.count)
    return Failures(ranked, sum(count for _, (count, _) in commonest[_MOST_TOLD:]))


def _retold(batch: Batch, history: History, story: Narrative) -> LazyText[Narrative]:
    return LazyText(lambda: narrate(batch.program, history) or story)


def _may_have_failed(kind: Kind) -> bool:
    return kind.end.verdict not in ("met", "ended") or any("gave_up" in events for _, events in kind.setbacks)
