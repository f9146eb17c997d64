"""Requests for tasks, replies to the built-in questions, side questions, and whose a value is."""

import pytest

from tests.simulator.nlu.test_picks import ORDERS, PATIENT, TIMES, TIMES_ZH, VISITS, cases

CANCELLED = (*VISITS, "1", "yes")
PAUSED = (*TIMES, "cancel my appointment", "1", "yes")


@pytest.mark.parametrize(
    ("design", "text", "intents"),
    [
        ("clinic", "appointment", [None]),
        ("clinic", "can I come in", [None]),
        ("clinic", "I booked a visit last week and need to cancel it", ["cancel"]),
        ("clinic", "book me in but first cancel my visit", ["cancel", "book"]),
        ("clinic", "before I book a new one I need to cancel my old appointment", ["cancel", "book"]),
        ("salon", "我想约王老师周四", ["book"]),
        ("salon", "我之前约了理发，现在想取消", ["cancel"]),
        ("salon", "我想约个理发，不过先帮我取消之前的预约", ["cancel", "book"]),
        ("salon", "不是取消，我是要约理发", ["book"]),
    ],
)
def test_requests_come_in_the_order_wanted(chat, design, text, intents):
    meaning = chat(design, text)[0]
    assert [meaning.intent, *meaning.also] == intents


def test_each_request_has_its_own_values(chat):
    meaning = chat("clinic", "cancel my Monday appointment and book Dr Patel on Friday")[0]
    assert meaning.values == {"visit": "2026-01-12", "doctor": "Dr Patel", "day": "2026-01-09"}


@pytest.mark.parametrize(
    ("lines", "state", "queued"),
    [
        ((*TIMES, "cancel my Monday appointment"), "sure", ()),
        ((*TIMES, "2", "no, cancel my other appointment first"), "which", ()),
        ((*TIMES, "the second one, and I also need to cancel my other appointment"), "confirm", ("cancel",)),
        ((*TIMES, "I need to cancel a visit afterwards"), "pick", ("cancel",)),
        ((*TIMES[:-1], "the appointment with Dr Green"), "when", ()),
        ((*VISITS, "actually I want to book Dr Patel on Friday"), "pick", ()),
        ((*ORDERS, "W1001", "sorry, order W1002"), "items", ()),
        ((*TIMES_ZH, "第一个，另外我还要取消一个预约"), "confirm", ("cancel",)),
    ],
)
def test_a_request_inside_a_task_switches_or_waits(chat, lines, state, queued):
    moment = chat(*lines)[1]
    assert (moment.state, moment.queued, moment.misses) == (state, queued, 0)


def test_a_bare_cancel_drops_the_task_and_the_task_s_own_verb_agrees(chat):
    assert chat(*TIMES, "cancel that")[1].endings["book"] == "dropped"
    assert "cancel" in chat(*VISITS, "1", "please cancel the appointment")[1].done


@pytest.mark.parametrize(
    ("text", "intent"),
    cases(
        {
            "deny": "that's all|thanks|bye|nope, have a nice day|没有了|没别的事了|谢谢",
            "affirm": "yes|one more thing|还有件事",
            "cancel": "yes, I also need to cancel",
        }
    ),
)
def test_replies_to_anything_else(chat, text, intent):
    assert chat(*CANCELLED, text)[0].intent == intent


@pytest.mark.parametrize(
    ("text", "state"),
    cases(
        {"pick": "let's continue|go on|继续", "confirm": "yes, the second one", "hello": "no need|不继续了"}
    ),
)
def test_replies_to_going_on(chat, text, state):
    assert chat(*PAUSED, text)[1].state == state


@pytest.mark.parametrize(
    "lines",
    [
        (*TIMES[:-1], "is there parking on Friday"),
        ("shop", "what's your return policy?"),
        (*TIMES_ZH, "取消要收费吗"),
    ],
)
def test_a_side_question_is_no_request_and_no_value(chat, lines):
    meaning, moment = chat(*lines)
    assert (meaning.intent, meaning.values, moment.misses) == (None, {}, 0)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("actually Dr Jones", {"doctor": "Dr Jones"}),
        ("sorry, I meant 9 January", {"day": "2026-01-09"}),
        ("sorry, I meant Maria Lopes", {"name": "Maria Lopes"}),
        ("actually I was born on 4 March 1985", {"born": "1985-03-04"}),
    ],
)
def test_what_was_verified_changes_only_when_it_is_meant(chat, text, values):
    assert chat("clinic", "make a booking", PATIENT, "Dr Patel on Thursday", text)[0].values == values


def test_digits_beside_a_name_go_to_the_variable_that_they_fit(understand):
    design = r"""
    variables:
      email: {pattern: '\S+@\S+'}
      name: {label: Name, examples: [Sam Sample]}
      zip: {pattern: '\d{5}'}
    flow: {states: {ask: {kind: ask, collect: [email]}, other: {kind: ask, collect: [name, zip]}}}
    """
    assert understand(design, "Sam Sample, 12345").values == {"name": "Sam Sample", "zip": "12345"}
