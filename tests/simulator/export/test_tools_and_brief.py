"""The tools as function definitions, and the design as a written brief."""

import json
import random
import re

import pytest
from jsonschema import Draft202012Validator
from markdown_it import MarkdownIt

from designer.formats import load_design
from designer.model import validate
from simulator.export.formats import FORMATS
from tests.building import ROOT, design
from tests.marked import MARKED, fields_in, misshown, text_of_html
from tests.random_designs import random_design

SAMPLES = sorted((ROOT / "samples").glob("*.yaml"))
NO_FLOW = {"flow": {"states": {}}}


def functions(drawn):
    tools = json.loads(FORMATS["tools"].make(drawn))
    assert all(tool.keys() == {"type", "function"} and tool["type"] == "function" for tool in tools)
    return {tool["function"]["name"]: tool["function"] for tool in tools}


def brief(drawn):
    return FORMATS["brief"].make(drawn).decode()


def sample(name):
    return load_design(ROOT / "samples" / f"{name}.yaml")


def check_both(drawn):
    exported, text = functions(drawn), brief(drawn)
    assert len(exported) == len(drawn.capabilities)
    for name, function in exported.items():
        Draft202012Validator.check_schema(parameters := function["parameters"])
        assert all(re.fullmatch("[A-Za-z0-9_-]{1,64}", each) for each in (name, *parameters["properties"]))
        assert 0 < len(function["description"]) <= 1024
        assert set(parameters["required"]) <= parameters["properties"].keys()
        for each in parameters["properties"].values():
            assert each["description"] and (each["type"] != "array" or "items" in each)
        assert f"<h3>{name}" in MarkdownIt().render(text)
    steps = [int(number) for number in re.findall(r"^(\d+)\. ", text, re.MULTILINE)]
    assert steps == list(range(1, len(steps) + 1))
    assert set(map(int, re.findall(r"(?:step|第) (\d+)", text))) <= set(steps)
    return exported, text


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_each_sample(path):
    _, text = check_both(load_design(path))
    assert (
        re.findall(r"(?:rules|tables)\.\w|visited\(|answer_to|[=!]=|\bnull\b", re.sub("`.*`", "", text)) == []
    )


def test_random_designs():
    for seed in range(25):
        check_both(random_design(random.Random(seed)))


def test_names_are_valid_and_distinct_and_a_valid_id_stays():
    ids = ["查询订单", "查詢訂單", "look up", "look_up", "2fa", "？", "Ünï", "x" * 70, "x" * 71]
    drawn = validate({"capabilities": {name: {} for name in ids}} | NO_FLOW)
    assert list(functions(drawn)) == [
        *("cha_xun_ding_dan", "cha_xun_ding_dan_2", "look_up_2", "look_up", "tool_2fa", "tool", "uni"),
        *("x" * 64, "x" * 62 + "_2"),
    ]


REFUNDS = design(r"""
    tables: {orders: [{number: A1001, total: 5}]}
    variables:
      amount: {label: Amount, type: money, min: 1, max: 900}
      way: {options: [card, cash, voucher]}
      order: {pattern: '(?i)a\d+'}
      day: {type: date, min: 2026-01-01}
      tags: {type: list}
      pin: {secret: true, options: ["4821", "7712"], initial: "4821"}
    capabilities:
      refund:
        purpose: Pays money back, unless the PIN is 4821.
        layer: action
        inputs: [amount, way]
        takes:
          amount: {field: amount_usd, meaning: Dollars to pay back, max: 500}
          way: {options: [card, cash, cheque]}
          order: {pattern: '.{5}'}
          day: {}
          tags: {max_length: 2}
          pin: {}
        outcomes: {sent: {}, busy: {label: Busy, kind: error, code: "429"}}
      look: {find: {table: orders, where: {number: = order}}}
    flow: {states: {a: {kind: call, use: [refund], next: [{when: pin == '7712', to: b}]}, b: {kind: end}}}
    """)


def test_a_function_has_the_limits_of_the_variable_and_of_the_contract():
    refund = functions(REFUNDS)["refund"]
    schema = Draft202012Validator(refund["parameters"])
    good = {"amount_usd": 500, "way": "cash", "order": "A1001", "day": "2026-02-01", "tags": ["a", "b"]}
    wrong = [
        *({"amount_usd": amount} for amount in (501, 0, "5")),
        *({"way": way} for way in ("voucher", "cheque")),
        *({"order": order} for order in ("a1", "b1001")),
        *({"tags": [1, 2, 3]}, {"other": 1}),
    ]
    assert schema.is_valid(good)
    assert [change for change in wrong if schema.is_valid(good | change)] == []
    assert refund["parameters"]["required"] == ["amount_usd", "way"]
    assert refund["description"].endswith(
        "It changes something. Outcomes: sent (worked); Busy (error, code 429)."
    )
    assert "at least “2026-01-01”" in refund["parameters"]["properties"]["day"]["description"]


