"""The commands. Each imports what only it needs, because Streamlit and LangGraph take seconds to load."""

import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from designer.errors import InputError, did_you_mean
from designer.formats import load_design
from designer.values import MASK, to_json
from simulator.cli.serving import serve
from simulator.kernel import Engine, KernelEngine, Program
from simulator.kernel.lifecycle import moment_at
from simulator.language import OfflineLanguage
from simulator.language.llm import Model, environment_service
from simulator.runs import run_scenario
from simulator.runs.assisted import read_alone

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

File = Annotated[Path, typer.Argument(metavar="FILE", help="A design file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Overrides = Annotated[
    list[str] | None, typer.Option("--set", metavar="PATH=VALUE", help="Change the design for this command.")
]

ModelName = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME", help="Use this model, at OPENAI_BASE_URL with OPENAI_API_KEY."),
]
MaxCalls = Annotated[int, typer.Option(min=0, help="The most calls to make to the model.")]
ModelSeconds = Annotated[
    float, typer.Option(min=0.1, max=600, help="How long a message may wait for the model.")
]

_MOST_CALLS = 1000


class EngineName(StrEnum):
    KERNEL = "kernel"
    LANGGRAPH = "langgraph"


@app.callback(invoke_without_command=True)
def tableread(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to serve the app on.")] = 8501,
    data_dir: Annotated[Path | None, typer.Option(help="The folder for the database.")] = None,
    model: ModelName = None,
) -> None:
    """Draw a conversational agent, talk to it, and read why it failed. With no command, serve the app."""
    if context.invoked_subcommand is None:
        raise typer.Exit(serve(port, data_dir, model))


@app.command()
def check(file: File, as_json: AsJson = False, overrides: Overrides = None) -> None:
    """Find the faults in a design."""
    from designer.checks import check_design
    from simulator.cli.reports import findings_json, findings_text

    findings = check_design(load_design(file, overrides or []))
    print(to_json(findings_json(findings)) if as_json else findings_text(findings))
    raise typer.Exit(int(any(finding.severity == "error" for finding in findings)))


@app.command()
def test(
    file: File,
    engine: Annotated[EngineName, typer.Option(help="What runs the conversations.")] = EngineName.KERNEL,
    as_json: AsJson = False,
    overrides: Overrides = None,
    model: ModelName = None,
    max_calls: MaxCalls = _MOST_CALLS,
    model_seconds: ModelSeconds = Model.seconds,
) -> None:
    """Play a design's scenarios."""
    from simulator.cli.reports import scenarios_json, scenarios_text

    program = Program(load_design(file, overrides or []))
    runner, language = _engine(engine, program), OfflineLanguage(program)
    llm = _model(model, max_calls, model_seconds)
    results = {name: run_scenario(runner, language, s, llm) for name, s in program.design.scenarios.items()}
    print(to_json(scenarios_json(program, results)) if as_json else scenarios_text(results))
    raise typer.Exit(int(not all(result.passed for result in results.values())))


@app.command()
def understand(
    file: File,
    state: Annotated[str, typer.Option(metavar="ID", help="The state at which the messages are typed.")],
    as_json: Annotated[bool, typer.Option("--json", help="Accepted; the output is always JSON.")] = False,
    overrides: Overrides = None,
    model: ModelName = None,
    max_calls: MaxCalls = _MOST_CALLS,
    model_seconds: ModelSeconds = Model.seconds,
) -> None:
    """Read one message a line from standard input, and print what each means."""
    program = Program(load_design(file, overrides or []))
    if state not in program.nodes:
        raise InputError(f"--state: {file} has no state “{state}”.{did_you_mean(state, program.nodes)}")
    language, moment = OfflineLanguage(program), moment_at(program, state)
    llm = _model(model, max_calls, model_seconds)
    for line in sys.stdin:
        message, reason = read_alone(program, language, moment, line.rstrip("\r\n"), llm)
        values = {name: MASK if name in program.secrets else v for name, v in message.meaning.values.items()}
        printed = asdict(message.meaning) | {"values": values, "source": message.source}
        print(to_json(printed | ({"reason": reason} if reason else {})), flush=True)


def _model(name: str | None, max_calls: int, seconds: float) -> Model | None:
    return None if name is None else Model(environment_service(name), seconds=seconds, call_limit=max_calls)


def _engine(name: EngineName, program: Program) -> Engine:
    if name is EngineName.KERNEL:
        return KernelEngine(program)
    from simulator.live import LangGraphEngine

    return LangGraphEngine(program)
