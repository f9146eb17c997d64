"""A whole business case: its figures with their ranges and arithmetic, and what it says in words."""

from collections import Counter
from dataclasses import dataclass
from math import ceil, isinf
from typing import Any, NamedTuple

from designer.i18n import all_of, sentences, tr, trn
from designer.model import Design
from simulator.batches import Batch
from simulator.batches.workload import Workload, workload_of
from simulator.business.figures import COUNTS, Definition, counts_of, definitions, worked_out
from simulator.business.formula import Formula
from simulator.business.inputs import SUITED_CURRENCIES, Input, inputs_of
from simulator.business.mix import Request, requests_of
from simulator.business.uncertainty import TRIALS, Swing, middle, swings, trials
from simulator.business.units import Unit, Units

# Of the numbers in arithmetic.
_DIGITS = 5
_FEWEST_MONTHS, _MOST_MONTHS = 12, 60
_FEW_RUNS = 30


@dataclass(frozen=True)
class Figure:
    name: str
    label: str
    unit: Unit
    # A payback that never comes is infinite.
    value: float
    low: float
    high: float
    # Such as "$6,200", and "$3,900 to $8,800".
    text: str
    range_text: str
    formula: Formula
    # The formula with the names of its terms, and with their numbers and the result.
    in_words: str
    arithmetic: str


class Row(NamedTuple):
    """One measure, today and with the agent. Today nothing is settled without a person, which is None."""

    label: str
    today: Figure | None
    with_agent: Figure


class Balance(NamedTuple):
    """What has been saved by the end of a month, less the cost to build."""

    month: int
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class BusinessCase:
    """Its text is in the language that was spoken when it was made."""

    units: Units
    runs: int
    # With the share of each request, as `mix.NAME`.
    inputs: dict[str, Input]
    requests: list[Request]
    figures: dict[str, Figure]
    side_by_side: list[Row]
    balances: list[Balance]
    swings: list[Swing]
    headline: str
    # The three assumptions that matter most, in a sentence.
    what_matters: str
    # Says which inputs are untouched defaults. Empty if none is.
    rests_on_defaults: str
    # Other warnings, such as of a request with no simulated customers.
    notes: list[str]
    how_ranges_are_made: str

    @property
    def pays_back(self) -> bool:
        return not isinf(self.figures["payback"].value)

    @property
    def matter_most(self) -> list[Swing]:
        return self.swings[:3]

    def working(self, *shown: Figure) -> list[Figure]:
        """Those figures and all that they are made from, each after those that it uses."""
        needed = {each.name for each in shown}
        for each in reversed(self.figures.values()):
            if each.name in needed:
                needed |= each.formula.names
        return [each for name, each in self.figures.items() if name in needed]


def business_case(design: Design, batch: Batch) -> BusinessCase:
    """The inputs come from `design`, so they may have changed since the batch was played."""
    units = Units.of(design)
    requests = requests_of(design, _workloads(batch), units)
    inputs = inputs_of(design, units) | {each.share.name: each.share for each in requests}
    defined, counts = definitions(requests), counts_of(requests)
    given = {name: each.value for name, each in inputs.items()} | counts
    known, drawn = worked_out(defined, given), worked_out(defined, given | trials(inputs, requests))
    terms: dict[str, Input | Definition] = {**inputs, **defined}
    labels = {name: each.label for name, each in terms.items()}
    labels |= {name: tr(COUNTS[name.partition(".")[0]]) for name in counts}

    def number(name: str) -> str:
        if name in counts:
            return f"{counts[name]:,}"
        is_as_typed = name in inputs and terms[name].unit != "share"
        text = inputs[name].text if is_as_typed else units.text(float(known[name]), terms[name].unit, _DIGITS)
        return f"({text})" if text.startswith("−") else text

    figures: dict[str, Figure] = {}
    for name, each in defined.items():
        value, unit = float(known[name]), each.unit
        low, high = middle(drawn[name], value)
        arithmetic = f"{each.formula.written(number)} = {units.text(value, unit, _DIGITS)}"
        if isinf(value):
            arithmetic = tr(
                "{saved} is saved a month, so it never pays back.", saved=figures["money_saved"].text
            )
        figures[name] = Figure(
            name,
            each.label,
            unit,
            value,
            low,
            high,
            # With two digits, today less with the agent would not come to what is saved.
            units.text(value, unit, 3 if unit in ("money", "hours") else 2),
            units.span(low, high, unit),
            each.formula,
            each.formula.written(labels.__getitem__),
            arithmetic,
        )
    ranked = swings(defined, given, inputs)
    return BusinessCase(
        units,
        batch.runs,
        inputs,
        requests,
        figures,
        _side_by_side(figures),
        _balances(known, drawn, figures["payback"]),
        ranked,
        _headline(figures, units),
        tr("What matters most: {inputs}.", inputs=all_of(f"“{each.input.label}”" for each in ranked[:3]))
        if ranked
        else "",
        _defaults(inputs, ranked),
        _notes(design, inputs, requests, units),
        tr(
            "Each range holds nine in ten of {trials:,} trials. A trial draws every input from its own "
            "range, and allows for the chance in a batch of {runs:,} simulated customers. Real customers may "
            "be harder to serve than simulated ones, and no range allows for that.",
            trials=TRIALS,
            runs=batch.runs,
        ),
    )


