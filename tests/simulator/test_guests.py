"""What a guest link allows, and what it does not."""

import pytest

from designer.errors import InputError
from simulator import invitations
from simulator.kernel.happenings import Attempted, Heard, Overridden, Said
from simulator.resources import MODEL_VARIABLE
from simulator.store import Key
from simulator.workspace import Workspace
from simulator.workspace.guests import MOST_A_MINUTE
from simulator.workspace.offers import Offer, offers_in
from tests.building import CASES, ROOT


@pytest.fixture
def invited(workspace):
    design_id = workspace.library.upload("d.yaml", (CASES / "dispute.yaml").read_bytes())
    workspace.guests.invite(design_id)
    return design_id, workspace.guests.token_of(design_id)


def heard(guest):
    return [each.text for each in guest.conversation().history.all(Heard)]


def test_each_phone_has_its_own_conversation_and_finds_it_again(workspace, invited):
    first, second = (workspace.guests.admit(invited[1], phone) for phone in ("a", "b"))
    first.say("my order arrived broken")
    second.say("hello?")
    again = Workspace(workspace.folder).guests.admit(invited[1], "a")
    assert (heard(again), heard(second)) == (["my order arrived broken"], ["hello?"])


def test_the_facilitator_sees_conversations_and_thumbs_arrive(workspace, invited):
    guest = workspace.guests.admit(invited[1], "a")
    guest.say("my order arrived broken")
    entries = guest.conversation().history.entries
    guest.rate(next(n for n, entry in enumerate(entries) if isinstance(entry.happening, Said)), False, "rude")
    [arrival] = workspace.guests.arrivals(invited[0], 10)
    assert (arrival.heading.guest, arrival.heading.title, arrival.thumbs_down) == (
        1,
        "my order arrived broken",
        1,
    )
    assert [c.reason for cause in workspace.feedback.causes(invited[0]) for c in cause.complaints] == ["rude"]


def test_a_guests_conversation_does_not_take_the_place_of_the_rooms(workspace, invited):
    own = workspace.stage.start(invited[0])
    workspace.guests.admit(invited[1], "a").say("hello?")
    assert workspace.stage.resume_or_start(invited[0]) == own


def test_starting_again_from_a_branch_of_a_guests_conversation_is_the_rooms(workspace, invited):
    guest, stage = workspace.guests.admit(invited[1], "a"), workspace.stage
    guest.say("hello?")
    branch = stage.open(stage.rewind(stage.open(guest.conversation().heading.id), 0))
    assert stage.open(stage.start_again(branch)).heading.user == "room"
    assert len(workspace.guests.arrivals(invited[0], 10)) == 1


def test_the_room_cannot_leave_memories_under_a_guests_name(workspace, invited):
    with pytest.raises(InputError, match="kept for a guest's phone"):
        workspace.stage.resume_or_start(invited[0], Key("Guest 1"))
    assert workspace.stage.past(invited[0]) == []


def test_an_override_is_only_words(workspace, invited):
    guest = workspace.guests.admit(invited[1], "a")
    guest.say("/override")
    assert (heard(guest), guest.conversation().history.all(Overridden)) == (["/override"], [])


def test_a_double_tap_says_it_once(workspace, invited):
    guest = workspace.guests.admit(invited[1], "a")
    seen = len(guest.conversation().log)
    guest.take(Offer("hello?"), seen)
    guest.take(Offer("hello?"), seen)
    assert heard(guest) == ["hello?"]


def test_a_guest_can_send_the_photo_that_a_design_waits_for(workspace):
    design_id = workspace.library.upload("p.yaml", (ROOT / "samples/permit_zh.yaml").read_bytes())
    workspace.guests.invite(design_id)
    guest = workspace.guests.admit(workspace.guests.token_of(design_id), "a")
    guest.say("我要办居住证")
    guest.say("住了十八个月")
    [photo] = [offer for offer in offers_in(guest.conversation()) if offer.attachment]
    guest.take(photo, guest.records())
    assert guest.conversation().history.all(Attempted)


def test_a_guest_never_reaches_the_servers_model(workspace, invited, service, monkeypatch):
    monkeypatch.setenv(MODEL_VARIABLE, "small")
    monkeypatch.setenv("OPENAI_BASE_URL", service.url)
    guest = Workspace(workspace.folder).guests.admit(invited[1], "a")
    guest.say("my order arrived broken")
    assert (heard(guest), service.requests) == (["my order arrived broken"], [])


@pytest.mark.parametrize("closing", [lambda w: w.guests.withdraw, lambda w: w.library.delete])
def test_a_closed_link_stops_a_guest_who_is_already_in(workspace, invited, closing):
    guest = workspace.guests.admit(invited[1], "a")
    guest.say("hello?")
    closing(workspace)(invited[0])
    for act in (guest.conversation, guest.start_again, lambda: guest.say("hi"), lambda: guest.rate(2, True)):
        with pytest.raises(InputError, match="link is closed"):
            act()


def test_a_new_link_does_not_revive_the_old_one(workspace, invited):
    workspace.guests.withdraw(invited[0])
    workspace.guests.invite(invited[0])
    for token in (invited[1], invited[0], "", "' or 1=1 --"):
        with pytest.raises(InputError, match="link is closed"):
            workspace.guests.admit(token, "a")


def test_a_guest_who_floods_is_slowed(workspace, invited):
    guest = workspace.guests.admit(invited[1], "a")
    for _ in range(MOST_A_MINUTE):
        guest.rate(0, None)
    with pytest.raises(InputError, match="too fast"):
        guest.say("hello?")


def test_a_link_takes_only_so_many_guests(workspace, invited, monkeypatch):
    monkeypatch.setattr(invitations, "MOST_GUESTS", 1)
    workspace.guests.admit(invited[1], "a")
    with pytest.raises(InputError, match="takes no more"):
        workspace.guests.admit(invited[1], "b")
    assert heard(workspace.guests.admit(invited[1], "a")) == []


def test_a_guest_who_left_can_come_back_to_the_same_question(workspace):
    design_id = workspace.library.upload("d.yaml", (ROOT / "samples" / "dispute.yaml").read_bytes())
    workspace.guests.invite(design_id)
    guest = workspace.guests.admit(workspace.guests.token_of(design_id), "a")
    guest.say("my order arrived broken")
    guest.say("forget it")
    [offer] = offers_in(left := guest.conversation())
    guest.take(offer, len(left.log))
    moment = guest.conversation().history.moment
    assert (moment.state, moment.awaiting) == ("details", "message")
