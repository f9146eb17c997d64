"""Messages that speak of an item without picking it, and those that put an earlier answer right."""

import pytest

DRINKS = ("cafe", "Leeds")
EXTRAS = (*DRINKS, "latte")
GUESTS = (*EXTRAS, "honey")
CARDS = (*GUESTS, "Anna Weber")
VISITS = ("clinic", "cancel my appointment", "Maria Lopez, 3 March 1985")
BOOKINGS_ZH = ("salon", "取消我的预约", "张伟")
TIMES_ZH = ("salon", "我要剪头发", "张伟", "王老师周四")


def each(lines, name, texts, *rest):
    return [((*lines, text), name, *rest) for text in texts.split("|")]


@pytest.mark.parametrize(
    ("lines", "name"),
    each(EXTRAS, "extras", "I hate cinnamon|no cream|I can't have honey|can't stand cream|我honey过敏")
    + each(VISITS, "visit", "not the Patel one|I'm keeping the first one")
    + each(BOOKINGS_ZH, "booking", "第二个保留|周一那个别取消"),
)
def test_turning_an_item_down_picks_no_other(chat, lines, name):
    assert chat(*lines)[1].variables[name] is None


@pytest.mark.parametrize(
    ("lines", "name"),
    each(GUESTS, "guest", "Lena Weber|it's for peter haddad|Omar Khan|王明华|李明亮")
    + each(CARDS, "card", "silver, ends in 7001|the student one 4455|the first one ending 9090")
    + each(DRINKS, "drink", "a mint tea"),
)
def test_a_match_with_a_part_that_contradicts_it_is_not_on_offer(chat, lines, name):
    meaning, moment = chat(*lines)
    assert (list(meaning.values), moment.variables[name]) == ([name], None)


@pytest.mark.parametrize(
    ("lines", "name", "value"),
    each(GUESTS, "guest", "for Haddad please|Mr Haddad|my friend Omar|Omar today|omar thanks", "Omar Haddad")
    + each(GUESTS, "guest", "给明华|明华吧", "李明华")
    + each(CARDS, "card", "the silver card|0310|use silver, ending in 0310", "Silver Saver")
    + each(DRINKS, "drink", "a large tea|the oldest|three green teas", "Green Tea")
    + each(DRINKS, "drink", "the newest one|最新的|three mochas|I'll take 1 mocha", "Mocha")
    + each(EXTRAS, "extras", "all but the cream|除了cream", ["cinnamon", "honey"])
    + each(EXTRAS, "extras", "none|no extras, thank you|I don't want any|nothing thanks|不加配料|都不要", [])
    + each(EXTRAS, "drink", "replace the latte with a mocha|could you swap it for a mocha", "Mocha")
    + each((*EXTRAS, "cream and honey"), "extras", "swap the honey for cinnamon", ["cream", "cinnamon"])
    + each(CARDS, "guest", "the wrong Anna, I mean Costa", "Anna Costa")
    + each(DRINKS, "town", "hang on, it's Bristol actually|sorry, I meant Bristol", "Bristol")
    + each(DRINKS, "town", "actually it's complicated|wait, it's Friday actually", "Leeds")
    + each(BOOKINGS_ZH, "name", "不对，我叫陈静|姓名打错了，应该是陈静", "陈静"),
)
def test_the_value_after_a_message(chat, lines, name, value):
    held = chat(*lines)[1].variables[name]
    assert (held["name"] if isinstance(held, dict) else held) == value


@pytest.mark.parametrize("lines", [(*EXTRAS, "no idea"), ("shop", "I need a refund", "W1001", "nothing")])
def test_no_empty_list_is_taken_for_granted(chat, lines):
    assert chat(*lines)[0].values == {}


@pytest.mark.parametrize(
    ("lines", "time"),
    [(("后边那个",), "15:15"), (("前面的那个",), "09:00"), (("3", "太贵了，换最便宜的"), "11:30")],
)
def test_a_position_or_an_extreme_in_chinese(chat, lines, time):
    assert chat(*TIMES_ZH, *lines)[1].variables["slot"]["time"] == time


def test_the_measure_word_of_a_pick_requests_no_task(understand):
    design = """
    variables: {ticket: {from: "['A12', 'B34']"}}
    intents: {buy: {examples: [买一张票, 我要买票]}, refund: {examples: [我要退票]}}
    tasks: {buy: {intent: buy}, refund: {intent: refund}}
    flow:
      states:
        which: {group: refund, kind: ask, collect: [ticket]}
        sold: {group: buy, kind: end}
    """
    meanings = [understand(design, text) for text in ("下面那张", "B34那张")]
    assert [(each.intent, each.values) for each in meanings] == [(None, {"ticket": "B34"})] * 2


@pytest.mark.parametrize("text", ["染发要等几个钟头", "一次能约几位"])
def test_a_question_is_not_read_back_as_a_name(chat, text):
    meaning = chat("salon", "我要剪头发", text)[0]
    assert (meaning.values, meaning.unsure) == ({}, {})


@pytest.mark.parametrize("text", ["I'll go and find the letter", "let me double check the card number"])
def test_going_to_look_is_a_request_to_wait(chat, text):
    assert chat(*CARDS, text)[0].intent == "hold_on"


@pytest.mark.parametrize("text", ["yes", "ok that works", "that one then", "I'll take it", "就那个", "行"])
@pytest.mark.parametrize(("doctor", "time"), [("Dr Green", "14:00"), ("Dr Patel", None)])
def test_a_yes_picks_the_item_only_if_there_is_just_one(chat, text, doctor, time):
    _, moment = chat("clinic", "make a booking", "Maria Lopez, 3 March 1985", f"{doctor} on Thursday", text)
    assert (moment.variables["slot"] or {}).get("time") == time
    assert "take" not in moment.visits
