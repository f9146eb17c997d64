"""A batch's unserved customers, each charged to at most one fault."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from simulator.batches import Batch
from simulator.batches.failures import Failure, failures_of
from simulator.batches.tally import Kind, Totals
from simulator.review.faults import Fault, Faults, at_state


@dataclass(frozen=True)
class Loss:
    fault: Fault
    customers: int
    harmed: int
    # The commonest way in which it shows, with a conversation to play.
    example: Failure
    # Whether only its story makes it a fault, unlike getting stuck, looping or breaking a constraint.
    by_story: bool = False


@dataclass(frozen=True)
class Losses:
    batch: Batch
    charged: list[Loss]


def losses_in(batch: Batch, known: Collection[Fault]) -> Losses:
    """Those whom no fault explains are charged only where the design is to blame, by their story."""
    faults = Faults(batch.program.design)
    groups = defaultdict[Fault | None, dict[Kind, Totals]](dict)
    for kind, totals in batch.tally.kinds.items():
        if not kind.service.served:
            suspects = [fault for fault in faults.suspected_in(kind) if fault in known]
            groups[next(iter([*faults.shown_by(kind), *suspects]), None)][kind] = totals
    charged = []
    for fault, kinds in groups.items():
        failures = failures_of(replace(batch, tally=replace(batch.tally, kinds=kinds)))
        if fault is None:
            charged += _by_story([each for each in failures.ranked if each.blame == "design"])
            continue
        customers = sum(totals.runs for totals in kinds.values())
        harmed = sum(totals.runs for kind, totals in kinds.items() if kind.service.harmed)
        example = min([*failures.ranked, *failures.choices], key=lambda each: each.blame != "design")
        charged.append(Loss(fault, customers, harmed, example))
    return Losses(batch, sorted(charged, key=lambda loss: -loss.customers))


def _by_story(failures: list[Failure]) -> list[Loss]:
    alike = defaultdict[Fault, list[Failure]](list)
    for failure in failures:
        alike[at_state(f"batch_{failure.narrative.because}", failure.state)].append(failure)
    return [
        Loss(fault, sum(each.rate.count for each in same), sum(each.harmed for each in same), same[0], True)
        for fault, same in alike.items()
    ]
