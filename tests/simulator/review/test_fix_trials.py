"""Every fix is tried before it is offered, and the fixes themselves are sound."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings

from designer.checks import Fix, check_design
from designer.model.consent import question_kind
from simulator.batches import run_batch
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED
from simulator.batches.markov_chain import Chain
from simulator.batches.ordinary_customers import ordinary_customers
from simulator.batches.population import Population
from simulator.batches.random_walk import walk
from simulator.conversation.verdict import best_verdict
from simulator.explore.fixes import fix_for
from simulator.explore.gaps import explore
from simulator.kernel import Program
from simulator.narratives import narrate
from simulator.review import three_questions
from simulator.review.fix_trials import Baseline
from simulator.workspace.fix_trials import trials_on
from simulator.workspace.fixes import Fixes
from tests.building import ROOT, design, last_reply, talk
from tests.random_designs import DESIGNS

SAMPLES = sorted((ROOT / "samples").glob("*.yaml"))
RUNS = 100


def sample(name):
    return design((ROOT / "samples" / f"{name}.yaml").read_text(encoding="utf-8"))


def offered(drawn, budget):
    """By the checks, the gaps, the gaps' stories and the three questions."""
    program = Program(drawn)
    gaps = explore(program, budget).gaps
    stories = filter(None, (narrate(program, gap.history) for gap in gaps[:2]))
    told = [fix for story in stories for fix in story.remedies if fix.kind != "correct"]
    fixes = [
        *(finding.fix for finding in check_design(drawn)),
        *(fix_for(drawn, gap) for gap in gaps),
        *(fix.leading_to(fix.suggested or "A new box") for fix in told),
        *(verdict.fix for verdict in three_questions(program)),
    ]
    return [fix for fix in fixes if fix]


def confirmations_in_a_row(drawn):
    states = drawn.flow.states
    asking = {n for n, s in states.items() if s.kind == "ask" and not s.collect}
    confirming = {name for name in asking if question_kind(states[name].say) == "consent"}
    return {(name, arrow.to) for name in confirming for arrow in states[name].next if arrow.to in confirming}


def if_understood(drawn, runs, before=None):
    """The shares of the usual batch's customers who are served, meet the goal and are harmed."""
    program, personas = Program(drawn), drawn.personas or ordinary_customers(Program(before or drawn))
    chain = Chain(program, population=Population(program, typed=True, personas=personas))
    walks = [walk(chain, USUAL_SEED, run) for run in range(runs)]
    counted = [(w.service.served, w.end.verdict == best_verdict(drawn), w.service.harmed) for w in walks]
    return [sum(column) / runs for column in zip(*counted, strict=True)]


def check_every_fix(drawn, budget, runs):
    baseline, before = Baseline(drawn, runs=runs), if_understood(drawn, runs)
    for fix in offered(drawn, budget):
        after, effect = Fixes.preview(drawn, fix), baseline.effect_of(fix)
        for name, box in after.flow.states.items():
            if name not in drawn.flow.states:
                assert box.next or box.say or box.outcome == "handoff", fix.label
                assert box.next or box.outcome != "success", fix.label
        assert confirmations_in_a_row(after) <= confirmations_in_a_row(drawn), fix.label
        served, goal, harmed = zip(before, if_understood(after, runs, drawn), strict=True)
        assert (effect.served, effect.goal) == (served, goal)
        assert effect.is_worse or served[1] >= served[0] - 0.0101
        assert effect.is_worse or harmed[1] <= harmed[0]


@pytest.mark.slow
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_every_fix_on_a_sample_is_sound_and_its_effect_is_true(path):
    check_every_fix(sample(path.stem), budget=100, runs=50)


@pytest.mark.slow
@patch("simulator.review.paths_to_asks._BUDGET", 400)  # many generated designs have endless states
@settings(max_examples=12)
@given(DESIGNS)
def test_every_fix_on_a_generated_design_is_sound_and_its_effect_is_true(drawn):
    check_every_fix(drawn, budget=60, runs=20)


def fix_of(drawn, code, place=""):
    return next(f.fix for f in check_design(drawn) if f.code == code and f.place[-1].startswith(place))


@pytest.mark.parametrize("name", ["dispute_first_draft", "dispute_first_draft_zh"])
def test_claims_keep_their_way_and_complaints_go_to_a_person_at_no_cost(name):
    baseline = Baseline(drawn := sample(name))
    claims = baseline.effect_of(fix_of(drawn, "unused_intent", "dispute"))
    assert claims.served == (if_understood(drawn, USUAL_RUNS)[0],) * 2
    assert (claims.harms, claims.notes[-1]) == ((), "all 5 scenarios still pass")
    complaints = baseline.effect_of(fix_of(drawn, "unused_intent", "complain"))
    # The goal was met for some who came to complain, but they were not served.
    assert complaints.goal[1] < complaints.goal[0]
    assert (complaints.harms, complaints.served) == ((), claims.served)


