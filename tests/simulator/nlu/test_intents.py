import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from designer.errors import InputError
from designer.formats import read_design
from designer.model.builtins import BUILT_IN_INTENTS
from simulator.kernel import Program, moment_at
from simulator.nlu import MAX_MESSAGE_LENGTH, Confusion, OfflineLanguage, suggested_phrase

SHOP = """
intents:
  refund: {examples: [I want a refund, my order arrived broken, the item is damaged]}
  cancel: {examples: [cancel my order, I don't want the order any more]}
  address: {examples: [what is your address, where is the shop]}
  manager: {examples: [let me speak to a manager]}
  invoice: {examples: [我要开发票, 发票怎么开]}
  gift_wrap: {}
  i7: {label: Track a parcel}
flow:
  states:
    hello: {kind: ask, next: [{event: refund, to: confirm}]}
    confirm: {kind: ask, next: [{event: affirm, to: hello}, {event: deny, to: hello}]}
  anywhere: [{event: manager, to: hello}]
"""


def offering(*labels):
    arrows = ", ".join(f"{{label: '{label}', to: ask}}" for label in labels)
    return f"flow: {{states: {{ask: {{kind: ask, next: [{arrows}]}}}}}}"


def with_intents(intents, language="en"):
    return f"language: {language}\nintents: {intents}\nflow: {{states: {{ask: {{kind: ask}}}}}}"


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Hello, my order came damaged", "refund"),
        ("um, like, a refnud pls", "refund"),
        ("ＲＥＦＵＮＤ", "refund"),
        ("give me my money back", "refund"),
        ("please cancel the order", "cancel"),
        ("I do not want this order", "cancel"),
        ("whats the address", "address"),
        ("嗯…那个，帮我开张发票", "invoice"),
        ("could you gift wrap it", "gift_wrap"),
        ("track my package", "i7"),
        ("I don't want a refund, I want a manager", "manager"),
    ],
)
def test_a_new_wording_is_read_as_the_intent_that_it_is_like(understand, text, intent):
    meaning = understand(SHOP, text)
    assert meaning.intent == intent
    assert meaning.confidence >= Decimal("0.6")


@pytest.mark.parametrize(
    "text", ["I want a pizza", "will it rain in Oslo", "今天天气怎么样", "", "???", "qwfp"]
)
def test_unrelated_text_has_no_intent_and_low_confidence(understand, text):
    meaning = understand(SHOP, text)
    assert meaning.intent is None
    assert meaning.confidence < Decimal("0.6")


@pytest.mark.parametrize("text", ["I don't want a refund", "no refund", "not a refund", "我不要开发票"])
def test_turning_something_down_is_not_asking_for_it(understand, text):
    assert understand(SHOP, text).intent in (None, "deny")


def test_one_example_is_enough(understand):
    design = with_intents("{refund: {examples: [I want a refund]}}")
    assert understand(design, "refund please").intent == "refund"
    assert understand(design, "I want a pizza").intent is None


@pytest.mark.parametrize("text", ["no", "forget it", "Hello", "I don't want a refund", "👍", "算了"])
def test_a_message_that_is_an_example_always_has_its_intent(understand, text):
    design = with_intents(f'{{refund: {{examples: [I want a refund]}}, odd: {{examples: ["{text}"]}}}}')
    meaning = understand(design, text.upper())
    assert (meaning.intent, meaning.confidence) == ("odd", 1)


def test_a_built_in_intent_learns_from_added_examples(understand):
    assert (
        understand(with_intents("{affirm: {examples: [make it so]}}"), "make it so captain").intent
        == "affirm"
    )


def test_two_requests_give_the_second_in_also(understand):
    meaning = understand(SHOP, "the item is damaged and where is the shop")
    assert (meaning.intent, meaning.also) == ("refund", ("address",))


def test_a_yes_followed_by_a_question_is_still_a_yes(understand):
    meaning = understand(SHOP, "Yes, and what's the address?", "confirm")
    assert (meaning.intent, meaning.also) == ("affirm", ("address",))


def test_a_no_that_asks_for_a_way_out_takes_it(understand):
    assert understand(SHOP, "No, let me speak to your manager", "confirm").intent == "manager"


def test_a_complaint_with_a_negative_word_is_a_no_only_at_a_yes_or_no_question(understand):
    assert understand(SHOP, "the colour is wrong", "confirm").intent == "deny"
    assert understand(SHOP, "the colour is wrong", "hello").intent is None


