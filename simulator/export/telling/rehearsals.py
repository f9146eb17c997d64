"""The design's scenarios, played offline, and why any of them fails."""

from designer.translation import tr
from simulator.history import Secrets
from simulator.kernel import Program
from simulator.language import OfflineLanguage
from simulator.runs import ScenarioResult
from simulator.runs.failures import in_order
from simulator.runs.partings import in_words
from simulator.runs.suites import run_suite


def played_scenarios(program: Program) -> dict[str, ScenarioResult]:
    scenarios = program.design.scenarios
    return run_suite(program, OfflineLanguage(program), scenarios).results if scenarios else {}


def why_it_fails(result: ScenarioResult) -> list[str]:
    """As the app tells it. A failure's own text quotes the design file's keys, for the command line."""
    design = result.designs[-1]
    secrets, told = Secrets(Program(design), result.history), []
    for failure in in_order(result.unmet):
        parting = in_words(design, result, failure)
        text = tr("Expected: {expected}. Actual: {actual}.", expected=parting.expected, actual=parting.actual)
        told.append(secrets.text(text))
    return told
