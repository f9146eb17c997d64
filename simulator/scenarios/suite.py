"""All of a design's scenarios, played in one go."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from designer.model import Scenario
from designer.values import to_json
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios.coverage import Coverage, coverage_of
from simulator.scenarios.run import ScenarioResult, run_scenario


@dataclass(frozen=True)
class Suite:
    program: Program
    scenarios: Mapping[str, Scenario]
    results: dict[str, ScenarioResult]

    @property
    def passed(self) -> int:
        return sum(result.passed for result in self.results.values())

    @property
    def failing(self) -> list[str]:
        return [name for name, result in self.results.items() if not result.passed]

    @cached_property
    def coverage(self) -> Coverage:
        return coverage_of(self.program, (result.history for result in self.results.values()))

    def result_for(self, program: Program, name: str, scenario: Scenario) -> ScenarioResult | None:
        """The stored result, or None if the design or the scenario has changed since."""
        played = self.scenarios.get(name) if program is self.program else None
        return self.results[name] if played and as_written(played) == as_written(scenario) else None


def as_written(scenario: Scenario) -> str:
    """A scenario as JSON, to compare by: `==` takes `cause: null` for a missing cause, and `true` for 1."""
    return to_json(scenario.model_dump(exclude_unset=True, exclude={"captions"}))


def run_suite(
    program: Program,
    language: OfflineLanguage,
    scenarios: Mapping[str, Scenario],
    report: Callable[[float], None] = lambda _: None,
    earlier: Suite | None = None,
) -> Suite:
    """Runs the scenarios, reusing the results of an `earlier` run where they still hold."""
    engine, results = KernelEngine(program), dict[str, ScenarioResult]()
    for name, scenario in scenarios.items():
        report(len(results) / len(scenarios))
        known = earlier and earlier.result_for(program, name, scenario)
        results[name] = known or run_scenario(engine, language, scenario)
    return Suite(program, scenarios, results)
