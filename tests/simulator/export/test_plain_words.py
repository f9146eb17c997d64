"""What the room reads names parts by their labels, never by ids or the design file's keys."""

import re

import pytest

from designer.diff import describe_changes
from designer.edits import ClashError, Edit, apply_edits
from designer.i18n import speaking
from simulator.export.report import report_html
from tests.building import design
from tests.simulator.export.test_report import sheets

# Every id starts with zq.
REFUND = """
    variables:
      zq_offer: {label: Offer, initial: 100}
      zq_paid: {label: Paid, initial: false}
    intents: {zq_claim: {label: Claim, examples: [I want my money back]}}
    capabilities:
      zq_pay:
        label: Pay
        inputs: [zq_offer]
        outcomes: {zq_done: {label: Done, set: {zq_paid: true}}, zq_no: {label: Refused, kind: error}}
    goals: {zq_goal: {label: Refunded, success: zq_paid, needs: [zq_pay]}}
    constraints: {zq_cap: {label: Cap, always: zq_offer < 50}}
    flow:
      states:
        zq_ask: {label: Ask, kind: ask, say: Hello, next: [{event: zq_claim, to: zq_call}]}
        zq_call: {label: Paying, kind: call, use: [zq_pay], next: [{to: zq_end}]}
        zq_end: {label: End, kind: end}
    personas: {zq_keen: {label: Keen}}
    scenarios:
      zq_wrong:
        label: Wrong
        script: [{user: {intent: zq_claim}}, {user: again}]
        expect: {outcome: failure}
"""
EXPECT = """{outcome: stuck, path: [zq_ask, zq_end], not_visited: [zq_call], variables: {zq_offer: 120},
          goals: {zq_goal: unmet}, calls: {zq_pay: 2}, violations: [], holds: [not zq_paid], cause: tool}"""
FAILING = REFUND.replace("{outcome: failure}", EXPECT)
RAW = re.compile(r"zq|not_visited|variables\.\w|\btrue\b|\bfalse\b|\bnull\b")


@pytest.mark.parametrize(
    ("language", "told"), [("en", "Expected: Offer is 120. Actual: Offer is 100."), ("zh", "120。实际：")]
)
def test_the_report_and_the_workbook(language, told, small_usual_batch):
    drawn = design(f"    language: {language}{FAILING}")
    page = re.sub(r"<(script|style)\b.*?</\1>|<(?:'[^']*'|[^>])*>", " ", report_html(drawn), flags=re.S)
    cells = " ".join(cell for rows in sheets(drawn).values() for row in rows for cell in row)
    for text in (page, cells):
        assert told in text
        assert RAW.findall(text) == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_history(language):
    edited = (
        FAILING.replace("say: Hello", "say: 'Is {zq_offer} fine?', reprompt: ['{zq_offer}?']")
        .replace("{label: Keen}", "{label: Keen, opens_with: zq_claim}")
        .replace("inputs: [zq_offer]", "inputs: [zq_offer]\n        retry: {outcomes: [zq_no]}")
    )
    with speaking(language):
        told = " ".join(describe_changes(design(REFUND), design(edited)))
    assert "Is {Offer} fine?" in told
    assert RAW.findall(told) == []


def test_a_clash():
    with pytest.raises(ClashError, match="“Ask” was changed to “Hello”"):
        apply_edits(design(REFUND), [Edit(("flow", "states", "zq_ask", "say"), "Hi", "Hey")])
