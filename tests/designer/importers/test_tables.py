import io

import pytest
from openpyxl import Workbook

from designer.errors import InputError
from designer.formats import write_design
from designer.i18n import speaking
from designer.importers import import_file
from designer.importers.result import NO_HEADER, Choices, UnknownColumnsError
from designer.importers.sheets import MAX_ROWS
from designer.importers.tables import template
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
        [1, "Hello", "2; 3", "a refund; other", "Sales"],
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
        "Sheet “Notes”: its columns are not known, so it is not read.",
    ]


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.csv", b" \n", "empty"),
        ("a.csv", b"one,two\n1,2", "Which column is what"),
        ("a.csv", b"step,next\n", "no rows"),
        ("a.csv", b'phrase,intent\n"a refund,refund\nmy 5" screen,repair\n', "Line 2 opens a quote"),
        ("a.csv", b'phrase,intent\nhello,greet\n"a refund,refund\nbye,leave\n', "Line 3 opens a quote"),
        ("a.csv", b"step,next,next step\n1,2,3", "“next” and “next step” may be the same thing"),
        ("a.csv", b"step,next" + b",x" * 199, "at most 200 columns"),
        ("a.csv", b"step,next\n" + b"".join(b"s%d,\n" % n for n in range(2100)), "at most 2,000 steps"),
        ("a.xlsx", b"PK\x03\x04 broken", "damaged"),
        ("a.xlsx", workbook(Steps=[["step", "next"], ["a", "b"]])[:-400], "damaged"),
        ("a.txt", b"x" * 10_000_001, "larger than 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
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


def test_a_column_that_nobody_knows_is_a_question_that_a_choice_answers():
    content = "Ablauf\nSchritt;Ansage;Weiter\n1;Hallo?;2\n2;Tschüss;End".encode()
    with pytest.raises(UnknownColumnsError) as raised:
        import_file("a.csv", content)
    (header,) = raised.value.headers
    assert [(each.heading, each.role, each.sample) for each in header.columns] == [
        ("Schritt", "", "1"),
        ("Ansage", "", "Hallo?"),
        ("Weiter", "", "2"),
    ]
    chosen = Choices({"": {"schritt": "step", "Ansage": "say", "C": "next"}})
    assert said(import_file("a.csv", content, chosen), "Ja") == ["Hallo?", "Tschüss"]


def test_a_choice_overrules_a_heading():
    imported = import_file("a.csv", b"Step,Script,Draft\n1,Old?,New?", Choices({"": {"Draft": "say"}}))
    assert said(imported) == ["New?"]
    assert imported.left_out == ["The column “Script” is not used."]


def test_a_first_row_that_is_no_heading_is_kept():
    chosen = Choices({"": {NO_HEADER: "yes", "A": "phrase", "B": "intent"}})
    intents = import_file("a.csv", b"money back,refund\nwhere is it,track", chosen).design.intents
    assert {name: each.examples for name, each in intents.items()} == {
        "refund": ["money back"],
        "track": ["where is it"],
    }


@pytest.mark.parametrize(
    ("header", "roles"),
    [
        ("display_name,text", "intent phrase"),
        ("ID,Intent,Utterance", "- intent phrase"),
        ("IntentName,Example 1,Example 2,Response", "intent phrase phrase say"),
        ("No.,Question,Answer", "- intent say"),
        ("No,Step,Bot says,Yes,No", "step name say branch branch"),
        ("Step #,Description,What the bot says,Go to", "step name say next"),
        ("Step ID,Step Name,Description,Prompt (EN),On failure", "step name note say branch"),
        ("步骤 Step,机器人话术,用户回答,跳转,备注", "step say condition next note"),
        ("Step,Customer says,Agent says", "step condition say"),
    ],
)
def test_headings_as_analysts_write_them_are_known(header, roles):
    content = header + "\n" + ",".join("abcde"[: header.count(",") + 1])
    (found,) = import_file("a.csv", content.encode()).headers
    assert " ".join(column.role or "-" for column in found.columns) == roles


@pytest.mark.parametrize("encoding", ["big5", "gbk"])
def test_both_chinese_encodings_are_read(encoding):
    content = "phrase,intent\n我要退款,refund\n請問我的訂單在哪裡,track".encode(encoding)
    assert import_file("a.csv", content).design.intents["refund"].examples == ["我要退款"]


def test_a_workbook_is_read_as_it_is_shown_and_the_rest_is_listed():
    book = Workbook()
    old, sheet = book.active, book.create_sheet("Now")
    old.append(["Step", "Says"]), old.append([1, "Old?"])
    old.sheet_state = "hidden"
    for row in (
        ["Step", "Says", "Condition", "Next"],
        [1, "Hello._x000D_\nWhy?", "Damaged", 2],
        [None, None, "Wrong item"],
        [2, "Refunded", None, "End", "a stray cell"],
    ):
        sheet.append(row)
    sheet.merge_cells("D2:D3")
    sheet["CA2"], sheet["C4"] = "far off", "=A1"
    book.save(content := io.BytesIO())
    imported = import_file("a.xlsx", content.getvalue())
    first = imported.design.flow.states["step_1"]
    assert first.say == "Hello.\nWhy?"
    assert [(arrow.label, arrow.to) for arrow in first.next] == [
        ("Damaged", "step_2"),
        ("Wrong item", "step_2"),
    ]
    assert imported.left_out == [
        "Sheet “Now”: The column “E” is not used.",
        "Sheet “Sheet”: it is hidden.",
        "Sheet “Now”: cells past the first 60 columns, such as CA2.",
        "Sheet “Now”: formulas with no saved value, such as C4. Save it in Excel first.",
    ]


@pytest.mark.parametrize(
    ("language", "request_", "asked"), [("en", "money back please", "order"), ("zh", "我想退钱", "订单")]
)
def test_the_template_is_carried_over_whole_and_plays(language, request_, asked):
    with speaking(language):
        imported = import_file("template.xlsx", template())
    assert (imported.left_out, imported.design.language) == ([], language)
    assert asked in said(imported, request_)[-1]


@pytest.mark.parametrize(
    ("name", "content", "chosen"),
    [
        ("a.csv", b"intent,examples\nRefund,money back; repay me\nHours,1. when", {}),
        ("a.csv", b"Refund,Hours\nmoney back,when\nrepay me,", {"A": "phrase", "B": "phrase"}),
        ("a.xlsx", workbook(Refund=[["Utterance"], ["money back|repay me"]], Hours=[["Text"], ["when"]]), {}),
    ],
    ids=["in one cell", "a column for each", "a sheet for each"],
)
def test_phrases_are_read_however_they_are_laid_out(name, content, chosen):
    intents = import_file(name, content, Choices({"": chosen})).design.intents
    assert {each.label: each.examples for each in intents.values()} == {
        "Refund": ["money back", "repay me"],
        "Hours": ["when"],
    }
