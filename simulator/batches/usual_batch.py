"""The typed batch that What if, the business case, Review, a sign-off and the report all quote."""

import threading
from dataclasses import replace

from designer.model import Design
from designer.text.encoder import current_encoder
from designer.text.memo import Recent
from designer.values import to_json
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED, Batch, run_batch
from simulator.jobs import Report, unwatched
from simulator.kernel import Program
from simulator.runner.compiled import compiled_design

_MOST_KEPT = 16
_SECONDS_BETWEEN_REPORTS = 0.1


class _SharedBatch:
    """One thread plays it while the others wait. If that one is cancelled, the next takes over."""

    def __init__(self) -> None:
        self._playing, self._share = threading.Lock(), 0.0
        self._batch: Batch | None = None

    def get(self, program: Program, report: Report) -> Batch:
        def report_to_all(share: float) -> None:
            self._share = share
            report(share)

        while not self._playing.acquire(timeout=_SECONDS_BETWEEN_REPORTS):
            report(self._share)
        try:
            if self._batch is None:
                self._batch = run_batch(program, USUAL_RUNS, USUAL_SEED, report=report_to_all, typed=True)
            return self._batch
        finally:
            self._playing.release()


_batches = Recent[_SharedBatch](_MOST_KEPT)


def usual_batch(design: Design, report: Report = unwatched) -> Batch:
    """Played once for as long as the design's behaviour and personas stay the same."""
    personas = to_json(design.model_dump(exclude_unset=True, include={"personas"}))
    key, program = (compiled_design(design).text, personas, current_encoder()), Program(design)
    return replace(_batches.get(key, _SharedBatch).get(program, report), program=program)
