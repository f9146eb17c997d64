"""Replay: gives a changed design the inputs of an earlier conversation, as far as they fit."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from designer.errors import InputError
from simulator import kernel
from simulator.conversation.history import History, Record
from simulator.kernel import Engine, Program
from simulator.kernel.trace import Attempted, Said
from simulator.nlu import OfflineLanguage
from simulator.runner.llm_runner import read_afresh
from simulator.runner.runner import Runner


def tool_results(history: History) -> dict[str, list[kernel.ToolResult]]:
    """How each capability's attempts came out, in order."""
    results = defaultdict(list)
    for record in history.records:
        if isinstance(record.answer, kernel.ToolResult):
            attempt = next(happening for happening in record.happenings if isinstance(happening, Attempted))
            results[attempt.capability].append(record.answer)
    return results


def plans_offered(history: History) -> dict[str, list[kernel.Plan]]:
    plans = defaultdict(list)
    for before, record in pairwise(history.records):
        if isinstance(record.answer, kernel.Plan):
            plans[before.moment.state].append(record.answer)
    return plans


def play_answers(
    program: Program, answers: Iterable[kernel.Input], engine: Engine | None = None
) -> list[Record]:
    """Plays inputs as far as they fit. Any tool attempt after them has its likeliest outcome."""
    runner = Runner(engine or kernel.KernelEngine(program), decide=lambda _: None)
    runner.start({})
    for answer in answers:
        if not kernel.fits(program, runner.moment, answer):
            break
        runner.give(answer)
    while attempt := kernel.open_attempt(program, runner.moment):
        runner.give(attempt.likeliest())
    return runner.records


def replay(engine: Engine, language: OfflineLanguage, history: History) -> list[Record]:
    """Replays a history with no LLM. Typed messages are read again, since a fix may change their meaning."""
    program = engine.program
    outcomes = {name: tool.results for name, tool in program.tools.items()}
    forced = {
        name: deque(result for result in results if result.outcome in outcomes.get(name, ()))
        for name, results in tool_results(history).items()
    }
    runner = Runner(
        engine, forced, plans={state: deque(plans) for state, plans in plans_offered(history).items()}
    )
    runner.start(history.records[0].given)
    for record in history.records[1:]:
        answer = record.answer
        if answer is None or isinstance(answer, kernel.ToolResult | kernel.NoOutcome | kernel.Plan):
            continue
        if not kernel.fits(program, runner.moment, answer):
            break
        if isinstance(answer, kernel.Message) and answer.source and answer.text is not None:
            answer = read_afresh(answer, language, runner.moment)
        try:
            runner.give(answer)
        except InputError:
            break  # an override of something that has gone
    _restore_wordings(runner.records, history)
    return runner.records


def _restore_wordings(records: list[Record], history: History) -> None:
    """Reuses an LLM's wording of a reply wherever the underlying reply is the same."""
    worded = [said for said in history.all(Said) if said.placeholder is not None]
    for record in records:
        for place, plain in enumerate(record.happenings):
            same = (
                said
                for said in worded
                if replace(said, text=said.placeholder or "", placeholder=None) == plain
            )
            if isinstance(plain, Said) and (said := next(same, None)):
                record.happenings[place] = said
                worded.remove(said)
