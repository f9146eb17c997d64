"""The sentences under a batch's outcomes, in the app and in the report."""

from decimal import Decimal

from designer.analysis.labels import duration
from designer.i18n import trn
from simulator.batches import Batch
from simulator.batches.intervals import percentile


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
