"""A batch's failures, grouped by their cause and ranked."""

from dataclasses import dataclass, field, replace

from simulator.batches.batch import Batch
from simulator.batches.intervals import Rate, wilson
from simulator.batches.tally import Kind
from simulator.history import History
from simulator.narratives import Narrative, narrate
from simulator.runs.wording import Worded

_MOST_TOLD = 40


@dataclass(frozen=True)
class Failure:
    rate: Rate
    # The first conversation that failed in this way, with its story.
    run: int
    outcome: str
    _narrative: Worded[Narrative] = field(compare=False)

    @property
    def narrative(self) -> Narrative:
        return self._narrative()


@dataclass(frozen=True)
class Failures:
    ranked: list[Failure]
    # Conversations that failed in ways too many and too rare to tell.
    others: int


def failures_of(batch: Batch) -> Failures:
    """One conversation is replayed for each way of going wrong, and those with the same story are joined."""
    ways: dict[object, list[int]] = {}
    for kind, totals in batch.tally.kinds.items():
        if _may_have_failed(batch, kind):
            way = ways.setdefault(
                (kind.end._replace(met=()), kind.trouble, kind.last_turning), [0, totals.first_run]
            )
            way[:] = way[0] + totals.runs, min(way[1], totals.first_run)
    commonest = sorted(ways.values(), key=lambda way: (-way[0], way[1]))
    joined: dict[object, Failure] = {}
    for count, run in commonest[:_MOST_TOLD]:
        history = History(batch.records(run))
        if story := narrate(batch.program, history):
            moment = history.moment
            key = (story.cause, story.cause_text, story.state, moment.outcome, moment.violations)
            first = joined.get(key) or Failure(
                wilson(0, batch.runs), run, moment.outcome, _retold(batch, history, story)
            )
            rate = wilson(first.rate.count + count, batch.runs)
            joined[key] = replace(first, rate=rate)
    ranked = sorted(joined.values(), key=lambda failure: -failure.rate.count)
    return Failures(ranked, sum(count for count, _ in commonest[_MOST_TOLD:]))


def _retold(batch: Batch, history: History, story: Narrative) -> Worded[Narrative]:
    return Worded(lambda: narrate(batch.program, history) or story)


def _may_have_failed(batch: Batch, kind: Kind) -> bool:
    gave_up = kind.trouble and batch.program.nodes[kind.trouble].state.kind == "ask"
    end = kind.end
    return bool(end.verdict not in ("met", "ended") or gave_up)
