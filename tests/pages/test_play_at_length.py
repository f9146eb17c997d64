"""However long a conversation grows, the Play page sends the same amount, and all of it can be reached."""

import pytest

from pages.widgets.play import chat, live_diagram
from pages.widgets.shell.play_url import Detail
from tests.building import design

ECHO = """
    settings: {max_steps: 1000}
    flow: {states: {a: {kind: ask, say: And then?, next: [{to: a}]}}}
"""


def after_turns(workspace, turns):
    script = ", ".join(f"{{user: line {number}}}" for number in range(turns))
    design_id = workspace.designs.add(design(f"{ECHO}\n    scenarios: {{it: {{script: [{script}]}}}}"))
    return workspace.play.open(workspace.play.play_scenario(design_id, "it")[0])


@pytest.fixture
def timeline_of(monkeypatch):
    def drawn(conversation, step=0):
        sent = []
        monkeypatch.setattr(live_diagram, "feed", lambda key, look, items, on_pick: sent.extend(items))
        live_diagram.timeline(conversation, Detail(step))
        return sent

    return drawn


def test_a_longer_conversation_sends_no_more(workspace, timeline_of):
    long, longer = (after_turns(workspace, turns) for turns in (110, 160))
    assert len(chat._items(long)) == len(chat._items(longer))
    assert len(timeline_of(long)) == len(timeline_of(longer))
    assert len(live_diagram.path_so_far(long, None)) == len(live_diagram.path_so_far(longer, None))


def test_older_messages_and_steps_can_be_reached(workspace, timeline_of):
    conversation = after_turns(workspace, 90)
    latest = chat._items(conversation)
    assert latest[0].actions[0].value == "earlier"
    assert "line 0" not in [item.text for item in latest]
    assert "line 0" in [item.text for item in chat._items(conversation, 200)]

    reached, step = set(), 0
    while 2 not in reached:
        items = timeline_of(conversation, step)
        reached |= {int(item.value) for item in items}
        step = int(items[1].value)
    assert reached == {each.number for each in conversation.history.steps}
