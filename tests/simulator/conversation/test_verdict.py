"""One verdict on a conversation, and everything that quotes it."""

import json
import re
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from designer.analysis.labels import percent
from designer.checks import check_design
from designer.editor.editor import changed_by
from designer.edits.review import accept_finding
from designer.formats import load_design
from designer.model import Scenario
from simulator.batches import run_batch
from simulator.batches.ab_test import WIN, compare
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED
from simulator.batches.exact_odds import odds
from simulator.batches.failures import failures_of
from simulator.batches.headline_metric import win_name
from simulator.cli.commands import app
from simulator.conversation.history import History
from simulator.conversation.verdict import verdict_of
from simulator.export.report import report_html
from simulator.kernel import KernelEngine, Program
from simulator.kernel.trace import Attempted
from simulator.review import three_questions, twelve_pitfalls
from simulator.runner.compiled import compiled_design
from simulator.scenarios import run_scenario
from simulator.workspace import Workspace
from simulator.workspace.review import Review
from tests.building import ROOT, design, play, talk

MET, UNMET = "{g: {success: 'true'}}", "{g: {success: 'false'}}"
BROKEN = "{cap: {label: Never over the cap, always: 'false'}}"
SAMPLES = sorted(path.stem for path in (ROOT / "samples").glob("*.yaml"))


def ending(outcome="success", goals="{}", constraints="{}"):
    return f"""
goals: {goals}
constraints: {constraints}
flow: {{states: {{last: {{kind: end, outcome: {outcome}}}}}}}
"""


@pytest.fixture(scope="module")
def shop():
    return compiled_design(sample("retail"))


def sample(name):
    return load_design(ROOT / "samples" / f"{name}.yaml")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (ending(), "ended"),
        (ending(goals="{g: {}}"), "ended"),
        (ending(goals="{g: {trigger: 'false', success: 'true'}}"), "ended"),
        (ending(goals=MET), "met"),
        (ending(goals=UNMET), "missed"),
        (ending(goals="{g: {success: 'true'}, h: {success: 'false'}}"), "missed"),
        (ending(goals=MET, constraints=BROKEN), "breach"),
        (ending(constraints=BROKEN), "breach"),
        (ending("handoff", MET), "handoff"),
        (ending("failure", MET), "failure"),
        (ending("abandoned", MET), "met"),
        (ending("abandoned", UNMET), "abandoned"),
    ],
)
def test_a_scenario_a_batch_the_odds_and_a_stored_conversation_get_one_verdict(tmp_path, text, verdict):
    program, workspace = Program(design(text)), Workspace(tmp_path)
    batch = run_batch(program, 10, 0)
    assert verdict_of(program, play(text).history.moment) == verdict
    assert list(batch.verdicts) == list(odds(program).verdicts) == [verdict]
    assert workspace.verdict_on(talk(workspace, workspace.designs.add(program.design)).listing) == verdict
    wins = verdict == ("met" if "success: '" in text else "ended")
    assert batch.goal_rate.rate == compare(program, program, 10, 0).rates[WIN].after == wins


@pytest.mark.parametrize("command", ["batch", "odds"])
def test_a_design_that_always_breaks_its_constraint_never_reads_as_a_success(tmp_path, command):
    file = tmp_path / "design.yaml"
    file.write_text(ending(goals=MET, constraints=BROKEN))
    text = CliRunner().invoke(app, [command, str(file)]).output
    assert "met, with no constraint broken: 0.00" in text
    assert re.search(r"Constraints broken:\n +100\.0.* Never over the cap", text)
    assert "success" not in text.lower()
    found = json.loads(CliRunner().invoke(app, [command, str(file), "--json"]).output)
    assert [list(found[part]) for part in ("violations", "verdicts", "outcomes")] == [
        ["cap"],
        ["breach"],
        ["success"],
    ]


def test_the_odds_count_a_constraint_that_was_broken_on_the_way_into_a_loop():
    found = odds(
        Program(design(f"{{constraints: {BROKEN}, flow: {{states: {{a: {{next: [{{to: a}}]}}}}}}}}"))
    )
    assert (found.outcomes, found.verdicts, found.violations) == ({"loop": 1}, {"breach": 1}, {"cap": 1})


@pytest.mark.parametrize(
    ("goals", "name"),
    [
        ("{}", "Reached the end"),
        ("{g: {success: 'true'}, h: {trigger: 'false', success: 'true'}}", "“g” met"),
        ("{g: {success: 'true'}, h: {success: 'true'}}", "Goal met"),
    ],
)
def test_the_headline_names_a_goal_only_if_every_good_conversation_meets_it(goals, name):
    assert win_name(design(ending(goals=goals))) == name


LOOKUP = """
goals: {found: {success: visited('done')}}
capabilities:
  find:
    outcomes:
      ok: {weight: 5}
      slow: {label: Timed out, kind: error, weight: 3}
      down: {label: Down, kind: error, weight: 1}
      none: {label: No such order, kind: empty, weight: 2}
flow:
  states:
    look: {label: Look, kind: call, use: [find], next: [{event: [error, empty], to: sorry}, {to: done}]}
    sorry: {kind: end, outcome: failure}
    done: {kind: end}
"""


def test_a_batch_has_a_row_for_each_cause_with_its_true_count():
    batch = run_batch(Program(design(LOOKUP)), 200, 0)
    drawn = [History(batch.records(run)).all(Attempted)[-1].outcome for run in range(200)]
    rows = {each.setbacks_in_words(batch.program.design): each for each in failures_of(batch).ranked}
    labels = {"slow": "Timed out", "down": "Down", "none": "No such order"}
    assert len(rows) == len(labels)
    for outcome, label in labels.items():
        row = rows[f"“Look”: {label}."]
        assert (row.rate.count, drawn[row.run]) == (drawn.count(outcome), outcome)


