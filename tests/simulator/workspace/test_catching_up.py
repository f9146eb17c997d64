import pytest

from tests.building import design
from tests.simulator.workspace.test_rewording import talk

SKETCH = 'flow: {states: {last: {kind: ask, say: "What do you need?"}}}'
IN_A_TASK = """
    intents: {pay: {examples: [pay my bill]}}
    tasks: {pay: {intent: pay, start: last}}
    flow: {states: {menu: {kind: ask, say: Hello}, last: {kind: ask, group: pay, say: "What is it for?"}}}
"""


def draw_on(draft):
    group = {"group": "pay"} if draft.design.tasks else {}
    draft.put(("flow", "states", "day"), {"kind": "ask", "say": "Which day?"} | group)
    draft.add_arrow("last", to="day")


def caught_up(workspace, seen, edit):
    workspace.editor.change(seen.listing.design, edit)
    replayed = workspace.play.catch_up(workspace.play.open(seen.listing.id))
    return workspace.play.open(replayed) if replayed else None


@pytest.mark.parametrize(
    ("drawn", "messages"), [(SKETCH, ["a room"]), (IN_A_TASK, ["pay my bill", "a room"])]
)
def test_a_conversation_that_ran_off_the_end_goes_on_into_a_new_box(workspace, drawn, messages):
    seen = talk(workspace, workspace.designs.add(design(drawn)), *messages)
    now = caught_up(workspace, seen, draw_on)
    assert (now.history.said[-1], now.history.moment.awaiting) == ("Which day?", "message")
    assert workspace.play.catch_up(now) == ""


def test_a_conversation_that_can_go_on_is_left_alone(workspace):
    seen = talk(workspace, workspace.designs.add(design(SKETCH)))
    assert caught_up(workspace, seen, draw_on) is None


def test_a_finished_conversation_is_left_alone_by_an_edit_elsewhere(workspace):
    seen = talk(workspace, workspace.designs.add(design(SKETCH)), "a room")
    assert caught_up(workspace, seen, lambda draft: draft.add("states", "Elsewhere")) is None


def test_the_first_box_of_an_empty_design_starts_the_conversation(workspace):
    seen = talk(workspace, workspace.designs.add(design("flow: {states: {}}")))
    now = caught_up(workspace, seen, lambda draft: draft.add("states", "Hi", kind="ask", say="Hi"))
    assert now.history.said == ["Hi"]


def test_deleting_the_box_that_waits_replays_up_to_it(workspace):
    design_id = workspace.designs.add(design(SKETCH))
    workspace.editor.change(design_id, draw_on)
    workspace.play.say(seen := talk(workspace, design_id), "a room")
    workspace.editor.undo(design_id)
    replayed = workspace.play.open(workspace.play.catch_up(workspace.play.open(seen.listing.id)))
    assert (replayed.history.path, replayed.history.moment.over) == (["last"], True)
