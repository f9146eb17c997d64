"""Reviewing a design: its findings, the three questions, the pitfalls, and evidence from running it."""

from functools import lru_cache

from designer.checks import Finding, all_findings, check_design, is_accepted
from designer.contracts.impact import broken_inputs
from designer.contracts.links import loose_ends, states_using, unneeded_capabilities, unserved_goals
from designer.errors import InputError
from designer.i18n import current_language, tr, tr_noop
from designer.model import Design
from designer.store import VersionStore, design_from_json
from designer.text.encoder import Encoder, current_encoder
from designer.values import to_json
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED, run_batch
from simulator.kernel import Program
from simulator.review import Pitfall, Verdict, three_questions, twelve_pitfalls
from simulator.review.evidence import Evidence, Line, evidence_from
from simulator.runner.compiled import compiled_design, compiled_from_json
from simulator.scenarios.suite import run_suite
from simulator.workspace.diagrams import DesignPart

__all__ = ["Evidence", "Line", "Review", "Verdict"]


class Review:
    def __init__(self, versions: VersionStore) -> None:
        self._versions = versions

    @staticmethod
    def findings(design: Design) -> list[Finding]:
        """Those that the room has not accepted, the worst first."""
        return check_design(design)

    @staticmethod
    def accepted_findings(design: Design) -> list[Finding]:
        return [finding for finding in all_findings(design) if is_accepted(design, finding)]

    @staticmethod
    def three_questions(design: Design) -> list[Verdict]:
        """Cached until the design's behaviour changes."""
        return _verdicts(compiled_design(design).text, current_language())

    def pitfalls(self, design_id: str, design: Design, findings: list[Finding]) -> list[Pitfall]:
        named = sum(not version.automatic for version in self._versions.listing(design_id))
        return twelve_pitfalls(design, findings, named)

    @staticmethod
    def evidence(design: Design) -> Evidence:
        """What the scenarios and the default batch show. Cached until what they depend on changes."""
        text = to_json(design.model_dump(exclude_unset=True, exclude={"layout", "charter", "name", "review"}))
        return _evidence(text, current_encoder())

    @staticmethod
    def capability_gaps(design: Design) -> list[tuple[DesignPart, str]]:
        """Where goals, capabilities and boxes fail to link up, each with a sentence."""
        gaps = [
            (DesignPart("goals", name), tr_noop("The goal “{name}” has no capability."))
            for name in unserved_goals(design)
        ]
        unused = [name for name in design.capabilities if not states_using(design, name)]
        for names, text in (
            (unneeded_capabilities(design), tr_noop("No goal needs “{name}”.")),
            (unused, tr_noop("No box uses “{name}”.")),
            (list(broken_inputs(design)), tr_noop("“{name}” may be called without a required input.")),
        ):
            gaps += [(DesignPart("capabilities", name), text) for name in names]
        gaps += [
            (DesignPart(section, name), tr_noop("The box “{name}” uses no capability."))
            for section, name in loose_ends(design)
            if section == "states"
        ]
        return [(part, tr(text, name=design.label_of(*part))) for part, text in gaps]


@lru_cache(maxsize=8)
def _verdicts(behaviour: str, _language: str) -> list[Verdict]:
    return three_questions(compiled_from_json(behaviour).program)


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
