import pytest

OFFER = """
variables: {claim: {type: money}, people: {type: number}, paid: {type: money}, offer: {type: money}}
flow:
  states:
    details: {kind: ask, collect: [claim, people], next: [{to: offer}]}
    offer:
      kind: ask
      say: You paid ${paid} on 2026-01-06 for A-1001. I can refund ${offer} by 10:00. Do you accept?
      next: [{event: affirm, to: details}, {event: deny, to: details}]
    both:
      kind: ask
      say: Shall I refund ${offer} of the ${paid}?
      next: [{event: affirm, to: details}, {event: deny, to: details}]
    chinese:
      kind: ask
      say: 您付了 {paid} 元。今天退您 {offer} 元，可以吗？
      next: [{event: affirm, to: details}, {event: deny, to: details}]
"""
HELD = {"claim": 150, "people": 2, "paid": 400, "offer": 80}


@pytest.mark.parametrize(
    ("state", "text", "intent"),
    [
        ("offer", "$80 is fine", "affirm"),
        ("offer", "ok, $80", "affirm"),
        ("offer", "Yes, eighty dollars is OK", "affirm"),
        ("offer", "I'll take the $80", "affirm"),
        ("offer", "10 works for me", "affirm"),
        ("offer", "$80 is not enough", "deny"),
        ("offer", "no, $80 is too low", "deny"),
        ("chinese", "80元可以", "affirm"),
        ("chinese", "好的，八十块", "affirm"),
        ("chinese", "８０太少了", "deny"),
    ],
)
def test_a_yes_or_no_may_repeat_the_offer_and_changes_nothing(understand, state, text, intent):
    meaning = understand(OFFER, text, state, **HELD)
    assert (meaning.intent, meaning.values) == (intent, {})


@pytest.mark.parametrize(
    ("state", "text"),
    [
        ("offer", "$100 is fine"),
        ("offer", "$120 sounds good"),
        ("offer", "100 works for me"),
        ("chinese", "150元没问题"),
        ("offer", "I'll take the $400"),
        ("offer", "$80 is fine if you pay today"),
        ("both", "$400 is fine"),
    ],
)
def test_another_number_or_a_condition_is_no_yes(understand, state, text):
    assert understand(OFFER, text, state, **HELD).intent != "affirm"


@pytest.mark.parametrize("text", ["no, $80", "actually I am claiming $80", "ok, make my claim $80"])
def test_a_correction_to_the_number_on_offer_is_still_one(understand, text):
    assert understand(OFFER, text, "offer", **HELD).values == {"claim": 80}
