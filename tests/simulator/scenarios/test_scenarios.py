"""Where a scenario parts from its conversation, coverage, written scenarios, personas and JUnit XML."""

from decimal import Decimal
from xml.etree import ElementTree

import pytest

from designer.checks import check_design
from designer.edits import Draft
from designer.edits.personas import READY_PERSONAS, add_ready_persona
from designer.errors import InputError
from designer.model import validate
from simulator.batches import run_batch
from simulator.batches.population import Population
from simulator.explore.generate_scenarios import cover
from simulator.jobs import unwatched
from simulator.kernel import Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios.coverage import Target
from simulator.scenarios.expectations import expecting_what_happened
from simulator.scenarios.suite import run_suite
from simulator.workspace.scenarios import Scenarios
from simulator.workspace.what_if import WhatIf
from tests.building import CASES, DESIGN_FILES, design, play
from tests.simulator.cli.test_cli import tableread

SHOP = """
    variables: {tries: {initial: 0}, pin: {secret: true, initial: "4711"}}
    capabilities: {pay: {outcomes: {paid: {weight: 9}, down: {kind: error}}}}
    goals: {sold: {success: "visited('done')"}, vague: {}}
    flow:
      states:
        offer: {kind: ask, say: Buy it?, next: [{event: affirm, to: charge}, {event: deny, to: bye}]}
        charge: {kind: call, use: [pay], set: {tries: = tries + 1}, next: [{to: done}]}
        done: {kind: end, say: Thanks}
        bye: {kind: end, outcome: failure}
        island: {}
"""
YES = "[{user: {intent: affirm}}]"


def suite_of(of):
    program = Program(of)
    return run_suite(program, OfflineLanguage(program), of.scenarios)


def covered(of, **options):
    suite, draft = suite_of(of), Draft(of)
    covering = cover(suite.program, OfflineLanguage(suite.program), suite.coverage, **options)
    covering.add_to(draft)
    return covering, validate(draft.document)


@pytest.mark.parametrize(
    ("script", "expect", "mismatch"),
    [
        (YES, "{outcome: failure, path: [offer, bye]}", ("path", 2, "bye", "charge")),
        (YES, "{outcome: failure, path: [offer, charge, done, bye]}", ("path", 4, "bye", None)),
        (YES, "{not_said: [Thanks], not_visited: [charge]}", ("not_visited", 2, 0, None)),
        (YES, "{variables: {tries: 2}}", ("variables", None, 2, 1)),
        (YES, "{variables: {pin: '1234'}}", ("variables", None, "••••", "••••")),
        ("[{event: x}]", "{path: [offer, bye]}", ("script", 1, 1, None)),
    ],
)
def test_the_first_mismatch_is_the_earliest_difference(script, expect, mismatch):
    first = play(SHOP, script, expect=expect).first_mismatch
    assert (first.key, first.step, first.wanted, first.got) == mismatch


def test_a_mismatch_counts_the_steps_of_an_earlier_conversation():
    script = "[{user: {intent: deny}}, {come_back: 1}, {user: {intent: affirm}}]"
    assert play(SHOP, script, expect="{path: [offer, bye]}").first_mismatch.step == 4


def test_expecting_what_happened_keeps_what_holds_and_writes_no_secret():
    expect = """{outcome: stuck, said: [Thanks, "4711"], visited: [bye], not_visited: [gone, bye],
        cause: tool, variables: {tries: 5, pin: x, gone: 1}, calls: {pay: 3},
        goals: {gone: met}, holds: [tries > 3, "1 +"]}"""
    draft = Draft(design(f"{SHOP}    scenarios: {{it: {{script: {YES}, expect: {expect}}}}}"))
    result = Scenarios.run_one(draft.design, "it")
    now = expecting_what_happened(draft.design.scenarios["it"].expect, result.history, result.unmet)
    draft.put(("scenarios", "it", "expect"), now)
    assert Scenarios.run_one(validate(draft.document), "it").failures == []
    assert (now["said"], now["not_visited"], now["variables"]) == (["Thanks"], ["bye"], {"tries": 1})


