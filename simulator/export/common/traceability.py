"""Requirements traced from goal to capability to state to scenario, and where that trace breaks."""

from collections.abc import Iterator
from itertools import islice

from designer.contracts.links import states_using, unneeded_capabilities
from designer.errors import InputError
from designer.i18n import tr, trc
from designer.model import Section
from simulator.export.common.tables import Table
from simulator.export.common.words import Words, status_labels
from simulator.kernel.trace import Attempted
from simulator.scenarios import ScenarioResult

MOST_ROWS = 20_000

# A capability, a state and a scenario, as far as they are found, and the words for any gap.
_Trail = tuple[str, str, str, str]


class Trace:
    def __init__(self, words: Words, results: dict[str, ScenarioResult]) -> None:
        self._words, self._design, self._results = words, words.design, results
        self._calling: dict[tuple[str, str], dict[str, None]] = {}
        for name, result in results.items():
            for step in result.history.steps:
                for attempt in step.all(Attempted):
                    self._calling.setdefault((attempt.capability, step.state), {})[name] = None
        self._rows = list(islice(self._every_trail(), MOST_ROWS + 1))
        if len(self._rows) > MOST_ROWS:
            raise InputError(
                tr(
                    "The trace of this design has more than {most} rows, which is the limit.",
                    most=f"{MOST_ROWS:,}",
                )
            )

    def requirements(self) -> Table:
        words, design, rows = self._words, self._design, []
        for name, (tool, state, scenario, gap) in self._rows:
            goal, result = design.goals.get(name), self._results.get(scenario)
            status = result.history.now.goals.get(name) if result else None
            parents = (other for other, each in design.goals.items() if name in each.children)
            rows.append(
                [
                    *self._labels(name, tool, state, scenario),
                    (trc("report", "Passes") if result.passed else trc("report", "Fails")) if result else "",
                    status_labels()[status] if status else "",
                    gap,
                    words.labels("goals", parents),
                    met_when(words, name) if goal else "",
                    goal.kpi if goal else "",
                ]
            )
        headings = [
            trc("report", "Goal"),
            trc("report", "Tool"),
            trc("report", "State"),
            trc("report", "Scenario"),
            trc("report", "Result"),
            trc("report", "Goal at its end"),
            trc("report", "Gap"),
            trc("report", "Part of"),
            trc("report", "Met when"),
            trc("report", "Business measure"),
        ]
        return Table(headings, rows)

    def gaps(self) -> Table:
        rows = [[gap, *self._labels(goal, *trail)] for goal, (*trail, gap) in self._rows if gap]
        headings = [
            trc("report", "Gap"),
            trc("report", "Goal"),
            trc("report", "Tool"),
            trc("report", "State"),
            trc("report", "Scenario"),
        ]
        return Table(headings, rows)

    def _labels(self, *names: str) -> list[str]:
        sections: tuple[Section, ...] = ("goals", "capabilities", "states", "scenarios")
        return [self._design.label_of(section, name) for section, name in zip(sections, names, strict=True)]

    def _every_trail(self) -> Iterator[tuple[str, _Trail]]:
        design = self._design
        for name in design.goals:
            yield from ((name, trail) for trail in self._from_goal(name))
        for tool in unneeded_capabilities(design):
            yield "", (tool, "", "", trc("report", "No goal needs it"))
            yield from (("", trail) for trail in self._from_capability(tool))
        for name, state in design.flow.states.items():
            if state.kind == "call" and not design.with_fallbacks(state.use):
                yield "", ("", name, "", trc("report", "Uses no tool"))

    def _from_goal(self, name: str) -> Iterator[_Trail]:
        design, goal = self._design, self._design.goals[name]
        meeting = [key for key, each in self._results.items() if each.history.now.goals.get(name) == "met"]
        if goal.undefined:
            yield "", "", "", tr("Does not say when it is met")
        elif not meeting and (goal.success or goal.children):
            yield "", "", "", trc("report", "No scenario meets the goal")
        yield from (
            (tool, "", "", trc("report", "The tool does not exist"))
            for tool in goal.needs
            if tool not in design.capabilities
        )
        if not goal.needs and not goal.children:
            yield "", "", "", trc("report", "Has no tool")
        for tool in design.with_fallbacks(goal.needs):
            yield from self._from_capability(tool)
        if not goal.needs:
            yield from (self._ending_in("", "", scenario) for scenario in meeting)

    def _from_capability(self, tool: str) -> Iterator[_Trail]:
        states = states_using(self._design, tool)
        if not states:
            yield tool, "", "", trc("report", "No state uses it")
        for state in states:
            scenarios = self._calling.get((tool, state), {})
            yield from (self._ending_in(tool, state, scenario) for scenario in scenarios)
            if not scenarios:
                yield tool, state, "", trc("report", "No scenario calls it there")

    def _ending_in(self, tool: str, state: str, scenario: str) -> _Trail:
        return (
            tool,
            state,
            scenario,
            "" if self._results[scenario].passed else trc("report", "The scenario fails"),
        )


def met_when(words: Words, name: str) -> str:
    goal = words.design.goals[name]
    phrase = trc("report", "all of: {goals}") if goal.all else trc("report", "one of: {goals}")
    parts = phrase.format(goals=words.labels("goals", goal.children))
    return words.joined([parts if goal.children else "", words.condition(goal.success)], "semicolon")
