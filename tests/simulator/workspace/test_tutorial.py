"""The guided path ends on a real gain, and follows someone who strays from it."""

import pytest

from designer.i18n import speaking
from simulator.batches.ab_test import WIN, compare
from simulator.batches.batch import USUAL_SEED
from simulator.kernel import Program
from simulator.review.fix_trials import Baseline, Subject

OFFER = ("flow", "states", "propose", "set", "offer")


@pytest.fixture
def design_id(workspace):
    return workspace.tutorial.begin()


def reached(workspace, design_id):
    return workspace.tutorial.progress(design_id).reached


def say(workspace, design_id, *lines):
    for line in lines:
        workspace.play.say(workspace.tutorial.progress(design_id).conversation, line)


def first_fix(where):
    return where.conversation.narrative(where.offer).remedies[0]


@pytest.mark.parametrize(("language", "offered"), [("en", "$120"), ("zh", "120 元")])
def test_the_path_ends_on_a_gain_that_the_fix_foretold(workspace, language, offered):
    tutorial = workspace.tutorial
    with speaking(language):
        design_id = tutorial.begin()
    before = workspace.designs.open(design_id).design
    tutorial.mark_the_offer(tutorial.progress(design_id))
    assert reached(workspace, design_id) == "play"
    tutorial.claim_too_much(tutorial.progress(design_id))
    assert reached(workspace, design_id) == "fail"
    tutorial.mark_the_offer(tutorial.progress(design_id))
    where = tutorial.progress(design_id)
    assert (where.reached, where.broken) == ("read", before.constraints["cap"].label)
    kinds = [fix.kind for fix in where.conversation.narrative(where.offer).remedies]
    assert kinds == ["guard", "retarget"]

    effect = Baseline(before, runs=300).effect_of(first_fix(where), Subject(where.conversation.history))
    workspace.play.fix_and_replay(where.conversation, first_fix(where))
    after = tutorial.progress(design_id)
    assert after.reached == "compare"
    assert offered in after.conversation.history.said[-1]
    assert workspace.versions.open(design_id, after.before) == before
    mended = workspace.designs.open(design_id).design
    gain = compare(Program(before), Program(mended), 300, USUAL_SEED, typed=True).rates[WIN]
    assert not effect.is_worse
    # The trial understands every message, and the comparison nearly every one.
    assert effect.served == pytest.approx((gain.before, gain.after), abs=0.05)
    assert gain.low > 0.1
    assert not any("stuck" in note for note in effect.notes)


@pytest.mark.parametrize("first", [[], ["hello"], ["I want compensation", "A-1001"]])
def test_no_tool_fails_by_chance_on_the_way_to_the_offer(workspace, design_id, first):
    workspace.play.likeliest_outcomes = True
    for _ in range(6):
        workspace.play.start(design_id)
        say(workspace, design_id, *first, workspace.tutorial.progress(design_id).claim)
        assert reached(workspace, design_id) == "fail"


def test_it_can_be_said_for_someone_whose_conversation_is_over(workspace, design_id):
    tutorial, workspace.play.room_picks_outcomes = workspace.tutorial, True
    say(workspace, design_id, "I want to complain", *["Let me speak to a manager"] * 3)
    assert tutorial.progress(design_id).conversation.history.moment.over
    tutorial.claim_too_much(tutorial.progress(design_id))
    assert reached(workspace, design_id) == "fail"
    assert (workspace.play.room_picks_outcomes, workspace.play.likeliest_outcomes) == (True, False)


def test_a_thumb_on_another_reply_is_no_step(workspace, design_id):
    workspace.tutorial.claim_too_much(workspace.tutorial.progress(design_id))
    workspace.play.rate(workspace.tutorial.progress(design_id).conversation, 2, good=False)
    assert reached(workspace, design_id) == "fail"


@pytest.mark.parametrize(
    ("edits", "step"),
    [
        ({("flow", "states", "greet", "say"): "Hi!"}, "play"),
        ({OFFER: "= claim / 2"}, "play"),
        ({("constraints", "cap"): None}, "play"),
        ({("constraints", "cap"): None, OFFER: "= claim / 2"}, "play"),
        ({OFFER: "= price / 4"}, "compare"),
    ],
)
def test_only_an_edit_that_keeps_the_constraint_leads_to_the_comparison(workspace, design_id, edits, step):
    workspace.editor.change(design_id, lambda draft: [draft.put(*edit) for edit in edits.items()])
    assert reached(workspace, design_id) == step