def test_coverage_counts_states_arrows_outcomes_and_goals():
    coverage = suite_of(design(f"{SHOP}    scenarios: {{it: {{script: {YES}}}}}")).coverage
    counts = [coverage.count(kind) for kind in ("state", "arrow", "outcome", "goal")]
    assert counts == [(3, 5), (2, 3), (1, 2), (1, 1)]
    assert [coverage.labels[t] for t in coverage.missing] == [
        "bye",
        "island",
        "offer → bye (No)",
        "pay: down",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("path", DESIGN_FILES, ids=lambda path: path.name)
def test_written_scenarios_pass_and_leave_just_what_they_say(path):
    bare = design(path.read_text(encoding="utf-8"))
    bare = validate({key: value for key, value in bare.document().items() if key != "scenarios"})
    covering, after = covered(bare, budget=2000)
    suite = suite_of(after)
    assert suite.passed == len(covering.scenarios) > 0
    assert suite.coverage.missing == covering.left
    assert len(covering.scenarios) <= len(suite.coverage.reached) / 3
    assert len({scenario.label for scenario in after.scenarios.values()}) == len(after.scenarios)
    # Only an operator's override takes this arrow, and no search makes one.
    by_hand = [Target("arrow", a.id) for _, a in bare.flow.arrows() if a.label == "Position set by hand"]
    assert not covering.complete or covering.left == by_hand


def test_mending_a_gap_does_not_fail_the_scenario_that_ran_into_it():
    covering, after = covered(design(SHOP))
    assert (covering.left, covering.complete, covering.unfinished) == ([Target("state", "island")], True, 1)
    assert after.document()["scenarios"]["pay_down_charge"]["expect"] == {"visited": ["offer", "charge"]}
    draft = Draft(after)
    draft.add_arrow("charge", event=["error"], to="offer")
    assert suite_of(validate(draft.document)).passed == len(covering.scenarios) == 3


def test_a_search_that_is_cut_short_says_so_and_still_runs_on_to_an_end():
    asks = ", ".join(f"s{n}: {{kind: ask, next: [{{event: affirm, to: s{n + 1}}}]}}" for n in range(9))
    covering, _ = covered(design(f"flow: {{states: {{{asks}, s9: {{kind: end}}}}}}"), budget=3)
    assert not covering.complete
    assert [scenario["expect"]["outcome"] for scenario in covering.scenarios] == ["success"]


def test_written_scenarios_are_one_step_to_undo_and_are_refused_for_a_changed_design(workspace):
    design_id = workspace.designs.add(design(SHOP))
    before = workspace.designs.open(design_id).design
    workspace.scenarios.write_covering(design_id, before, unwatched)
    assert len(workspace.designs.open(design_id).design.scenarios) == 3
    workspace.editor.undo(design_id)
    assert workspace.designs.open(design_id).design.scenarios == {}
    workspace.editor.change(design_id, lambda draft: draft.put(("flow", "start"), "bye"))
    with pytest.raises(InputError, match="changed during the search"):
        workspace.scenarios.write_covering(design_id, before, unwatched)


def test_only_what_has_changed_is_run_again(workspace):
    def results(expect):
        scenarios = (
            f"{{same: {{script: {YES}}}, it: {{force: {{pay: down}}, script: {YES}, expect: {expect}}}}}"
        )
        run = workspace.scenarios.current_run("d", design(f"{SHOP}    scenarios: {scenarios}"))
        run.job.wait()
        return run.result.results

    first, second = results("{outcome: stuck}"), results("{outcome: stuck, cause: null}")
    assert (first["it"].passed, second["it"].passed, first["same"] is second["same"]) == (True, False, True)


@pytest.mark.slow
@pytest.mark.parametrize("path", DESIGN_FILES, ids=lambda path: path.name)
def test_each_ready_persona_finishes_a_batch_on_any_design(path):
    original = design(path.read_text(encoding="utf-8"))
    for name, ready in READY_PERSONAS.items():
        draft = Draft(original)
        draft.put(("personas",), None)
        added = add_ready_persona(draft, name)
        alone = validate(draft.document)
        outcomes = run_batch(Program(alone), 40, seed=1).outcomes
        assert sum(rate.count for outcome, rate in outcomes.items() if outcome != "waiting") == 40
        assert alone.personas[added].note == ready.note[original.language]
        assert [f.message for f in check_design(alone) if f.is_within(("personas",))] == []


@pytest.mark.parametrize(
    ("persona", "place"),
    [
        ("{habits: {quit: 0.6, no_input: 0.5}}", ("habits",)),
        ("{facts: {tries: {between: [9, 1]}}}", ("facts", "tries")),
        ("{facts: {tries: {one_of: []}}}", ("facts", "tries")),
        ("{weight: 0}", ("weight",)),
    ],
)
def test_the_form_knows_each_refusal_of_a_batch(persona, place):
    faulty = design(f"{SHOP}    personas: {{it: {persona}}}")
    assert list(WhatIf.persona_refusals(faulty, "it")) == [place]
    with pytest.raises(InputError):
        Population(Program(faulty))


def test_a_sound_persona_is_not_refused():
    sound = design(f"{SHOP}    personas: {{it: {{habits: {{quit: 1}}, facts: {{tries: null}}}}}}")
    assert (WhatIf.persona_refusals(sound, "it"), sound.personas["it"].habits.quit) == ({}, Decimal(1))


@pytest.mark.slow
def test_junit_is_valid_for_any_text_and_masks_secrets(tmp_path):
    file, report = tmp_path / "shop.yaml", tmp_path / "new" / "report.xml"
    odd = '{said: ["<b>&]]>\\x01\\uffff 退款 4711"], path: [offer, bye]}'
    file.write_text(
        f'{SHOP}    scenarios: {{"a<\\x02": {{script: {YES}, expect: {odd}}},'
        " b: {expect: {path: [offer]}}}",
        encoding="utf-8",
    )
    assert tableread("test", file, "--junit", report).returncode == 1
    suite = ElementTree.parse(report).find("testsuite")
    failure = suite.find("testcase/failure")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert [case.get("name") for case in suite] == ["a<\ufffd", "b"]
    assert failure.get("message").startswith("path: expected")
    assert "<b>&]]>\ufffd\ufffd 退款 ••••" in failure.text


@pytest.mark.slow
@pytest.mark.parametrize("where", [".", "sketch.yaml", "sketch.yaml/report.xml"])
def test_junit_refuses_a_path_that_it_cannot_use(tmp_path, where):
    file, content = tmp_path / "sketch.yaml", (CASES / "sketch.yaml").read_bytes()
    file.write_bytes(content)
    done = tableread("test", file, "--junit", tmp_path / where)
    assert (done.returncode, done.stderr[:8], file.read_bytes()) == (2, "--junit:", content)
