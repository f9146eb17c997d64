"""Typed batches: what a misread customer does, and what is blamed when it is not served."""

import json

import pytest

from designer.model import validate
from simulator.batches import run_batch
from simulator.batches.ab_test import compare
from simulator.cli.what_if import print_batch
from simulator.conversation.history import History
from simulator.kernel import Message, Program
from tests.building import design

DESK = """
    intents:
      refund: {label: Get a refund, examples: [I want my money back, refund my order, give me a refund]}
      track: {label: Track a parcel, examples: [where is my parcel, track my parcel, has my parcel shipped]}
    capabilities:
      pay: {outcomes: {paid: {weight: 1}, down: {kind: error, weight: 0}}}
    flow:
      states:
        hello:
          kind: ask
          say: How can I help?
          next: [{event: refund, to: sure}, {event: track, to: told}, {event: quit, to: lost}]
        sure:
          kind: ask
          say: Shall I refund it?
          next: [{event: affirm, to: pay}, {event: deny, to: lost}]
        pay: {kind: call, use: [pay], next: [{event: error, to: lost}, {to: paid}]}
        paid: {kind: end}
        told: {kind: end}
        lost: {kind: end, outcome: failure}
"""


def desk(down=0, **persona):
    document = design(DESK).document()
    document["capabilities"]["pay"]["outcomes"]["down"]["weight"] = down
    return document | {"personas": {"only": {"wants": ["refund"]} | persona}}


def typed(document, runs=40):
    return run_batch(Program(validate(document)), runs, 0, typed=True)


def blames(batch):
    return {name: rate.count for name, rate in batch.blames.items() if rate.count}


def lost_to(batch, blame):
    return History(batch.records(batch.first_run(lambda kind: kind.blame == blame)))


def test_every_message_is_a_sentence_that_the_understanding_read():
    messages = [r.answer for r in typed(desk(), 1).records(0) if isinstance(r.answer, Message)]
    assert len(messages) >= 2
    assert all(each.text and each.source == "offline" for each in messages)


def test_each_conversation_has_one_fate_and_each_that_is_not_served_one_cause():
    batch = typed(desk(down=1, habits={"quit": 0.2, "no_match": 0.2}))
    assert sum(rate.count for rate in batch.fates.values()) == batch.runs
    assert sum(blames(batch).values()) == batch.runs - batch.served.count
    assert {"tools", "customer"} <= blames(batch).keys()


def test_a_tool_that_fails_by_chance_is_blamed_and_not_the_design():
    batch = typed(desk(down=1))
    assert blames(batch)["tools"] > 10
    assert "design" not in blames(batch)


def test_a_failing_tool_that_leaves_the_agent_stuck_is_the_designs_fault():
    document = desk(down=1)
    document["flow"]["states"]["pay"]["next"] = [{"event": "paid", "to": "paid"}]
    assert blames(batch := typed(document))["design"] > 10
    assert lost_to(batch, "design").moment.outcome == "stuck"


def test_a_customers_own_no_is_not_the_designs_fault():
    batch = typed(desk(prefers={"affirm": 1, "deny": 1}))
    assert blames(batch)["customer"] > 10
    assert "design" not in blames(batch)


def test_a_no_that_states_a_fact_is_no_choice():
    document = desk(prefers={"affirm": 1, "deny": 1})
    document["flow"]["states"]["sure"]["say"] = "Did it arrive damaged?"
    found = blames(typed(document))
    assert found["design"] > 10
    assert "customer" not in found


def test_a_customer_who_is_sent_down_another_way_is_not_served_although_it_ends_well():
    document = desk(says={"refund": ["where is my parcel, has it shipped"]})
    batch = typed(document)
    assert lost_to(batch, "understanding").moment.state == "told"
    assert batch.misunderstood.count == blames(batch)["understanding"] > 0
    misreading, count = next(iter(batch.tally.misreadings.items()))
    assert (misreading.meant, misreading.heard, misreading.state) == ("refund", "track", "hello")
    assert count.lost
    assert run_batch(Program(validate(document)), 40, 0).served.count == 40


