"""Replies as a stakeholder types them, with model-labelled right answers. Today is Monday 2026-01-05."""

from decimal import Decimal

import pytest

CONFIRM = """
variables: {人数: {type: number}, 日期: {type: date}, 时间: {type: time}}
flow:
  states:
    confirm: {kind: ask, say: "{人数}位，{日期} {时间}？", next: [{event: [affirm, deny], to: details}]}
    details: {kind: ask, collect: [人数, 日期, 时间]}
"""
HELD = {"人数": 4, "日期": "2026-01-09", "时间": "19:00"}
ANSWERS = {
    "affirm": "嗯呐|行啊，就这么着|好嘞，麻烦你了|欧了|阔以|没毛病|ok的|可以可以|是滴|对的呢|好哒|那必须的"
    "|木有问题|得嘞|行，整吧|嗯对|好呀好呀|就按你说的办|赶紧的吧|没事，可以|不是不行|yup go for it"
    "|sure whatever|okie dokie|alright then|that'll do|ya sounds gd|fine by me|all good|lgtm"
    "|uh huh|soounds good|可以 帮我弄吧"
    "|yes, don't worry|yes, don't change anything|对，别改了|好的不用再确认了",
    "deny": "不了不了|木有|才不要|不中|不太行吧|还是别了|先不用了哈|不是这个意思|我没同意|没呢|不咋样"
    "|并没有|这哪行啊|你搞错了吧|我再看看吧|不ok|nah i'm good|no ta|hell no|not really no"
    "|nope not that one|i don't think so|yeah no|not so fast",
    "dont_know": "不晓得诶|我哪知道|搞不清楚|这个真说不上来|no clue tbh",
    "quit": "算了算了不弄了|不玩了|ugh forget it|actually, never mind|Actually, don't bother",
}
VALUES = {
    "number": "俩人 = 2|就我一个 = 1|仨 = 3|十来个吧 = 10|大概二十多个 = 20|一百零八 = 108|两位 = 2"
    "|我们一家三口 = 3|两个人吧，哦不三个 = 3|一共5个人哈 = 5|就我自己 = 1|我一个人 = 1|我和我老婆两个 = 2"
    "|just the two of us = 2|4ish = 4|me and 3 friends = 4|我和两个朋友 = 3|一个都没有 = 0",
    "money": "一千五 = 1500|1千5 = 1500|2w = 20000|1.5w = 15000|3k左右 = 3000|两万三 = 23000"
    "|五百来块 = 500|九块九 = 9.9|1万2 = 12000|99块8 = 99.8|一百二十八块五毛 = 128.5|200rmb = 200"
    "|差不多八百吧 = 800|两千出头 = 2000|about 50 quid = 50|a couple hundred = 200|fifteen hundred = 1500"
    "|a grand = 1000|$1.5m = 1500000|百八十块 = 100|千把块 = 1000",
    "date": "大后天吧 = 2026-01-08|这周五 = 2026-01-09|下礼拜二 = 2026-01-13|下月初 = 2026-02-01"
    "|明儿个 = 2026-01-06|周末吧 = 2026-01-10|3.8号 = 2026-03-08|二月十四 = 2026-02-14"
    "|半个月后 = 2026-01-20|下下周一 = 2026-01-19|1月20 = 2026-01-20|年底 = 2026-12-31|后儿 = 2026-01-07"
    "|双十一 = 2026-11-11|tmr = 2026-01-06|2moro = 2026-01-06|this coming thurs = 2026-01-08"
    "|end of Feb = 2026-02-28|in a couple of days = 2026-01-07|3月初 = 2026-03-01"
    "|明天不行，后天吧 = 2026-01-07|Fridya = 2026-01-09|the 8th of jnuary = 2026-01-08|tomirrow = 2026-01-06"
    "|Marhc 3rd 1985 = 1985-03-03|not tmoorrow, thrusday = 2026-01-08",
    "time": "晚上七点半 = 19:30|早上8点一刻 = 08:15|下午两点左右 = 14:00|中午12点半 = 12:30"
    "|今晚八点 = 20:00|十点二十 = 10:20|晚上7：30 = 19:30|下午3点多 = 15:00|傍晚六点来钟 = 18:00"
    "|八点零五 = 08:05|晚上八点吧 = 20:00|7ish in the evening = 19:00|half six = 18:30|1930 = 19:30"
    "|10 in the morning = 10:00|7p = 19:00|下午3 = 15:00",
}


@pytest.mark.parametrize(
    ("text", "intent"), [(text, intent) for intent, texts in ANSWERS.items() for text in texts.split("|")]
)
def test_a_colloquial_answer(understand, text, intent):
    meaning = understand(CONFIRM, text, **HELD)
    assert (meaning.intent, meaning.values) == (intent, {})


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [(kind, *row.split(" = ")) for kind, rows in VALUES.items() for row in rows.split("|")],
)
def test_a_colloquial_value(answer, kind, text, value):
    assert answer(f"{{type: {kind}}}", text) == (value if kind in ("date", "time") else Decimal(value))


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("微信吧", "微信支付"),
        ("用支付宝", "支付宝"),
        ("不用微信，刷卡", "银行卡"),
        ("第二个", "支付宝"),
        ("最后那个", "银行卡"),
        ("头一个", "微信支付"),
        ("中间那个", "支付宝"),
        ("选2", "支付宝"),
        ("别用支付宝了，微信", "微信支付"),
    ],
)
def test_a_colloquial_choice(answer, text, option):
    variable = "{type: choice, options: [微信支付, 支付宝, 银行卡], synonyms: {银行卡: [刷卡]}}"
    assert answer(variable, text) == option


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("哎不对，是六个人", {"人数": 6}),
        ("人数改一下，5个", {"人数": 5}),
        ("换周六吧", {"日期": "2026-01-10"}),
        ("能不能改到八点半", {"时间": "20:30"}),
        ("可以，不过是5位", {"人数": 5}),
        ("周五不行，周日", {"日期": "2026-01-11"}),
        ("oops, 6 of us", {"人数": 6}),
        ("can we do 8 o'clock instead", {"时间": "20:00"}),
        ("再加两个人", {"人数": 6}),
        ("少一个人", {"人数": 3}),
        ("2 more people", {"人数": 6}),
    ],
)
def test_a_colloquial_correction(understand, text, values):
    assert understand(CONFIRM, text, **HELD).values == values


@pytest.mark.parametrize(
    "text",
    [
        "你们是不是有病",
        "什么玩意儿",
        "我真是服了",
        "tmd又错了",
        "有完没完",
        "搞毛啊",
        "are you kidding me",
        "ffs",
    ],
)
def test_colloquial_anger(understand, text):
    assert understand(CONFIRM, text).emotion >= 0.25
