"""The design's scenarios, played offline, and why any of them fails."""

from simulator.history import Secrets
from simulator.kernel import Program
from simulator.language import OfflineLanguage
from simulator.runs import ScenarioResult
from simulator.runs.suites import run_suite


def played_scenarios(program: Program) -> dict[str, ScenarioResult]:
    scenarios = program.design.scenarios
    return run_suite(program, OfflineLanguage(program), scenarios).results if scenarios else {}


def why_it_fails(result: ScenarioResult) -> list[str]:
    secrets = Secrets(Program(result.designs[-1]), result.history)
    return [secrets.text(text) for text in result.failures]
