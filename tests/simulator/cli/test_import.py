"""The command `import`, with its choices."""

import json

import pytest
from typer.testing import CliRunner

from designer.formats import read_design
from simulator.cli.commands import app

DESK = "flow:\n  states:\n    menu: {kind: ask, say: How can I help?}\n"
FILES = {
    "odd.csv": "Foo,Bar\nhi there,greet\nbye now,leave\n",
    "steps.md": "1. Which day?\n2. Book the room.\n",
    "tools.json": json.dumps({"tools": [{"name": name, "inputSchema": {}} for name in ("find", "drop")]}),
    "desk.yaml": DESK,
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    return lambda line: CliRunner().invoke(app, f"import {line}")


def test_columns_and_operations_are_chosen_and_told(run):
    result = run("odd.csv --column foo=phrase --column Bar=intent")
    assert list(read_design(result.stdout).intents) == ["greet", "leave"]
    assert result.stderr == "Columns: “Foo” = phrase, “Bar” = intent\n"
    assert list(read_design(run("tools.json --operation drop").stdout).capabilities) == ["drop"]


def test_the_merged_design_is_printed_and_its_file_is_left_alone(run, tmp_path):
    result = run("steps.md --into desk.yaml --name Booking --phrase 'book a room'")
    merged = read_design(result.stdout)
    assert merged.intents[merged.tasks["booking"].intent].examples == ["book a room"]
    assert result.stderr.startswith("Added: 1 task, ")
    assert read_design(run("odd.csv --into desk.yaml --column Bar= --as table").stdout).tables == {
        "odd": [{"foo": "hi there"}, {"foo": "bye now"}]
    }
    assert (tmp_path / "desk.yaml").read_text("utf-8") == DESK


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("odd.csv", ["Which column is what?", "“Foo” = (not used)", "--column", "phrase (Example phrase)"]),
        ("odd.csv --column Fo=phrase", ["no column “Fo”", "“Foo”, “Bar”"]),
        ("odd.csv --column Foo=frase", ["Did you mean “phrase”?", "next ("]),
        ("odd.csv --column Foo", ["HEADING=ROLE"]),
        ("steps.md --column Foo=phrase", ["no columns"]),
        ("steps.md --operation find", ["no OpenAPI file"]),
        ("tools.json --operation fnd", ["Did you mean “find”?", "\n  drop"]),
        ("steps.md --as task", ["need --into"]),
        ("steps.md --into desk.yaml --as tools", ["It has no tools."]),
    ],
)
def test_a_wrong_choice_is_told_with_the_right_ones(run, line, told):
    message = str(run(line).exception)
    assert [words for words in told if words not in message] == []
