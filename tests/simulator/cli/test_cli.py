import json
import socket
import subprocess
import sys

import pytest

from designer.formats import load_design
from simulator.cli.run import play_scenarios
from tests.building import CASES, ROOT
from tests.model_service import fails, says

pytestmark = pytest.mark.slow

DISPUTE = CASES / "dispute.yaml"
DESK = """
variables: {order: {examples: [A1]}}
intents: {complain: {examples: [I want to complain, let me speak to a manager]}}
capabilities: {find: {inputs: [order], outcomes: {found: {}, none: {kind: empty}}}}
goals: {done: {success: visited('bye')}}
flow:
  states:
    hello: {kind: ask, say: Hello, next: [{to: which}]}
    which: {kind: ask, collect: [order], next: [{to: look}]}
    look: {kind: call, use: [find], next: [{to: bye}]}
    bye: {kind: end}
personas: {cross: {opens_with: complain}, calm: {}}
scenarios:
  complaint: {script: [{user: {intent: complain}}], expect: {path: [hello, which]}}
"""


def tableread(*arguments, typed="", python=()):
    command = [sys.executable, *python, "-m", "simulator.cli", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", cwd=ROOT)


@pytest.mark.parametrize("engine", ["kernel", "langgraph"])
def test_test_prints_each_scenario_as_json(engine):
    done = tableread("test", DISPUTE, "--engine", engine, "--json")
    results = {result.pop("id"): result for result in json.loads(done.stdout)["scenarios"]}
    outage = results["nothing_handles_the_outage"]
    assert done.returncode == 0
    assert (
        " ".join(outage) == "passed failures outcome verdict path variables goals tasks repairs"
        " calls elapsed violations said narrative"
    )
    assert (outage["elapsed"], list(outage["narrative"])) == (30, ["cause", "state", "summary", "fix"])
    assert results["in_plain_words"]["narrative"] is None


def test_a_changed_rule_fails_a_scenario():
    done = tableread("test", DISPUTE, "--set", "rules.max_share=0.1")
    assert done.returncode == 1
    assert "variables.offer: expected 40, got 20." in done.stdout


def test_check_exits_with_1_only_for_an_error():
    assert tableread("check", DISPUTE).returncode == 0
    done = tableread("check", DISPUTE, "--json", "--set", "flow.start=gret")
    finding = json.loads(done.stdout)["findings"][0]
    assert (done.returncode, finding["where"], finding["severity"]) == (1, "flow.start", "error")
    assert "Did you mean “greet”?" in finding["message"]


def test_check_names_places_as_the_file_does_and_gives_each_fix_as_edits():
    done = tableread("check", DISPUTE, "--json", "--set", "flow.states.lookup.next.1.to=gone")
    dangling, *others = json.loads(done.stdout)["findings"]
    assert dangling["where"] == "flow.states.lookup.next.1.to"
    [edit] = next(finding for finding in others if finding["code"] == "unhandled_error")["fix"]["edits"]
    assert (edit["place"][:4], edit["old"], edit["new"]["to"]) == (
        ["flow", "states", "lookup", "next"],
        None,
        "specialist",
    )


def test_check_gives_each_fix_with_its_effect_and_marks_a_harmful_one(tmp_path):
    (file := tmp_path / "desk.yaml").write_text(DESK)
    findings = json.loads(tableread("check", file, "--json").stdout)["findings"]
    effects = {each["code"]: each["fix"]["effect"] for each in findings if each["fix"]}
    helpful, harmful = effects["unhandled_empty"], effects["unused_intent"]
    assert (helpful["worse"], helpful["harms"], harmful["worse"]) == (False, [], True)
    for rate in ("served", "goal"):
        assert helpful[rate]["after"] > helpful[rate]["before"] == harmful[rate]["before"]
    assert harmful["goal"]["after"] < harmful["goal"]["before"]
    assert "1 scenario would fail: “complaint”" in harmful["harms"]


def test_plain_check_runs_no_conversation(tmp_path):
    (file := tmp_path / "desk.yaml").write_text(DESK)
    done = tableread("check", file, python=["-X", "importtime"])
    assert "warning: " in done.stdout
    assert [name for name in ("batches", "review", "scenarios") if f"simulator.{name}" in done.stderr] == []


def test_test_gives_the_effect_of_the_fix_in_a_failed_scenario_s_story(capsys):
    overpaying = ["scenarios.overpays.expect.violations=[]"]
    drawn = load_design(ROOT / "samples/dispute_first_draft.yaml", overpaying)
    for as_json in (False, True):
        assert not play_scenarios(drawn, False, None, as_json, None)
    *text, printed = capsys.readouterr().out.splitlines()
    *passed, failed = json.loads(printed)["scenarios"]
    before, after = failed["fix_effect"]["served"].values()
    assert after - before == pytest.approx(0.19, abs=0.02)  # those who were overpaid
    told = f"served (if always understood) {before:.0%} → {after:.0%}, breaking a constraint 19% → 0%"
    assert f"That fix was tried: {told}" in "\n".join(text)
    assert not any("fix_effect" in each for each in passed)
    assert (failed["fix_effect"]["worse"], failed["fix_effect"]["harms"]) == (False, [])


def test_understand_prints_one_meaning_a_line():
    done = tableread(
        "understand", CASES / "permit_zh.yaml", "--state", "居住时长", typed="住了十八个月\n\n算了\n"
    )
    meanings = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(m["intent"], m["values"], m["source"]) for m in meanings] == [
        (None, {"月数": 18}, "offline"),
        (None, {}, "offline"),
        ("quit", {}, "offline"),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "missing.yaml"], "missing.yaml: No such file"),
        (["check", ROOT / "Makefile"], "Line "),
        (["understand", DISPUTE, "--state", "gret"], "Did you mean “greet”?"),
        (["test", DISPUTE, "--set", "settings.max_steps=many"], "“many” should be a whole number"),
        (["test", DISPUTE, "--engine", "steam"], "steam"),
    ],
)
def test_input_that_cannot_be_used_exits_with_2_and_says_why(arguments, message):
    done = tableread(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_busy_port_is_reported(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = tableread("--port", busy.getsockname()[1], "--data-dir", tmp_path)
    assert done.returncode == 2
    assert "try --port" in done.stderr


def test_the_commands_start_without_the_heavy_libraries():
    imported = tableread("test", DISPUTE, python=["-X", "importtime"]).stderr
    assert "simulator.kernel" in imported
    assert [name for name in ("streamlit", "langgraph", "openai") if f" {name}\n" in imported] == []


def test_understand_uses_the_model_and_says_why_when_it_could_not(service, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", service.url)
    service.will(says({"intent": "hours", "emotion": "calm"}), fails(429))
    done = tableread(
        "understand", DISPUTE, "--state", "greet", "--model", "small", typed="Sundays?\nforget it\n"
    )
    by_model, offline = map(json.loads, done.stdout.splitlines())
    assert (by_model["intent"], by_model["source"], "reason" in by_model) == ("hours", "llm", False)
    assert (offline["intent"], offline["source"], "HTTP 429" in offline["reason"]) == (
        "quit",
        "offline",
        True,
    )
    assert service.requests[0]["model"] == "small"


def test_test_gives_typed_lines_to_the_model(service, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", service.url)
    service.will(says({"intent": "return an item"}), fails(500))
    misread, fell_back, _ = json.loads(
        tableread("test", CASES / "sketch.yaml", "--model", "small", "--json").stdout
    )["scenarios"]
    assert (misread["passed"], misread["path"]) == (False, ["hello", "eligible"])
    assert (fell_back["passed"], len(fell_back["fallbacks"])) == (True, 1)


def test_test_exits_with_2_when_the_model_never_answered(service, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", service.url)
    service.will(fails(500), fails(500))
    done = tableread("test", CASES / "sketch.yaml", "--model", "small")
    assert done.returncode == 2
    assert "the model never answered" in done.stderr
    assert "HTTP 500" in done.stderr


def test_test_exits_with_2_when_there_are_no_scenarios(tmp_path):
    (file := tmp_path / "bare.yaml").write_text("flow: {states: {hello: {say: Hello}}}")
    done = tableread("test", file)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no scenarios" in done.stderr


def test_batch_odds_and_explore_print_what_the_contract_names():
    batch, odds, gaps = (
        json.loads(tableread(*command, DISPUTE, "--json").stdout)
        for command in (["batch", "--runs", 2000, "--seed", 3], ["odds"], ["explore"])
    )
    assert " ".join(batch) == (
        "runs seconds mean_steps outcomes verdicts violations goals ends served harmed"
        " fates failures other_failures choices assumptions"
    )
    assert " ".join(odds) == "complete mean_steps outcomes ends goals violations verdicts served harmed"
    assert batch["ends"]["done"]["low"] < odds["ends"]["done"] < batch["ends"]["done"]["high"]
    assert gaps["complete"]
    assert {(gap["kind"], gap["state"], gap["event"]) for gap in gaps["gaps"]} == {
        ("stuck", "details", "gave_up"),
        ("stuck", "lookup", "down"),
        ("stuck", "propose", "gave_up"),
        ("violation", "propose", "cap"),
        ("violation", "lookup", "cap"),
    }


def test_export_and_import_go_through_files_and_spare_a_filled_in_project(tmp_path):
    chart, project = tmp_path / "out" / "flow.mmd", tmp_path / "agent"
    assert tableread("export", DISPUTE, "--to", "mermaid", "--out", chart).returncode == 0
    assert "lookup" in json.loads(tableread("import", chart, "--json").stdout)["flow"]["states"]
    export = ["export", DISPUTE, "--to", "langgraph", "--out", project]
    assert tableread(*export).returncode == 0
    (project / "README.md").write_text("ours")
    refused = tableread(*export)
    assert (refused.returncode, "--force" in refused.stderr, (project / "README.md").read_text()) == (
        2,
        True,
        "ours",
    )
