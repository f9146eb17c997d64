"""What a guest link allows, and what it does not."""

import pytest

from designer.edits.intent_examples import teach_as_ordinary
from designer.errors import InputError
from pages.widgets.components.feed import Item
from pages.widgets.play.replies import with_thumbs
from simulator.conversation.listing import Key, Thumb
from simulator.kernel.trace import Attempted, Heard, Overridden, Said
from simulator.narratives import Correction
from simulator.server import guest_links
from simulator.server.app_files import MODEL_VARIABLE
from simulator.workspace import Workspace
from simulator.workspace.guests import MOST_A_MINUTE
from simulator.workspace.reply_buttons import Offer, offers_in
from tests.building import CASES, ROOT, design, last_reply


@pytest.fixture
def invited(workspace):
    design_id = workspace.designs.upload("d.yaml", (CASES / "dispute.yaml").read_bytes())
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
    assert (arrival.listing.guest, arrival.listing.title, arrival.thumbs_down) == (
        1,
        "my order arrived broken",
        1,
    )
    assert [c.reason for cause in workspace.feedback.causes(invited[0]) for c in cause.complaints] == ["rude"]


def test_a_guests_conversation_does_not_take_the_place_of_the_rooms(workspace, invited):
    own = workspace.play.start(invited[0])
    workspace.guests.admit(invited[1], "a").say("hello?")
    assert workspace.play.resume_or_start(invited[0]) == own


def test_starting_again_from_a_branch_of_a_guests_conversation_is_the_rooms(workspace, invited):
    guest, play = workspace.guests.admit(invited[1], "a"), workspace.play
    guest.say("hello?")
    branch = play.open(play.rewind(play.open(guest.conversation().listing.id), 0))
    assert play.open(play.start_again(branch).conversation).listing.user == "room"
    assert len(workspace.guests.arrivals(invited[0], 10)) == 1


def test_the_room_cannot_leave_memories_under_a_guests_name(workspace, invited):
    with pytest.raises(InputError, match="kept for a guest's phone"):
        workspace.play.resume_or_start(invited[0], Key("Guest 1"))
    assert workspace.play.past(invited[0]) == []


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
    design_id = workspace.designs.upload("p.yaml", (ROOT / "samples/permit_zh.yaml").read_bytes())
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


@pytest.mark.parametrize("closing", [lambda w: w.guests.withdraw, lambda w: w.designs.delete])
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
    monkeypatch.setattr(guest_links, "MOST_GUESTS", 1)
    workspace.guests.admit(invited[1], "a")
    with pytest.raises(InputError, match="takes no more"):
        workspace.guests.admit(invited[1], "b")
    assert heard(workspace.guests.admit(invited[1], "a")) == []


def test_a_guest_who_left_can_come_back_to_the_same_question(workspace):
    design_id = workspace.designs.upload("d.yaml", (ROOT / "samples" / "dispute.yaml").read_bytes())
    workspace.guests.invite(design_id)
    guest = workspace.guests.admit(workspace.guests.token_of(design_id), "a")
    guest.say("my order arrived broken")
    guest.say("forget it")
    [offer] = offers_in(left := guest.conversation())
    guest.take(offer, len(left.log))
    moment = guest.conversation().history.moment
    assert (moment.state, moment.awaiting) == ("details", "message")


def notes(seen, reply):
    return [item.text for item in with_thumbs(seen, reply, Item(""))[1:]]


def test_a_thumb_belongs_to_its_author(workspace, invited):
    guest, play = workspace.guests.admit(invited[1], "a"), workspace.play
    guest.say("hello?")
    stored, reply = guest.conversation().listing.id, last_reply(guest.conversation())
    guest.rate(reply, False, "rude")
    play.rate(play.open(stored), reply, False, "they mumble")
    assert notes(guest.conversation(), reply) == ["rude"]
    assert notes(play.open(stored), reply) == ["they mumble", "rude"]
    [cause] = workspace.feedback.causes(invited[0])
    assert {complaint.reason for complaint in cause.complaints} == {"rude", "they mumble"}

    import_export = workspace.import_export
    [copy] = play.past(
        import_export.accept(import_export.read_file("w.tableread", import_export.workshop(invited[0])))
    )
    assert len(play.open(copy.id).all_thumbs) == 2
    play.unrate(play.open(stored), reply)
    assert guest.conversation().thumbs == {reply: Thumb(False, "rude")}


