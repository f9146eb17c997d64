from decimal import Decimal

import pytest

TRIP = r"""
variables:
  check_in: {type: date}
  check_out: {type: date}
  adults: {type: number, max: 9}
  children: {type: number}
  budget: {type: money}
  origin: {options: [Paris, Rome]}
  destination: {options: [Paris, Rome]}
  breakfast: {type: boolean}
  voucher: {pattern: 'V-\d{4}'}
  name: {}
flow:
  states:
    hello: {kind: ask}
    details:
      kind: ask
      collect: [check_in, check_out, adults, children, budget, origin, destination, breakfast, voucher, name]
"""
TABLE = """
variables:
  people: {type: number}
  day: {type: date}
  time: {type: time}
  deposit: {type: money}
  occasion: {}
intents:
  hours: {examples: [when are you open]}
flow:
  states:
    details: {kind: ask, collect: [people, day, time, deposit]}
    why: {kind: ask, collect: [occasion]}
    confirm: {kind: ask, say: "{people} at {time}?", next: [{event: affirm, to: details}]}
  anywhere: [{event: hours, to: details}]
"""
BOOKED = {"people": 5, "day": "2026-01-09", "time": "19:30", "deposit": 40}


@pytest.mark.parametrize("state", ["hello", "details"])
@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("3 kids and 2 adults", {"adults": 2, "children": 3}),
        ("children 3 adults 2", {"adults": 2, "children": 3}),
        ("两个大人一个小孩", {"adults": 2, "children": 1}),
        ("until March 9, from March 5", {"check_in": "2026-03-05", "check_out": "2026-03-09"}),
        ("3月5号到8号", {"check_in": "2026-03-05", "check_out": "2026-03-08"}),
        ("to Paris from Rome", {"origin": "Rome", "destination": "Paris"}),
        ("V-2026, $300, no breakfast", {"voucher": "V-2026", "budget": 300, "breakfast": False}),
        ("friday for 3 nights", {"check_in": "2026-01-09"}),
        ("my name is Ada Lovelace", {"name": "Ada Lovelace"}),
    ],
)
def test_each_value_goes_to_the_variable_that_its_words_point_at(understand, state, text, values):
    meaning = understand(TRIP, text, state)
    assert meaning.values == values
    assert meaning.confidence >= Decimal("0.6")


def test_bare_numbers_go_by_order_and_bounds_but_only_where_they_are_asked_for(understand):
    assert understand(TRIP, "2, 3", "details").values == {"adults": 2, "children": 3}
    assert understand(TRIP, "12", "details", check_in="2026-03-05", check_out="2026-03-09").values == {
        "children": 12
    }
    assert understand(TRIP, "2, 3", "hello").values == {}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("no, I meant 8", {"people": 8}),
        ("not 5, 8", {"people": 8}),
        ("不是5个，是8个", {"people": 8}),
        ("35 instead of 40", {"deposit": 35}),
        ("yes, but make it $50", {"deposit": 50}),
        ("yes, 6 people", {"people": 6}),
        ("不对，是后天", {"day": "2026-01-07"}),
        ("改成八点", {"time": "20:00"}),
    ],
)
def test_a_correction_is_heard_at_a_confirmation(understand, text, values):
    assert understand(TABLE, text, "confirm", **BOOKED).values == values


@pytest.mark.parametrize(
    "text", ["yes, that one", "yes, I waited 3 weeks", "yes, see you tomorrow", "好的，记一下"]
)
def test_a_stray_number_or_date_overwrites_nothing(understand, text):
    meaning = understand(TABLE, text, "confirm", **BOOKED)
    assert (meaning.intent, meaning.values) == ("affirm", {})


def test_free_text_changes_nothing_that_was_settled(understand):
    meaning = understand(TABLE, "A party for 3 people who retire", "why", **BOOKED)
    assert meaning.values == {"occasion": "A party for 3 people who retire"}


def test_an_intent_with_an_arrow_is_not_taken_as_free_text(understand):
    meaning = understand(TABLE, "when do you open?", "why", **BOOKED)
    assert (meaning.intent, meaning.values) == ("hours", {})


def test_the_variable_being_collected_has_first_claim_on_digits(understand):
    design = r"""
    variables: {pin: {pattern: '\d{4}'}, amount: {type: money}}
    flow:
      states:
        code: {kind: ask, collect: [pin]}
        sum: {kind: ask, collect: [amount]}
        both: {kind: ask, collect: [pin, amount]}
    """
    assert understand(design, "1500", "code").values == {"pin": "1500"}
    assert understand(design, "1500", "sum").values == {"amount": 1500}
    assert understand(design, "2000 dollars, pin 0042", "both").values == {"pin": "0042", "amount": 2000}


def test_many_values_do_not_drown_the_request(understand):
    design = TRIP + "intents: {book: {examples: [I want to book a trip, can I book a holiday]}}"
    meaning = understand(design, "booking V-2026 two adults three kids 5 March until 19 March $1,250.50")
    assert meaning.intent == "book"
    assert len(meaning.values) == 6