def test_the_report_and_review_quote_the_batch_that_what_if_opens_with():
    drawn = design(LOOKUP)
    batch = run_batch(Program(drawn), USUAL_RUNS, USUAL_SEED, typed=True)
    assert f"<b>{percent(batch.served.rate)}</b>" in report_html(drawn)
    assert Review.evidence(drawn).fates == {fate: rate.count for fate, rate in batch.fates.items()}


@pytest.mark.parametrize("name", SAMPLES)
def test_no_sample_meets_its_goal_by_handing_over(name):
    batch = run_batch(Program(sample(name)), 300, 0)
    goal = batch.program.design.root_goals[0]
    assert {kind.end.verdict for kind in batch.tally.kinds if goal in kind.end.met} & {"met", "handoff"} == {
        "met"
    }


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (["Please cancel W1001", "No longer needed", "yes"], "met"),
        (["Please cancel W1001", "No longer needed", "no"], "failure"),
        (["Please cancel W1003"], "failure"),
        (["What is the status of W1004?", "Please cancel W1003"], "failure"),
        (["Please cancel W1003", "Please cancel W1001", "No longer needed", "yes"], "met"),
        (["Please cancel W1001", "Never mind"], "abandoned"),
    ],
)
def test_the_shop_has_served_a_customer_only_if_it_did_what_was_asked(shop, lines, verdict):
    script = [{"user": line} for line in ["Hello, I am sam@example.com", *lines, "No thanks"]]
    result = run_scenario(
        KernelEngine(shop.program), shop.language, Scenario.model_validate({"script": script})
    )
    assert verdict_of(shop.program, result.history.moment) == verdict


def never_resolved():
    """It copes with all three questions, and never meets its goal."""
    return changed_by(lambda draft: draft.put(("goals", "refunded", "success"), "false"), sample("dispute"))


@pytest.mark.slow
def test_no_question_passes_while_the_goal_is_never_met_and_scenarios_fail(small_usual_batch):
    sound, useless = sample("dispute"), never_resolved()
    for drawn, standing in ((sound, "passes"), (useless, "unproven")):
        doubts = Review.evidence(drawn).doubts
        assert [verdict.standing(doubts) for verdict in three_questions(Program(drawn))] == [standing] * 3
    assert Review.evidence(sound).concerns == []
    failing, fates = Review.evidence(useless).doubts
    assert "of 12 fail" in failing
    assert fates.startswith(f"Of {small_usual_batch} simulated customers, 0% are served, 0% are harmed")
    assert "Not proven" in report_html(useless)


def test_what_was_never_checked_is_a_concern_and_no_pass():
    bare = design(ending())
    assert [line.text for line in Review.evidence(bare).concerns] == [
        "No goal says what success is.",
        "No scenario is saved, so no conversation is checked.",
    ]
    assert [verdict.standing([]) for verdict in three_questions(Program(bare))[:2]] == ["not_tried"] * 2


def test_a_design_whose_goal_is_the_handoff_is_not_doubted():
    evidence = Review.evidence(design(ending("handoff", MET)))
    assert (evidence.won, evidence.passed_on, evidence.doubts) == (0, USUAL_RUNS, [])


def test_an_accepted_finding_makes_its_pitfall_accepted_and_not_avoided():
    drawn = design(f"variables: {{spare: {{}}}}{ending()}")
    [unused] = [finding for finding in check_design(drawn) if finding.code == "unused_variable"]
    drawn = changed_by(lambda draft: accept_finding(draft, unused.key, "For later"), drawn)
    pitfalls = twelve_pitfalls(drawn, check_design(drawn), 0)
    assert [(each.id, each.avoided) for each in pitfalls if each.accepted] == [("growth", False)]


def test_a_sign_off_records_failing_scenarios_and_what_became_of_customers(tmp_path):
    text = ending(goals=UNMET) + "scenarios: {one: {label: Happy path, expect: {goals: {g: met}}}}"
    workspace = Workspace(tmp_path)
    design_id = workspace.designs.add(design(text))
    workspace.versions.sign(design_id, "Ready", "Ana")
    copy = workspace.import_export.accept(
        workspace.import_export.read_file("w.tableread", workspace.import_export.workshop(design_id))
    )
    told = [
        "Of 1,000 simulated customers, 0% are served, 0% are harmed, 0% are handed over and 100% leave.",
        "1 scenario of 1 fails: “Happy path”.",
    ]
    for each in (design_id, copy):
        assert [line.text for line in Workspace(tmp_path).versions.sign_off(each).evidence.lines] == told
    assert " ".join(told) in workspace.import_export.report(design_id).decode()


def test_scenarios_that_pass_by_expecting_a_fault_are_a_concern(small_usual_batch):
    evidence = Review.evidence(sample("dispute_first_draft"))
    assert evidence.lines[-2].text == "All 5 scenarios pass."
    assert evidence.concerns[-1].text == "3 passing scenarios record faults that are still there."


def test_a_sign_off_with_no_recorded_figures_still_opens(tmp_path):
    workspace = Workspace(tmp_path)
    design_id = workspace.designs.add(design(ending()))
    workspace.versions.sign(design_id, "Ready", "Ana")
    signed = workspace.versions.sign_off(design_id)
    assert replace(signed, version=replace(signed.version, evidence="")).evidence is None
