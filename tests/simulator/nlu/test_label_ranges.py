import json

import pytest

from tests.building import play


def answer(question, labels, reply):
    ends = {f"e{n}": {"kind": "end", "say": label} for n, label in enumerate(labels)}
    arrows = [{"to": name, "label": end["say"]} for name, end in ends.items()]
    flow = {"states": {"ask": {"kind": "ask", "say": question, "next": arrows}, **ends}}
    return play(f"flow: {json.dumps(flow)}", json.dumps([{"user": reply}])).history.said[-1]


@pytest.mark.parametrize(
    ("labels", "reply", "picked"),
    [
        (["Over 1,000", "Otherwise"], "about 1500", "Over 1,000"),
        (["Over 1,000", "Otherwise"], "1,000 dollars", "Otherwise"),
        (["Over 1,000", "Under 1,000"], "two hundred", "Under 1,000"),
        (["1-5", "6 to 10", "11 or more"], "we are 7", "6 to 10"),
        (["Within 30 days", "More than 30 days"], "45 days ago", "More than 30 days"),
        (["500以内", "超过500"], "八百块", "超过500"),
        (["Damaged", "Wrong item", "Other"], "I changed my mind", "Other"),
        (["Damaged", "Wrong item", "Other"], "it arrived damaged", "Damaged"),
    ],
)
def test_a_reply_picks_the_label_that_holds_it(labels, reply, picked):
    assert answer("Tell me more.", labels, reply) == picked


@pytest.mark.parametrize(
    ("question", "labels", "reply"),
    [
        ("How much?", ["Over 1,000", "Otherwise"], "quite a lot"),
        ("Shall I charge your card?", ["No", "Otherwise"], "my cat is on the keyboard"),
        ("Why?", ["Damaged", "Other"], "where is your shop?"),
    ],
)
def test_otherwise_takes_no_reply_that_leaves_the_question_open(question, labels, reply):
    assert answer(question, labels, reply) != labels[-1]


def test_a_number_in_another_unit_is_not_compared():
    assert answer("When?", ["Under 30 days", "Otherwise"], "2 months ago") != "Under 30 days"


@pytest.mark.parametrize("labels", [["Press 0", "Press 1", "Press 2"], ["按0", "按1", "按2"]])
def test_a_digit_is_a_key_and_not_a_place(labels):
    assert [answer("Menu", labels, key) for key in "012"] == labels
    assert answer("Menu", labels, "3") not in labels
