import sqlite3
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from designer.editor.gestures import Gesture
from designer.edits import ClashError, Edit
from designer.errors import InputError
from simulator import kernel
from simulator.conversation.suggested_replies import suggested_replies
from simulator.narratives import Correction
from simulator.workspace import Workspace
from tests.building import CASES, design, last_reply, talk

HAPPY_PATH = design("""
    flow:
      states:
        hello: {kind: ask, say: How can I help?, next: [{to: which}]}
        which: {kind: ask, say: Which order is it?, next: [{to: done}]}
        done: {kind: end}
""")
GREETING = ("flow", "states", "hello", "say")


def edit(workspace, design_id, edits):
    workspace.editor.change(design_id, lambda draft: draft.apply(edits))


def upload(workspace, name):
    return workspace.designs.upload(name, (CASES / name).read_bytes())


def test_another_process_finds_every_edit_and_step(workspace):
    design_id = workspace.designs.add(HAPPY_PATH)
    edit(workspace, design_id, [Edit(GREETING, "How can I help?", "Hello")])
    conversation = talk(workspace, design_id, "my parcel")
    later = Workspace(workspace.folder)
    assert later.designs.open(design_id).design.flow.states["hello"].say == "Hello"
    assert later.play.open(later.play.resume_or_start(design_id)).history == conversation.history


def test_a_design_can_be_renamed_copied_deleted_and_restored(workspace):
    designs = workspace.designs
    first = designs.start_blank("Returns")
    designs.copy(first)
    workspace.editor.rename_design(first, "Refunds")
    designs.delete(first)
    assert [[each.name for each in group] for group in (designs.recent(), designs.deleted())] == [
        ["Returns (2)"],
        ["Refunds"],
    ]
    designs.restore(first)
    assert designs.open(first).design.name == "Refunds"


def test_a_download_uploads_to_the_same_design_with_its_boxes_in_place(workspace, tmp_path):
    first = upload(workspace, "dispute.yaml")
    workspace.editor.perform(first, "flow", "c", [Gesture(seq=1, do="move", at={"greet": (-500, -900)})])
    elsewhere = Workspace(tmp_path / "elsewhere").designs
    second = elsewhere.upload("saved.yaml", workspace.designs.download(first).encode())
    assert elsewhere.open(second).design == workspace.designs.open(first).design


def test_a_broken_upload_changes_nothing(workspace):
    with pytest.raises(InputError, match=r"bad.yaml was not opened.\nLine 2: nme"):
        workspace.designs.upload("bad.yaml", b"flow: {states: {}}\nnme: x")
    assert workspace.designs.recent() == []


def test_a_gesture_that_arrives_twice_is_applied_once(workspace):
    design_id = workspace.designs.add(HAPPY_PATH)
    gestures = [Gesture(seq=n, do="connect", source="hello", target="done", link=f"x{n}") for n in (1, 2)]
    gestures.append(Gesture(seq=3, do="undo"))
    assert [workspace.editor.perform(design_id, "flow", "canvas", gestures) for _ in range(2)] == [[], []]
    assert [arrow.id for arrow in workspace.designs.open(design_id).design.flow.states["hello"].next] == [
        "a1",
        "x1",
    ]


def test_a_refused_gesture_does_not_hold_up_the_next(workspace):
    design_id = workspace.designs.add(HAPPY_PATH)
    gestures = [
        Gesture(seq=1, do="label", box="gone", label="x"),
        Gesture(seq=2, do="label", box="done", label="Bye"),
    ]
    assert len(workspace.editor.perform(design_id, "flow", "canvas", gestures)) == 1
    assert workspace.designs.open(design_id).design.flow.states["done"].label == "Bye"


def test_undo_takes_back_only_this_browsers_edit_and_never_anothers(workspace):
    design_id, other = workspace.designs.add(HAPPY_PATH), Workspace(workspace.folder)
    edit(workspace, design_id, [Edit(GREETING, "How can I help?", "Mine")])
    edit(other, design_id, [Edit((*GREETING[:3], "label"), None, "Theirs")])
    workspace.editor.undo(design_id)
    hello = workspace.designs.open(design_id).design.flow.states["hello"]
    assert (hello.say, hello.label) == ("How can I help?", "Theirs")
    workspace.editor.redo(design_id)
    edit(other, design_id, [Edit(GREETING, "Mine", "Newer")])
    with pytest.raises(ClashError):
        workspace.editor.undo(design_id)


def test_writers_at_the_same_time_lose_nothing(workspace):
    design_id = workspace.designs.add(HAPPY_PATH)

    def write(number):
        edit(Workspace(workspace.folder), design_id, [Edit(("rules", f"r{number}"), None, Decimal(1))])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(40)))
    assert len(workspace.designs.open(design_id).design.rules) == 40


def test_a_damaged_database_is_reported_and_left_alone(tmp_path):
    (tmp_path / "tableread.db").write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match="is damaged"):
        Workspace(tmp_path)
    assert (tmp_path / "tableread.db").read_bytes() == b"not a database" * 100


