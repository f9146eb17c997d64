"""The design's scenarios, played offline, and why any of them fails."""

from designer.translation import current_language, tr, trc
from simulator.history import Secrets
from simulator.kernel import Program
from simulator.language import OfflineLanguage
from simulator.runs import ScenarioResult
from simulator.runs.suites import run_suite


def played_scenarios(program: Program) -> dict[str, ScenarioResult]:
    scenarios = program.design.scenarios
    return run_suite(program, OfflineLanguage(program), scenarios).results if scenarios else {}


def why_it_fails(result: ScenarioResult) -> list[str]:
    """A failure quotes the design file's English keys, so in Chinese it is named by what was expected."""
    if current_language() == "zh":
        missed = dict.fromkeys(_expectation(failure.key) for failure in result.unmet)
        return [tr("Not as expected: {what}.", what=what) for what in missed]
    secrets = Secrets(Program(result.designs[-1]), result.history)
    return [secrets.text(text) for text in result.failures]


def _expectation(key: str) -> str:
    names = {
        "outcome": trc("expected", "the ending"),
        "path": trc("expected", "the path"),
        "visited": trc("expected", "states to reach"),
        "not_visited": trc("expected", "states to avoid"),
        "variables": trc("expected", "variables"),
        "goals": trc("expected", "goals"),
        "calls": trc("expected", "calls"),
        "elapsed": trc("expected", "time taken"),
        "violations": trc("expected", "broken constraints"),
        "said": trc("expected", "words to say"),
        "not_said": trc("expected", "words to avoid"),
        "holds": trc("expected", "conditions"),
        "cause": trc("expected", "the cause"),
        "handoff": trc("expected", "the handoff"),
        "script": trc("expected", "the script does not fit the flow"),
        "nothing": trc("expected", "it expects nothing"),
    }
    return names.get(key) or trc("expected", "something else")
