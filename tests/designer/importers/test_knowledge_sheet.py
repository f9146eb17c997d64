import pytest

from designer.edits import Draft
from designer.errors import InputError
from designer.i18n import speaking
from designer.importers.knowledge_sheet import (
    Entry,
    add_entries,
    knowledge_template,
    read_knowledge_file,
    read_knowledge_text,
)
from designer.importers.result import NO_HEADER, Choices, UnknownColumnsError
from designer.importers.workbooks import written_workbook
from designer.model.extras import MAX_KNOWLEDGE
from tests.building import design

CLEAN = (
    "When do you open?\tAt nine, daily\tSign\nWhat are your hours?\tAt nine, daily\tSign\n"
    "运费多少钱\t满99包邮\t"
)
TWO = [Entry(["How long do I have?"], "30 days", ""), Entry(["Do you ship?"], "Yes", "")]
NUMBERED = "1\tHow long do I have?\t30 days\n2\tDo you ship?\tYes"
PLAIN = "How long do I have?\t30 days\nDo you ship?\tYes"


def read(text, roles=None):
    return read_knowledge_text(text, Choices({"": roles or {}}))


def stored(*texts):
    draft = Draft(design("{flow: {states: {a: {}}}}"))
    for text in texts:
        add_entries(draft, read(text).entries)
    return list(draft.document["knowledge"].values())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"Our answers\r\n\r\n问题\t答案\t来源\r\n{CLEAN}\r\n\t\t\r\n",
        'SOURCE;Answer ;Question\nSign;At nine, daily;"When do you open?\nWhat are your hours?"\n'
        ";满99包邮;运费多少钱",
        "序号,问题分类,相似问1,标准问,相似问2,标准答案,出处\n"
        '1,门店,,When do you open?,What are your hours?,"At nine, daily",Sign\n2,物流,,运费多少钱,,满99包邮,',
        "Question\tSimilar questions\tAnswer\tLink\nWhen do you open?\t\tAt nine, daily\tSign\n"
        "\tWhat are your hours?\t\t\n运费多少钱\t\t满99包邮\t",
    ],
)
def test_a_sheet_gives_the_same_entries_however_it_is_laid_out_and_however_often(text):
    assert stored(text, text) == [
        {
            "questions": ["When do you open?", "What are your hours?"],
            "answer": "At nine, daily",
            "source": "Sign",
        },
        {"questions": ["运费多少钱"], "answer": "满99包邮"},
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"No.\tFAQ\tResponse\n{NUMBERED}",
        f"#\tCustomer question\tOur reply\n{NUMBERED}",
        f"FAQ\tQ\tA\n{NUMBERED}",
        f"编号\t常见问题\t客服回复\n{NUMBERED}",
        f"No\tQuestion\tAnswer\n序号\t问题\t答案\n{NUMBERED}",
        NUMBERED,
        NUMBERED.replace(" ", "\xa0"),
        "Q1.,Returns,How long do I have?,30 days\nQ2.,Delivery,Do you ship?,Yes",
        "Our FAQ\n" + PLAIN,
        "30 days\tHow long do I have?\nYes\tDo you ship?",
    ],
)
def test_a_number_is_no_question_and_a_heading_is_no_entry(text):
    assert read(text).entries == TWO


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("Nr\tFrage\tAntwort", NUMBERED),
        ("\tWhat do you hear?\tWhat do we say?", NUMBERED),
        ("Topic\tWording", PLAIN),
        ("Topic\tAnswer", PLAIN),
        ("What do they ask?\tOur line", PLAIN),
        ("Question?\tThing", PLAIN),
        ("客户问什么\t怎么回答", PLAIN),
    ],
)
def test_unknown_headings_are_a_question(header, body):
    with pytest.raises(UnknownColumnsError) as asked:
        read(f"{header}\n{body}")
    *_, question, answer = asked.value.headers[0].columns
    assert read(f"{header}\n{body}", {question.heading: "question", answer.heading: "answer"}).entries == TWO


def test_a_person_can_say_that_the_first_row_is_an_entry():
    entries = read("Opening hours\tNine to five\nParking\tFree", {NO_HEADER: "yes"}).entries
    assert entries == [Entry(["Opening hours"], "Nine to five", ""), Entry(["Parking"], "Free", "")]


def test_every_row_and_cell_that_is_not_taken_is_listed():
    sheet = read(
        "FAQ 2026\nOwner,Question,Answer,Source\nAnn,Why?,,Memo\nAnn,,Because,\nAnn,Do you ship?,Yes,\n"
        "Ann,do you ship?,No,\nAnn,Cards?,Yes,"
    )
    assert sheet.entries == [TWO[1], Entry(["Cards?"], "Yes", "")]
    assert sheet.left_out == [
        "Line 3: “Why?” has no answer.",
        "Line 4: “Because” has no question.",
        "Line 6: “do you ship?” has another answer further up.",
        "Line 1, above the headings, is not used: “FAQ 2026”",
        "The column “Owner” is not used.",
        "Line 3: “Memo” under “Source” is not used.",
    ]


def test_questions_that_shared_an_answer_can_each_get_their_own():
    assert stored("Ship?\tOf course\nCards?\tOf course", "Ship?\tNot yet\nCards?\tOf course") == [
        {"questions": ["Ship?"], "answer": "Not yet"},
        {"questions": ["Cards?"], "answer": "Of course"},
    ]


def test_each_sheet_of_a_workbook_is_read_or_listed():
    sheets = {
        "Notes": [["Ask Ann"]],
        "A": [["Q", "A"], ["How long do I have?", "30 days"]],
        "B": [["Do you ship?", "Yes"]],
    }
    sheet = read_knowledge_file("faq.xlsx", written_workbook(sheets), Choices())
    assert (sheet.entries, sheet.left_out) == (
        TWO,
        ["Sheet “Notes”: its columns are not known, so it is not read."],
    )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_template_is_read_with_nothing_left_out(language):
    with speaking(language):
        sheet = read_knowledge_file("a.xlsx", knowledge_template(), Choices())
    assert ([len(each.questions) for each in sheet.entries], sheet.left_out) == ([3, 1], [])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("just words", "Paste cells from a sheet"),
        ("question,answer\nWhy?,Well, because", "Line 2 has more cells"),
        ("\n".join(f"Why {n}?\tBecause {n}" for n in range(MAX_KNOWLEDGE + 1)), "Line 1001.*at most 1,000"),
    ],
    ids=range(3),
)
def test_a_bad_sheet_is_refused_with_its_cause(text, told):
    with pytest.raises(InputError, match=told):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Our FAQ\nQ: Do you ship?\nA: Yes, daily.\n\nQ2. When?\nA2: At nine,\nor ten.",
        "1. 问：Do you ship?\n答：Yes, daily.\n2. 问：When?\n答：At nine,\nor ten.",
        "Do you ship?\nYes, daily.\n\nWhen?\nAt nine,\nor ten.",
    ],
)
def test_questions_can_stand_above_their_answers(text):
    assert [(each.questions, each.answer) for each in read_knowledge_text(text, Choices()).entries] == [
        (["Do you ship?"], "Yes, daily."),
        (["When?"], "At nine,\nor ten."),
    ]