def test_an_answer_to_a_question_that_is_no_longer_open_is_dropped(workspace):
    seen = talk(workspace, workspace.designs.add(HAPPY_PATH))
    workspace.play.say(seen, "first click")
    workspace.play.say(seen, "second click")
    assert workspace.play.open(seen.listing.id).history.path == ["hello", "which"]


def test_rewinding_keeps_the_first_attempt(workspace):
    play, first = workspace.play, talk(workspace, upload(workspace, "sketch.yaml"), "track my parcel")
    second = play.open(play.rewind(first, first.history.question_before(first.history.steps[1])))
    play.say(second, "return an item")
    paths = [play.open(heading.id).history.path for heading in play.past(first.listing.design)]
    assert paths == [["hello", "eligible"], ["hello", "track"]]


def test_the_room_can_pick_a_tools_outcome(workspace):
    workspace.play.room_picks_outcomes = True
    claim = "my order arrived broken, it is A-1001 and I claim $40"
    history = talk(workspace, upload(workspace, "dispute.yaml"), claim, kernel.ToolResult("none")).history
    assert history.path == ["greet", "details", "lookup", "details"]


def test_a_reply_marked_wrong_leads_to_an_arrow_for_that_message(workspace):
    play, seen = workspace.play, talk(workspace, workspace.designs.add(HAPPY_PATH), "I want to complain")
    assert seen.narrative() is None
    reply = last_reply(seen)
    play.rate(seen, reply, good=False)
    marked = play.open(seen.listing.id)
    story = marked.narrative(marked.objections[0])
    assert "The only way on takes any reply" in story.summary
    assert "It answered “Which order is it?”, and that was wrong." in story.summary
    fixed = play.open(play.fix_and_replay(marked, story.remedies[0], "Fetch a manager").conversation)
    assert fixed.history.path == ["hello", "fetch_a_manager", "wait_for_a_person"]
    assert (
        talk(workspace, seen.listing.design, "I'd like to complain please").history.path[1]
        == "fetch_a_manager"
    )
    assert talk(workspace, seen.listing.design, "I want my money back").history.path[1] == "which"


def test_a_fix_is_replayed_with_the_same_tool_outcomes(workspace):
    play = workspace.play
    failed = play.open(play.play_scenario(upload(workspace, "dispute.yaml"), "nothing_handles_the_outage")[0])
    remedy = failed.narrative().remedies[0]
    fixed = play.open(play.fix_and_replay(failed, remedy, remedy.suggested).conversation).history
    assert (fixed.path[-1], fixed.moment.calls) == ("specialist", {"fetch_order": 3, "read_cache": 1})


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dispute.yaml", "repair.yaml", "sketch.yaml", "permit_zh.yaml"])
def test_any_conversation_saves_as_a_scenario_that_passes(workspace, name):
    play, design_id = workspace.play, upload(workspace, name)
    for scenario in workspace.designs.open(design_id).design.scenarios:
        play.save_as_scenario(play.open(play.play_scenario(design_id, scenario)[0]))
        *_, saved = workspace.designs.open(design_id).design.scenarios
        assert saved != scenario
        assert play.play_scenario(design_id, saved)[1].failures == []


def test_a_secret_reaches_neither_a_title_nor_a_saved_scenario(workspace):
    design_id = workspace.designs.add(
        design("""
        variables: {pin: {secret: true, pattern: '\\d{4}', examples: ['0000']}}
        flow: {states: {a: {kind: ask, collect: [pin]}}}
    """)
    )
    workspace.play.save_as_scenario(seen := talk(workspace, design_id, "my pin is ８６４２"))
    assert seen.history.now.variables == {"pin": "8642"}
    assert seen.listing.title == "••••"
    [scenario] = workspace.designs.open(design_id).design.scenarios.values()
    assert (scenario.script[0].user.values, scenario.script[0].user.text) == ({"pin": "0000"}, None)


def test_an_edit_takes_effect_on_the_next_turn_unless_it_removes_the_open_question(workspace):
    design_id = workspace.designs.add(HAPPY_PATH)
    seen = talk(workspace, design_id)
    edit(workspace, design_id, [Edit(("flow", "states", "which", "say"), "Which order is it?", "Which one?")])
    workspace.play.say(seen, "hi")
    seen = workspace.play.open(seen.listing.id)
    assert seen.history.said[-1] == "Which one?"
    workspace.editor.perform(design_id, "flow", "c", [Gesture(seq=1, do="delete", boxes=["which"])])
    with pytest.raises(InputError, match="has changed"):
        workspace.play.say(seen, "A-1")


def test_dragging_a_box_does_not_outdate_a_conversation(workspace):
    seen = talk(workspace, workspace.designs.add(HAPPY_PATH))
    workspace.editor.perform(
        seen.listing.design, "flow", "c", [Gesture(seq=1, do="move", at={"done": (9, 9)})]
    )
    assert not workspace.play.open(seen.listing.id).is_outdated


