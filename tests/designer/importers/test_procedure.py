import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.checks import all_findings
from designer.errors import InputError
from designer.importers.procedure import read_procedure

REFUNDS = """# Refunds

Read this first.

1. Ask for the order number.
2. Is the order paid? If yes, go to step 3; otherwise go back to step 1.
3. If the amount is over 1,000, escalate to a supervisor.
4. Check the item.
   - If it is damaged, take a photo and go to step 6.
   - If it is used, end the call.
5. Offer a voucher. Do not escalate. Go to step 2 if they refuse.
6. Thank the customer and end the call.
"""


def arrows(text):
    design = read_procedure(text).design
    return {
        (design.label_of("states", source), arrow.label, design.label_of("states", arrow.to))
        for source, arrow in design.flow.arrows()
    }


def test_steps_and_conditions_become_boxes_and_labelled_arrows():
    assert arrows(REFUNDS) == {
        ("Ask for the order number", "", "Is the order paid?"),
        ("Is the order paid?", "Yes", "The amount is over 1,000?"),
        ("Is the order paid?", "No", "Ask for the order number"),
        ("The amount is over 1,000?", "Yes", "Escalate to a supervisor"),
        ("The amount is over 1,000?", "No", "Check the item"),
        ("Check the item", "It is damaged", "Take a photo"),
        ("Check the item", "It is used", "End"),
        ("Check the item", "Otherwise", "Offer a voucher"),
        ("Take a photo", "", "Thank the customer"),
        ("Offer a voucher", "They refuse", "Is the order paid?"),
        ("Offer a voucher", "Otherwise", "Thank the customer"),
    }
    imported = read_procedure(REFUNDS)
    assert imported.design.name == "Refunds"
    assert imported.design.flow.states["escalate_to_a_supervisor"].outcome == "handoff"
    assert imported.left_out == ["Line 3: “Read this first.” is not part of any step."]


def test_a_chinese_procedure():
    text = "一、询问订单号。\n二、查询订单。如果订单不存在，则返回第一步，否则转到第３步。\n"
    text += "三、金额超过500元的，转人工。\n四、退款"
    assert read_procedure(text).design.language == "zh"
    assert arrows(text) == {
        ("询问订单号", "", "查询订单"),
        ("查询订单", "订单不存在", "询问订单号"),
        ("查询订单", "否则", "金额超过500元？"),
        ("金额超过500元？", "是", "转人工"),
        ("金额超过500元？", "否", "退款"),
    }


@pytest.mark.parametrize(
    "marks",
    [
        ("1. ", "2. "),
        ("1) ", "2) "),
        ("（1）", "（2）"),
        ("Step 1.1: ", "Step 1.2: "),
        ("**Step one.** ", "**Step two.** "),
        ("第一步 ", "第二步 "),
        ("十、", "十一、"),
        ("①", "②"),
        ("## ", "## "),
        ("## 1. ", "## 2. "),
        ("- ", "- "),
    ],
)
def test_ways_of_marking_steps(marks):
    assert arrows(f"{marks[0]}Greet\r\n{marks[1]}Help") == {("Greet", "", "Help")}


def test_paths_are_offered_and_each_has_its_own_numbers():
    text = "## Path 1: Pay\n1. Take card\n2. Charge. If declined, go to step 1.\n"
    text += "## Path 2: Ask\n1. Listen\n2. Reply"
    assert arrows(text) == {
        ("Which is it?", "Path 1: Pay", "Take card"),
        ("Which is it?", "Path 2: Ask", "Listen"),
        ("Take card", "", "Charge"),
        ("Charge", "Declined", "Take card"),
        ("Charge", "Otherwise", "End"),
        ("Listen", "", "Reply"),
    }
    assert read_procedure(text).design.flow.states["reply"].group == "Path 2: Ask"


def test_only_a_steps_title_is_a_place_to_go():
    assert arrows(
        "1. Tell them to go to Settings\n2. Test. If it works, go to Wrap up.\n3. Reset\n4. Wrap up"
    ) >= {
        ("Tell them to go to Settings", "", "Test"),
        ("Test", "It works", "Wrap up"),
    }


def test_a_wrapped_line_is_no_new_step():
    assert ("Charge", "Declined", "Ask") in arrows(
        "1. Ask\n2. Charge. If declined, go to\n   step 1.\n3. Ship"
    )


def test_a_long_step_keeps_its_words_and_a_missing_step_is_reported():
    long = "Ask for {the number} that is printed on the back of the card, under the stripe"
    imported = read_procedure(f"1. {long}\n2. Check it. If wrong, go to step 9.\n3. Pay")
    first = next(iter(imported.design.flow.states.values()))
    assert (first.note, first.label[-1], first.kind) == (long, "…", "ask")
    assert "{{the number}}" in first.say
    assert imported.left_out[0].startswith("Line 2: “go to step 9” names no one step")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Be kind to people.\nThey like it.", "No steps"),
        ("1. a\n" * 301, "Line 301"),
    ],
    ids=["empty", "prose", "many steps"],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_procedure(text)


PIECES = (
    "\n1. |\n2) |\n  - |\n## |\nStep 3: |\n一、|\nPath 2 |\n|If |如果|，则|否则|otherwise "
    "|go to step 2|go to |转到第一步|end|escalate|yes|, |. |?|:|{x}|here|pay |the next step|→|**"
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=30))
def test_any_text_with_a_step_gives_a_design_without_errors(pieces):
    design = read_procedure("Step 1: Greet\n" + "".join(pieces)).design
    assert [finding.message for finding in all_findings(design) if finding.severity == "error"] == []
