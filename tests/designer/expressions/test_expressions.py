from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.expressions import literal
from designer.expressions.clauses import Clause, split_condition
from designer.expressions.describe import describe
from designer.expressions.operations import FUNCTIONS
from simulator.kernel import KernelEngine, Program
from tests.building import design, play

DESIGN = design("""
    rules: {max_share: 0.3}
    variables:
      class: {initial: first}
      from: {initial: 3}
      金额: {type: money, initial: 12.5, label: Amount}
      nothing: {type: number}
      legs: {initial: [{cabin: economy, price: 100}, {cabin: business, price: 250}]}
      total: {type: number, formula: sum(legs.price)}
      hen: {type: number, formula: egg}
      egg: {type: number, formula: hen}
    flow: {states: {here: {kind: ask, label: Welcome}, there: }}
""")
PROGRAM = Program(DESIGN)
MOMENT = KernelEngine(PROGRAM).start({}).moment


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("0.1 + 0.2 == 0.3", True),
        ("round(-2.5)", -3),
        ("round(1250, -2)", 1300),
        ("class + '!'", "first!"),
        ("from * 2", 6),
        ("（金额 ＞＝ １２．５）and class ＝＝ “first”", True),
        ("'，' in 'a，b'", True),
        ("legs[-1].cabin", "business"),
        ("legs[from - 3].price", 100),
        ("legs[2]", None),
        ("legs[0.5]", None),
        ("legs.cabin + ['x']", ["economy", "business", "x"]),
        ("where(legs, 'cabin', 'business')[0].price", 250),
        ("total", 350),
        ("max(legs.price) - min(1, 2)", 249),
        ("min(nothing, 1)", None),
        ("max([])", None),
        ("sum([])", 0),
        ("abs(nothing)", None),
        ("'a' * 3", None),
        ("true + 1", None),
        ("1 < 'a'", False),
        ("1 in nothing", False),
        ("1 < from < 3", False),
        ("nothing or 'fallback'", "fallback"),
        ("[] and 1", []),
        ("rules.max_share * 10", 3),
        ("now", "2026-01-05T12:00:00"),
        ("hours_between(now, '2026-01-05T10:30')", Decimal("-1.5")),
        ("days_between('soon', today)", None),
        ("visited('here') and not visited('there')", True),
    ],
)
def test_an_expression_gives_its_value(source, value):
    assert PROGRAM.compiler.expression(source).evaluate(MOMENT) == value


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("from = 3", "write =="),
        ("(from", "brackets"),
        ("'open", "quote"),
        ("totl > 1", "Did you mean “total”"),
        ("rules.max > 1", "no rule “max”"),
        ("visited('nowhere')", "no state “nowhere”"),
        ("hen", "depends on itself"),
        ("2 ** 99", "not something"),
        ("open('x')", "no function “open”"),
        ("class.upper()", "not something"),
        ("len(1, 2)", "cannot take 2"),
        ("-" * 150 + "1", "too deeply"),
        ("1 + " * 600 + "1", "longer than"),
    ],
)
def test_a_bad_expression_names_its_cause(source, cause):
    assert cause in str(PROGRAM.compiler.expression(source).error)


PIECES = "from legs class nothing total 1 0 2.5 'a' null true ( ) [ ] , . + - * / < == in not and or if else"


@given(st.lists(st.sampled_from([*PIECES.split(), "len(", "round(", "max(", "days_between("]), max_size=9))
def test_any_expression_either_is_refused_or_gives_a_plain_value(pieces):
    expression = PROGRAM.compiler.expression(" ".join(pieces))
    assert expression.error or isinstance(
        expression.evaluate(MOMENT), Decimal | str | bool | list | dict | None
    )


@given(st.text(max_size=20))
def test_any_text_survives_being_written_as_a_literal(text):
    assert PROGRAM.compiler.expression(literal(text)).evaluate(MOMENT) == text


def test_values_are_said_as_people_write_them():
    said = play("""
        variables: {price: {type: money, initial: 7.5}, whole: {type: money, initial: 8.0}, none: }
        flow: {states: {a: {say: "{price} {price * 1} {whole} {[1.10, 'x']} <{none}> {'}'} {{}} {1e3 * 10}"}}}
    """).history.said
    assert said == ["7.50 7.5 8 1.1, x <> } {} 10000"]


@pytest.mark.parametrize(
    "source",
    [
        "from > 2 and class == 'first'",
        "not visited('here') or nothing == null",
        "(from > 1 or total) and 金额",
    ],
)
def test_a_condition_survives_being_split_into_rows(source):
    assert str(split_condition(source)) == source


def test_a_test_for_null_is_a_row_with_nothing_on_its_right():
    assert split_condition("nothing != null").clauses == (Clause("nothing", "set"),)


def test_a_condition_is_described_by_labels():
    words = describe(DESIGN, "金额 >= total * rules.max_share and visited('here')")
    assert words == "Amount ≥ total × max share and “Welcome” was reached"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("min(金额, rules.max_share)", "the least of (Amount; max share)"),
        ("round(金额 * 2, 2) + 1", "((Amount × 2), rounded to 2 places) + 1"),
        ("sum(legs.price) > -金额", "sum of legs › price > −Amount"),
        ("len(where(legs, 'cabin', class))", "number of legs whose “cabin” is class"),
        ("days_between(today, now) > -1", "days from today to now > -1"),
        ("rules.demo_orders[金额] == null", "demo orders [Amount] is not known"),
        ("(1 if visited('here') else 2) > 金额", "(1 if “Welcome” was reached, else 2) > Amount"),
        ("unknown(金额)", "unknown(金额)"),
    ],
)
def test_labels_stand_for_ids_inside_functions_too(source, words):
    assert describe(DESIGN, source) == words


def test_every_function_has_words():
    for name, (_, fewest, most) in FUNCTIONS.items():
        for count in {fewest, most}:
            assert f"{name}(" not in describe(DESIGN, f"{name}({', '.join(['金额'] * count)})")
