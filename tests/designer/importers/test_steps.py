import csv
import io
import random

import pytest

from designer.importers import import_file
from designer.importers.result import UnknownColumnsError
from designer.values import leaves
from tests.designer.importers.test_tables import said


def imported(*rows):
    csv.writer(content := io.StringIO()).writerows(row.split("|") for row in rows)
    return import_file("a.csv", content.getvalue().encode())


def arrows(*rows):
    states = imported(*rows).design.flow.states
    return [
        f"{state.label} -{a.label}> {states[a.to].label}" for state in states.values() for a in state.next
    ]


def ends(*rows):
    states = imported(*rows).design.flow.states.values()
    return {state.label: state.outcome for state in states if state.kind == "end"}


@pytest.mark.parametrize(
    ("cell", "first", "second"),
    [
        ("If yes go to 2, if no go to 3", "Yes", "No"),
        ("If yes, 2; if no, 3", "Yes", "No"),
        ("Yes: go to step 2. No: go to step 3.", "Yes", "No"),
        ("Yes -> Book / No -> Bye", "Yes", "No"),
        ("2 (yes), 3 (no)", "Yes", "No"),
        ("2 if yes, 3 if no", "Yes", "No"),
        ("Yes 2 No 3", "Yes", "No"),
        ("Y=2 N=3", "Y", "N"),
        ("Press 1: 2\nPress 2: 3", "Press 1", "Press 2"),
        ("If over 1,000 go to 2, else 3", "Over 1,000", "Otherwise"),
        ("If more than 3, go to 2 (Book). Otherwise, go back to 3 - Bye.", "More than 3", "Otherwise"),
        ("是：2 否：3", "是", "否"),
        ("如果能，转第2步；否则转第3步", "能", "Otherwise"),
        ("2 or 3", "", ""),
        ("2,3", "", ""),
    ],
)
def test_a_next_cell_in_words_gives_arrows_and_no_box(cell, first, second):
    rows = ("Step|Name|Next", f"1|Is it so, as they say?|{cell}", "2|Book|End", "3|Bye|End")
    assert arrows(*rows) == [
        f"Is it so, as they say? -{first}> Book",
        f"Is it so, as they say? -{second}> Bye",
    ]
    assert (len(imported(*rows).design.flow.states), imported(*rows).left_out) == (3, [])


@pytest.mark.parametrize(
    ("condition", "labels"),
    [
        ("Over 1,000", ["Over 1,000", "Otherwise"]),
        ("Over 1,000, less", ["Over 1,000", "less"]),
        ("Y/N", ["Y", "N"]),
    ],
)
def test_conditions_are_paired_with_a_list_of_steps(condition, labels):
    design = imported(
        "Step|Says|Condition|Next", f"1|How much?|{condition}|2, 3", "2|Big||", "3|Small||"
    ).design
    assert [arrow.label for arrow in design.flow.states["step_1"].next] == labels


def test_a_step_that_a_branch_reaches_is_not_run_into():
    assert arrows(
        "No.|Step|Says|If Yes|If No", "1|Greet|Book?|2|4", "2|Book|||", "3|Thank|||", "4|Bye|||"
    ) == [
        "Greet -Yes> Book",
        "Greet -No> Bye",
        "Book -> Thank",
    ]


@pytest.mark.parametrize(
    "rows",
    [
        ["Step|Name|Next|Group", "1|A|2|Refund", "2|B|End|Refund", "1|C|2|Move", "2|D|End|Move"],
        ["Step|Name|Next|Group", "1|A|2|Refund", "2|B|End|", "1|C|2|Move", "2|D|End|"],
        ["Step|Name|Next", "Refund", "1|A|2", "2|B|End", "Move", "1|C|2", "2|D|End"],
    ],
)
def test_numbers_can_start_again_in_each_group(rows):
    assert arrows(*rows) == ["How can I help? -Refund> A", "How can I help? -Move> C", "A -> B", "C -> D"]


def test_numbers_that_only_count_the_rows_do_not_split_a_step():
    assert arrows("#|State|If|Next", "1|Menu|pay|Pay", "2|Menu|leave|Bye", "3|Pay||Bye", "4|Bye||") == [
        "Menu -pay> Pay",
        "Menu -leave> Bye",
        "Pay -> Bye",
    ]


def test_words_beside_a_later_condition_are_said_on_that_way():
    assert arrows("Step|Says|If|Next", "1|Good?|yes|2", "1|Sorry to hear.|no|2", "2|Bye||End") == [
        "Good? -yes> Bye",
        "Good? -no> Sorry to hear.",
        "Sorry to hear. -> Bye",
    ]


def test_only_a_good_end_is_a_success():
    assert ends(
        "Step|Name|Next",
        "1|Paid?|A: 2; B: 3; C: 4; D: transfer to a supervisor",
        "2|Refund it|End",
        "3|Refuse the request|End",
        "4|Bye|End (failure)",
    ) == {
        "Refund it": "success",
        "Refuse the request": "failure",
        "Bye": "failure",
        "transfer to a supervisor": "handoff",
    }


