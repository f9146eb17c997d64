import io

import pytest
from openpyxl import Workbook

from designer.errors import InputError
from designer.formats import write_design
from designer.importers import import_file
from designer.importers.sheets import MAX_ROWS
from tests.building import play

STEPS = """step,next,condition,what to say
Welcome,Which order,a refund,How can I help?
Welcome,Person,a complaint,
Which order,End,,Which order {is} it?
Person,,,One moment.
"""
PHRASES = [
    ["Intent", "Example"],
    ["A refund", "I want my money back"],
    [None, "reimburse me"],
    ["Hours", "when do you open"],
]


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def said(imported, *lines):
    script = ", ".join(f"{{user: {line}}}" for line in lines)
    return play(write_design(imported.design), f"[{script}]").history.said


def test_a_table_of_steps_plays_at_once():
    imported = import_file("desk.csv", STEPS.encode())
    assert (imported.design.name, imported.left_out) == ("desk", [])
    assert said(imported, "I would like a refund", "A1") == ["How can I help?", "Which order {is} it?"]
    assert said(imported, "I have a complaint")[-1] == "One moment."


@pytest.mark.parametrize(
    "content",
    [
        STEPS.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        (
            "Our desk\n\n" + STEPS.replace(",", "\t").replace("step\tnext", "STEP \tNext step") + "\t\t\t\n"
        ).encode("utf-16"),
        "".join(
            f"| {row.replace(',', ' | ')} |\n"
            for row in STEPS.replace("\n", "\n---,:--,---,--:\n", 1).splitlines()
        ).encode(),
        STEPS.replace("\nWelcome,Person", "\n,person").encode(),
        STEPS.replace("step,next,condition,what to say", "步骤,下一步,条件,话术").encode("gb18030"),
    ],
)
def test_a_table_gives_the_same_flow_however_it_was_saved(content):
    assert import_file("desk.csv", content).design == import_file("desk.csv", STEPS.encode()).design


def test_phrases_become_intents_that_are_understood():
    imported = import_file("phrases.xlsx", workbook(Phrases=PHRASES))
    assert said(imported, "can I get my money back")[-1] == "Understood: A refund."


def test_a_workbooks_phrases_are_tied_to_its_steps_and_the_rest_is_listed():
    steps = [
        ["Step", "Name", "Next", "If", "Owner"],
        [1, "Hello", "2; 3", "a refund; other"],
        [2.0, "Pay"],
        [3, "Think", 9],
    ]
    imported = import_file("both.xlsx", workbook(Steps=steps, Phrases=PHRASES, Notes=[["hello"]]))
    assert [(arrow.event, arrow.to) for arrow in imported.design.flow.states["step_1"].next] == [
        (["a_refund"], "step_2"),
        ([], "step_3"),
    ]
    assert imported.left_out == [
        "Sheet “Steps”: Line 4: “9” has no row of its own, so it is an empty box.",
        "Sheet “Steps”: The column “Owner” is not used.",
        "Sheet “Notes”: it has no table that can be read.",
    ]


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.csv", b" \n", "empty"),
        ("a.csv", b"one,two\n1,2", "No header names"),
        ("a.csv", b"step,next\n", "no rows"),
        ("a.csv", b"step,next\n,b", "Line 2 names no step"),
        ("a.csv", b"step,next\n" + b"".join(b"s%d,\n" % n for n in range(2100)), "at most 2,000 steps"),
        ("a.xlsx", b"PK\x03\x04 broken", "damaged"),
        ("a.xlsx", workbook(Steps=[["step", "next"], ["a", "b"]])[:-400], "damaged"),
        ("a.docx", b"PK", "Paste its text"),
        ("a.txt", b"x" * 10_000_001, "larger than 10 MB"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(name, content, told):
    with pytest.raises(InputError, match=told):
        import_file(name, content)


def test_a_long_text_with_no_header_is_not_refused_as_a_table():
    text = "1. Greet\n2. Help\n" + "---\n" * (MAX_ROWS + 1)
    assert list(import_file("a.txt", text.encode()).design.flow.states) == ["greet", "help"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_few_chinese_words_late_in_a_long_file_are_not_garbled(encoding):
    text = "step,next\n" + "".join(f"Step number {n},\n" for n in range(300)) + "结束语,\n"
    assert import_file("a.csv", text.encode(encoding)).design.flow.states["结束语"].label == "结束语"
