"""Making, changing and deleting tasks, and making one of selected boxes."""

import random
from functools import partial

import pytest

from designer.checks import all_findings
from designer.editor.editor import changed_by
from designer.edits.extract_task import extract_task
from designer.edits.flow import with_arrow_ids
from designer.edits.tasks import add_task, goals_of, remove_task, rename_task, set_phrases, set_required
from designer.errors import InputError
from designer.formats import load_design
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario
from tests.building import CASES, ROOT, design

BLANK = design("flow: {states: {}}")
BOOK = partial(add_task, label="Book", phrases=["book a visit", " "])
VERIFY = partial(add_task, label="Verify", phrases=[])
LOOK_UP = """
    variables: {code: {type: number}}
    capabilities: {find: {outcomes: {found: {}, none: {kind: empty}, down: {kind: error}}}}
    flow:
      states:
        hello: {say: Hello., next: [{to: ask}]}
        ask: {kind: ask, say: Your code?, collect: [code], next: [{to: look}]}
        look: {kind: call, use: [find], next: [{event: none, to: sorry}, {event: down, to: later}, {to: ok}]}
        sorry: {say: Unknown.}
        later: {kind: end, outcome: handoff, say: Call us.}
        ok: {kind: end, say: Welcome.}
    scenarios:
      found: {script: [{user: "12"}], expect: {outcome: success}}
      none: {force: {find: [none]}, script: [{user: "12"}], expect: {outcome: failure}}
      down: {force: {find: [down]}, script: [{user: "12"}], expect: {outcome: handoff}}
"""


def after(made, *works):
    for work in works:
        made = changed_by(work, made)
    return made


def conversations(made):
    program = Program(made)
    results = {
        n: run_scenario(KernelEngine(program), OfflineLanguage(program), s) for n, s in made.scenarios.items()
    }
    return {name: (result.history.said, result.history.moment.outcome) for name, result in results.items()}


def extracted(made, boxes):
    return after(made, partial(extract_task, boxes=boxes, label="Part"))


def test_a_new_task_has_an_intent_a_box_a_goal_and_a_menu():
    made = after(BLANK, BOOK, VERIFY)
    assert made.intents[made.tasks["book"].intent].examples == ["book a visit"]
    assert [made.states_in(task) for task in made.tasks] == [["book"], ["verify"]]
    assert list(filter(made.is_menu, made.flow.states)) == [made.flow.first]
    assert [made.goals[root].any for root in made.root_goals] == [goals_of(made, "book")] == [["book"]]
    assert goals_of(made, "verify") == []
    assert [finding for finding in all_findings(made) if finding.severity == "error"] == []


def test_a_new_task_is_another_way_to_succeed_and_leaves_the_start_alone():
    before = design(LOOK_UP + "    goals: {welcomed: {success: \"visited('ok')\"}}")
    made = after(before, BOOK)
    assert [made.goals[root].any for root in made.root_goals] == [["welcomed", "book"]]
    assert conversations(made) == conversations(before)


def test_renaming_carries_the_intent_and_the_goal_and_names_stay_distinct():
    made = after(BLANK, BOOK, VERIFY, partial(rename_task, task="book", label="Reserve"))
    assert {made.label_of(section, "book") for section in ("tasks", "intents", "goals")} == {"Reserve"}
    with pytest.raises(InputError, match="There is a task “Verify” already"):
        after(made, partial(rename_task, task="book", label="Verify"))


def test_a_task_with_no_phrases_left_has_no_intent():
    made = after(BLANK, BOOK, partial(set_phrases, task="book", phrases=[]))
    assert (made.tasks["book"].intent, made.intents) == ("", {})


def test_tasks_cannot_require_each_other():
    made = after(BLANK, BOOK, VERIFY, partial(set_required, task="book", required="verify", wanted=True))
    with pytest.raises(InputError, match="“Verify” cannot require “Book”"):
        after(made, partial(set_required, task="verify", required="book", wanted=True))


def test_deleting_a_task_takes_all_that_was_made_for_it():
    start = after(BLANK, VERIFY)
    made = after(start, BOOK, partial(set_required, task="verify", required="book", wanted=True))
    assert after(made, partial(remove_task, task="book")) == start


def test_undo_takes_a_whole_task_back(workspace):
    design_id = workspace.designs.add(BLANK)
    before = workspace.designs.open(design_id).design
    workspace.editor.change(design_id, BOOK)
    workspace.editor.undo(design_id)
    assert workspace.designs.open(design_id).design == before


@pytest.mark.parametrize(
    "boxes", ["ask look", "ask look ok", "ask look sorry later", "hello ask", "sorry later ok"]
)
def test_selected_boxes_play_as_before_in_a_task(boxes):
    made = extracted(design(LOOK_UP), boxes.split())
    assert made.states_in("part")[: len(boxes.split())] == boxes.split()
    assert conversations(made) == conversations(design(LOOK_UP))


def test_a_task_made_of_a_look_up_fails_when_nothing_is_found():
    made = extracted(design(LOOK_UP), ["ask", "look"])
    assert [made.flow.states[a.to].outcome for a in made.flow.states["look"].next] == [
        "failure",
        "failure",
        "success",
    ]


def test_boxes_with_two_ways_in_are_refused_by_name():
    with pytest.raises(InputError, match="arrows lead to “ask”, “ok”"):
        extracted(design(LOOK_UP), ["ask", "ok"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", [CASES / "clinic.yaml", ROOT / "samples" / "order_tracking.yaml"], ids=lambda p: p.stem
)
def test_a_box_and_those_after_it_play_as_before_in_a_task(path):
    before, rng = with_arrow_ids(load_design(path)), random.Random(0)
    states, expected = before.flow.states, conversations(before)
    for first in rng.sample([name for name in states if states[name].next], 3):
        onward = [
            a.to for a in states[first].next if [b.to for _, b in before.flow.arrows()].count(a.to) == 1
        ]
        starts = {before.flow.first, *map(before.start_of, before.tasks)}
        boxes = [first, *(name for name in onward if name not in starts)]
        assert conversations(extracted(before, boxes)) == expected, boxes
