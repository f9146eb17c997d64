"""Live conversations with an operator, a memory, edits under them, channels and feedback."""

import sqlite3
from decimal import Decimal

import pytest

from designer.checks import check_design
from designer.errors import InputError
from simulator import kernel
from simulator.conversation.listing import Key, Thumb
from simulator.conversation.step_progress import knowledge_found, plan_progress
from simulator.kernel.trace import Planned
from simulator.review import ReviewRun, twelve_pitfalls
from simulator.runner.override_command import read_override
from simulator.workspace import Workspace
from simulator.workspace.approvals import rulings_among
from tests.building import design, last_reply, talk
from tests.simulator.kernel.test_working_agents import DESK, PLANNER

ROOMS = design("""
    settings: {resume: {reminder: Still want that room?}}
    variables:
      name: {label: Your name, keep: true, options: [Kim, Lee]}
      floor: {label: Floor, options: [ground, top], usual: true}
      pin: {type: number, secret: true}
    flow:
      states:
        who: {kind: ask, say: Who is it?, collect: [name], next: [{to: where}]}
        where: {label: Which floor, kind: ask, say: Which floor?, collect: [floor], next: [{to: done}]}
        done: {kind: end}
        bye: {kind: end, outcome: abandoned}
      anywhere: [{event: quit, to: bye}]
""")
SHOP = design("""
    intents: {complain: {label: Complain, examples: [this is unacceptable]}}
    flow:
      states:
        hello: {kind: ask, say: Hello, next: [{event: complain, to: sorry}, {to: which}]}
        which: {kind: ask, say: Which order?, next: [{event: affirm, to: sorry}]}
        sorry: {kind: end, say: I am sorry.}
""")
KIM = Key("kim", "sms", "rooms")


def go_on(workspace, conversation_id, *lines):
    play = workspace.play
    for line in lines:
        act = play.say if isinstance(line, str) else play.answer
        conversation_id = act(play.open(conversation_id), line).conversation or conversation_id
    return play.open(conversation_id)


def talk_as(workspace, design_id, key, *lines):
    return go_on(workspace, workspace.play.start(design_id, key), *lines)


def memory_of(workspace, design_id, key):
    moment = talk_as(workspace, design_id, key).history.moment
    return moment.variables["name"], moment.usual


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        (" /Override ", kernel.Override(skip=True)),
        ("/override to which FLOOR", kernel.Override(to="where")),
        ("/override your name = kim", kernel.Override({"name": "Kim"})),
        ("／override pin＝12", kernel.Override({"pin": Decimal(12)})),
        ("please /override", None),
        ("/home/kim", None),
    ],
)
def test_an_override_names_things_by_label_or_id(typed, order):
    assert read_override(ROOMS, typed) == order


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("/override now", "to skip this step"),
        ("/override floor =", "to skip this step"),
        ("/overide", "no command"),
        ("/override to Wich floor", "Did you mean “Which floor”"),
        ("/override flor = top", "Did you mean “Floor”"),
        ("/override floor = roof", "cannot hold “roof”"),
        ("/override pin = hunter2", "cannot hold that value"),
    ],
)
def test_any_other_override_is_refused_and_leaves_no_record(workspace, typed, told):
    seen = talk(workspace, workspace.designs.add(ROOMS))
    with pytest.raises(InputError, match=told):
        workspace.play.say(seen, typed)
    assert len(workspace.play.open(seen.listing.id).log) == 1


def test_a_plan_shows_its_progress_and_its_tool_can_be_overridden(workspace):
    workspace.play.room_picks_outcomes = True
    seen = talk(workspace, workspace.designs.add(design(PLANNER)), *map(kernel.ToolResult, ["found", "down"]))
    first, second = (plan_progress(seen.history, entry, plan) for plan, entry in seen.history.find(Planned))
    assert first == {"find": "done", "track": "failed", "check": "not run", "pay": "not run"}
    assert second == {"cache": "done", "check": "running", "pay": "to come"}
    assert go_on(workspace, seen.listing.id, "/override").history.path == ["plan", "done"]


