"""A task that failed or was dropped is told from where that happened, with a fix that works."""

import pytest

from simulator.kernel import Meaning, Message
from tests.building import CASES, design, last_reply, play, talk
from tests.simulator.narratives.test_stories_are_true import check

CLINIC = (CASES / "clinic.yaml").read_text(encoding="utf-8")
MARIA = {"name": "Maria Lopez", "born": "1985-03-03"}
NO, NONSENSE = Message(Meaning("deny")), Message(Meaning(), "my knee is playing up", "offline")


def means(intent=None, **values):
    return Message(Meaning(intent, values=values))


def story_of(seen):
    return check(seen.current.program, seen.history)


def kinds(story):
    return [fix.kind for fix in story.remedies]


@pytest.fixture
def clinic(workspace):
    return workspace.designs.add(design(CLINIC))


def test_a_stranger_gets_another_try_and_no_way_round_the_check(workspace, clinic):
    stranger = means(name="Eve Stranger", born="1990-01-01")
    seen = talk(workspace, clinic, means("cancel"), stranger, NO)
    story = story_of(seen)
    assert (story.cause, story.state, kinds(story)) == ("design", "unknown", ["ask_again", "hand_over"])
    assert "The task “Cancel a visit” needed “Verify the patient”, so it failed too." in story.summary
    workspace.play.fix_and_replay(seen, story.remedies[0])
    assert story.until == 4
    assert talk(workspace, clinic, means("cancel"), stranger, means(**MARIA)).history.moment.state == "which"
    moment = talk(workspace, clinic, means("cancel"), stranger, stranger, stranger).history.moment
    assert moment.endings == {"verify": "failure", "cancel": "failure"}


def test_an_outage_is_the_cause_and_a_person_the_fix(workspace, clinic):
    seen = workspace.play.open(workspace.play.play_scenario(clinic, "the_diary_is_down")[0])
    story = story_of(seen)
    assert (story.cause, story.state, kinds(story)[0]) == ("tool", "take", "hand_over")
    assert "more tries" not in " ".join(fix.label for fix in story.remedies)
    replayed = workspace.play.open(workspace.play.fix_and_replay(seen, story.remedies[0]).conversation)
    assert replayed.current.program.nodes[replayed.history.moment.state].handoff


def test_a_task_that_was_given_up_is_told_while_the_conversation_goes_on(workspace, clinic):
    seen = talk(workspace, clinic, means("book", **MARIA), *[means()] * 3, means("cancel"))
    story = story_of(seen)
    assert (story.cause, story.state, story.remedies[-1].event) == ("design", "when", "gave_up")
    assert "The task “Book a visit” failed at “when”." in story.summary


def test_an_answer_of_nothing_can_be_made_a_success(workspace, clinic):
    tom = means("cancel", name="Tom Okafor", born="1962-11-20")
    seen = talk(workspace, clinic, tom, NO)
    fix = story_of(seen).remedies[0]
    assert (fix.kind, fix.state) == ("accept_ending", "no_visits")
    replayed = workspace.play.open(workspace.play.fix_and_replay(seen, fix).conversation)
    assert replayed.history.moment.outcome == "success"


def test_a_failure_that_was_made_good_has_no_story(workspace, clinic):
    lines = [means("cancel", name="Eve", born="1990-01-01"), means("cancel", **MARIA)]
    seen = talk(workspace, clinic, *lines, means(visit="Dr Green"), means("affirm"), NO)
    assert (seen.history.moment.outcome, story_of(seen)) == ("success", None)


def test_a_dropped_task_is_the_users_choice(workspace, clinic):
    story = story_of(workspace.play.open(workspace.play.play_scenario(clinic, "drops_a_task")[0]))
    assert (story.cause, story.state, story.remedies) == ("user", "when", [])
    assert "At “when” the user said “forget it”, and so dropped “Book a visit”." in story.summary


def test_giving_up_at_the_menu_is_not_the_users_doing(workspace, clinic):
    story = story_of(talk(workspace, clinic, *[NONSENSE] * 3))
    assert (story.cause, story.state, kinds(story)) == ("design", "hello", ["correct", "correct", "teach"])


def test_a_thumbs_down_on_a_missed_request_teaches_the_task(workspace, clinic):
    seen = talk(workspace, clinic, NONSENSE)
    fixes = {fix.label: fix for fix in seen.narrative(last_reply(seen)).remedies}
    fix = fixes["Teach the agent that “my knee is playing up” asks for “Book a visit”."]
    workspace.play.fix_and_replay(seen, fix)
    assert talk(workspace, clinic, NONSENSE.text).history.moment.requested == ("book",)


def test_an_arrow_for_a_message_at_the_menu_leaves_it_a_menu(workspace, clinic):
    seen = talk(workspace, clinic, NONSENSE)
    workspace.play.fix_and_replay(seen, seen.narrative(last_reply(seen)).remedies[-1], "Call a nurse")
    drawn = workspace.designs.open(clinic).design
    assert drawn.is_menu("hello") and len(drawn.flow.anywhere) == 1


@pytest.mark.parametrize("last", [means("cancel"), means(day="2026-01-09"), means("quit")])
def test_no_fix_draws_what_a_repair_did(workspace, clinic, last):
    seen = talk(workspace, clinic, means("book", **MARIA, doctor="Dr Patel", day="2026-01-08"), last)
    story = seen.narrative(last_reply(seen))
    assert "A built-in repair stepped in." in story.summary
    assert not {"add_arrow", "teach"}.intersection(kinds(story))


def test_a_request_that_a_switched_off_repair_would_serve_switches_it_on(workspace):
    clinic = workspace.designs.add(design(CLINIC + "repair: {switch: false}\n"))
    seen = talk(workspace, clinic, means("book", **MARIA), *[means("cancel")] * 3)
    fix = story_of(seen).remedies[0]
    assert fix.kind == "repair"
    assert workspace.play.open(workspace.play.fix_and_replay(seen, fix).conversation).history.repairs == [
        "switch"
    ]


def test_a_find_with_too_many_rows_is_told_to_match_on_more():
    rows = ", ".join([f"{{text: {'x' * 2000}}}"] * 60)
    drawn = f"""
        tables: {{notes: [{rows}]}}
        variables: {{found: {{type: list}}}}
        capabilities: {{look: {{find: {{table: notes, into: found}}}}}}
        flow: {{states: {{a: {{kind: call, use: [look]}}}}}}
    """
    assert "finds fewer rows" in play(drawn).narrative.fix