DESK = """
    settings: {max_misses: 9}
    variables:
      name: {label: Name, prompt: "Your name?", keep: true}
    intents:
      book: {label: Book, examples: [book a table]}
      moan: {label: Complain}
    flow:
      states:
        hello: {kind: ask, say: "How can I help?", next: [{event: book, to: who}, {event: moan, to: who}]}
        who: {kind: ask, collect: [name], next: [{to: sure}]}
        sure: {kind: ask, say: "Shall I go on?", next: [{event: affirm, to: done}]}
        done: {kind: end, say: Done.}
"""
PRIVATE = "Zelda Quark here on 07700 900123, nobody ever rang me back"


@pytest.fixture
def desk(workspace):
    design_id = workspace.designs.add(design(DESK))
    workspace.guests.invite(design_id)
    return design_id, workspace.guests.token_of(design_id)


def all_that_a_newcomer_sees(workspace, token):
    guest, offers = workspace.guests.admit(token, "newcomer"), []
    for line in ("???", "???", "book a table", "???", "???", "My name is Sam Sample", "???"):
        offers += [offer.label for offer in offers_in(guest.conversation())]
        guest.say(line)
    assert {"book a table", "Yes"} <= set(offers)
    return " ".join([*offers, *guest.conversation().history.said])


def as_an_example(intent):
    return lambda workspace, seen: workspace.play.make_example(seen, PRIVATE, intent)


def as_a_value(workspace, seen):
    workspace.play.correct(seen, Correction(1, None, {"name": "Zelda Quark"}))


def as_a_new_intent(workspace, seen):
    def teach(draft):
        plain = draft.add_arrow("hello", to="done")
        teach_as_ordinary(draft, "hello", PRIVATE)
        draft.put(plain, None)

    workspace.editor.change(seen.listing.design, teach)


def and_then_moved(workspace, seen):
    as_a_new_intent(workspace, seen)
    as_an_example("moan")(workspace, seen)


@pytest.mark.parametrize(
    "teach", [as_an_example("moan"), as_an_example("affirm"), as_a_value, as_a_new_intent, and_then_moved]
)
def test_what_a_guest_typed_is_learned_but_never_shown_to_another(workspace, desk, teach):
    guest = workspace.guests.admit(desk[1], "a")
    guest.say(PRIVATE)
    teach(workspace, workspace.play.open(guest.conversation().listing.id))
    assert "Zelda" in workspace.designs.download(desk[0])
    assert "zelda" not in all_that_a_newcomer_sees(workspace, desk[1]).lower()


def test_a_taught_message_that_is_deleted_leaves_the_design_and_comes_back_private(workspace, desk):
    as_an_example("book")(workspace, workspace.play.open(workspace.play.start(desk[0])))
    workspace.editor.change(desk[0], lambda draft: draft.put(("intents", "book", "examples"), ["a table"]))
    assert "Zelda" not in workspace.designs.download(desk[0])
    workspace.editor.undo(desk[0])
    assert workspace.designs.open(desk[0]).design.intents["book"].taught == [PRIVATE]


def test_a_scenario_is_not_named_after_what_a_guest_typed(workspace, desk):
    guest = workspace.guests.admit(desk[1], "a")
    guest.say(PRIVATE)
    guest.rate(last_reply(guest.conversation()), False)
    [cause] = workspace.feedback.causes(desk[0])
    assert workspace.play.save_as_scenario(cause.complaints[0].conversation) == "Guest 1"
    assert workspace.feedback.make_scenario(cause.complaints[0]) == "Feedback: Guest 1"


def test_a_newcomer_gets_nothing_of_a_guest_in_an_imported_workshop(workspace, desk):
    guest, import_export = workspace.guests.admit(desk[1], "a"), workspace.import_export
    for line in ("book a table", "My name is Zelda Quark", "yes"):
        guest.say(line)
    guest.start_again()
    assert guest.conversation().history.now.variables == {"name": "Zelda Quark"}
    copy = import_export.accept(import_export.read_file("w.tableread", import_export.workshop(desk[0])))
    workspace.guests.invite(copy)
    newcomer = workspace.guests.admit(workspace.guests.token_of(copy), "b")
    assert newcomer.conversation().history.now.variables == {"name": None}