def _workloads(batch: Batch) -> Counter[Workload]:
    """A tally has only the sum of a class's model calls, so one conversation stands for them all."""
    found = Counter[Workload]()
    for kind, totals in batch.tally.kinds.items():
        found[workload_of(kind, totals.model_calls)] += 1
        found[workload_of(kind, 0)] += totals.runs - 1
    return found


def _side_by_side(figures: dict[str, Figure]) -> list[Row]:
    return [
        Row(figures["settled"].label, None, figures["settled"]),
        Row(tr("Cost of a conversation"), figures["each_today"], figures["each_with_agent"]),
        Row(tr("People's hours a month"), figures["hours_today"], figures["hours_with_agent"]),
        Row(tr("Cost a month"), figures["cost_today"], figures["cost_with_agent"]),
    ]


def _balances(known: dict[str, Any], drawn: dict[str, Any], payback: Figure) -> list[Balance]:
    """In whole years, far enough to see the payback and, unless that would dwarf it, its whole range."""
    latest = min(payback.high, 3 * payback.value, _MOST_MONTHS)
    months = max(_FEWEST_MONTHS, 12 * ceil(latest / 12))
    found = []
    for month in range((2 * _FEWEST_MONTHS if isinf(payback.low) else months) + 1):
        value, draws = (month * each["money_saved"] - each["build_cost"] for each in (known, drawn))
        found.append(Balance(month, float(value), *middle(draws, float(value))))
    return found


def _headline(figures: dict[str, Figure], units: Units) -> str:
    saved, payback = figures["money_saved"], figures["payback"]
    if isinf(payback.value):
        never = (
            tr("The agent saves nothing, so it never pays back.")
            if saved.value > -1e-6
            else tr(
                "The agent costs about {money} a month more than today, so it never pays back.",
                money=units.money(-saved.value),
            )
        )
        hope = tr("At the good end of the range it takes {time}.", time=units.text(payback.low, "months"))
        return sentences(never, "" if isinf(payback.low) else hope)
    pays = (
        tr(
            "The agent saves about {money} a month, and pays back within a month.",
            money=units.money(saved.value),
        )
        if payback.value < 1
        else tr(
            "The agent saves about {money} a month, and pays back in about {time}.",
            money=units.money(saved.value),
            time=payback.text,
        )
    )
    return sentences(pays, tr("At the bad end of the range it never does.") if isinf(payback.high) else "")


def _defaults(inputs: dict[str, Input], ranked: list[Swing]) -> str:
    """The mix counts as one input, and an input that moves nothing does not count."""
    has_a_mix = any(each.unit == "share" and each.basis != "default" for each in inputs.values())
    moving = (each.input for each in ranked if not (has_a_mix and each.input.unit == "share"))
    untouched = [each for each in moving if each.basis == "default"]
    labels = list(dict.fromkeys(tr("Mix of requests") if e.unit == "share" else e.label for e in untouched))
    if all(each.basis == "default" for each in inputs.values()):
        return tr("Every input is still a default, which is only a placeholder. Put in your own numbers.")
    if not labels:
        return ""
    return trn(
        "This rests on an input that is still a default: {inputs}.",
        "This rests on {count} inputs that are still defaults, above all {inputs}.",
        len(labels),
        inputs=all_of(f"“{label}”" for label in labels[:2]),
    )


def _notes(design: Design, inputs: dict[str, Input], requests: list[Request], units: Units) -> list[str]:
    notes = []
    unpriced = any(each.unit == "money" and each.basis == "default" for each in inputs.values())
    if unpriced and units.currency not in SUITED_CURRENCIES:
        notes.append(
            tr(
                "The default sums are sized for US dollars, not {currency}. Replace them.",
                currency=units.currency,
            )
        )
    for each in requests:
        if each.share.value and not each.runs:
            notes.append(
                tr(
                    "No simulated customer asks for “{request}”, so its {share} counts as left to people.",
                    request=each.label,
                    share=each.share.text,
                )
            )
        elif each.runs < _FEW_RUNS and each.share.value > 2 * each.runs / sum(r.runs for r in requests):
            notes.append(
                trn(
                    "“{request}” is {share} of the mix, but rests on only {count} simulated customer.",
                    "“{request}” is {share} of the mix, but rests on only {count} simulated customers.",
                    each.runs,
                    request=each.label,
                    share=each.share.text,
                )
            )
    given = {name: float(each.value) for name, each in design.business.mix.items()}
    if any(abs(given[e.name] - 100 * e.share.value) > 0.05 for e in requests if e.name in given):
        notes.append(
            tr(
                "The shares of the requests add up to {total:g}%, so they are scaled to 100%.",
                total=sum(given.values()),
            )
            if any(given.values())
            else tr("Every request has a share of 0%, so the customers' own mix is used.")
        )
    return notes
