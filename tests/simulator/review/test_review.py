from unittest.mock import patch

import pytest
from hypothesis import given, settings

from designer.checks import check_design
from designer.formats import load_design
from simulator.kernel import Program
from simulator.review import three_questions, twelve_pitfalls
from simulator.workspace.fixes import Fixes
from tests.building import CASES, ROOT, design
from tests.random_designs import DESIGNS

SOUND = """
    settings: {resume: {}}
    rules: {limit: 100}
    variables: {amount: {type: money}}
    flow:
      states:
        ask: {kind: ask, collect: [amount], next: [{when: amount > rules.limit, to: why}, {to: paid}]}
        why: {kind: ask, say: Why so much?, next: [{to: paid}]}
        paid: {kind: end}
        bye: {kind: end, outcome: abandoned, say: See you.}
        person: {kind: wait, handoff: {to: Clerk}, timeout: 60, next: [{event: timeout, to: paid}]}
      anywhere: [{event: quit, to: bye}, {event: gave_up, to: person}]
"""


def answered(drawn):
    return three_questions(Program(drawn))


def verdicts(text):
    return {verdict.id: verdict for verdict in answered(design(text))}


def test_a_sound_design_passes_at_every_ask_even_one_behind_a_threshold():
    found = verdicts(SOUND)
    assert [[trial.passed for trial in verdict.trials] for verdict in found.values()] == [
        [True, True]
    ] * 2 + [[True]]
    assert found["misses"].trials[1].told == "At “why” Clerk is called, and after 60 s it goes on to “paid”."


@pytest.mark.parametrize(
    ("old", "new", "question", "told"),
    [
        (
            "{event: quit, to: bye}",
            "{event: quit, to: bye, except: why}",
            "quit",
            "At “why” the agent just asks again.",
        ),
        (", say: See you.", "", "quit", "ends without a word"),
        ("resume: {}", "max_misses: 3", "quit", "the user has to start again"),
        (", {event: gave_up, to: person}", "", "misses", "gives up and goes silent"),
        ("handoff: {to: Clerk}, ", "", "misses", "calls no named role"),
        ("timeout: 60, ", "", "misses", "no plan for when nobody comes"),
        ("{event: timeout, to: paid}", "{to: paid}", "misses", "after 60 s the agent goes silent"),
        ("> rules.limit", "> 250", "rules", "tests against 250, which is not a named rule"),
        ("amount > rules.limit", "amount > 1", "rules", "No named rule changes a conversation."),
    ],
)
def test_each_way_to_fail_a_question_is_told_and_its_fix_passes(old, new, question, told):
    text = SOUND.replace(old, new)
    found = verdicts(text)
    assert [name for name, verdict in found.items() if not verdict.passed] == [question]
    assert told in next(trial.told for trial in found[question].trials if trial.passed is False)
    assert all(verdict.passed for verdict in answered(Fixes.preview(design(text), found[question].fix)))


WITH_TASKS = """
    intents: {book: }
    tasks: {book: {intent: book}}
    variables: {day: {type: date}}
    flow:
      states:
        menu: {kind: ask}
        when: {group: book, kind: ask, collect: [day], next: [{to: booked}]}
        booked: {group: book, kind: end}
"""


def told(text, question):
    return [(trial.passed, trial.told) for trial in verdicts(text)[question].trials]


def test_dropping_a_task_answers_forget_it_and_its_fix_switches_the_repair_back_on():
    assert told(WITH_TASKS, "quit") == [
        (True, "At “menu” no task is under way, and the agent says goodbye."),
        (True, "At “when” the agent stops “book”, and says so."),
    ]
    deaf = WITH_TASKS + "    repair: {drop: false}"
    assert told(deaf, "quit")[1] == (False, "At “when” the agent just asks again.")
    fixed = Fixes.preview(design(deaf), verdicts(deaf)["quit"].fix)
    assert (fixed.flow, fixed.repair) == (design(WITH_TASKS).flow, {})


def test_the_fix_for_an_ask_outside_the_tasks_leaves_the_others_to_the_repair():
    text = WITH_TASKS.replace(
        "menu: {", "hello: {kind: ask, next: [{event: affirm, to: menu}]}\n        menu: {"
    )
    quitting, *_ = answered(Fixes.preview(design(text), verdicts(text)["quit"].fix))
    assert quitting.passed
    assert "stops “book”" in quitting.trials[-1].told


