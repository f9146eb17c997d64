"""A design's scenarios: running one or all, and generating more for what they do not cover."""

from functools import partial

from designer.editor.editor import Editor
from designer.edits import Draft
from designer.errors import InputError
from designer.i18n import tr
from designer.model import Design
from simulator.explore.generate_scenarios import Covering, cover
from simulator.jobs import Report, unwatched
from simulator.kernel import KernelEngine
from simulator.runner.compiled import compiled_design
from simulator.scenarios import ScenarioResult, run_scenario
from simulator.scenarios.coverage import Coverage, Kind, Target
from simulator.scenarios.suite import Suite, as_written, run_suite
from simulator.workspace.experiments import Experiment, Experiments

__all__ = ["Coverage", "Covering", "Kind", "ScenarioResult", "Scenarios", "Suite", "Target"]


class Scenarios:
    def __init__(self, experiments: Experiments, editor: Editor) -> None:
        self._experiments, self._editor = experiments, editor

    @staticmethod
    def run_one(design: Design, name: str) -> ScenarioResult:
        compiled = compiled_design(design)
        return run_scenario(KernelEngine(compiled.program), compiled.language, design.scenarios[name])

    def broken_by(self, before: Design, after: Design) -> list[str]:
        """The scenarios that passed before a change, and fail after it."""
        failing = _suite(after, unwatched).failing
        return [name for name in failing if name in before.scenarios and self.run_one(before, name).passed]

    def run_all(self, design_id: str, design: Design, earlier: Suite | None = None) -> Experiment[Suite]:
        """In the background. Results of an `earlier` run that still hold are reused."""
        slot = self._experiments.slot(design_id, "scenarios", Suite)
        return slot.start(design, partial(_suite, design, earlier=earlier))

    def current_run(self, design_id: str, design: Design) -> Experiment[Suite]:
        """The latest run, or a new one if the design or a scenario has changed since."""
        latest = self._experiments.slot(design_id, "scenarios", Suite).latest
        if latest and not _has_changed(latest, design):
            return latest
        return self.run_all(design_id, design, latest.result if latest else None)

    def latest_covering(self, design_id: str) -> Experiment[Covering] | None:
        return self._experiments.slot(design_id, "covering", Covering).latest

    def start_covering(self, design_id: str, design: Design) -> Experiment[Covering]:
        """Generate scenarios for what is not covered, in the background, unless that is already running."""
        if (latest := self.latest_covering(design_id)) and not latest.job.done:
            return latest
        slot = self._experiments.slot(design_id, "covering", Covering)
        return slot.start(design, partial(self.write_covering, design_id, design))

    def write_covering(self, design_id: str, design: Design, report: Report) -> Covering:
        """The new scenarios are added as one change, which one undo takes back."""
        compiled = compiled_design(design)
        coverage = _suite(design, lambda _: report(0)).coverage
        covering = cover(compiled.program, compiled.language, coverage, report=report)
        report(1)

        def add(draft: Draft) -> None:
            if compiled_design(draft.design).text != compiled.text:
                raise InputError(tr("The design was changed during the search, so no scenario was written."))
            covering.add_to(draft)

        self._editor.change(design_id, add)
        return covering


def _has_changed(experiment: Experiment[Suite], now: Design) -> bool:
    then, since = ({n: as_written(s) for n, s in d.scenarios.items()} for d in (experiment.design, now))
    return then != since or experiment.is_outdated(now, personas=False)


def _suite(design: Design, report: Report, earlier: Suite | None = None) -> Suite:
    compiled = compiled_design(design)
    return run_suite(compiled.program, compiled.language, design.scenarios, report, earlier)
