"""The commands. Each imports what only it needs, because Streamlit and LangGraph take seconds to load."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer

from designer.errors import InputError
from designer.formats import load_design
from designer.values import to_json
from simulator.cli.serve import serve
from simulator.encoder_files import encoder_folder, install_encoder
from simulator.search_budget import EXPLORE_BUDGET, ODDS_BUDGET
from simulator.server.addresses import LOOPBACK
from simulator.server.app_files import PASSCODE_VARIABLE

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
Budget = Annotated[int, typer.Option(help="The most conversation states to look at.")]

_MOST_CALLS, _MODEL_SECONDS = 1000, 20


class EngineName(StrEnum):
    KERNEL = "kernel"
    LANGGRAPH = "langgraph"


@app.callback(invoke_without_command=True)
def tableread(
    context: typer.Context,
    host: Annotated[
        str, typer.Option(metavar="[ADDRESS]", help="Serve the room: on every network, or on one address.")
    ] = LOOPBACK,
    passcode: Annotated[
        str | None,
        typer.Option(envvar=PASSCODE_VARIABLE, help="Ask for this. With --host, one is otherwise made up."),
    ] = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to serve the app on.")] = 8501,
    data_dir: Annotated[Path | None, typer.Option(help="The folder for the database.")] = None,
    model: ModelName = None,
) -> None:
    """Draw a conversational agent, talk to it, and read why it failed. With no command, serve the app."""
    if context.invoked_subcommand is None:
        serve(host, port, passcode, data_dir, model)


@app.command()
def check(file: File, as_json: AsJson = False, overrides: Overrides = None) -> None:
    """Find the faults in a design."""
    from simulator.cli.check_output import findings_json, findings_text

    findings = findings_json(load_design(file, overrides or []), with_fixes=as_json)
    print(to_json({"findings": findings}) if as_json else findings_text(findings))
    raise typer.Exit(int(any(finding["severity"] == "error" for finding in findings)))


@app.command()
def test(
    file: File,
    engine: Annotated[EngineName, typer.Option(help="What runs the conversations.")] = EngineName.KERNEL,
    as_json: AsJson = False,
    overrides: Overrides = None,
    model: ModelName = None,
    max_calls: MaxCalls = _MOST_CALLS,
    model_seconds: ModelSeconds = _MODEL_SECONDS,
    junit: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Also write the results there, as JUnit XML.")
    ] = None,
) -> None:
    """Play a design's scenarios."""
    from simulator.cli.junit import check_report_path
    from simulator.cli.run import model_named, play_scenarios

    design, llm = load_design(file, overrides or []), model_named(model, max_calls, model_seconds)
    if junit:
        check_report_path(junit, file)
    raise typer.Exit(int(not play_scenarios(design, engine is EngineName.LANGGRAPH, llm, as_json, junit)))


@app.command()
def understand(
    file: File,
    state: Annotated[str, typer.Option(metavar="ID", help="The state at which the messages are typed.")],
    as_json: Annotated[bool, typer.Option("--json", help="Accepted; the output is always JSON.")] = False,
    overrides: Overrides = None,
    model: ModelName = None,
    max_calls: MaxCalls = _MOST_CALLS,
    model_seconds: ModelSeconds = _MODEL_SECONDS,
) -> None:
    """Read one message a line from standard input, and print what each means."""
    from simulator.cli.run import model_named, print_meanings

    print_meanings(load_design(file, overrides or []), state, model_named(model, max_calls, model_seconds))


@app.command()
def batch(
    file: File,
    runs: Annotated[int, typer.Option(help="How many conversations.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same conversations.")] = 0,
    jobs: Annotated[int, typer.Option(help="How many cores to use.")] = 1,
    typed: Annotated[bool, typer.Option("--typed", help="Customers type sentences, as in the app.")] = False,
    as_json: AsJson = False,
    overrides: Overrides = None,
) -> None:
    """Play many conversations with the design's personas."""
    from simulator.cli.what_if import print_batch

    print_batch(load_design(file, overrides or []), runs, seed, jobs, typed, as_json)


@app.command()
def business(file: File, as_json: AsJson = False, overrides: Overrides = None) -> None:
    """Work out what the agent would cost and save, from the usual batch."""
    from simulator.cli.business import print_business_case

    print_business_case(load_design(file, overrides or []), as_json)


@app.command()
def odds(
    file: File, budget: Budget = ODDS_BUDGET, as_json: AsJson = False, overrides: Overrides = None
) -> None:
    """Work out the exact chances that a batch estimates."""
    from simulator.cli.what_if import print_odds

    print_odds(load_design(file, overrides or []), budget, as_json)


@app.command()
def explore(
    file: File, budget: Budget = EXPLORE_BUDGET, as_json: AsJson = False, overrides: Overrides = None
) -> None:
    """Try every answer, and list each way to get stuck, loop or break a constraint."""
    from simulator.cli.what_if import print_gaps

    print_gaps(load_design(file, overrides or []), budget, as_json)


@app.command("import")
def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A diagram, sheet, procedure, API or workshop.")
    ],
    as_json: AsJson = False,
    column: Annotated[
        list[str] | None, typer.Option(metavar="HEADING=ROLE", help="Say what a sheet's column is.")
    ] = None,
    operation: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Take only this operation of an API.")
    ] = None,
    into: Annotated[
        Path | None, typer.Option(metavar="DESIGN", help="Print this design file with the import added.")
    ] = None,
    kind: Annotated[
        Literal["task", "intents", "tools", "table"] | None, typer.Option("--as", help="What to add it as.")
    ] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="The name of the new task or table.")] = "",
    phrase: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="What customers say to ask for the task.")
    ] = None,
    data_dir: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Also add it to this data folder, a workshop whole.")
    ] = None,
) -> None:
    """Print a design made from another kind of file, or add the file to a design."""
    from simulator.cli.importing import Destination, print_import

    if not into and (kind or name or phrase):
        raise InputError("--as, --name and --phrase need --into DESIGN.")
    destination = Destination(load_design(into), kind, name, phrase or []) if into else None
    print_import(file, column or [], operation, destination, as_json, data_dir)


@app.command()
def export(
    file: File,
    to: Annotated[str, typer.Option(metavar="FORMAT", help="langgraph, brief, tools, html, xlsx, and more.")],
    out: Annotated[Path, typer.Option(metavar="PATH", help="The file to write, or the project's folder.")],
    force: Annotated[bool, typer.Option("--force", help="Overwrite a project's changed files.")] = False,
    as_json: AsJson = False,
    overrides: Overrides = None,
) -> None:
    """Write a design as code, a prompt, tool schemas, a report, a diagram or a workbook."""
    from simulator.cli.export import write_export

    write_export(load_design(file, overrides or []), file, to, out, force, as_json)


@app.command("download-model")
def download_model(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[FOLDER]", help="Copy the files from here, with no network.")
    ] = None,
) -> None:
    """Fetch the 23 MB model that reads English by sense. HF_ENDPOINT may name a mirror."""
    try:
        install_encoder(folder)
    except InputError as error:
        raise InputError(
            f"{error}\nTableread works without it, and reads messages by wording alone. To try again, run "
            "`tableread download-model`, with a mirror in HF_ENDPOINT or with a folder that holds the files."
        ) from None
    print(f"English is read by sense and wording. The model is in {encoder_folder()}")