def test_a_customer_who_is_missed_puts_its_request_again():
    batch = typed(desk(says={"refund": ["the kettle is purple"]}))
    missed = next(count for each, count in batch.tally.misreadings.items() if "kettle" in each.text.lower())
    first, second, *_ = (r for r in batch.records(missed.run) if isinstance(r.answer, Message))
    assert (first.meant.intent, first.answer.meaning.intent) == ("refund", None)
    assert (second.meant or second.answer.meaning).intent == "refund"


def test_a_value_in_the_customers_own_wording_is_no_harm():
    document = desk(says={"refund": ["I want my money back by voucher"]}, facts={"way": "card"})
    document["variables"] = {"way": {"type": "choice", "options": ["card", "voucher"]}}
    document["capabilities"]["pay"] |= {"inputs": ["way"], "add": {"table": "paid", "row": {"way": "= way"}}}
    document["tables"] = {"paid": []}
    states = document["flow"]["states"]
    states["sure"] = {"kind": "ask", "collect": ["way"], "next": [{"to": "pay"}]}
    batch = typed(document)
    assert "voucher" in {batch.records(run)[-1].moment.variables["way"] for run in range(10)}
    assert batch.harmed.count == 0


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_customer_stands_by_the_compromise_that_it_chose(is_typed):
    room = design("""
        variables: {people: {type: number}}
        flow:
          states:
            size: {kind: ask, say: "How many people?", collect: [people], next: [{to: clash}]}
            clash:
              kind: ask
              say: "The video room cannot seat {people}. Which do you prefer?"
              next: [{label: Video room, to: sure, set: {people: 8}}, {label: Large hall, to: sure}]
            sure: {kind: ask, say: "For {people}. Shall I book it?", next: [{event: affirm, to: done}]}
            done: {kind: end}
        personas: {host: {facts: {people: 14}, habits: {volunteer: 0.01}, prefers: {Video room: 999}}}
    """)
    batch = run_batch(Program(room), 10, 0, typed=is_typed)
    end = batch.records(0)[-1].moment
    assert (end.state, end.variables["people"], end.visits["sure"]) == ("done", 8, 1)


def test_a_typed_comparison_pairs_the_same_customers():
    before, after = (Program(validate(desk(down=down))) for down in (1, 0))
    served = compare(before, after, 40, 0, typed=True).rates["service", "served"]
    assert (served.before, served.after) == (typed(desk(down=1)).served.rate, typed(desk()).served.rate)
    assert served.low > 0


def test_the_command_adds_misunderstood_only_when_customers_type(capsys):
    for is_typed in (False, True):
        print_batch(validate(desk()), 20, 0, 1, typed=is_typed, as_json=True)
        figures = json.loads(capsys.readouterr().out)
        assert ("misunderstood" in figures) == is_typed
    assert all(
        figures[n].keys() == {"count", "rate", "low", "high"} for n in ("served", "harmed", "misunderstood")
    )


def test_a_new_request_does_not_change_who_comes_in_a_comparison():
    before = design(DESK).document()
    after = design(DESK).document()
    after["intents"]["complain"] = {"examples": ["I want to complain", "this is a complaint"]}
    after["flow"]["states"]["hello"]["next"].append({"event": "complain", "to": "lost"})
    served = compare(*(Program(validate(each)) for each in (before, after)), 40, 0, typed=True).rates
    assert served["service", "served"].is_noise
    assert typed(after).served.rate < served["service", "served"].after


def test_a_customer_volunteers_only_what_its_own_request_needs():
    document = desk(wants=["track"], habits={"volunteer": 1})
    document["variables"] = {"amount": {"type": "money"}, "day": {"type": "date"}}
    states = document["flow"]["states"]
    states["sure"] = {"kind": "ask", "collect": ["amount"], "next": [{"to": "pay"}]}
    states["told"] = {"kind": "ask", "collect": ["day"], "next": [{"to": "paid"}]}
    records = run_batch(Program(validate(document)), 1, 0).records(0)
    assert [list(r.answer.meaning.values) for r in records if isinstance(r.answer, Message)] == [["day"]]
