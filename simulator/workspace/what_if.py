"""What the What if page runs, each gathered into the one result that it shows."""

from dataclasses import dataclass
from functools import cached_property

from joblib import cpu_count

from designer.model import Design
from simulator.batches import Batch, run_batch
from simulator.batches.exact_odds import Odds, exact_odds
from simulator.batches.failures import Failures, failures_of
from simulator.batches.llm_batch import run_llm_batch
from simulator.batches.traffic import Traffic, traffic_of
from simulator.jobs import Report
from simulator.kernel import Program
from simulator.llm import Model

# Below this, starting the workers takes longer than they save.
_RUNS_WORTH_SHARING = 200_000
# The room is waiting, and has the batch's figures either way.
_ODDS_BUDGET = 3000
_MOST_CORES = 8


@dataclass(frozen=True)
class BatchReport:
    batch: Batch
    traffic: Traffic
    # None if the design is too large to solve, or a model was the customer.
    exact: Odds | None

    @cached_property
    def failures(self) -> Failures:
        """Not a field, so not stored: its stories and their fixes are told again from the batch."""
        return failures_of(self.batch)


def batch_report(design: Design, runs: int, seed: int, customer: Model | None, report: Report) -> BatchReport:
    program = Program(design)
    if customer:
        batch, exact = run_llm_batch(program, customer, runs, seed, report), None
    else:
        jobs = min(cpu_count(), _MOST_CORES) if runs >= _RUNS_WORTH_SHARING else 1
        batch = run_batch(program, runs, seed, jobs, report)
        exact = exact_odds(program, _ODDS_BUDGET, lambda _: report(1))
    found = BatchReport(batch, traffic_of(batch), exact)
    _ = found.failures  # here, and not while a page waits
    return found
