"""A fix for one message must not cost a sketch its happy path."""

import pytest

from designer.edits import Draft
from designer.edits.intent_examples import teach_as_ordinary
from designer.errors import InputError
from simulator.narratives import Correction
from tests.building import design, last_reply, talk

SKETCH = """
    variables: {asked_for_leave: {type: boolean}}
    flow:
      states:
        hello: {kind: ask, say: How can I help?, next: [{to: day, set: {asked_for_leave: true}}]}
        day: {kind: ask, say: Which day?}
"""
ALIKE = [
    ("I want to take leave", "I want to cancel my leave", "I need to take some leave", "please cancel it"),
    ("我想请假", "我想销假", "我要请假", "我要销假"),
]


def marked_wrong(workspace, design_id, message):
    seen = talk(workspace, design_id, message)
    reply = last_reply(seen)
    workspace.play.rate(seen, reply, good=False)
    seen = workspace.play.open(seen.listing.id)
    return seen, seen.narrative(reply).remedies[0]


@pytest.mark.parametrize(("ordinary", "odd", "like_ordinary", "like_odd"), ALIKE)
def test_a_fix_keeps_the_replies_that_it_would_take(workspace, ordinary, odd, like_ordinary, like_odd):
    play, design_id = workspace.play, workspace.designs.add(design(SKETCH))
    for message in (ordinary, "Zorp the blanket", odd):
        talk(workspace, design_id, message)
    marked_wrong(workspace, design_id, like_odd)
    seen, remedy = marked_wrong(workspace, design_id, odd)
    assert play.also_caught_by(seen, remedy) == [ordinary]

    play.fix_and_replay(seen, remedy, "Cancel", ordinary=[ordinary])
    for message, state in {ordinary: "day", like_ordinary: "day", odd: "cancel", like_odd: "cancel"}.items():
        history = talk(workspace, design_id, message).history
        assert history.path[1] == state
        assert bool(history.now.variables["asked_for_leave"]) == (state == "day")


@pytest.mark.parametrize(("ordinary", "odd"), [case[:2] for case in ALIKE])
@pytest.mark.parametrize("everywhere", [False, True])
def test_a_message_taken_by_mistake_is_corrected_as_ordinary(workspace, ordinary, odd, everywhere):
    play, design_id = workspace.play, workspace.designs.add(design(SKETCH))
    play.fix_and_replay(*marked_wrong(workspace, design_id, odd), "Cancel", everywhere)
    misread = talk(workspace, design_id, ordinary)
    assert misread.history.path[1] == "cancel"
    assert play.open(play.correct(misread, Correction(1, None)).conversation).history.path[1] == "day"
    assert talk(workspace, design_id, odd).history.path[1] == "cancel"


def test_ordinary_replies_share_one_arrow(workspace):
    draft = Draft(workspace.designs.open(workspace.designs.add(design(SKETCH))).design)
    for message in ("A day off", "Leave please"):
        teach_as_ordinary(draft, "hello", message)
    assert [intent["examples"] for intent in draft.parts("intents").values()] == [
        ["A day off", "Leave please"]
    ]
    assert len(draft.parts("states")["hello"]["next"]) == 2
    with pytest.raises(InputError, match="changed meanwhile"):
        teach_as_ordinary(draft, "day", "Monday")
