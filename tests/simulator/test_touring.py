"""The guided path follows someone who strays from it."""

import pytest

from designer.translation import speaking
from simulator.batches.comparing import WIN, compare
from simulator.kernel import Program


def reached(workspace, design_id):
    return workspace.tour.whereabouts(design_id).reached


@pytest.mark.parametrize("language", ["en", "zh"])
def test_only_a_complaint_and_a_thumb_on_its_answer_lead_on(workspace, language):
    tour = workspace.tour
    with speaking(language):
        design_id = tour.begin()
    workspace.stage.say(tour.whereabouts(design_id).conversation, "A-1001")
    assert reached(workspace, design_id) == "play"
    tour.mark_the_reply(tour.whereabouts(design_id).conversation)
    assert reached(workspace, design_id) == "play"
    tour.complain(tour.whereabouts(design_id))
    assert reached(workspace, design_id) == "fail"
    tour.mark_the_reply(tour.whereabouts(design_id).conversation)
    assert reached(workspace, design_id) == "read"


def test_it_can_be_said_for_someone_whose_conversation_is_over(workspace):
    tour = workspace.tour
    design_id = tour.begin()
    for line in (
        "I want to complain",
        "Let me speak to a manager",
        "I said a manager",
        "Get me a real person",
    ):
        workspace.stage.say(tour.whereabouts(design_id).conversation, line)
    assert tour.whereabouts(design_id).conversation.history.moment.over
    tour.complain(tour.whereabouts(design_id))
    assert reached(workspace, design_id) == "fail"


def mend(workspace, design_id, everywhere):
    tour = workspace.tour
    reply = tour.mark_the_reply(tour.whereabouts(design_id).conversation)
    where = tour.whereabouts(design_id)
    fix = where.conversation.narrative(reply).remedies[0]
    workspace.stage.fix_and_replay(where.conversation, fix, where.person, everywhere)
    return where


@pytest.mark.parametrize("everywhere", [True, False])
def test_someone_who_says_hello_first_is_led_to_a_fix_that_the_comparison_shows(workspace, everywhere):
    tour = workspace.tour
    design_id = tour.begin()
    before = Program(workspace.library.open(design_id).design)
    for line in ("hello", "I want to complain"):
        workspace.stage.say(tour.whereabouts(design_id).conversation, line)
    assert mend(workspace, design_id, everywhere).came_late
    if not everywhere:
        where = tour.whereabouts(design_id)
        assert (where.reached, where.came_late) == ("play", True)
        tour.complain(where)
        assert not mend(workspace, design_id, False).came_late
    assert reached(workspace, design_id) == "compare"
    rates = compare(before, Program(workspace.library.open(design_id).design), 300, 1).rates
    assert rates["outcome", "stuck"].change < -0.15
    assert rates[WIN].change == 0


def test_an_edit_that_mends_nothing_is_no_step(workspace):
    design_id = workspace.tour.begin()
    workspace.editor.change(design_id, lambda draft: draft.put(("flow", "states", "greet", "say"), "Hi!"))
    assert reached(workspace, design_id) == "play"
