"""The guided path follows someone who strays from it."""

import pytest

from designer.translation import speaking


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
