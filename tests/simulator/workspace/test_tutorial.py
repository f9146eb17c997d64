"""The guided path follows someone who strays from it."""

import pytest

from designer.i18n import speaking
from simulator.batches.ab_test import WIN, compare
from simulator.kernel import Program


def reached(workspace, design_id):
    return workspace.tutorial.whereabouts(design_id).reached


@pytest.mark.parametrize("language", ["en", "zh"])
def test_only_a_complaint_and_a_thumb_on_its_answer_lead_on(workspace, language):
    tutorial = workspace.tutorial
    with speaking(language):
        design_id = tutorial.begin()
    workspace.play.say(tutorial.whereabouts(design_id).conversation, "A-1001")
    assert reached(workspace, design_id) == "play"
    tutorial.mark_the_reply(tutorial.whereabouts(design_id).conversation)
    assert reached(workspace, design_id) == "play"
    tutorial.complain(tutorial.whereabouts(design_id))
    assert reached(workspace, design_id) == "fail"
    tutorial.mark_the_reply(tutorial.whereabouts(design_id).conversation)
    assert reached(workspace, design_id) == "read"


def test_it_can_be_said_for_someone_whose_conversation_is_over(workspace):
    tutorial = workspace.tutorial
    design_id = tutorial.begin()
    for line in (
        "I want to complain",
        "Let me speak to a manager",
        "I said a manager",
        "Get me a real person",
    ):
        workspace.play.say(tutorial.whereabouts(design_id).conversation, line)
    assert tutorial.whereabouts(design_id).conversation.history.moment.over
    tutorial.complain(tutorial.whereabouts(design_id))
    assert reached(workspace, design_id) == "fail"


def mend(workspace, design_id, everywhere):
    tutorial = workspace.tutorial
    reply = tutorial.mark_the_reply(tutorial.whereabouts(design_id).conversation)
    where = tutorial.whereabouts(design_id)
    fix = where.conversation.narrative(reply).remedies[0]
    workspace.play.fix_and_replay(where.conversation, fix, where.person, everywhere)
    return where


@pytest.mark.parametrize("everywhere", [True, False])
def test_someone_who_says_hello_first_is_led_to_a_fix_that_the_comparison_shows(workspace, everywhere):
    tutorial = workspace.tutorial
    design_id = tutorial.begin()
    before = Program(workspace.designs.open(design_id).design)
    for line in ("hello", "I want to complain"):
        workspace.play.say(tutorial.whereabouts(design_id).conversation, line)
    assert mend(workspace, design_id, everywhere).came_late
    if not everywhere:
        where = tutorial.whereabouts(design_id)
        assert (where.reached, where.came_late) == ("play", True)
        tutorial.complain(where)
        assert not mend(workspace, design_id, False).came_late
    assert reached(workspace, design_id) == "compare"
    rates = compare(before, Program(workspace.designs.open(design_id).design), 300, 1).rates
    assert rates["outcome", "stuck"].change < -0.15
    assert rates[WIN].change == 0


def test_an_edit_that_mends_nothing_is_no_step(workspace):
    design_id = workspace.tutorial.begin()
    workspace.editor.change(design_id, lambda draft: draft.put(("flow", "states", "greet", "say"), "Hi!"))
    assert reached(workspace, design_id) == "play"
