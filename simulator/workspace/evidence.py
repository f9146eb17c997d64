"""Running a design for Review and for a sign-off, once for each version that behaves differently."""

from functools import lru_cache

from designer.errors import InputError
from designer.likeness.encoder import Encoder, current_encoder
from designer.model import Design
from designer.store import design_from_json
from designer.values import to_json
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED, run_batch
from simulator.kernel import Program
from simulator.review.evidence import Evidence, evidence_from
from simulator.runs.suites import run_suite
from simulator.workspace.behaviours import behaviour_of


def evidence_on(design: Design) -> Evidence:
    text = to_json(design.model_dump(exclude_unset=True, exclude={"layout", "charter", "name", "review"}))
    return _evidence(text, current_encoder())


@lru_cache(maxsize=8)
def _evidence(text: str, _encoder: Encoder | None) -> Evidence:
    from simulator.export.report.patience import time_limit  # the report is slow to import

    design = design_from_json(text)
    program = Program(design)
    results = run_suite(program, behaviour_of(design).language, design.scenarios).results
    try:
        batch = run_batch(program, USUAL_RUNS, USUAL_SEED, report=time_limit()) if program.nodes else None
    except InputError:
        batch = None
    return evidence_from(design, results, batch)
