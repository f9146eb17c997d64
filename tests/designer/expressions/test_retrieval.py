import pytest

from designer.edits import Draft
from designer.errors import InputError
from designer.formats import write_design
from designer.importers.knowledge_sheet import add_pasted_knowledge
from designer.model import validate
from tests.building import design, play

DESK = design("""
    variables: {knowledge_entry: {type: record}}
    capabilities:
      search:
        outcomes:
          found: {when: answer_to(message), set: {knowledge_entry: = answer_to(message)}}
          none: {kind: empty}
    flow:
      states:
        ask: {kind: ask, next: [{to: look}]}
        look: {kind: call, use: [search], next: [{event: empty, to: sorry}, {to: tell}]}
        tell: {say: "{knowledge_entry.answer} ({knowledge_entry.source})"}
        sorry: {say: No idea}
""")
CLEAN = (
    "When do you open?\tAt nine, daily\tSign\nWhat are your hours?\tAt nine, daily\tSign\n"
    "运费多少钱\t满99包邮\t"
)
ENTRIES = [
    {
        "questions": ["When do you open?", "What are your hours?"],
        "answer": "At nine, daily",
        "source": "Sign",
    },
    {"questions": ["运费多少钱"], "answer": "满99包邮"},
]


def pasted(*texts):
    draft = Draft(DESK)
    for text in texts:
        add_pasted_knowledge(draft, text)
    return draft


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"Our answers\r\n\r\n问题\t答案\t来源\r\n{CLEAN}\r\n\t\t\r\n",
        'SOURCE;Answer ;Question\nSign;At nine, daily;"When do you open?\nWhat are your hours?"\n'
        ";满99包邮;运费多少钱",
    ],
)
def test_a_sheet_gives_the_same_entries_however_it_is_laid_out_and_however_often(text):
    assert list(pasted(text, text).document["knowledge"].values()) == ENTRIES


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("a\tb\nWhy?\t", "Line 2 has no answer"),
        ("just words", "Paste cells from a sheet"),
        ("question,answer\nWhy?,Well, because", "Line 2 has more cells"),
    ],
)
def test_a_bad_sheet_is_refused_at_its_line(text, told):
    with pytest.raises(InputError, match=told):
        pasted(text)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what time do you open", "At nine, daily (Sign)"),
        ("请问运费是多少", "满99包邮 ()"),
        ("sing me a song", "No idea"),
    ],
)
def test_a_tool_finds_the_entry_and_its_source_or_nothing(question, answer):
    draft = pasted(CLEAN)
    assert play(write_design(validate(draft.document)), f"[{{user: {question}}}]").history.said == [answer]
