import pytest

from tests.building import play

FLOW = "{states: {a: {kind: ask, collect: n}}}"


@pytest.mark.parametrize(
    ("label", "reply", "value"),
    [
        ("居住月数", "一年半了", 18),
        ("居住月数", "两年", 24),
        ("居住月数", "半年多", 6),
        ("居住月数", "一年零三个月", 15),
        ("居住月数", "十个月吧", 10),
        ("Months here", "about two years", 24),
        ("Length in minutes", "half an hour", 30),
        ("Length in minutes", "an hour and a half", 90),
        ("Hours", "90 minutes", 1.5),
        ("Age", "30 years", 30),
    ],
)
def test_a_span_of_time_is_read_in_the_unit_that_its_variable_counts(label, reply, value):
    asking = f"variables: {{n: {{type: number, label: {label}}}}}\nflow: {FLOW}"
    assert play(asking, f"[{{user: {reply}}}]").history.now.variables["n"] == value
