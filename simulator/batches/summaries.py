"""The sentences under a batch's outcomes, in the app and in the report."""

from decimal import Decimal

from designer.analysis.labels import duration, percent
from designer.i18n import tr, trn
from simulator.batches import Batch
from simulator.batches.headline_metric import wins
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


def with_help(batch: Batch) -> str:
    """How much of the headline rate is not the agent's own work. Empty if all of it is."""
    design, kinds = batch.program.design, batch.tally.kinds.items()
    helped = sum(totals.runs for kind, totals in kinds if kind.with_a_person and wins(design, kind))
    if not helped:
        return ""
    return tr(
        "The agent manages {alone} alone, and {helped} after a person has stepped in.",
        alone=percent((batch.goal_rate.count - helped) / batch.runs),
        helped=percent(helped / batch.runs),
    )
