"""Generates a few scenarios that together cover the targets that no scenario covers yet."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from designer.analysis.labels import arrow_caption
from designer.edits import Draft
from designer.model import Scenario
from designer.model.scenarios import BREAKDOWNS
from designer.values import Document
from simulator import kernel
from simulator.conversation.history import History
from simulator.explore.complete_path import PathCompleter
from simulator.explore.covering_paths import CoveringPaths
from simulator.explore.graph import Graph, Move, answers_on
from simulator.jobs import Report, unwatched
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.runner.replay import play_answers
from simulator.scenarios import run_scenario
from simulator.scenarios.coverage import Coverage, Target, reached_in, routes_of
from simulator.scenarios.record import made_up_scenario
from simulator.search_budget import EXPLORE_BUDGET
from simulator.statespace import Effect, End

_SHARE_OF_THE_SEARCH = 0.8
_LONGEST_TOPIC = 44


@dataclass(frozen=True)
class Covering:
    scenarios: list[Document]
    # The targets that are still not covered.
    left: list[Target]
    # False if the search was cut short.
    complete: bool
    # How many of the scenarios run into a gap, and so expect only the states that they visit.
    unfinished: int = 0

    def add_to(self, draft: Draft) -> None:
        taken = {each.get("label") for each in (draft.get(("scenarios",)) or {}).values()}
        for scenario in self.scenarios:
            label, number = scenario["label"], 1
            while label in taken:
                number += 1
                label = f"{scenario['label']} ({number})"
            taken.add(label)
            draft.add("scenarios", **scenario | {"label": label})


def cover(
    program: Program,
    language: OfflineLanguage,
    coverage: Coverage,
    budget: int = EXPLORE_BUDGET,
    report: Report = unwatched,
) -> Covering:
    """Each scenario is played before it is kept, so it passes and reaches something new."""
    missing = coverage.missing
    if not missing:
        return Covering([], [], complete=True)
    graph = Graph(program, budget, goals=True, report=lambda share: report(share * _SHARE_OF_THE_SEARCH))
    bit_of = {target: 1 << place for place, target in enumerate(missing)}

    def bits(targets: Iterable[Target]) -> int:
        return sum(bit_of.get(target, 0) for target in set(targets))

    gains = cache(lambda effect, end: bits(_passed(effect, end)))
    scenarios, left, lost, finisher = [], bits(missing), 0, PathCompleter(program)
    for sound in (True, False):
        tours, lost = CoveringPaths(graph, lambda m: gains(m.effect, graph.ends.get(m.target)), sound), 0
        while (found := tours.next_path(left & ~lost))[1]:
            report(1 - (1 - _SHARE_OF_THE_SEARCH) * left.bit_count() / len(missing))
            way, aims = found
            scenario = _scenario(program, _played(program, way, finisher))
            result = run_scenario(KernelEngine(program), language, Scenario.model_validate(scenario))
            if result.passed and (new := bits(reached_in(result.history)) & left):
                news = [target for target in missing if bit_of[target] & new]
                scenarios.append({"label": _label(program, coverage, news, result.history)} | scenario)
                left &= ~new
            else:
                # The graph does not count steps, so a real conversation can stop at `max_steps` first.
                lost |= aims
    return Covering(
        scenarios,
        [target for target in missing if bit_of[target] & left],
        graph.complete and not graph.has_more and not lost & left,
        sum("outcome" not in scenario["expect"] for scenario in scenarios),
    )


def _passed(effect: Effect, end: End | None) -> list[Target]:
    return [
        *(Target("state", name) for name in effect.entered),
        *(Target("arrow", name) for name in effect.arrows),
        *(Target("outcome", outcome, tool) for tool, outcome in effect.attempts),
        *(Target("goal", name) for name in (end.met if end else ())),
    ]


def _played(program: Program, way: list[Move], finisher: PathCompleter) -> History:
    history = History(play_answers(program, answers_on(way)))
    if not history.moment.over and (rest := finisher.way_on(history.moment)):
        so_far = [record.answer for record in history.records if record.answer]
        return History(play_answers(program, [*so_far, *rest]))
    return history


def _scenario(program: Program, history: History) -> Document:
    scenario = made_up_scenario(program, history)
    if history.moment.outcome in (*BREAKDOWNS, "waiting") or history.moment.violations:
        # To expect the gap would make the scenario fail on the day that it is mended.
        scenario["expect"] = {"visited": list(dict.fromkeys(history.path))}
    needed = _attempts_to_force(program, history)
    scenario["force"] = {tool: scenario["force"][tool][:count] for tool, count in needed.items()}
    return {key: value for key, value in scenario.items() if value}


def _attempts_to_force(program: Program, history: History) -> dict[str, int]:
    """For each tool, up to the last attempt that would not have come out so by itself."""
    made, needed = Counter[str](), {}
    for before, record in pairwise(history.records):
        attempt = kernel.open_attempt(program, before.moment)
        if attempt and isinstance(record.answer, kernel.ToolResult):
            made[attempt.capability] += 1
            if record.answer != attempt.likeliest():
                needed[attempt.capability] = made[attempt.capability]
    return needed


def _label(program: Program, coverage: Coverage, news: list[Target], history: History) -> str:
    """Names a scenario after the most notable target that it newly covers, and its end."""
    design, forced = program.design, _attempts_to_force(program, history)
    # Every conversation that goes well ends at the menu, so a task's last box says more.
    last = next((s for s in history.path[::-1] if not design.is_menu(s)), history.moment.state)
    ending = design.label_of("states", last)
    captions = {route.key: arrow_caption(design, source, route.arrow) for source, route in routes_of(program)}
    unusual = [t for t in news if t.kind == "outcome" and t.tool in forced and not _is_usual(program, t)]
    topics = [
        *(coverage.labels[target] for target in unusual),
        *(design.label_of("states", s) for s in history.path[::-1] if Target("state", s) in news),
        *(captions[target.name] for target in news if target.kind == "arrow"),
        *(coverage.labels[target] for target in news if target.kind != "arrow"),
    ]
    topic = next((topic for topic in topics if topic and topic != ending), "")
    topic = topic if len(topic) <= _LONGEST_TOPIC else f"{topic[:_LONGEST_TOPIC].rstrip()}…"
    return f"{topic} → {ending}" if topic else ending


def _is_usual(program: Program, outcome: Target) -> bool:
    results = program.tools[outcome.tool].results
    return outcome.name == max(results, key=lambda name: results[name].outcome.weight)
