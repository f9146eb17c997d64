import pytest


def test_a_time_with_a_dot_beside_a_date(answer):
    assert answer("{type: datetime}", "next Monday, 9.30") == "2026-01-12T09:30:00"


REFUND = """
variables: {order: {pattern: 'A-\\d{4}'}, amount: {type: money}}
flow: {states: {ask: {kind: ask, collect: [order, amount]}}}
"""


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("A 1001", {"order": "A-1001"}),
        ("order A 1001, $30", {"order": "A-1001", "amount": 30}),
        ("A 1000 dollar refund", {"amount": 1000}),
    ],
)
def test_a_code_typed_with_a_space_is_no_amount(understand, text, values):
    read = understand(REFUND, text).values
    assert read == values


@pytest.mark.parametrize(
    ("label", "text", "kept"),
    [
        ("收货地址", "我住在人民路8号", "人民路8号"),
        ("Address", "I live at 8 Mill Lane", "8 Mill Lane"),
        ("问题", "我住在三楼，漏水了", "我住在三楼，漏水了"),
    ],
)
def test_only_an_address_loses_the_words_that_lead_up_to_it(answer, label, text, kept):
    assert answer(f"{{label: {label}}}", text) == kept