def test_a_record_is_no_larger_late_in_a_conversation(workspace):
    design_id = workspace.designs.add(design("flow: {states: {a: {kind: ask, next: [{to: a}]}}}"))
    talk(workspace, design_id, *["more"] * 40)
    sizes = (
        sqlite3.connect(workspace.folder / "tableread.db")
        .execute("select length(record) from records")
        .fetchall()
    )
    assert sizes[-1][0] < sizes[2][0] + 20


def test_replies_are_suggested_from_the_open_state_first(workspace):
    seen = talk(workspace, upload(workspace, "dispute.yaml"))
    assert suggested_replies(seen.current.program, seen.history.moment)[:2] == [
        "my order arrived broken",
        "Forget it",
    ]


@pytest.mark.parametrize(
    ("case", "intent", "state"),
    [("dispute.yaml", "complain", "specialist"), ("sketch.yaml", "track my parcel", "track")],
)
def test_correcting_a_message_teaches_it_and_plays_its_turn_again(workspace, case, intent, state):
    design_id = upload(workspace, case)
    missed = talk(workspace, design_id, "Zorp the blanket")
    assert missed.history.moment.misses == 1
    corrected = workspace.play.open(workspace.play.correct(missed, Correction(1, intent)).conversation)
    assert corrected.history.path[1] == state
    assert talk(workspace, design_id, "zorp the blanket!").history.path[1] == state


@pytest.mark.parametrize("kind", ["add_arrow", "teach"])
def test_applying_a_fix_again_with_another_target_moves_its_arrow(workspace, kind):
    design_id = workspace.designs.add(
        design("flow: {states: {a: {kind: ask, next: [{event: affirm, to: a}]}}}")
    )
    stuck = talk(workspace, design_id, *["Zorp the blanket"] * 3)
    [remedy] = [remedy for remedy in stuck.narrative().remedies if remedy.kind == kind]
    for target in ("first", "second"):
        assert workspace.play.open(
            workspace.play.fix_and_replay(stuck, remedy, target).conversation
        ).history.path == [
            "a",
            target,
            "wait_for_a_person",
        ]
    assert len(workspace.designs.open(design_id).design.flow.states["a"].next) == 2


def test_a_background_job_is_there_until_its_result_has_been_taken(workspace):
    workspace.in_background(lambda: "first")
    workspace.in_background(lambda: workspace.designs.open("unknown"))
    workspace.job.wait()
    first, second = workspace.take_finished_jobs()
    assert (first.result, "not here" in second.refusal, workspace.job) == ("first", True, None)


@pytest.mark.parametrize(
    "goals",
    [
        "{booked: {success: \"visited('booked')\"}}",
        "{served: {any: [booked]}, booked: {success: \"visited('booked')\"}}",
    ],
)
def test_an_ending_that_is_accepted_meets_the_root_goal_and_spares_other_conversations(workspace, goals):
    arrows = "[{event: affirm, to: booked}, {event: deny, to: declined}, {event: quit, to: left}]"
    states = f"{{offer: {{kind: ask, next: {arrows}}}, booked: {{}}, declined: {{}}, left: {{}}}}"
    design_id = workspace.designs.add(design(f"{{goals: {goals}, flow: {{states: {states}}}}}"))
    declined = talk(workspace, design_id, "no")
    [remedy] = [remedy for remedy in declined.narrative().remedies if remedy.kind == "accept_ending"]
    for _ in range(2):
        assert (
            workspace.play.open(workspace.play.fix_and_replay(declined, remedy).conversation).narrative()
            is None
        )
    fixed = workspace.designs.open(design_id).design
    [root] = fixed.root_goals
    ends = [talk(workspace, design_id, said).history.now for said in ("yes", "no", "forget it")]
    statuses = [end.goals[root] for end in ends]
    assert (statuses, len(fixed.goals)) == (["met", "met", "unmet"], 3)
    assert min(fixed.goals, key=lambda goal: fixed.layout["goals"][goal][1]) == root


BOOKING = """
    goals: {booked: {success: "visited('done')"}}
    capabilities: {book: {outcomes: {booked: {weight: 0}, full: {label: No slots left}}}}
    flow:
      states:
        confirm: {kind: ask, next: [{to: submit}]}
        submit: {kind: call, use: [book], next: [{event: ok, to: done}]}
        done: {say: You are booked.}
"""


def test_a_wrong_reply_after_an_unusual_outcome_is_mended_at_the_call_and_can_end_as_a_failure(workspace):
    play, design_id = workspace.play, workspace.designs.add(design(BOOKING))
    seen = talk(workspace, design_id, "yes")
    reply = last_reply(seen)
    story = seen.narrative(reply)
    assert "“book” gave “No slots left”, which has no arrow of its own." in story.summary
    workspace.editor.change(design_id, lambda draft: draft.add("states", "Sorry"))
    fixed = play.open(play.fix_and_replay(seen, story.remedies[0], "Sorry").conversation)
    assert fixed.history.path == ["confirm", "submit", "sorry"]
    [ending] = [remedy for remedy in fixed.narrative().remedies if remedy.kind == "failed_ending"]
    assert play.open(play.fix_and_replay(fixed, ending).conversation).history.moment.outcome == "failure"
