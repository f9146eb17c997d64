"""Picking among the items on offer for a variable with `from`."""

import json

import pytest

PATIENT = "Maria Lopez, 3 March 1985"
TIMES = ("clinic", "make a booking", PATIENT, "Dr Patel on Thursday")
VISITS = ("clinic", "cancel my appointment", PATIENT)
CLOTHES = ("shop", "I want to buy something", "clothes")
ORDERS = ("shop", "I need a refund")
TIMES_ZH = ("salon", "我要剪头发", "张伟", "王老师周四")
BOOKINGS_ZH = ("salon", "取消我的预约", "张伟")


def cases(wordings):
    return [(text, wanted) for wanted, texts in wordings.items() for text in texts.split("|")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "time"),
    cases(
        {
            "09:00": "9am|nine|I'll take the 9 o'clock|the earliest|any|whichever|before 10"
            "|anything but 11:30",
            "11:30": "2|the second one|half eleven|1130|the middle one|is 11:30 free?|book the second one"
            "|the first one is too early, the second then",
            "15:15": "number 3|the last|3:15pm|quarter past three|the afternoon one|around 3"
            "|the second, no, the third",
        }
    ),
)
def test_a_time_is_picked(chat, text, time):
    meaning, moment = chat(*TIMES, text)
    assert (moment.state, moment.variables["slot"]["time"], list(meaning.values)) == (
        "confirm",
        time,
        ["slot"],
    )


@pytest.mark.parametrize(
    ("text", "time"),
    cases(
        {
            "09:00": "九点|最早的|都行|88元那个|就第一个吧",
            "11:30": "第二个|二|十一点半吧|最便宜的|倒数第二个",
            "15:15": "下午三点一刻|最后一个|下午的|选3|三点一刻那个可以吗",
        }
    ),
)
def test_a_time_is_picked_in_chinese(chat, text, time):
    assert chat(*TIMES_ZH, text)[1].variables["slot"]["time"] == time


@pytest.mark.parametrize(
    ("text", "doctor"),
    cases(
        {
            "Dr Green": "Monday's|I want the one with doctor Green|January 12|the one next week"
            "|any but the Patel one|I can't make the Monday one",
            "Dr Patel": "patel|the 20th|the Tuesday one|the later one|keep Monday, cancel the other",
        }
    ),
)
def test_the_words_that_pick_a_visit_give_no_other_value(chat, text, doctor):
    meaning, moment = chat(*VISITS, text)
    assert (moment.variables["visit"]["doctor"], list(meaning.values)) == (doctor, ["visit"])


@pytest.mark.parametrize(
    ("text", "stylist"), cases({"李明华": "周一那个|12号|李老师那个", "王老师": "王老师的|1月20日"})
)
def test_a_booking_is_picked_in_chinese(chat, text, stylist):
    assert chat(*BOOKINGS_ZH, text)[1].variables["booking"]["stylist"] == stylist


@pytest.mark.parametrize(
    ("text", "colour"),
    cases(
        {
            "blue": "the blue one|the $35 one|any shirt|I don't like red, blue please",
            "red": "the cheapest|29.50|the best rated|the second shirt|Linen shirt, red, $29.5",
            "grey": "the gray one|jumpr|the most expensive one|the one for eighty dollars",
        }
    ),
)
def test_a_product_is_picked(chat, text, colour):
    meaning, moment = chat(*CLOTHES, text)
    assert (moment.variables["product"]["colour"], list(meaning.values)) == (colour, ["product"])


@pytest.mark.parametrize(
    ("text", "items"),
    cases(
        {
            "shirt mug": "the first two|1, 2|all but the lamp",
            "shirt mug lamp": "all|everything",
            "shirt lamp": "the shirt and the lamp|first and third",
            "lamp": "the lamp, I'm keeping the mug|the lamp doesn't work",
        }
    ),
)
def test_several_are_picked_for_a_list(chat, text, items):
    assert [item.split()[1] for item in chat(*ORDERS, "W1001", text)[1].variables["items"]] == items.split()


@pytest.mark.parametrize(
    ("lines", "name", "count"),
    [
        ((*TIMES, "the morning one"), "slot", 2),
        ((*TIMES, "not the first"), "slot", 2),
        ((*TIMES, "the first or the second"), "slot", 2),
        ((*CLOTHES, "the shirt"), "product", 2),
        ((*ORDERS, "W1002", "the scarf"), "items", 2),
    ],
)
def test_the_agent_asks_between_several_that_fit(chat, lines, name, count):
    assert len(chat(*lines)[1].shortlists[name]) == count


def test_positions_count_among_those_asked_between(chat):
    assert chat(*TIMES, "something after 10", "the first")[1].variables["slot"]["time"] == "11:30"


