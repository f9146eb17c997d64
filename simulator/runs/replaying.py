"""Giving a changed design the same answers again, as far as they fit."""

from collections import defaultdict, deque

from simulator import kernel
from simulator.history import History, Record
from simulator.kernel import Engine
from simulator.kernel.happenings import Attempted
from simulator.language import OfflineLanguage
from simulator.runs.player import Player, hear


def tool_results(history: History) -> dict[str, list[kernel.ToolResult]]:
    """How each capability's attempts came out, in order."""
    results = defaultdict(list)
    for record in history.records:
        if isinstance(record.answer, kernel.ToolResult):
            attempt = next(happening for happening in record.happenings if isinstance(happening, Attempted))
            results[attempt.capability].append(record.answer)
    return results


def replay(engine: Engine, language: OfflineLanguage, history: History) -> list[Record]:
    """Typed messages are read afresh, since the fix may be that they now mean something else."""
    program = engine.program
    outcomes = {name: tool.results for name, tool in program.tools.items()}
    forced = {
        name: deque(result for result in results if result.outcome in outcomes.get(name, ()))
        for name, results in tool_results(history).items()
    }
    player = Player(engine, forced)
    player.start(history.records[0].given)
    for record in history.records[1:]:
        answer = record.answer
        if answer is None or isinstance(answer, kernel.ToolResult | kernel.NoOutcome):
            continue
        if not kernel.fits(program, player.moment, answer):
            break
        if isinstance(answer, kernel.Message) and answer.source and answer.text is not None:
            answer = hear(language, answer.text, player.moment)
        player.give(answer)
    return player.records
