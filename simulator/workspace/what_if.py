"""Simulating many conversations: batches, comparisons of two designs, sweeps and rankings of costs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

from joblib import cpu_count

from designer.checks.personas import unknown_facts
from designer.editor.editor import Editor
from designer.edits import Draft, Place
from designer.errors import InputError
from designer.i18n import current_language, tr
from designer.model import Design
from designer.model.scenarios import Persona
from designer.parameters import Parameter, set_parameters, turned
from designer.values import Value, to_json
from simulator.batches import Batch, run_batch
from simulator.batches.ab_test import WIN, Comparison, Pair, compare
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED, check_runs
from simulator.batches.exact_odds import Odds, exact_odds
from simulator.batches.facts import read_fact
from simulator.batches.failures import Failure, Failures, failures_of
from simulator.batches.intervals import Difference
from simulator.batches.llm_batch import MOST_ACTED_RUNS, MOST_TURNS, calls_a_turn, run_llm_batch
from simulator.batches.ordinary_customers import ordinary_customers
from simulator.batches.population import simulated_user
from simulator.batches.real_customers import adopt_ordinary_customers
from simulator.batches.sample_rows import SampleRows
from simulator.batches.sankey import Sankey, sankey_of
from simulator.batches.sensitivity import Costs, Sweep, costs, sweep, sweep_values
from simulator.batches.traffic import Traffic, traffic_of
from simulator.batches.usual_batch import usual_batch
from simulator.business import Worth, monthly_worth
from simulator.jobs import Report
from simulator.kernel import Program
from simulator.llm import Model
from simulator.runner.compiled import compiled_design
from simulator.workspace.conversations import Conversations
from simulator.workspace.designs import Designs
from simulator.workspace.experiments import Experiment, Experiments, ExperimentSlot
from simulator.workspace.misunderstood import Lesson, Misunderstanding, misunderstandings
from simulator.workspace.model_choice import ModelChoice
from simulator.workspace.scenarios import Scenarios

__all__ = [
    "COSTS_RUNS",
    "MOST_ACTED_RUNS",
    "MOST_TURNS",
    "MOST_TYPED_RUNS",
    "USUAL_RUNS",
    "USUAL_SEED",
    "WIN",
    "Batch",
    "BatchReport",
    "Comparison",
    "Costs",
    "Difference",
    "Failure",
    "Odds",
    "Pair",
    "Sankey",
    "Sweep",
    "WhatIf",
]

T = TypeVar("T")

MOST_TYPED_RUNS = 100_000
# These play the design many times over, so each time has fewer conversations than the usual batch.
COSTS_RUNS, _SWEEP_RUNS = 300, 200
# Below this, starting the workers takes longer than they save.
_RUNS_WORTH_SHARING = 5000
# A small budget of states for the exact odds: people are waiting, and the batch has figures anyway.
_ODDS_BUDGET = 3000
_MOST_CORES = 8


@dataclass(frozen=True)
class BatchReport:
    batch: Batch
    traffic: Traffic

    @cached_property
    def failures(self) -> Failures:
        """Not a field, so it is not stored but recomputed from the batch."""
        return failures_of(self.batch)

    @cached_property
    def misunderstandings(self) -> list[Misunderstanding]:
        return misunderstandings(self.batch)

    @property
    def sankey(self) -> Sankey:
        return sankey_of(self.batch)


@dataclass(frozen=True)
class ExactOdds:
    # None if the design is too large to solve.
    odds: Odds | None


def batch_report(design: Design, runs: int, seed: int, customer: Model | None, report: Report) -> BatchReport:
    program = Program(design)
    if customer:
        batch = run_llm_batch(program, customer, runs, seed, report)
    elif (runs, seed) == (USUAL_RUNS, USUAL_SEED):
        batch = usual_batch(design, report)
    else:
        jobs = min(cpu_count(), _MOST_CORES) if runs >= _RUNS_WORTH_SHARING else 1
        batch = run_batch(program, runs, seed, jobs, report, typed=True)
    found = BatchReport(batch, traffic_of(batch))
    _ = found.failures, found.misunderstandings  # computed in the job, so that no page waits for it
    return found


class WhatIf:
    """The experiments run in the background. Asking again gives the one that is running or has finished."""

    def __init__(
        self,
        designs: Designs,
        editor: Editor,
        experiments: Experiments,
        scenarios: Scenarios,
        model_choice: ModelChoice,
        conversations: Conversations,
    ) -> None:
        self._designs, self._editor, self._experiments = designs, editor, experiments
        self._scenarios, self._model_choice = scenarios, model_choice
        self._conversations = conversations
        self._last_asked: ExperimentSlot[Any] | None = None

    def latest_batch(self, design_id: str) -> Experiment[BatchReport] | None:
        return self._batch_slot(design_id).latest

    def start_batch(
        self, design_id: str, runs: int, seed: int, by_model: bool = False
    ) -> Experiment[BatchReport]:
        """On the design as it is now. `by_model` has the chosen model play the customer."""
        check_runs(runs, MOST_TYPED_RUNS)
        design = self._designs.open(design_id).design
        customer = self._model_choice.required_model() if by_model else None
        return self._batch_slot(design_id).start(design, partial(batch_report, design, runs, seed, customer))

    def exact_odds(self, design_id: str, design: Design, again: bool = False) -> Experiment[ExactOdds]:
        """For customers who speak in meanings, since sentences are too many to solve for."""

        def work(report: Report) -> ExactOdds:
            return ExactOdds(exact_odds(Program(design), _ODDS_BUDGET, report))

        slot = self._experiments.slot(design_id, "exact odds", ExactOdds, stored=True)  # not shown
        return slot.start(design, work) if again else slot.current(design, work)

    def store_run(self, design_id: str, found: BatchReport, run: int) -> str:
        """Replay one run of a batch from its seed. Gives the id by which Play opens it."""
        batch = found.batch
        return self._conversations.store_played(
            design_id, batch.program.design, batch.records(run), "what_if"
        )

    def teach(self, design_id: str, lesson: Lesson) -> list[str]:
        """Add a misread sentence to the design. Gives the labels of the scenarios that this breaks."""
        before = self._designs.open(design_id).design
        self._editor.change(design_id, lesson.teach)
        after = self._designs.open(design_id).design
        return [after.label_of("scenarios", name) for name in self._scenarios.broken_by(before, after)]

    def model_calls_a_turn(self) -> int:
        """What each turn costs when the model plays the customer."""
        return calls_a_turn(self._model_choice.settings)

    def compare_values(
        self, design_id: str, design: Design, values: dict[Place, Value], runs: int, again: bool = False
    ) -> Experiment[Comparison]:
        """The design against a copy with other values."""
        question, after = list(values.items()), turned(design, values)
        return self.compare_designs(design_id, design, question, design, after, runs, again)

    def compare_designs(
        self,
        design_id: str,
        design: Design,
        question: object,
        before: Design,
        after: Design,
        runs: int,
        again: bool = False,
    ) -> Experiment[Comparison]:
        """`question` is JSON data that tells this pair from others. `design` is the design as it is now."""
        work = partial(compare, Program(before), Program(after), runs, USUAL_SEED, typed=True)
        return self._ask(design_id, design, Comparison, [question, runs], work, again)

    @staticmethod
    def worth_of(found: Comparison, design: Design) -> Worth:
        """At the prices of the design as it is now."""
        return monthly_worth(found, design)

    def rank_costs(
        self, design_id: str, design: Design, values: dict[Place, Value], runs: int, again: bool = False
    ) -> Experiment[Costs]:
        """What each tool failure and bad habit costs, in a copy with those values."""
        work = partial(costs, turned(design, values), runs, USUAL_SEED)
        return self._ask(design_id, design, Costs, [list(values.items()), runs], work, again)

    def sweep_parameter(
        self,
        design_id: str,
        design: Design,
        values: dict[Place, Value],
        parameter: Parameter,
        again: bool = False,
    ) -> Experiment[Sweep]:
        """One of the `values` goes over its whole range, and the others are held."""
        points = sweep_values(parameter, values[parameter.place])
        others = {place: value for place, value in values.items() if place != parameter.place}
        work = partial(sweep, design, parameter, points, others, _SWEEP_RUNS, USUAL_SEED)
        return self._ask(
            design_id, design, Sweep, [parameter.place, points, list(others.items())], work, again
        )

    def keep_values(self, design_id: str, values: dict[Place, Value], saw: int | None) -> list[str] | None:
        """Save them. Gives the labels of the scenarios that this breaks, or None if nothing changed."""
        before = self._designs.open(design_id)
        self._editor.change(design_id, partial(set_parameters, values=values), saw=saw)
        after = self._designs.open(design_id)
        if after.version == before.version:
            return None
        broken = self._scenarios.broken_by(before.design, after.design)
        return [after.design.label_of("scenarios", name) for name in broken]

    @staticmethod
    def ordinary_customers(design: Design) -> dict[str, Persona]:
        """Who comes to a design that has no personas."""
        return ordinary_customers(compiled_design(design).program)

    @staticmethod
    def adopt_ordinary_customers(draft: Draft) -> str:
        return adopt_ordinary_customers(draft)

    @staticmethod
    def persona_refusals(design: Design, name: str) -> dict[tuple[str, ...], str]:
        """Why a batch would refuse a persona or ignore part of it, by the place of the field within it."""
        persona, refusals = design.personas[name], dict[tuple[str, ...], str]()
        if not any(each.weight for each in design.personas.values()):
            refusals["weight",] = tr("This is 0 for every persona, so nobody would come.")
        program = compiled_design(design).program
        faults = {
            "habits": tr("The habits exclude each other, so they can add up to 100% at most."),
            "wants": tr("They want something that the design does not have."),
            "row": tr("That table is missing or has no rows."),
            "served_when": tr("This condition cannot be read."),
        }
        for key, fault in faults.items():
            try:
                alone = Persona().model_copy(update={key: getattr(persona, key)})
                simulated_user(program, name, alone, SampleRows(program))
            except InputError:
                refusals[key,] = fault
        for variable, written in persona.facts.items():
            try:
                read_fact(design.variables.get(variable), written, design.label_of("variables", variable))
            except InputError as error:
                refusals["facts", variable] = str(error).replace("“one_of”", tr("“one of”"))
        unknown = (each for each in unknown_facts(design) if each.place[1] == name)
        return refusals | {each.place[2:]: each.message for each in unknown}

    def _batch_slot(self, design_id: str) -> ExperimentSlot[BatchReport]:
        return self._experiments.slot(design_id, "batch", BatchReport, stored=True)

    def _ask(
        self,
        design_id: str,
        design: Design,
        kind: type[T],
        question: object,
        work: Callable[[Report], T],
        again: bool,
    ) -> Experiment[T]:
        """Each question has its own slot, so that two browsers do not cancel each other's.

        This tab's previous question is abandoned. `again` restarts one that was cancelled.
        """
        name = to_json([kind.__name__, question, current_language()])
        slot = self._experiments.slot(design_id, name, kind, stored=True)
        earlier, self._last_asked = self._last_asked, slot
        if earlier and earlier != slot:
            earlier.abandon()
        return slot.start(design, work) if again else slot.current(design, work)