HESITANT = """
    capabilities: {pay: {label: Pay, layer: action}}
    personas: {hesitant: {prefers: {affirm: 4, deny: 1}}}
    flow:
      states:
        hello: {kind: ask, say: What do you need?, next: [{to: pay}]}
        pay: {kind: call, use: [pay], next: [{to: done}]}
        done: {kind: end, say: Paid.}
"""


def test_a_question_that_some_customers_say_no_to_is_a_trade_off():
    drawn = design(HESITANT)
    effect = Baseline(drawn, runs=RUNS).effect_of(fix_of(drawn, "unconfirmed_action"))
    assert (effect.is_worse, effect.is_a_trade_off) == (True, True)


def test_an_intent_that_the_plain_arrow_may_serve_is_left_to_the_room():
    drawn = design(
        "intents: {refund: , broken: }\nflow: {states: {a: {kind: ask, next: [{to: b}]}, b: {say: Sorry}}}"
    )
    fixes = [finding.fix for finding in check_design(drawn) if finding.code == "unused_intent"]
    assert [fix and fix.label for fix in fixes] == ["Let it go on to “b”, as it does now", None]


def test_every_other_case_goes_to_a_person_and_is_no_success():
    drawn = sample("dispute_first_draft")
    before, after = (
        run_batch(Program(each), 1000, 0).outcomes
        for each in (drawn, Fixes.preview(drawn, fix_of(drawn, "no_otherwise")))
    )
    assert after["success"] == before["success"]
    assert after["stuck"].count < before["stuck"].count


def test_an_empty_lookup_asks_again_which_serves_more():
    drawn = sample("dispute_first_draft")
    effect = Baseline(drawn, runs=1000).effect_of(fix_of(drawn, "unhandled_empty"))
    assert not effect.is_worse
    assert effect.served[1] > effect.served[0]


def test_a_fix_that_harms_a_few_customers_is_worse_although_it_serves_more():
    drawn = design("""
        variables: {amount: {type: number}}
        capabilities: {pay: {layer: action, inputs: [amount]}}
        personas: {payer: {facts: {amount: 10}}}
        flow:
          states:
            ask: {kind: ask, collect: [amount], next: [{to: sorry}]}
            sorry: {kind: end, outcome: failure}
            luck: {next: [{to: pay, weight: 97}, {to: slip, weight: 3}]}
            slip: {set: {amount: 99}, next: [{to: pay}]}
            pay: {kind: call, use: [pay], next: [{to: done}]}
            done: {kind: end}
        """)
    arrows = ("flow", "states", "ask", "next")
    effect = Baseline(drawn, runs=200).effect_of(Fix("", lambda draft: draft.put(arrows, [{"to": "luck"}])))
    assert effect.served[1] > 0.9
    assert effect.harms[0].startswith("harmed 0% → ")
    assert not effect.is_a_trade_off


PAYING = """
    variables: {n: {type: number, initial: 2}}
    capabilities: {pay: {layer: action}, post: {layer: action}}
    flow:
      states:
        hello: {kind: ask, say: What do you need?, next: [%s]}
        sure: {kind: ask, say: Shall I pay?, next: [%s]}
        ready: {next: [{to: pay}]}
        pay: {kind: call, use: [pay], next: [{to: post}]}
        post: {kind: call, use: [post], next: [{to: done}]}
        done: {kind: end, say: Paid.}
"""


@pytest.mark.parametrize("call", ["pay", "post"])
@pytest.mark.parametrize(
    ("from_hello", "from_sure"),
    [
        ("{event: dont_know, to: ready}, {to: sure}", "{event: affirm, to: ready}"),
        ("{to: sure}", "{when: n > 1, to: ready}"),
    ],
)
def test_nobody_is_asked_for_a_second_yes(workspace, from_hello, from_sure, call):
    drawn = design(PAYING % (from_hello, from_sure))
    fixed = Fixes.preview(drawn, fix_of(drawn, "unconfirmed_action", call))
    assert [f for f in check_design(fixed) if f.code == "unconfirmed_action"] == []
    assert talk(workspace, workspace.designs.add(fixed), "My bill", "yes").history.said[-1] == "Paid."
    assert not Baseline(drawn, runs=RUNS).effect_of(fix_of(drawn, "unconfirmed_action", call)).is_worse