@pytest.mark.parametrize(
    ("events", "rulings"),
    [
        (["not_approved", "approved", "picked_up"], {"approve": "approved", "reject": "not_approved"}),
        (["审核通过", "审核不通过"], {"approve": "审核通过", "reject": "审核不通过"}),
        (["approved_in_full", "approved_in_part", "驳回"], {"reject": "驳回"}),
        (["password_reset", "passed_to_legal"], {}),
    ],
)
def test_approving_and_rejecting_are_the_waits_own_events(events, rulings):
    assert rulings_among(events) == rulings


def test_memory_lasts_through_a_restart_and_never_crosses_between_keys(workspace):
    design_id, twin = workspace.designs.add(ROOMS), workspace.designs.add(ROOMS)
    talk_as(workspace, design_id, KIM, "Kim", "top")
    later = Workspace(workspace.folder)
    for other in (Key("lee", "sms", "rooms"), Key("kim", "web", "rooms"), Key("kim", "sms"), None):
        assert memory_of(later, design_id, other) == (None, {})
    assert memory_of(later, twin, KIM) == (None, {})
    assert memory_of(later, design_id, KIM) == ("Kim", {"floor": ["top"]})
    again = talk_as(later, design_id, KIM, "yes")
    assert (again.history.now.variables["floor"], again.history.moment.channel) == ("top", "sms")
    later.play.save_as_scenario(again)
    [saved] = later.designs.open(design_id).design.scenarios
    assert later.play.play_scenario(design_id, saved)[1].failures == []


def test_a_user_who_left_is_reminded_and_goes_on_after_a_restart(workspace):
    design_id = workspace.designs.add(ROOMS)
    talk_as(workspace, design_id, KIM, "Kim", "forget it")
    talk_as(workspace, design_id, Key("lee"), "Lee", "ground")
    later = Workspace(workspace.folder)
    back = go_on(later, later.play.resume_or_start(design_id, KIM), kernel.ComeBack(Decimal(3)))
    assert back.history.said[-2:] == ["Still want that room?", "Which floor?"]
    assert memory_of(later, design_id, KIM) == ("Kim", {})


def test_only_live_conversations_are_remembered(workspace):
    design_id, play = workspace.designs.add(ROOMS), workspace.play
    old = talk(workspace, design_id, "Kim", "top")
    talk(workspace, design_id, "yes")
    other = go_on(workspace, play.rewind(old, 0), "Lee", "ground")
    play.replay(other)
    play.save_as_scenario(other)
    play.play_scenario(design_id, next(iter(workspace.designs.open(design_id).design.scenarios)))
    play.store_played(design_id, ROOMS, other.history.records, "what_if")
    play.play_trial(design_id, ReviewRun(True, "", tuple(r.answer for r in other.history.records[1:])))
    assert go_on(workspace, old.listing.id, kernel.ComeBack(Decimal(48)), "ground").history.moment.over
    assert memory_of(workspace, design_id, None) == ("Kim", {"floor": ["top", "top"]})


def test_an_edit_is_told_before_and_marked_after_the_turn_that_runs_on_it(workspace):
    design_id = workspace.designs.add(design(DESK))
    tried = workspace.play.open(workspace.play.play_trial(design_id, ReviewRun(True, "", (), {"limit": 7})))
    assert tried.coming_changes == ["Review ran this with the rule “limit” at 7; the design has 50."]
    seen = talk(workspace, design_id, "I want my money back")
    workspace.editor.change(design_id, lambda draft: draft.put(("rules", "limit"), 10))
    told = ["The rule “limit” is now 10; it was 50."]
    assert go_on(workspace, seen.listing.id).coming_changes == told
    after = go_on(workspace, seen.listing.id, "40")
    assert (after.changes, after.coming_changes, after.history.moment.state) == ({2: told}, [], "person")


def test_a_message_carries_its_file_and_speech_and_a_reply_is_held_to_its_channel(workspace):
    seen = talk_as(workspace, workspace.designs.add(design(DESK)), Key("kim", "voice"))
    assert list(seen.channel_violations.values()) == [["a link, which Voice cannot show"]]
    workspace.play.say(seen, "I want my money back", speech=Decimal("0.3"))
    workspace.play.say(go_on(workspace, seen.listing.id), "", "box.jpg")
    history = go_on(workspace, seen.listing.id).history
    assert (history.records[1].moment.misses, history.now.variables["photo"]) == (1, "box.jpg")


