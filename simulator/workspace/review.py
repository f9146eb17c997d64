"""Review's actions: running the design, previewing fixes, accepting findings and adding remarks."""

from functools import lru_cache
from typing import Literal

from designer.checks import Finding, Fix
from designer.editor.editor import changed_by
from designer.edits import Draft, id_for
from designer.errors import InputError
from designer.i18n import current_language, tr
from designer.model import Design
from designer.store import design_from_json
from designer.text.encoder import Encoder, current_encoder
from designer.values import to_json
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED, run_batch
from simulator.kernel import Program
from simulator.review import Verdict, three_questions
from simulator.review.evidence import Evidence, evidence_from
from simulator.runner.compiled import compiled_design, compiled_from_json
from simulator.scenarios.suite import run_suite


@lru_cache(maxsize=8)
def _verdicts(behaviour: str, _language: str) -> list[Verdict]:
    return three_questions(compiled_from_json(behaviour).program)


def verdicts_on(design: Design) -> list[Verdict]:
    return _verdicts(compiled_design(design).text, current_language())


def preview(design: Design, fix: Fix) -> Design:
    return changed_by(fix.work, design)


def accept(draft: Draft, finding: Finding, reason: str) -> None:
    if not reason.strip():
        raise InputError(tr("Say why it is accepted, for whoever reads this later."))
    draft.put(("review", "accepted", finding.key), reason.strip())


def add_remark(
    draft: Draft, kind: Literal["question", "decision"], text: str, owner: str, pin: dict[str, str]
) -> None:
    if not text.strip():
        raise InputError(
            tr("Type the question first.") if kind == "question" else tr("Type the decision first.")
        )
    remark = {"label": text.strip(), "kind": kind, "owner": owner.strip() or None, **pin}
    draft.put(("review", "remarks", id_for(text, draft.design.review.remarks)), remark)


def evidence_on(design: Design) -> Evidence:
    text = to_json(design.model_dump(exclude_unset=True, exclude={"layout", "charter", "name", "review"}))
    return _evidence(text, current_encoder())


@lru_cache(maxsize=8)
def _evidence(text: str, _encoder: Encoder | None) -> Evidence:
    from simulator.export.report.time_limit import time_limit  # the report is slow to import

    design = design_from_json(text)
    program = Program(design)
    results = run_suite(program, compiled_design(design).language, design.scenarios).results
    try:
        batch = run_batch(program, USUAL_RUNS, USUAL_SEED, report=time_limit()) if program.nodes else None
    except InputError:
        batch = None
    return evidence_from(design, results, batch)