def test_giving_up_on_a_task_calls_nobody_until_the_fix():
    assert told(WITH_TASKS, "misses") == [
        (False, "At “menu” the agent says goodbye, and calls nobody."),
        (False, "At “when” the agent gives up on “book”, and calls nobody."),
    ]
    fixed = Fixes.preview(design(WITH_TASKS), verdicts(WITH_TASKS)["misses"].fix)
    assert [verdict.passed for verdict in answered(fixed)[:2]] == [True, True]


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(CASES.glob("*.yaml")), ids=lambda path: path.stem)
def test_the_offered_fixes_take_each_case_through_all_three_questions(path):
    drawn = design(path.read_text(encoding="utf-8"))
    for number in range(3):
        if not (verdict := answered(drawn)[number]).passed:
            drawn = Fixes.preview(drawn, verdict.fix)
    assert [verdict.passed for verdict in answered(drawn)] == [True] * 3
    assert [finding.message for finding in check_design(drawn) if finding.severity == "error"] == []


@pytest.mark.slow
def test_the_sample_passes_at_every_one_of_its_asks():
    quitting, missing, rules = three_questions(Program(load_design(ROOT / "samples" / "retail.yaml")))
    assert ({trial.passed for trial in quitting.trials + missing.trials}, rules.passed) == ({True}, True)


@pytest.mark.slow
@patch("simulator.review.paths_to_asks._BUDGET", 400)  # many generated designs have endless states
@settings(max_examples=25)
@given(DESIGNS)
def test_any_design_gets_its_verdicts_and_their_fixes_apply(drawn):
    for verdict in three_questions(Program(drawn)):
        assert verdict.trials
        assert (
            verdict.fix is None
            or Fixes.preview(drawn, verdict.fix).flow.states.keys() >= drawn.flow.states.keys()
        )


def test_a_trial_plays_as_it_was_told_without_changing_the_design(workspace):
    design_id = workspace.designs.add(design(SOUND))
    before, play = workspace.designs.open(design_id), workspace.play
    quitting, _, rules = (verdict.trials[-1] for verdict in answered(before.design))
    assert play.open(play.play_trial(design_id, quitting)).history.path == ["ask", "why", "bye", "why"]
    assert f"goes to “{play.open(play.play_trial(design_id, rules)).history.path[1]}”" in rules.told
    assert workspace.designs.open(design_id) == before


def avoided(text, versions=0):
    drawn = design(text)
    return {pitfall.id: pitfall.avoided for pitfall in twelve_pitfalls(drawn, check_design(drawn), versions)}


@pytest.mark.parametrize(
    ("arrows", "is_avoided"), [("{to: b}", False), ("{event: empty, to: b}, {to: b}", True)]
)
def test_a_lookup_in_a_table_can_come_back_empty(arrows, is_avoided):
    text = f"""
        tables: {{rows: [{{k: 1}}]}}
        variables: {{k: {{initial: 1}}, found: {{type: record}}}}
        capabilities: {{find: {{find: {{table: rows, where: {{k: = k}}, into: found}}}}}}
        flow: {{states: {{a: {{kind: call, use: find, next: [{arrows}]}}, b: {{kind: end}}}}}}
    """
    assert avoided(text)["empty"] is is_avoided


def test_a_pitfall_is_computed_where_the_design_shows_it_and_is_otherwise_for_the_room():
    careless = """
        settings: {min_confidence: 0.2}
        variables: {spare: }
        intents: {refund: }
        goals: {paid: {success: turns}}
        capabilities: {find: {outcomes: {none: {kind: empty}}}}
        flow: {states: {a: {kind: call, use: find, instruction: Be kind}, b: {kind: end, outcome: handoff}}}
    """
    careful = """
        variables: {name: {keep: true}}
        intents: {refund: {hidden_goal: To be heard, examples: [a, b, c, d, e]}}
        goals: {paid: {success: name, kpi: Refund time}}
        capabilities: {find: {outcomes: {none: {kind: empty}}}}
        flow:
          states:
            a: {kind: call, use: find, instruction: Be kind, say: Hi, next: [{event: empty, to: b}]}
            b: {kind: end, outcome: handoff, handoff: {to: Clerk, include: name}}
        scenarios: {x: , y: , z: }
    """
    for_the_room = {"attachments": None, "channels": None}
    assert avoided(careless) == dict.fromkeys(avoided(careless), False) | for_the_room | {"memory": None}
    assert avoided(careful, versions=1) == dict.fromkeys(avoided(careful), True) | for_the_room
    assert len(avoided(careful)) == 12
