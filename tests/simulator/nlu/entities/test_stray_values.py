"""Values that must not be lost, doubled or made up."""

from decimal import Decimal

import pytest

BILL = """
variables: {账号: {type: text}, 费用: {type: number, prompt: 这个账号的费用是多少？}}
flow: {states: {ask: {kind: ask, collect: [账号, 费用]}}}
"""
ORDER = r"""
variables:
  order: {type: choice, options: [W1001, W1002]}
  voucher: {pattern: 'V-\d{4}'}
  name: {type: choice, options: [Sam Sample]}
  nickname: {}
  zip: {pattern: '\d{5}'}
  price: {type: money}
flow:
  states:
    hello: {kind: ask}
    who: {kind: ask, collect: [name]}
    called: {kind: ask, collect: [nickname]}
    details: {kind: ask, collect: [order, voucher, zip, price]}
    confirm: {kind: ask, say: "Cancel {order}?", next: [{event: affirm, to: hello}]}
"""
REASON = """{type: choice, options: [no longer needed, too expensive, 没有收到货],
    synonyms: {no longer needed: [changed my mind]}}"""


@pytest.mark.parametrize(
    ("text", "fee"),
    [
        ("88001234", None),
        ("我的账号是88001234", None),
        ("用户88001234", None),
        ("账号88001234，费用200", 200),
        ("88001234，扣了35块", 35),
    ],
)
def test_free_text_gives_another_variable_a_value_only_on_its_own_cue(understand, text, fee):
    values = understand(BILL, text).values
    assert (values["账号"], values.get("费用")) == ("88001234", fee)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("cancel W1002", {"order": "W1002"}),
        ("yes cancel w1002", {"order": "W1002"}),
        ("yes and use v-2222", {"voucher": "V-2222"}),
        ("no, 15000", {"price": 15000}),
    ],
)
def test_another_code_replaces_the_one_held(understand, text, values):
    assert understand(ORDER, text, "confirm", order="W1001", voucher="V-1111", price=12000).values == values


@pytest.mark.parametrize("state", ["hello", "who", "called"])
def test_digits_listed_after_a_name_go_to_the_pattern_that_they_fit(understand, state):
    assert understand(ORDER, "Sam Sample, 12345", state).values["zip"] == "12345"
    assert "zip" not in understand(ORDER, "I walked 12345 steps", state).values


@pytest.mark.parametrize("text", ["no", "Oh, never mind", "I don't mind", "没有"])
def test_a_stock_reply_is_no_part_of_an_option(answer, text):
    assert answer(REASON, text) is None


@pytest.mark.parametrize(
    ("options", "option"),
    [
        ("[Email, Post, No thanks]", "No thanks"),
        ("[insured, not insured]", "not insured"),
        ("[accept, decline, haggle]", "decline"),
    ],
)
def test_a_no_picks_an_option_that_is_a_no(answer, options, option):
    assert answer(f"{{type: choice, options: {options}}}", "no") == option


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("1.000,50", "1000.5"),
        ("€1 250,75", "1250.75"),
        ("10 000", "10000"),
        ("10w", "100000"),
        ("12,50", "12.5"),
        ("2,5 euros", "2.5"),
        ("1.000.000", "1000000"),
        ("1,00,000", "100000"),
        ("1'200.50", "1200.5"),
    ],
)
def test_other_ways_to_group_digits(answer, text, amount):
    assert answer("{type: money}", text) == Decimal(amount)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *((text, "2026-03-05") for text in ("5-Mar-26", "2026.3.5", "05MAR2026", "2026 03 05", "Mar/5")),
        *((text, "2027-03-05") for text in ("5mar27", "it says 05MAR2027", "2027-Mar-05", "Mar-05-2027")),
        ("5 Mar 27", "2027-03-05"),
        ("15th-Mar", "2026-03-15"),
        ("3-5 March", "2026-03-03"),
        ("2-Jan", "2027-01-02"),
        *((text, None) for text in ("may", "1500", "12 30", "1 2 3", "31-Feb-26", "A-1001")),
    ],
)
def test_printed_dates_are_read_and_other_digits_are_not(answer, text, day):
    assert answer("{type: date}", text) == day