@pytest.mark.parametrize(
    ("lines", "values"),
    [
        ((*TIMES, "at 4"), {"slot": "16:00"}),
        ((*TIMES[:-1], "Dr Jones"), {"doctor": "Dr Jones"}),
        ((*VISITS, "the Friday one"), {"visit": "2026-01-09"}),
        ((*CLOTHES, "the green shirt"), {"product": "green shirt"}),
        ((*ORDERS, "W9999"), {"order": "W9999"}),
        ((*ORDERS, "W1001", "both"), {}),
        ((*TIMES, "I'll decide later"), {}),
        ((*TIMES[:-1], "any day"), {}),
        ((*TIMES_ZH[:-1], "哪天都行"), {}),
    ],
)
def test_what_is_not_on_offer_is_not_stored(chat, lines, values):
    meaning, moment = chat(*lines)
    assert (meaning.values, moment.misses) == (values, 1)


@pytest.mark.parametrize(
    ("lines", "day", "time"),
    [
        ((*TIMES, "2", "no, make it 15:15"), "2026-01-08", "15:15"),
        ((*TIMES, "2", "the earlier one"), "2026-01-08", "09:00"),
        ((*TIMES, "2", "no, Friday at 10"), "2026-01-09", "10:00"),
        (("clinic", "Book Dr Patel Friday at half past four", PATIENT), "2026-01-09", "16:30"),
        ((*TIMES_ZH, "2", "还是第一个吧"), "2026-01-08", "09:00"),
        ((*TIMES_ZH, "2", "改成周五吧", "最晚的"), "2026-01-09", "16:30"),
    ],
)
def test_a_pick_may_come_early_or_be_corrected(chat, lines, day, time):
    moment = chat(*lines)[1]
    assert (moment.state, moment.variables["slot"]["day"], moment.variables["slot"]["time"]) == (
        "confirm",
        day,
        time,
    )


@pytest.mark.parametrize(
    "text", ["ok that's the last thing I needed", "yes, see you later", "yes, 11:30 is good"]
)
def test_a_yes_does_not_change_the_pick_in_passing(chat, text):
    moment = chat(*TIMES, "2", text)[1]
    assert ("book" in moment.done, moment.variables["slot"]["time"]) == (True, "11:30")


def test_the_one_of_a_pick_is_no_quantity(chat):
    variables = chat(*CLOTHES, "blue", "actually the red one")[1].variables
    assert (variables["product"]["colour"], variables["quantity"]) == ("red", None)


@pytest.mark.slow
def test_an_item_far_down_a_long_list_is_found(understand):
    rows = [{"code": f"P{number}", "price": 9000 - number} for number in range(1000, 6000)]
    design = {
        "tables": {"parts": rows},
        "variables": {"part": {"type": "record", "from": "tables.parts", "show": "{row.code} ${row.price}"}},
        "flow": {"states": {"ask": {"kind": "ask", "collect": ["part"]}}},
    }
    assert understand(json.dumps(design), "p4711 please").values["part"]["price"] == 4289


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("Leeds to York", {"origin": "Leeds", "dest": "York"}),
        ("to Leeds from York", {"origin": "York", "dest": "Leeds"}),
        ("to York", {"dest": "York"}),
    ],
)
def test_two_lists_with_the_same_items_are_told_apart_by_cues(understand, text, values):
    design = """
    variables:
      origin: {label: From, from: "['Leeds', 'York']"}
      dest: {label: To, from: "['Leeds', 'York']"}
    flow: {states: {ask: {kind: ask, collect: [origin, dest]}}}
    """
    assert understand(design, text).values == values


@pytest.mark.parametrize(
    ("items", "text", "value"),
    [
        ("['Mon 9:00 AM', 'Mon 2:30 PM', 'Tue 11am']", "Monday afternoon", "Mon 2:30 PM"),
        ("['Mon 9:00 AM', 'Mon 2:30 PM', 'Tue 11am']", "the latest", "Tue 11am"),
        ("['S', 'L', 'XL']", "extra large", "XL"),
        ("[2, 4, 6]", "2", 2),
        ("[2, 4, 6]", "the second one", 4),
    ],
)
def test_plain_items(answer, items, text, value):
    assert answer(f'{{from: "{items}"}}', text) == value


@pytest.mark.parametrize("text", ["no, sorry, I meant the 9th", "actually, make it Friday the 9th"])
def test_a_day_of_the_month_corrects_the_day_and_is_no_place_in_the_list(chat, text):
    meaning, _ = chat(*TIMES, "the second one", text)
    assert meaning.values == {"day": "2026-01-09"}