def test_an_entry_that_is_found_twice_is_shown_twice(workspace):
    drawn = design("""
        knowledge: {returns: {questions: [Can I return it?], answer: Yes., source: Terms}}
        variables: {entry: {type: record}}
        capabilities: {search: {outcomes: {found: {set: {entry: = answer_to(message)}}}}}
        flow: {states: {a: {kind: ask, next: [{to: b}]}, b: {kind: call, use: search, next: [{to: a}]}}}
    """)
    steps = talk(workspace, workspace.designs.add(drawn), *["can I return it"] * 2).history.steps
    assert [knowledge_found(drawn, step) for step in steps] == [[], ["returns"], [], ["returns"], []]


def test_causes_are_ranked_and_a_copied_signal_counts_once(workspace):
    design_id, play = workspace.designs.add(SHOP), workspace.play
    for good in (False, False, True):
        seen = talk(workspace, design_id, "my kettle exploded")
        play.rate(seen, last_reply(seen), good, "It ignored me")
    repeating = talk(workspace, design_id, "my kettle exploded", "my kettle exploded", "get me a human")
    play.replay(repeating)
    play.rewind(repeating, 3)
    top, second = Workspace(workspace.folder).feedback.causes(design_id)
    assert (top.counts, second.counts) == ({"thumbs_down": 2, "repeated": 1}, {"wanted_a_person": 1})
    decision = top.decision
    assert (decision.heard_at, decision.reading, decision.state) == ("hello", "no_match", "which")


def test_a_cause_becomes_a_question_and_a_scenario_that_fails_until_its_example_is_taught(workspace):
    design_id, desk = workspace.designs.add(SHOP), workspace.feedback
    seen = talk(workspace, design_id, "my kettle exploded")
    workspace.play.rate(seen, last_reply(seen), False, "It ignored me")
    [cause] = desk.causes(design_id)
    desk.make_question(cause)
    desk.make_scenario(cause.complaints[0])
    drawn = workspace.designs.open(design_id).design
    [remark], [scenario] = drawn.review.remarks.values(), drawn.scenarios
    assert "It ignored me" in remark.label
    assert remark.arrow == drawn.flow.states["hello"].next[1].id
    assert not workspace.play.play_scenario(design_id, scenario)[1].passed
    desk.make_example(cause.complaints[0], "complain")
    assert workspace.play.play_scenario(design_id, scenario)[1].passed


def test_a_reply_marked_wrong_in_an_older_database_is_a_thumbs_down(workspace):
    seen = talk(workspace, workspace.designs.add(SHOP))
    db = sqlite3.connect(workspace.folder / "tableread.db")
    db.executescript(f"""
        drop table thumbs;
        create table objections (conversation text, entry integer, actor text, at text);
        insert into objections values ('{seen.listing.id}', 2, 'room', '');
        delete from _sqlite_migrations where name = 'turn_objections_into_thumbs';
    """)
    db.close()
    assert Workspace(workspace.folder).play.open(seen.listing.id).thumbs == {2: Thumb(good=False)}


@pytest.mark.parametrize(
    ("pitfall", "text", "avoided"),
    [
        ("attachments", "flow: {states: {a: {kind: ask, say: Send a photo}}}", False),
        ("attachments", "flow: {states: {a: {kind: ask, next: [{event: attachment, to: a}]}}}", True),
        ("attachments", "flow: {states: {a: {say: 'Got {attachment}'}}}", True),
        ("channels", "{settings: {channel: voice}, flow: {states: {a: {say: See www.example.com}}}}", False),
        ("channels", "{settings: {channel: sms}, flow: {states: {a: {say: See www.example.com}}}}", True),
        ("memory", "{variables: {floor: {usual: true}}, flow: {states: {}}}", True),
    ],
)
def test_the_design_shows_pitfalls_of_files_channels_and_memory(pitfall, text, avoided):
    drawn = design(text)
    assert {p.id: p.avoided for p in twelve_pitfalls(drawn, check_design(drawn), 0)}[pitfall] is avoided
