"""A design's scenarios and personas as the app uses them: running them all, covering, and refusals."""

from designer.editor.editor import Editor
from designer.edits import Draft
from designer.errors import InputError
from designer.i18n import tr
from designer.model import Design
from designer.model.scenarios import Persona
from simulator.batches.facts import read_fact
from simulator.batches.simulated_user import SimulatedUser
from simulator.explore.generate_scenarios import Covering, cover
from simulator.jobs import Report, unwatched
from simulator.kernel import KernelEngine
from simulator.runner.compiled import compiled_design
from simulator.scenarios import ScenarioResult, run_scenario
from simulator.scenarios.suite import Suite, as_written, run_suite
from simulator.workspace.experiments import Experiment, Experiments, ExperimentSlot


def run_one(design: Design, name: str) -> ScenarioResult:
    compiled = compiled_design(design)
    return run_scenario(KernelEngine(compiled.program), compiled.language, design.scenarios[name])


def broken_by(before: Design, after: Design) -> list[str]:
    """The scenarios that passed before a change, and fail after it."""
    failing = _suite(after, unwatched).failing
    return [name for name in failing if name in before.scenarios and run_one(before, name).passed]


def scenario_slot(experiments: Experiments, design_id: str) -> ExperimentSlot[Suite]:
    return experiments.slot(design_id, "scenarios", Suite)


def run_all(slot: ExperimentSlot[Suite], design: Design, earlier: Suite | None = None) -> Experiment[Suite]:
    return slot.start(design, lambda report: _suite(design, report, earlier))


def current_run(slot: ExperimentSlot[Suite], design: Design) -> Experiment[Suite]:
    """The latest run, or a new one if the design or a scenario has changed since."""
    latest = slot.latest
    if latest and not _has_changed(latest, design):
        return latest
    return run_all(slot, design, latest.result if latest else None)


def _has_changed(experiment: Experiment[Suite], now: Design) -> bool:
    then, since = ({n: as_written(s) for n, s in d.scenarios.items()} for d in (experiment.design, now))
    return then != since or experiment.is_outdated(now, personas=False)


def write_covering(editor: Editor, design_id: str, design: Design, report: Report) -> Covering:
    """The new scenarios are added as one change, which one undo takes back."""
    compiled = compiled_design(design)
    coverage = _suite(design, lambda _: report(0)).coverage
    covering = cover(compiled.program, compiled.language, coverage, report=report)
    report(1)

    def add(draft: Draft) -> None:
        if compiled_design(draft.design).text != compiled.text:
            raise InputError(tr("The design was changed during the search, so no scenario was written."))
        covering.add_to(draft)

    editor.change(design_id, add)
    return covering


def _suite(design: Design, report: Report, earlier: Suite | None = None) -> Suite:
    compiled = compiled_design(design)
    return run_suite(compiled.program, compiled.language, design.scenarios, report, earlier)


def persona_refusals(design: Design, name: str) -> dict[tuple[str, ...], str]:
    """Every reason why a batch would refuse a persona, by the place of the field within it."""
    persona, refusals = design.personas[name], dict[tuple[str, ...], str]()
    if not any(each.weight for each in design.personas.values()):
        refusals["weight",] = tr("Every weight is 0, so nobody would come. Give one a weight above 0.")
    try:
        SimulatedUser(compiled_design(design).program, name, Persona(habits=persona.habits), None)
    except InputError:
        refusals["habits",] = tr("The habits exclude each other, so they can add up to 100% at most.")
    for variable, written in persona.facts.items():
        try:
            if variable in design.variables:
                read_fact(design.variables[variable], written, design.label_of("variables", variable))
        except InputError as error:
            refusals["facts", variable] = str(error).replace("“one_of”", tr("“one of”"))
    return refusals
