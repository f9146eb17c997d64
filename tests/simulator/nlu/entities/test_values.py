from decimal import Decimal

import pytest


def pairs(table):
    return [
        tuple(entry.strip().rsplit(" = ", 1))
        for line in table.strip().splitlines()
        for entry in line.split("|")
    ]


NUMBERS = """
we are twenty-one = 21 | one hundred and five = 105 | 1,200 = 1200 | two and a half = 2.5 | a dozen = 12
-5 = -5 | none = 0 | 2 at 7pm on March 3rd = 2 | 5, no sorry 8 = 8 | 住了十八个月 = 18 | ３个 = 3
两百五 = 250 | 一万二 = 12000 | 三点五 = 3.5 | 负三 = -3 | 帮我订一下，三个人 = 3 | 明天下午三点四个人 = 4
"""
AMOUNTS = """
$1,234.56 = 1234.56 | twelve dollars fifty = 12.5 | 50 cents = 0.5 | two grand = 2000 | 1.2 million = 1200000
2 tickets for 40 euros = 40 | 三块五 = 3.5 | 十块零五分 = 10.05 | 2万5千元 = 25000 | 转给张三500 = 500
half a million = 500000
"""
DATES = """
the day after tomorrow = 2026-01-07 | friday = 2026-01-09 | next Tuesday = 2026-01-13
on the 2nd = 2026-02-02 | Christmas = 2026-12-25
I may come on 5 May = 2026-05-05 | 25/12/2026 = 2026-12-25 | in two weeks = 2026-01-19
last friday = 2026-01-02 | this weekend = 2026-01-10
I bought it on December 20 = 2025-12-20 | a week from Friday = 2026-01-16
the 3rd of next month = 2026-02-03
大后天 = 2026-01-08 | 下周三 = 2026-01-14 | 礼拜天 = 2026-01-11 | 三月五号 = 2026-03-05 | 月底 = 2026-01-31
二〇二七年一月二日 = 2027-01-02 | 下个月3号 = 2026-02-03 | 三天后 = 2026-01-08 | 国庆节 = 2026-10-01
二月底 = 2026-02-28
"""
TIMES = """
7.30pm = 19:30 | quarter to one in the afternoon = 12:45 | 12am = 00:00 | noon = 12:00 | ten thirty = 10:30
tomorrow evening at 7 = 19:00 | at three = 15:00 | 09:05 = 09:05 | in an hour = 13:00 | 下午三点半 = 15:30
晚上八点一刻 = 20:15 | 差十分八点 = 07:50 | 中午一点 = 13:00 | 晚上12点 = 00:00 | 上午9：30 = 09:30
"""
DATETIMES = """
tomorrow at 3pm = 2026-01-06T15:00:00 | 明天下午三点半 = 2026-01-06T15:30:00 | 9am = 09:00
2026-02-01T09:00 = 2026-02-01T09:00:00 | in 2 hours = 2026-01-05T14:00:00
"""
ROOM = "{options: [single room, double room, suite], synonyms: {suite: [套房]}}"
ORDER = r"{pattern: 'A-\d{4}'}"


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [("number", *pair) for pair in pairs(NUMBERS)] + [("money", *pair) for pair in pairs(AMOUNTS)],
)
def test_numbers_and_amounts_are_read_in_digits_and_words(answer, kind, text, value):
    found = answer(f"{{type: {kind}}}", text)
    assert isinstance(found, Decimal)
    assert found == Decimal(value)


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (kind, *pair)
        for kind, table in (("date", DATES), ("time", TIMES), ("datetime", DATETIMES))
        for pair in pairs(table)
    ],
)
def test_dates_and_times_are_read_as_iso_text(answer, kind, text, value):
    assert answer(f"{{type: {kind}}}", text) == value


def test_today_moves_with_the_conversations_clock(answer):
    assert answer("{type: date}", "tomorrow", elapsed=3 * 24 * 3600) == "2026-01-09"


def test_bounds_settle_which_half_of_the_day_is_meant(answer):
    assert answer("{type: time, min: '17:00'}", "at 8") == "20:00"


@pytest.mark.parametrize("text", ["one moment", "the blue one", "等一下", "A-1001", "at 3pm"])
def test_what_only_looks_like_a_number_is_not_one(answer, text):
    assert answer("{type: number}", text) is None


@pytest.mark.parametrize(
    ("variable", "text", "value"),
    [
        ("{type: boolean}", "yes please", True),
        ("{type: boolean}", "没有", False),
        (ROOM, "a Double Room please", "double room"),
        (ROOM, "doubel", "double room"),
        (ROOM, "我要套房", "suite"),
        (ROOM, "not the suite, a single", "single room"),
        (ROOM, "the last one", "suite"),
        (ROOM, "a suite or a single room", ["suite", "single room"]),
        (ROOM, "a room", ["single room", "double room"]),
        ("{type: list, options: [ham, olives, egg]}", "eggs and ham, no olives", ["egg", "ham"]),
        (r"{type: list, pattern: 'A-\d{4}'}", "A-1001 and a-1002", ["A-1001", "A-1002"]),
        ("{type: list}", "I'd like milk, eggs and bread", ["milk", "eggs", "bread"]),
        ("{type: list}", "我要苹果、香蕉和梨", ["苹果", "香蕉", "梨"]),
        (ORDER, "订单是ａ－１００１吧", "A-1001"),
        (r"{pattern: '^\S+@\S+$'}", "邮箱是ada@example.com。", "ada@example.com"),
        ("{pattern: '(['}", "anything", None),
        ("{label: Comment}", "  Planning,  for 3 teams ", "Planning,  for 3 teams"),
        ("{label: Comment}", "It stopped, I don't know why", "It stopped, I don't know why"),
        ("{label: Comment}", "I want to give up my seat", "I want to give up my seat"),
        ("{label: Comment}", "I don't know the reason", None),
        ("{label: Comment}", "forget it", None),
    ],
)
def test_each_type_of_variable_takes_its_own_kind_of_answer(answer, variable, text, value):
    assert answer(variable, text) == value


@pytest.mark.parametrize(
    ("variable", "text", "value"),
    [
        ("{type: number, max: 40}", "500", 500),
        (ORDER, "it is A-10011", "A-10011"),
        ("{type: date}", "feb 30", "feb 30"),
    ],
)
def test_an_answer_that_does_not_fit_is_passed_on_for_the_kernel_to_refuse(answer, variable, text, value):
    assert answer(variable, text) == value


def test_a_pattern_that_takes_too_long_finds_nothing(answer):
    assert answer("{pattern: '(a|aa)+$b'}", "a" * 60) is None
