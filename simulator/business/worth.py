"""What the change between two compared designs is worth in a month."""

from collections import Counter
from dataclasses import dataclass

from designer.i18n import tr
from designer.model import Design
from simulator.batches.ab_test import Comparison
from simulator.batches.intervals import paired_means
from simulator.batches.workload import Workload
from simulator.business.figures import counts_of, definitions, worked_out
from simulator.business.inputs import inputs_of
from simulator.business.mix import requests_of
from simulator.business.units import Units


@dataclass(frozen=True)
class Worth:
    """Money a month, negative if the change costs. The range is the comparison's own 95% interval."""

    value: float
    low: float
    high: float
    is_noise: bool
    sentence: str
    # The amount alone, or nothing if it is noise.
    text: str
    range_text: str
    arithmetic: str
    # Says so if a price or volume behind it is an untouched default. Otherwise empty.
    rests_on_defaults: str


def monthly_worth(comparison: Comparison, design: Design | None = None) -> Worth:
    """At the prices of `design`, which may be newer than the comparison, or else of its second side."""
    design = design or comparison.after.design
    units, pairs = Units.of(design), comparison.workloads
    inputs = inputs_of(design, units)
    prices = {name: each.value for name, each in inputs.items()}
    weights, totals = [], []
    for side in (0, 1):
        workloads = Counter[Workload]()
        for pair, runs in pairs.items():
            workloads[pair[side]] += runs
        requests = requests_of(design, workloads, units)
        shares = {each.share.name: each.share.value for each in requests}
        known = worked_out(definitions(requests), prices | shares | counts_of(requests))
        weights.append({e.name: e.share.value * comparison.runs / e.runs for e in requests if e.runs})
        totals.append(float(known["cost_with_agent"]))

    def saving(each: Workload, side: int) -> float:
        """Against today, in a month of such conversations."""
        costs = each.harmed * prices["harm_cost"] + each.model_calls * float(known["call_price"])
        alone = each.settled * float(known["each_today"])
        return prices["conversations"] * weights[side][each.request] * (alone - costs)

    gains = [(saving(after, 1) - saving(before, 0), runs) for (before, after), runs in pairs.items()]
    change = paired_means(
        0,
        sum(gain * runs for gain, runs in gains),
        sum(gain**2 * runs for gain, runs in gains),
        comparison.runs,
    )
    value = change.change
    is_nothing = max(abs(change.low), abs(change.high)) < 1e-6
    if is_nothing:
        sentence = tr("This change makes no difference in money.")
    elif change.is_noise:
        sentence = tr("In money, this change is within the noise.")
    elif value > 0:
        sentence = tr("This change is worth about {money} a month.", money=units.money(value))
    else:
        sentence = tr("This change costs about {money} a month.", money=units.money(-value))
    harms = any(before.harmed != after.harmed for before, after in pairs)
    used = ["conversations", "minutes", "hourly_cost", *["harm_cost"] * harms]
    return Worth(
        value,
        change.low,
        change.high,
        change.is_noise or is_nothing,
        sentence,
        "" if change.is_noise or is_nothing else units.money(value),
        units.span(change.low, change.high, "money"),
        tr(
            "{before} a month before − {after} after = {worth}",
            before=units.money(totals[0], 5),
            after=units.money(totals[1], 5),
            worth=units.money(value, 5),
        ),
        tr("That rests on untouched defaults of the business case.")
        if not is_nothing and any(inputs[name].basis == "default" for name in used)
        else "",
    )
