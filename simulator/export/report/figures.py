"""What-if figures, from one seeded batch."""

from dataclasses import dataclass, field

from designer.errors import InputError
from designer.i18n import sentences, tr, trc
from simulator.batches import Batch
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED
from simulator.batches.failures import Failure, failures_of
from simulator.batches.headline_metric import headline_goal, wins
from simulator.batches.intervals import Rate, wilson
from simulator.batches.summaries import effort, with_help
from simulator.batches.usual_batch import usual_batch
from simulator.conversation.verdict import defined_roots
from simulator.export.common import Words
from simulator.export.common.words import verdict_label
from simulator.export.report.time_limit import BATCH_SECONDS, time_limit
from simulator.kernel import Program

_MOST_FAILURES = 5


@dataclass(frozen=True)
class Figures:
    # Why there are no figures, or else empty.
    refusal: str = ""
    runs: int = USUAL_RUNS
    seed: int = USUAL_SEED
    batch: Batch | None = None
    won: Rate | None = None
    winning: str = ""
    effort: str = ""
    with_help: str = ""
    outcomes: list[tuple[str, Rate]] = field(default_factory=list)
    goals: list[tuple[str, Rate]] = field(default_factory=list)
    violations: list[tuple[str, Rate]] = field(default_factory=list)
    personas: list[tuple[str, Rate]] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    other_failures: int = 0


def trouble(words: Words, failure: Failure) -> str:
    """A failure in one line: how it ends, where, and its cause."""
    story, ending = failure.narrative, verdict_label(failure.verdict)
    state = words.design.label_of("states", failure.state)
    where = trc("report", "{ending}, after trouble at “{box}”", ending=ending, box=state) if state else ending
    # That the user left is both the ending and the cause.
    cause = "" if story.cause == "user" else story.cause_text
    stop = trc("after a sentence", ". ").strip()
    return sentences(where + stop, failure.setbacks_in_words(words.design), cause)


def figures_of(words: Words, program: Program) -> Figures:
    design = words.design
    if not design.flow.states:
        return Figures(tr("The flow has no states yet."))
    try:
        batch = usual_batch(design, time_limit(BATCH_SECONDS))
        failures = failures_of(batch)
    except InputError as error:
        return Figures(tr("There are no figures, because the simulation was refused. {reason}", reason=error))

    return Figures(
        batch=batch,
        won=batch.goal_rate,
        winning=_winning(words),
        effort=effort(batch),
        with_help=with_help(batch),
        outcomes=[(verdict_label(name), rate) for name, rate in batch.verdicts.items()],
        goals=[(design.label_of("goals", name), rate) for name, rate in batch.goals.items()],
        violations=[(design.label_of("constraints", name), rate) for name, rate in batch.violations.items()],
        personas=_personas(batch),
        failures=failures.ranked[:_MOST_FAILURES],
        other_failures=failures.others + sum(each.rate.count for each in failures.ranked[_MOST_FAILURES:]),
    )


def _winning(words: Words) -> str:
    design = words.design
    if goal := headline_goal(design):
        told = tr("meet “{goal}”", goal=words.labels("goals", [goal]))
    else:
        told = (
            trc("report", "meet their top goals") if defined_roots(design) else trc("report", "reach the end")
        )
    return tr("{result}, with no constraint broken", result=told) if design.constraints else told


def _personas(batch: Batch) -> list[tuple[str, Rate]]:
    design, rates = batch.program.design, []
    for name, persona in design.personas.items():
        own = {kind: totals.runs for kind, totals in batch.tally.kinds.items() if kind.persona == name}
        if own:
            won = sum(runs for kind, runs in own.items() if wins(design, kind))
            rates.append((persona.label or name, wilson(won, sum(own.values()))))
    return rates
