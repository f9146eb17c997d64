"""The sentences under a batch's outcomes, in the app and in the report."""

from collections import Counter
from decimal import Decimal

from designer.captions import duration
from designer.translation import tr, trn
from simulator.batches import Batch
from simulator.batches.intervals import percentile
from simulator.batches.winning import wins


def effort(batch: Batch) -> str:
    tally = batch.tally
    return trn(
        "On average one takes {turns:.1f} turns and {wait} of waiting; 95% need at most {count} turn and "
        "{most_wait}.",
        "On average one takes {turns:.1f} turns and {wait} of waiting; 95% need at most {count} turns and "
        "{most_wait}.",
        percentile(tally.turns, 0.95),
        turns=sum(each.turns for each in tally.kinds.values()) / batch.runs,
        wait=duration(sum((each.seconds for each in tally.kinds.values()), Decimal(0)) / batch.runs),
        most_wait=duration(percentile(tally.seconds, 0.95)),
    )


def hollow_successes(batch: Batch) -> str:
    """Why more end in success than meet the goal. Empty if none ends in success and misses it."""
    design, by_ending = batch.program.design, Counter[str]()
    for kind, totals in batch.tally.kinds.items():
        if kind.end.outcome == "success" and not wins(design, kind):
            by_ending[kind.end.state] += totals.runs
    if not by_ending:
        return ""
    [(commonest, _)] = by_ending.most_common(1)
    return tr(
        "{share:.1%} count as a success but miss the goal, most often by ending at “{box}”.",
        share=by_ending.total() / batch.runs,
        box=design.label_of("states", commonest),
    )
