"""Replies that look like an answer and are none, and answers that depend on how the question was put."""

import json

import pytest

from designer.formats import read_design
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage

REPAIRS = {
    "hold_on": "ok, hold on|yes wait|sure, one sec|okay let me think about it|bear with me|gimme a minute"
    "|yeah, give me a minute to check with my wife|hang on, someone's at the door|好的，稍等|可以，先别急"
    "|我查一下",
    "repeat": "can you repeat that|what?|sorry, I didn't catch that|say that again please|pardon?|再说一遍"
    "|你刚才说什么",
    "why": "why do you ask?|what's that for?|is that really necessary?|wait, why do you need my card?"
    "|yes, but why do you need that|为什么要这个|问这个干什么",
}


def asking(question, *arrows):
    state = {"kind": "ask", "say": question, "next": [{"to": "done", **arrow} for arrow in arrows]}
    return json.dumps({"flow": {"states": {"ask": state, "done": {"kind": "end"}}}})


CONSENT = asking("Shall I send the payment now?", {})


@pytest.mark.parametrize(
    ("text", "intent"), [(t, i) for i, texts in REPAIRS.items() for t in texts.split("|")]
)
def test_a_repair_is_no_yes(understand, text, intent):
    assert understand(CONSENT, text).intent == intent


@pytest.mark.parametrize(
    "text",
    [
        "wait, how much is it?",
        "yes but first tell me the fee",
        "ok, but what's the fee?",
        "ok so how long will it take",
        "好，但是手续费多少",
        "why was I charged twice?",
    ],
)
def test_a_question_that_comes_first_is_no_yes(understand, text):
    assert understand(CONSENT, text).intent is None


@pytest.mark.parametrize(
    "text", ["hold on... ok go ahead", "Yes. When will it arrive?", "that's it", "yes, if you don't mind"]
)
def test_a_yes_that_stands(understand, text):
    assert understand(CONSENT, text).intent == "affirm"


def test_a_design_keeps_its_own_intent_for_waiting(understand):
    design = json.loads(asking("Ready?", {"event": "pause"}))
    design["intents"] = {"pause": {"examples": ["hold on", "pause it"]}}
    assert understand(json.dumps(design), "Hold on!").intent == "pause"


@pytest.mark.parametrize(
    "text",
    [
        "I'm good, thanks",
        "that's it",
        "that'll be all",
        "we're done here",
        "ok thanks",
        "就这样吧",
        "好的，谢谢",
    ],
)
def test_closing_words_turn_down_anything_else(understand, text):
    design = asking("Anything else?", {"event": "affirm"}, {"event": "deny"})
    assert understand(design, text).intent == "deny"


@pytest.mark.parametrize(
    ("question", "at_a_yes"),
    [
        ("Is it still broken?", "Not fixed"),
        ("Are you still having trouble?", "Not fixed"),
        ("Is it not fixed yet?", "Not fixed"),
        ("还是坏的吗？", "Not fixed"),
        ("Is it fixed?", "Fixed"),
        ("Does it work now?", "Fixed"),
        ("Is the problem gone?", "Fixed"),
        ("Sorry about the problem. Did that help?", "Fixed"),
    ],
)
def test_a_yes_agrees_with_the_question_as_it_was_put(understand, question, at_a_yes):
    design = asking(question, {"label": "Fixed"}, {"label": "Not fixed"})
    assert understand(design, "yes").intent == at_a_yes
    assert understand(design, "no").intent == ({"Fixed", "Not fixed"} - {at_a_yes}).pop()


def test_reading_a_message_leaves_the_moment_as_it_was():
    program = Program(read_design(asking("Is $80 fine?", {})))
    moment = KernelEngine(program).start({}).moment
    before = moment.copy()
    OfflineLanguage(program).understand("$80 is fine", moment)
    assert moment == before


@pytest.mark.parametrize(
    "text", ["Yes, but not the blue one", "sure, except for the fee", "好的，不过要快点"]
)
def test_a_yes_with_a_but_is_no_yes(understand, text):
    assert understand(CONSENT, text).intent != "affirm"


@pytest.mark.parametrize(
    "text", ["please don't send my order", "please do not charge the old card", "absolutely do not"]
)
def test_please_do_not_is_a_no(understand, text):
    assert understand(CONSENT, text).intent == "deny"
