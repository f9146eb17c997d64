"""A typed message is never dropped, whatever has happened to its conversation meanwhile."""

import pytest

from simulator.kernel.trace import Heard
from simulator.workspace import Workspace
from tests.building import HELP_DESK
from tests.model_service import says


@pytest.fixture
def seen(workspace):
    return workspace.play.open(workspace.play.start(workspace.designs.add(HELP_DESK)))


def heard(workspace, conversation_id):
    return [each.text for each in workspace.play.open(conversation_id).history.all(Heard)]


def test_a_second_message_typed_before_the_page_is_redrawn_follows_the_first(workspace, seen):
    sent = [workspace.play.send(seen, text).conversation for text in ("I want my money back", "A-1001")]
    assert sent == [seen.listing.id] * 2
    assert heard(workspace, seen.listing.id) == ["I want my money back", "A-1001"]


def test_a_message_that_someone_else_overtook_goes_on_in_a_branch(workspace, seen):
    Workspace(workspace.folder).play.send(seen, "I want to complain")
    branch = workspace.play.send(seen, "I want my money back").conversation
    assert heard(workspace, seen.listing.id) == ["I want to complain"]
    assert heard(workspace, branch) == ["I want my money back"]


def test_so_does_one_that_is_overtaken_while_a_model_reads_it(workspace, seen, service):
    def overtaken(exchange):
        Workspace(workspace.folder).play.say(seen, "I want to complain")
        says({"intent": "refund", "values": {}})(exchange)

    service.will(overtaken, says({"intent": "refund", "values": {}}))
    workspace.model_choice.choose("Custom")
    workspace.model_choice.set_address(service.url)
    workspace.model_choice.set_model("small")
    branch = workspace.play.send(seen, "that was a letdown").conversation
    assert heard(workspace, seen.listing.id) == ["I want to complain"]
    assert heard(workspace, branch) == ["that was a letdown"]


def test_a_tab_resumes_its_own_conversation_and_never_another_tabs(workspace, seen):
    play, design_id, first = workspace.play, seen.listing.design, seen.listing.id
    second = play.resume_or_start(design_id, taken={first})
    assert second != first
    assert play.resume_or_start(design_id, last=first) == first
    assert play.resume_or_start(design_id) == second