@pytest.mark.parametrize("seed", range(40))
def test_every_cell_is_in_the_design_or_is_listed(seed):
    chance = random.Random(seed)
    headings = ["Name", "Says", "Condition", "Notes", "Group", "Owner"]
    rows = [
        [chance.choice(["", "1", "2", "3"]) if n else "1", chance.choice(["", "1", "2", "End", "1, 2"])]
        + [chance.choice(["", f"{heading.lower()} w{n}x"]) for heading in headings]
        for n in range(6)
    ]
    result = imported("|".join(["Step", "Next", *headings]), *map("|".join, rows))
    kept = " ".join(map(str, [*leaves(result.design.document()), *result.left_out]))
    lost = [cell for row in rows for cell in row[2:] if cell not in kept]
    assert all(cell.startswith("owner") and "“Owner” is not used" in kept for cell in lost), lost


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("If no, order a card and go to 2", ["Paid? -No> order a card", "order a card -> Bye"]),
        ("Order a new card, then go to 2", ["Paid? -> Order a new card", "Order a new card -> Bye"]),
        ("如果没付，提醒付款后转第2步", ["Paid? -没付> 提醒付款", "提醒付款 -> Bye"]),
        ("If so then go to 2", ["Paid? -Yes> Bye"]),
        ("If it is black and white, go to 2", ["Paid? -It is black and white> Bye"]),
    ],
)
def test_something_to_do_on_the_way_is_a_box(cell, expected):
    assert arrows("Step|Name|Next", f"1|Paid?|{cell}", "2|Bye|End") == expected


def test_a_header_of_two_rows_is_one_header():
    rows = ("Step|Bot says|Next step|", "||If yes|If no", "1|Book?|2|3", "2|Booked.||", "3|Bye.||")
    assert (arrows(*rows), imported(*rows).left_out) == (["Book? -Yes> Booked.", "Book? -No> Bye."], [])


def test_numbers_that_start_again_with_no_group_can_all_be_reached():
    assert arrows("Step|Name", "1|A", "2|B", "1|C", "2|D")[:2] == [
        "How can I help? -A> A",
        "How can I help? -C> C",
    ]


def test_the_agent_says_neither_the_customers_lines_nor_start():
    script = imported(
        "No.|Speaker|Line", "1|Bot|Hello.", "2|Customer|Lost it.", "3|Bot|Your name.", "4|Customer|Bo"
    )
    assert said(script, "my card is gone", "Ann") == ["Hello.", "Your name."]
    assert said(imported("From|To", "Start|Help", "Help|End")) == ["How can I help?"]


def test_a_yes_takes_the_column_for_agreeing():
    sheet = imported("序号|话术|肯定|否定", "1|是张先生吗？|2|3", "2|谢谢。|挂机|", "3|打扰了。|挂机|")
    assert (said(sheet, "是的")[-1], sheet.design.flow.states["step_2"].kind) == ("谢谢。", "end")


def test_steps_that_are_only_numbers_ask_for_their_words():
    with pytest.raises(UnknownColumnsError, match="what the agent says"):
        imported("Step|Blurb|Next", "1|Hello|2", "2|Bye|End")


def test_a_condition_in_a_steps_own_words_branches():
    rows = (
        "Step|Action",
        "1|Greet",
        "2|If it is full, escalate to a manager.",
        "3|If VIP, go to step 5",
        "4|Queue",
    )
    states = imported(*rows, "5|If dusty, clean it").design.flow.states
    ways = {name: [(arrow.label, arrow.to) for arrow in state.next] for name, state in states.items()}
    assert ways["step_2"] == [("It is full", "escalate_to_a_manager"), ("Otherwise", "step_3")]
    assert ways["step_3"] == [("VIP", "step_5"), ("Otherwise", "step_4")]
    assert (ways["step_5"], ways["clean_it"]) == (
        [("Dusty", "clean_it"), ("Otherwise", "end")],
        [("", "end")],
    )
    assert states["escalate_to_a_manager"].outcome == "handoff"


def test_success_after_an_open_question_is_any_answer():
    sheet = imported(
        "Step|Prompt|On success|On failure", "1|What is your number?|2|3", "2|Thanks.||", "3|Sorry.||"
    )
    assert [said(sheet, reply)[-1] for reply in ("A12345", "I do not know")] == ["Thanks.", "Sorry."]


def test_a_statement_with_one_way_on_is_no_question():
    rows = ("序号|坐席怎么说|肯定回答跳转|否定回答跳转", "1|方便吗？|2|3", "2|好的。|3|", "3|再见。||")
    assert arrows(*rows) == ["方便吗？ -是> 好的。", "方便吗？ -否> 再见。", "好的。 -> 再见。"]


def test_a_yes_and_a_no_on_rows_of_their_own_keep_their_labels():
    rows = ("Step|Says|If yes|If no", "1|Say if it is paid.|2|", "1|||3", "2|Good||", "3|Bad||")
    assert arrows(*rows) == ["Say if it is paid. -Yes> Good", "Say if it is paid. -No> Bad"]