STOCK_REPLIES = {
    "affirm": "yes|Yess!|no problem|sure, why not|yes, that's all|sounds good"
    "|没问题|嗯嗯|对对对|好的请问有车位吗",
    "deny": "nope|no, that's fine|not ok|I'd rather not|yes wait no|that's all, thanks"
    "|不太对|不用了，谢谢|先别提交",
    "quit": "forget it|ok, forget it, this takes too long|nevermind|算了，不办了",
    "dont_know": "I'm not sure|ok I don't know|我也不清楚|忘了",
    "small_talk": "hello there|thansk|您好，在吗|不好意思",
    "hold_on": "one moment|先等等，别急",
    None: "is that correct?|how do I stop the alarm|可以吗|行不行|对面有什么",
}


@pytest.mark.parametrize(
    ("text", "intent"),
    [(text, intent) for intent, texts in STOCK_REPLIES.items() for text in texts.split("|")],
)
def test_stock_replies_need_no_examples(understand, text, intent):
    design = "flow: {states: {ask: {kind: ask, next: [{event: [affirm, deny], to: ask}]}}}"
    assert understand(design, text).intent == intent


def test_a_yes_is_the_designs_own_word_for_it_where_only_that_has_an_arrow(understand):
    design = """
    intents: {accept: {examples: [yes please, I accept]}}
    flow: {states: {ask: {kind: ask, next: [{event: accept, to: ask}]}}}
    """
    assert understand(design, "sure").intent == "accept"


@pytest.mark.parametrize(
    ("labels", "text", "label"),
    [
        (("track my parcel", "return an item"), "where is my package", "track my parcel"),
        (("track my parcel", "return an item"), "the second one", "return an item"),
        (("track my parcel", "return an item"), "my dog is ill", None),
        (("damaged", "not damaged"), "it isn't broken", "not damaged"),
        (("damaged", "not damaged"), "it is broken", "damaged"),
        (("Yes, send it", "No thanks"), "sure", "Yes, send it"),
        (("Yes, send it", "No thanks"), "不用了", "No thanks"),
        (("退货", "换货", "查物流"), "不退货，换货", "换货"),
    ],
)
def test_plain_arrows_are_on_offer_by_their_labels(understand, labels, text, label):
    assert understand(offering(*labels), text).intent == label


def test_confusions_name_misfiled_and_shared_examples():
    design = with_intents(
        """{
        refund: {examples: [refund my order, a refund please, help, when do you open today]},
        hours: {examples: [when do you open, when do you close, opening times, Help!]}}"""
    )
    found = OfflineLanguage(Program(read_design(design))).confusions()
    assert Confusion("when do you open today", "refund", "hours") in found
    assert {Confusion("help", "refund", "hours"), Confusion("Help!", "hours", "refund")} <= set(found)
    assert "a refund please" not in {confusion.example for confusion in found}


@pytest.mark.parametrize("intents", ["{}", "{a: {examples: [book a room]}, b: {examples: [order lunch]}}"])
def test_distinct_intents_have_no_confusions(intents):
    assert OfflineLanguage(Program(read_design(with_intents(intents)))).confusions() == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_suggested_phrase_reads_as_its_intent(understand, language):
    design = with_intents("{a: {examples: [Yes, 好的]}, gift_wrap: {}, b: {label: Track it}}", language)
    program = Program(read_design(design))
    for intent in [*BUILT_IN_INTENTS, "a", "gift_wrap", "b"]:
        assert understand(design, suggested_phrase(program, intent)).intent == intent
    assert suggested_phrase(program, "gave_up") is None


def test_a_message_that_is_too_long_is_refused(understand):
    assert understand(SHOP, "a" * MAX_MESSAGE_LENGTH).intent is None
    with pytest.raises(InputError, match="2001 characters"):
        understand(SHOP, "a" * (MAX_MESSAGE_LENGTH + 1))


def test_threads_that_share_an_untrained_layer_get_the_same_meaning(understand):
    program = Program(read_design(SHOP))
    language, moment = OfflineLanguage(program), moment_at(program, "hello")
    with ThreadPoolExecutor(4) as pool:
        meanings = list(pool.map(lambda _: language.understand("it came broken", moment), range(8)))
    assert meanings == [understand(SHOP, "it came broken")] * 8


@pytest.mark.slow
def test_importing_the_layer_loads_no_heavy_library():
    code = "import sys, simulator.nlu; print({'numpy', 'cn2an', 'dateparser'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "set()"