def marked_wrong(workspace, design_id, *messages):
    seen = talk(workspace, design_id, *messages)
    workspace.play.rate(seen, reply := last_reply(seen), good=False)
    seen = workspace.play.open(seen.listing.id)
    trials = trials_on(workspace.play, design_id, workspace.designs.open(design_id).design)
    return seen, seen.narrative(reply).remedies, trials


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "message", "claim"),
    [
        ("dispute_first_draft", "I want to cancel my order", "My speaker came damaged"),
        ("dispute_first_draft_zh", "我要取消订单", "我买的音箱收到就是坏的"),
    ],
)
def test_the_first_fix_for_a_cancellation_leaves_the_claims_alone(workspace, name, message, claim):
    design_id = workspace.designs.add(sample(name))
    seen, (first, *others), trials = marked_wrong(workspace, design_id, message)
    assert (first.kind, trials.of_story(seen, first).wait().harms) == ("teach", ())
    assert all(trials.of_story(seen, fix).wait().is_worse for fix in others)
    fixed = workspace.play.open(workspace.play.fix_and_replay(seen, first, "Cancel").conversation)
    assert (fixed.history.path[1], fixed.history.moment.awaiting) == ("cancel", "event")
    assert talk(workspace, design_id, claim).history.path[1] == "which_order"


CANCELLING = """
    variables:
      reason: {type: choice, options: [item no longer needed, ordered by mistake]}
    flow:
      states:
        why: {kind: ask, collect: [reason], next: [{event: deny, to: refuse}, {to: cancel}]}
        refuse: {kind: end, outcome: failure, say: Then I can't.}
        cancel: {kind: end, say: "Cancelled as {reason}."}
"""


def test_a_reason_that_was_taken_for_a_no_is_taught_as_the_value_and_a_plain_no_stays_one(workspace):
    design_id = workspace.designs.add(design(CANCELLING))
    seen, fixes, trials = marked_wrong(workspace, design_id, "No need for it now")
    assert [fix.kind for fix in fixes] == ["correct", "retarget"]
    assert trials.of_story(seen, fixes[0]).wait().harms == ()
    workspace.play.fix_and_replay(seen, fixes[0])
    assert talk(workspace, design_id, "No need for it now").history.said[-1].endswith("no longer needed.")
    assert talk(workspace, design_id, "no").history.path[-1] == "refuse"


def test_a_fix_that_skips_a_value_or_takes_a_plain_no_is_harmful(workspace):
    drawn = design(CANCELLING)
    played = talk(workspace, workspace.designs.add(drawn), "by mistake").history

    def arrow_for_no_need(draft):
        intent = draft.add("intents", "No need", examples=["No need for it now", "No"])
        draft.add_arrow("why", 0, event=[intent], to="cancel", weight=0)

    taken, skipped = Baseline(drawn, [played], RUNS).effect_of(Fix("", arrow_for_no_need)).harms
    assert taken == "a plain “No” at “why” would be misread"
    assert "“cancel” uses “reason”, which may not be known yet" in skipped


def test_a_fix_that_spoils_one_of_the_rooms_conversations_is_harmful(workspace):
    sketch = "flow: {states: {hi: {kind: ask, next: [{to: day}]}, day: {kind: ask, say: Which day?}}}"
    design_id = workspace.designs.add(design(sketch))
    talk(workspace, design_id, "I want to take leave")
    seen, (teach, *_), trials = marked_wrong(workspace, design_id, "I want to cancel my leave")
    assert trials.of_story(seen, teach, "Cancel").wait().harms == ("1 recent conversation goes worse",)
    assert trials.of_story(seen, teach, "Cancel", ordinary=["I want to take leave"]).wait().harms == ()


def test_trials_are_kept_until_the_design_changes_and_a_failed_one_is_harmful(workspace):
    design_id = workspace.designs.add(sample("dispute_first_draft"))

    def trials():
        return trials_on(workspace.play, design_id, workspace.designs.open(design_id).design)

    first = trials()
    trial = first.of(Fix("", lambda draft: draft.need(("goals", "gone"))), "key")
    assert "was removed meanwhile" in trial.wait().harms[0]
    workspace.editor.rename_design(design_id, "Another name")
    assert trials().of(Fix("", print), "key") is trial
    workspace.editor.change(design_id, lambda draft: draft.put(("flow", "states", "greet", "say"), "Hi"))
    assert trials() is not first
