"""The design's scenarios, played offline, and why any of them fails."""

from designer.i18n import tr
from simulator.conversation.history import Secrets
from simulator.kernel import Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios import ScenarioResult
from simulator.scenarios.mismatch import in_order
from simulator.scenarios.mismatch_text import in_words
from simulator.scenarios.suite import run_suite


def played_scenarios(program: Program) -> dict[str, ScenarioResult]:
    scenarios = program.design.scenarios
    return run_suite(program, OfflineLanguage(program), scenarios).results if scenarios else {}


def why_it_fails(result: ScenarioResult) -> list[str]:
    """Each unmet expectation in the app's words. A failure's own text uses the file's keys, for the CLI."""
    design = result.designs[-1]
    secrets, told = Secrets(Program(design), result.history), []
    for failure in in_order(result.unmet):
        words = in_words(design, result, failure)
        text = tr(
            "Expected: {expected}. Actual: {actual}.",
            expected=words.expected,
            actual=words.actual,
        )
        told.append(secrets.text(text))
    return told
