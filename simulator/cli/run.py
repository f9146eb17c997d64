"""The commands that run conversations or read messages."""

import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from designer.errors import InputError, did_you_mean
from designer.model import Design
from designer.values import to_json
from simulator.cli.fix_effects import story_effects
from simulator.cli.junit import write_junit
from simulator.cli.scenario_output import scenarios_json, scenarios_text
from simulator.conversation.history import Secrets
from simulator.kernel import Engine, KernelEngine, Program, moment_at
from simulator.kernel.trace import ModelCall
from simulator.llm import Model, environment_service
from simulator.nlu import OfflineLanguage
from simulator.runner.llm_runner import read_alone
from simulator.scenarios import ScenarioResult, run_scenario


def model_named(name: str | None, max_calls: int, seconds: float) -> Model | None:
    return None if name is None else Model(environment_service(name), seconds=seconds, call_limit=max_calls)


def play_scenarios(
    design: Design, on_langgraph: bool, model: Model | None, as_json: bool, junit: Path | None
) -> bool:
    if not design.scenarios:
        raise InputError(
            "The design has no scenarios, so nothing was tested. Save a conversation as one in Play, "
            "or write one under `scenarios`."
        )
    program = Program(design)
    engine, language = _engine(program, on_langgraph), OfflineLanguage(program)
    results = {name: run_scenario(engine, language, each, model) for name, each in design.scenarios.items()}
    if junit:
        write_junit(junit, program, results)
    effects = story_effects(design, results)
    print(to_json(scenarios_json(program, results, effects)) if as_json else scenarios_text(results, effects))
    if model:
        _check_answered(results.values())
    return all(result.passed for result in results.values())


def _check_answered(results: Iterable[ScenarioResult]) -> None:
    """The offline layer stands in for a model that fails, so passing would say nothing about the model."""
    calls = [call for result in results for call in result.history.all(ModelCall)]
    if all(call.failure for call in calls):
        why = calls[0].failure if calls else "no scenario has anything for it to read or write"
        raise InputError(f"--model: the model never answered, so it was not tested: {why.rstrip('.')}.")


def print_meanings(design: Design, state: str, model: Model | None) -> None:
    program = Program(design)
    if state not in program.nodes:
        raise InputError(f"--state: the design has no state “{state}”.{did_you_mean(state, program.nodes)}")
    language, moment = OfflineLanguage(program), moment_at(program, state)
    for line in sys.stdin:
        message, reason = read_alone(program, language, moment, line.rstrip("\r\n"), model)
        printed = asdict(message.meaning)
        secrets = Secrets.of_message(program, message, moment)
        printed |= {key: secrets.values(printed[key]) for key in ("values", "unsure")}
        printed["source"] = message.source
        print(to_json(printed | ({"reason": reason} if reason else {})), flush=True)


def _engine(program: Program, on_langgraph: bool) -> Engine:
    if not on_langgraph:
        return KernelEngine(program)
    from simulator.runner.langgraph_engine import LangGraphEngine

    return LangGraphEngine(program)
