"""What the report shows of the usual batch: fates, failures by cause, misreadings and assumptions."""

from dataclasses import dataclass
from typing import NamedTuple

from designer.errors import InputError
from designer.i18n import tr
from designer.model import Design
from designer.values import MASK
from simulator.batches import Batch
from simulator.batches.assumptions import Assumption, assumptions_of, notice_of
from simulator.batches.failures import Failure, failures_of
from simulator.batches.fates import BLAME_MEANINGS, BLAME_NAMES, FATE_NAMES, served_with_a_person
from simulator.batches.intervals import Rate, wilson
from simulator.batches.sankey import Sankey, sankey_of
from simulator.batches.summaries import effort
from simulator.batches.typist import Misreading
from simulator.batches.usual_batch import usual_batch
from simulator.business import BusinessCase, business_case
from simulator.conversation.history import History, Secrets
from simulator.export.common.words import verdict_label
from simulator.export.report.time_limit import BATCH_SECONDS, time_limit

_MOST_FAILURES_OF_A_CAUSE, _MOST_MISREADINGS = 5, 8


@dataclass(frozen=True)
class Cause:
    """The customers who were not served for one reason, with their commonest failures."""

    label: str
    meaning: str
    rate: Rate
    failures: list[Failure]

    @property
    def others(self) -> int:
        return self.rate.count - sum(each.rate.count for each in self.failures)


class Misunderstood(NamedTuple):
    sentence: str
    box: str
    mistake: str
    # How many customers typed it, and how many of those were lost to understanding.
    runs: int
    lost: int


@dataclass(frozen=True)
class Figures:
    batch: Batch
    case: BusinessCase
    sankey: Sankey
    with_help: str
    effort: str
    # The design, the tools and understanding, where they lost anyone.
    causes: list[Cause]
    own_choice: Cause
    misunderstood: list[Misunderstood]
    # By the heading of their table.
    rates: dict[str, list[tuple[str, Rate]]]
    assumptions: list[Assumption]
    rests_on_defaults: str

    @property
    def commonest_failure(self) -> Failure | None:
        failures = (failure for cause in self.causes for failure in cause.failures)
        return max(failures, key=lambda failure: failure.rate.count, default=None)


def figures_of(design: Design) -> tuple[Figures | None, str]:
    """The figures, or else the reason why there are none."""
    if not design.flow.states:
        return None, tr("The flow has no states yet.")
    try:
        batch = usual_batch(design, time_limit(BATCH_SECONDS))
        causes = _causes(batch)
    except InputError as error:
        return None, tr("There are no figures, because the simulation was refused. {reason}", reason=error)
    own_choice, assumptions = causes.pop("customer"), assumptions_of(design, batch)
    figures = Figures(
        batch,
        business_case(design, batch),
        sankey_of(batch),
        served_with_a_person(batch),
        effort(batch),
        sorted((each for each in causes.values() if each.rate.count), key=lambda each: -each.rate.count),
        own_choice,
        _misunderstood(batch),
        _rates(batch),
        assumptions,
        notice_of(assumptions),
    )
    return figures, ""


def _causes(batch: Batch) -> dict[str, Cause]:
    found, rates = failures_of(batch), batch.blames
    ranked = [*found.ranked, *found.choices]
    return {
        blame: Cause(
            tr(label),
            tr(BLAME_MEANINGS[blame]),
            rates[blame],
            [each for each in ranked if each.blame == blame][:_MOST_FAILURES_OF_A_CAUSE],
        )
        for blame, label in BLAME_NAMES.items()
    }


def _misunderstood(batch: Batch) -> list[Misunderstood]:
    design = batch.program.design
    return [
        Misunderstood(
            _masked(batch, each, count.run),
            design.label_of("states", each.state),
            _mistake(design, each),
            count.runs,
            count.lost,
        )
        for each, count in list(batch.tally.misreadings.items())[:_MOST_MISREADINGS]
    ]


def _masked(batch: Batch, misreading: Misreading, run: int) -> str:
    """A secret that was misread is in no variable, so the conversation's own mask could miss it."""
    if not batch.program.secrets:
        return misreading.text
    if not batch.program.secrets.isdisjoint(misreading.values):
        return MASK
    return Secrets(batch.program, History(batch.records(run))).text(misreading.text)


def _mistake(design: Design, misreading: Misreading) -> str:
    if misreading.values and misreading.meant in ("", misreading.heard):
        return tr("Misread: {value}", value=design.label_of("variables", misreading.values[0]))
    if not misreading.heard:
        return tr("Not understood")
    return tr("Taken for “{intent}”", intent=design.event_label(misreading.heard, misreading.state))


def _rates(batch: Batch) -> dict[str, list[tuple[str, Rate]]]:
    design = batch.program.design
    tables = {
        tr("What became of them"): [(tr(FATE_NAMES[name]), rate) for name, rate in batch.fates.items()],
        tr("How it ended"): [(verdict_label(name), rate) for name, rate in batch.verdicts.items()],
        tr("Constraint broken"): [
            (design.label_of("constraints", name), rate) for name, rate in batch.violations.items()
        ],
        tr("Each goal by itself"): [
            (design.label_of("goals", name), rate) for name, rate in batch.goals.items()
        ],
        tr("Served, by persona"): _personas(batch),
    }
    return {heading: rows for heading, rows in tables.items() if rows}


def _personas(batch: Batch) -> list[tuple[str, Rate]]:
    rates = []
    for name, persona in batch.program.design.personas.items():
        own = {kind: totals.runs for kind, totals in batch.tally.kinds.items() if kind.persona == name}
        if own:
            served = sum(runs for kind, runs in own.items() if kind.service.served)
            rates.append((persona.label or name, wilson(served, sum(own.values()))))
    return rates