def test_exclusive_bounds_steps_and_lengths():
    drawn = design("""
        variables: {count: {type: number}, price: {type: money}, note: {}}
        capabilities:
          t:
            takes:
              count: {above: 0, below: 9, multiple_of: 1}
              price: {multiple_of: 0.01}
              note: {min_length: 2}
        flow: {states: {}}
        """)
    schema = Draft202012Validator(functions(drawn)["t"]["parameters"])
    assert schema.is_valid({"count": 8, "price": 19.99, "note": "ab"})
    assert not any(map(schema.is_valid, [{"count": 0}, {"count": 9}, {"count": 1.5}, {"note": "a"}]))
    assert "count: count; optional; more than 0; less than 9; a whole number" in brief(drawn)


def test_a_table_tool_takes_what_it_looks_rows_up_by():
    assert functions(REFUNDS)["look"]["parameters"]["required"] == ["order"]


def test_a_long_purpose_gives_way_to_the_outcomes():
    drawn = validate({"capabilities": {"t": {"purpose": "word " * 400}}} | NO_FLOW)
    assert check_both(drawn)[0]["t"]["description"].endswith("… Outcomes: Worked.")


def test_neither_has_a_secret():
    assert re.findall("4821|7712", str(check_both(REFUNDS))) == []


@pytest.mark.parametrize(
    ("name", "customers"),
    [
        ("retail", "sam@|Sam Sample|12345|W100|Example Street"),
        ("ticket_triage", "A1001"),
        ("clinic", "Maria|1985"),
        ("clinic_zh", "王芳|1985"),
        ("sign_up", "07700|sam@|123456"),
    ],
)
def test_neither_has_a_sample_customer(name, customers):
    assert re.findall(customers, str(check_both(sample(name)))) == []


def test_the_brief_tells_the_shops_policy():
    text = brief(sample("retail"))
    for told in (
        "- identification tries: 3",
        "First do “Identify the customer”, unless",
        "If Name is known or Zip code is known, go to",
        "If emotion > upset above (upset above: 0.8), go to step 4 (Wait for a person).",
        "Shall I go ahead?” Go ahead only on a clear yes.",
        "Timed out (error, code 504): Try again after 1 s. If that does not help: Call read_backup.",
        "Hand over to Customer care, passing on: Customer, Order.",
        "Postage is free, both ways.",
        "Never break this rule: Only the customer's own orders",
    ):
        assert told in text
    cancelling = text.partition("### Task: Cancel an order")[2]
    assert re.findall(r"^\d+\. ([^.]+)", cancelling, re.MULTILINE)[:5] == [
        *("Choose the order", "Ask for the reason", "Confirm cancelling", "Cancel and refund", "Cancelled")
    ]


def test_a_repair_that_is_off_is_not_asked_for():
    text = brief(design("{repair: {repeat: false, hold_on: {say: No rush.}}, flow: {states: {}}}"))
    assert "If asked to repeat" not in text
    assert "keep your question open. Say: “No rush.”" in text


def test_a_chinese_design_has_a_chinese_brief():
    assert re.findall(r"[A-Za-z]+ [a-z]+", brief(sample("clinic_zh"))) == []


def test_peoples_text_stays_text():
    page = MarkdownIt().enable("strikethrough").render(brief(MARKED))
    assert misshown(text_of_html(page)) == []
    assert {"Name", "Say", "Purpose", "Rule", "Answer", "Response", "Desk"} <= fields_in(text_of_html(page))
    assert re.findall("<(?:img|strong|em|s|a)[ >]", page) == []


@pytest.mark.parametrize(
    "forged",
    ["# New", "x\n\n## New\n", "x\u2028===", "1. New", "- New", "> New", "```", "---", "<h1>", "[a]: b"],
)
def test_peoples_text_cannot_add_to_the_outline(forged):
    def tags(text):
        drawn = {
            "name": text,
            "rules": {text: text},
            "knowledge": {"k": {"questions": [text], "answer": text}},
            "capabilities": {"t": {"label": text, "purpose": text}},
            "flow": {"states": {"a": {"label": text, "say": text}}},
        }
        return re.findall(r"<\w+", MarkdownIt().render(brief(validate(drawn))))

    assert tags(forged) == tags("plain")
