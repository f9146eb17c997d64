"""The design's scenarios, played offline, and why any of them fails."""

from simulator.export.telling.words import Words, phrases
from simulator.history import Secrets
from simulator.kernel import Program
from simulator.language import OfflineLanguage
from simulator.runs import ScenarioResult
from simulator.runs.suites import run_suite


def played_scenarios(program: Program) -> dict[str, ScenarioResult]:
    scenarios = program.design.scenarios
    return run_suite(program, OfflineLanguage(program), scenarios).results if scenarios else {}


def why_it_fails(words: Words, result: ScenarioResult) -> list[str]:
    """A failure is worded only in English, so in Chinese it is named by what was expected."""
    if not words.chinese:
        secrets = Secrets(Program(result.designs[-1]), result.history)
        return [secrets.text(text) for text in result.failures]
    keys = (f"expect.{failure.key}" for failure in result.unmet)
    return list(
        dict.fromkeys(words("unmet", words(key if key in phrases() else "expect.other")) for key in keys)
    )
