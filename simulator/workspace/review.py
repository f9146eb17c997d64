"""Reviewing a design: its findings, the three questions, the pitfalls, and evidence from running it."""

from functools import partial

from designer.checks import Finding, check_design
from designer.contracts.impact import broken_inputs
from designer.contracts.links import loose_ends, states_using, unneeded_capabilities, unserved_goals
from designer.errors import InputError
from designer.i18n import current_language, tr, tr_noop
from designer.model import Design
from designer.model.memo import whatever_the_geometry
from designer.store import VersionStore
from designer.text.encoder import current_encoder
from designer.values import Document
from simulator.batches.usual_batch import usual_batch
from simulator.jobs import Report, unwatched
from simulator.kernel import Program
from simulator.review import Pitfall, Verdict, three_questions, twelve_pitfalls
from simulator.review.evidence import Evidence, Line, evidence_from
from simulator.runner.compiled import compiled_design
from simulator.scenarios.suite import run_suite
from simulator.workspace.diagrams import DesignPart
from simulator.workspace.experiments import Experiment, Experiments

__all__ = ["Evidence", "Line", "Pitfall", "Review", "Verdict"]


class Review:
    def __init__(self, versions: VersionStore, experiments: Experiments) -> None:
        self._versions, self._experiments = versions, experiments

    @staticmethod
    def findings(design: Design) -> list[Finding]:
        """Those that the room has not accepted, the worst first."""
        return _findings(design, current_language()).copy()

    def questions_job(self, design_id: str, design: Design) -> Experiment[list[Verdict]]:
        """The three questions, answered in the background and kept until the design's behaviour changes."""
        slot = self._experiments.slot(design_id, f"questions-{current_language()}", list[Verdict])
        program = compiled_design(design).program
        return slot.current(design, lambda _: three_questions(program), personas=False, wait=False)

    def pitfalls(self, design_id: str, design: Design, findings: list[Finding]) -> list[Pitfall]:
        named = sum(not version.automatic for version in self._versions.listing(design_id))
        return twelve_pitfalls(design, findings, named)

    @staticmethod
    def evidence(design: Design, report: Report = unwatched) -> Evidence:
        """What the scenarios and the usual batch show. It takes seconds, so pages use `evidence_job`."""
        from simulator.export.report.time_limit import BATCH_SECONDS, time_limit  # slow to import

        program = Program(design)
        results = run_suite(program, compiled_design(design).language, design.scenarios).results
        try:
            batch = usual_batch(design, time_limit(BATCH_SECONDS, report)) if program.nodes else None
        except InputError:
            report(1)  # raises again if the job was cancelled, which says nothing about the design
            batch = None
        return evidence_from(design, results, batch)

    def evidence_job(self, design_id: str, design: Design) -> Experiment[Evidence]:
        """Started in the background, and kept until what the evidence depends on changes."""
        kind = "evidence by sense" if current_encoder() else "evidence"  # not shown
        slot = self._experiments.slot(design_id, kind, Evidence)
        latest = slot.latest
        if latest and _tested_parts(latest.design) == _tested_parts(design):
            return latest
        return slot.start(design, partial(self.evidence, design), wait=False)

    @staticmethod
    def capability_gaps(design: Design) -> list[tuple[DesignPart, str]]:
        """Where goals, capabilities and boxes fail to link up, each with a sentence."""
        gaps = [
            (DesignPart("goals", name), tr_noop("The goal “{name}” has no tool."))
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
            (DesignPart(section, name), tr_noop("The box “{name}” uses no tool."))
            for section, name in loose_ends(design)
            if section == "states"
        ]
        return [(part, tr(text, name=design.label_of(*part))) for part, text in gaps]


@whatever_the_geometry
def _findings(design: Design, _language: str) -> list[Finding]:
    return check_design(design)


def _tested_parts(design: Design) -> Document:
    untested = dict.fromkeys(("layout", "charter", "name", "look", "business", "review"), True)
    return design.model_dump(exclude_unset=True, exclude={**untested, "scenarios": {"__all__": {"captions"}}})
