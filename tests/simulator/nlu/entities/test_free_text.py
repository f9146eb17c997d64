"""A text variable holds the value, not the sentence. None of these messages is among the fitted sentences."""

import json

import pytest

from designer.formats import read_design
from simulator.nlu.entities.free_text.fields import text_field

TRIP = """
variables: {name: {label: Name}, origin: {label: From}, destination: {label: To}, day: {type: date}}
intents: {book: {examples: [book a coach, I need a coach ticket, reserve a seat]}}
flow:
  states:
    hello: {kind: ask, next: [{event: book, to: trip}]}
    trip: {kind: ask, collect: [origin, destination, day], next: [{to: who}]}
    who: {kind: ask, collect: [name], next: [{to: confirm}]}
    confirm: {kind: ask, say: "A ticket for {name}?", next: [{event: affirm, to: hello}]}
"""


def labelled(label, **more):
    return json.dumps({"label": label, **more}, ensure_ascii=False)


@pytest.mark.parametrize(
    ("variable", "kind"),
    [
        ({"label": "Name"}, "person"),
        ({"label": "Account holder"}, "person"),
        ({"prompt": "Who is it for?"}, "person"),
        ({"label": "Name of the hotel"}, "title"),
        ({"label": "Name of the town"}, "city"),
        ({"label": "住址"}, "address"),
        ({"label": "Email address"}, "code"),
        ({"label": "Reason for leaving"}, "account"),
        ({"prompt": "What happened?"}, "account"),
        ({"prompt": "请说说具体情况"}, "account"),
        ({"examples": ["it came two weeks late", "the box was open"]}, "account"),
        ({"label": "Name", "whole_message": True}, "account"),
        ({"label": "Reason", "whole_message": False}, "thing"),
        ({"label": "Flavour"}, "thing"),
    ],
)
def test_the_label_question_and_examples_tell_what_is_wanted(variable, kind):
    design = read_design(json.dumps({"variables": {"it": variable}, "flow": {"states": {"ask": {}}}}))
    assert text_field(design, "it").kind == kind


@pytest.mark.parametrize(
    ("label", "text", "value"),
    [
        ("Name", "I'm called Tobias, thanks", "Tobias"),
        ("Name", "yeah its dave", "dave"),
        ("Name", "my name's bob and I want to complain", "bob"),
        ("Name", "May Chen", "May Chen"),
        ("Name", "put it in my wife's name, Jane Doe", "Jane Doe"),
        ("Name", "hang on, it's Ada", "Ada"),
        ("Name", "Ada. Why do you need it?", "Ada"),
        ("City", "somewhere near san rafael would do", "san rafael"),
        ("City", "Could you look around Eugene, OR for me?", "Eugene, OR"),
        ("Address", "it's 10 downing street", "10 downing street"),
        ("Address", "please send it to 5 Rue de la Paix, Paris, thanks", "5 Rue de la Paix, Paris"),
        ("Order number", "A-17", "A-17"),
        ("Order number", "it's B2, thanks", "B2"),
        ("Book title", "War and Peace", "War and Peace"),
        ("Product", "a pair of boots", "pair of boots"),
        ("姓名", "我的名字是欧阳娜娜", "欧阳娜娜"),
        ("姓名", "免贵姓刘，刘德华", "刘德华"),
        ("住址", "我住城东区幸福路18号，住了两年了", "城东区幸福路18号"),
        ("住址", "地址的话是文化路5号院2单元", "文化路5号院2单元"),
    ],
)
def test_the_value_is_found_with_no_examples(answer, label, text, value):
    assert answer(labelled(label), text) == value


@pytest.mark.parametrize("label", ["Name", "City", "Address", "Product", "Reason"])
@pytest.mark.parametrize(
    "text",
    [
        "thank you so much",
        "why do you ask?",
        "one sec",
        "who wants to know?",
        "yes",
        "谢谢",
        "稍等，我看看",
        "要这个干嘛",
    ],
)
def test_a_question_back_a_wait_or_thanks_is_no_value(answer, label, text):
    assert answer(labelled(label), text) is None


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (
            "Hi, I'm Omar Haddad and I need a coach from Hull to Stoke tomorrow",
            {"name": "Omar Haddad", "origin": "Hull", "destination": "Stoke", "day": "2026-01-06"},
        ),
        ("book a coach to santa barbara from fresno", {"origin": "fresno", "destination": "santa barbara"}),
        ("订一张从宁波去合肥的票", {"origin": "宁波", "destination": "合肥"}),
        ("I need a coach ticket for a weekend away", {}),
    ],
)
def test_each_volunteered_value_goes_to_its_own_variable(understand, text, values):
    found = understand(TRIP, text).values
    assert {name: value for name, value in found.items() if name != "day" or "day" in values} == values


@pytest.mark.parametrize(
    "text", ["not Sam, Alex", "no, Alex", "Alex, not Sam", "sorry I meant Alex", "不是Sam，是Alex"]
)
def test_a_text_is_corrected_at_the_read_back(understand, text):
    assert understand(TRIP, text, "confirm", name="Sam").values == {"name": "Alex"}


def test_a_correction_is_not_the_answer_to_the_next_question(understand):
    held = {"origin": "Hull", "destination": "Stoke", "day": "2026-01-06"}
    assert understand(TRIP, "sorry, I meant Friday", "who", **held).values == {"day": "2026-01-09"}
    assert understand(TRIP, "oops, not Hull, York", "who", **held).values == {"origin": "York"}


def test_a_taught_value_is_trusted_unless_it_is_refused(answer):
    city = labelled("City", examples=["upper zorp"])
    assert answer(city, "somewhere round upper zorp please") == "upper zorp"
    assert answer(city, "not upper zorp") is None


def test_every_character_of_a_password_counts(answer):
    assert answer(labelled("Password", secret=True), "it's-me!") == "it's-me!"


ACCOUNT = """
variables: {amount: {type: money}, reason: {prompt: "Why do you want to cancel?"}}
intents: {track: {examples: [where is my order, track my parcel, my delivery has not come]}}
flow:
  states:
    ask: {kind: ask, collect: [amount, reason]}
    tracking: {kind: end}
  anywhere: [{event: track, to: tracking}]
"""


@pytest.mark.parametrize(
    "text",
    [
        "too expensive",
        "my parcel still has not come",
        "I had to wait a minute for every page",
        "wait, it was too slow",
        "太贵了",
    ],
)
def test_an_account_is_kept_whole(understand, text):
    meaning = understand(ACCOUNT, text, amount=50)
    assert (meaning.intent, meaning.values) == (None, {"reason": text})


@pytest.mark.parametrize(
    ("text", "intent", "values"),
    [
        ("where is my parcel?", "track", {}),
        ("do I get my money back?", None, {}),
        ("sorry, I meant 60 dollars", None, {"amount": 60}),
    ],
)
def test_not_everything_is_an_account(understand, text, intent, values):
    meaning = understand(ACCOUNT, text, amount=50)
    assert (meaning.intent, meaning.values) == (intent, values)


def test_an_option_is_picked_by_sense_or_read_back(understand):
    design = "variables: {pet: {options: [%s]}}\nflow: {states: {ask: {kind: ask, collect: [pet]}}}"
    assert understand(design % "dog, cat, bird", "it's a puppy").values == {"pet": "dog"}
    assert understand(design % "dog, cat, bird", "a hamster").values == {}
    assert understand(design % "dog, cat, bird", "not a puppy").values == {}
    meaning = understand(design % "tea, coffee, juice", "an espresso")
    assert (meaning.values, meaning.unsure) == ({}, {"pet": "coffee"})
