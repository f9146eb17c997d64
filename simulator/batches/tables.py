"""A batch as pandas frames, to show and to download. Cells are translated, and column names are keys."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial

import pandas as pd

from designer.i18n import tr, tr_noop
from designer.model import Design
from simulator.batches.ab_test import WIN, Comparison
from simulator.batches.batch import Batch, Name
from simulator.batches.failures import Failures
from simulator.batches.fates import FATE_NAMES, request_name
from simulator.batches.headline_metric import goal_met
from simulator.batches.intervals import Difference, Rate, percentile, wilson
from simulator.batches.tally import Kind, Totals
from simulator.batches.traffic import Traffic
from simulator.conversation.verdict import VERDICTS

OUTCOME_NAMES: dict[str, str] = {name: each.words for name, each in VERDICTS.items()}
_ROUTES = {True: tr_noop("A person was called"), False: tr_noop("The agent alone")}
_MEANS = {"turns": tr_noop("Turns, on average"), "seconds": tr_noop("Waiting, on average")}
_MEASURE = tr_noop("Measure")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def rates_table(heading: str, rates: Mapping[Name, Rate], label: Callable[[str], str]) -> pd.DataFrame:
    return pd.DataFrame(  # not shown
        {
            heading: label(name),
            "Conversations": rate.count,
            "Rate": rate.rate,
            "Low": rate.low,
            "High": rate.high,
        }
        for name, rate in rates.items()
    )


def states_table(batch: Batch, traffic: Traffic) -> pd.DataFrame:
    return pd.DataFrame(  # not shown
        {
            tr_noop("State"): batch.program.design.label_of("states", name),
            "Visits": each.visits,
            "Lost here": each.lost,
            "Error rate": each.errors / each.visits,
            "p95 seconds": float(percentile(each.seconds, 0.95)),
            "Model calls": each.model_calls,
            "State bytes": each.largest_bytes,
        }
        for name, each in traffic.states.items()
    )


def persona_label(design: Design, name: str) -> str:
    """An ordinary customer goes by its request."""
    if name in design.personas:
        return design.personas[name].label or name
    return request_name(design, name) if name else tr("Any customer")


def personas_table(batch: Batch) -> pd.DataFrame:
    design = batch.program.design
    return _split(
        batch, tr_noop("Persona"), lambda kind: kind.persona, lambda name: persona_label(design, name)
    )


def requests_table(batch: Batch) -> pd.DataFrame:
    design = batch.program.design
    return _split(batch, tr_noop("Request"), lambda kind: kind.request, partial(request_name, design))


def routes_table(batch: Batch) -> pd.DataFrame:
    return _split(batch, tr_noop("Route"), lambda kind: _ROUTES[kind.with_a_person], tr)


def _split(
    batch: Batch, heading: str, group_of: Callable[[Kind], str], label: Callable[[str], str]
) -> pd.DataFrame:
    groups = defaultdict[str, dict[Kind, Totals]](dict)
    for kind, totals in batch.tally.kinds.items():
        groups[group_of(kind)][kind] = totals
    rows = []
    for name, kinds in sorted(groups.items()):
        runs = sum(totals.runs for totals in kinds.values())
        served = wilson(sum(totals.runs for kind, totals in kinds.items() if kind.service.served), runs)
        row = {  # not shown
            heading: label(name),
            "Conversations": runs,
            "Served": served.rate,
            "Low": served.low,
            "High": served.high,
            "Turns": sum(totals.turns for totals in kinds.values()) / runs,
            "Seconds": float(sum((totals.seconds for totals in kinds.values()), Decimal(0))) / runs,
        }
        for outcome in batch.verdicts:
            ended = sum(totals.runs for kind, totals in kinds.items() if kind.end.verdict == outcome)
            row.setdefault(OUTCOME_NAMES[outcome], ended / runs)
        rows.append(row)
    return pd.DataFrame(rows)


def failures_table(batch: Batch, failures: Failures) -> pd.DataFrame:
    design = batch.program.design
    return pd.DataFrame(  # not shown
        {
            "Conversations": each.rate.count,
            "Rate": each.rate.rate,
            "Harmed": each.harmed,
            "Problem": each.headline(design),
            "Cause": each.blame,
            "Outcome": tr(OUTCOME_NAMES[each.verdict]),
            "State": design.label_of("states", each.state),
            "Story": each.narrative.summary,
            "Run": each.run,
        }
        for each in [*failures.ranked, *failures.choices]
    )


def comparison_table(found: Comparison) -> pd.DataFrame:
    """Goals whose rate stayed the same are left out."""
    design = found.after.design
    rows = [
        _difference(
            _MEASURE,
            tr(OUTCOME_NAMES[name]) if kind == "outcome" else goal_met(design, name),
            change,
            "share",
        )
        for wanted in ("outcome", "goal")
        for (kind, name), change in sorted(
            found.rates.items(), key=lambda pair: (-abs(pair[1].change), pair[0])
        )
        if kind == wanted and (change.change or kind == "outcome")
    ]
    fates = [
        _difference(_MEASURE, tr(words), change, "share")
        for name, words in FATE_NAMES.items()
        if (change := found.rates.get(("fate", name)))
    ]
    means = [_difference(_MEASURE, tr(label), found.means[unit], unit) for unit, label in _MEANS.items()]
    return pd.DataFrame([*fates, *means, *rows])


def costs_table(gains: list[tuple[str, Comparison]]) -> pd.DataFrame:
    return pd.DataFrame(
        _difference(tr_noop("What if…"), words, found.rates[WIN], "share") for words, found in gains
    )


def _difference(heading: str, label: str, found: Difference, unit: str) -> dict[str, object]:
    return {  # not shown
        heading: label,
        "Before": found.before,
        "After": found.after,
        "Change": found.change,
        "Low": found.low,
        "High": found.high,
        "Unit": unit,
        "Only noise": found.is_noise,
    }


def as_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with a byte order mark for Excel. Text that starts like a formula is escaped."""

    def inert(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell

    return table.map(inert).rename(columns=inert).to_csv(index=False).encode("utf-8-sig")
