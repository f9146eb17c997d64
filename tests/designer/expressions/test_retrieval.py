import pytest

from designer.edits import Draft
from designer.formats import write_design
from designer.importers.knowledge_sheet import add_entries, read_knowledge_text
from designer.importers.result import Choices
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


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what time do you open", "At nine, daily (Sign)"),
        ("请问运费是多少", "满99包邮 ()"),
        ("sing me a song", "No idea"),
    ],
)
def test_a_tool_finds_the_entry_and_its_source_or_nothing(question, answer):
    add_entries(draft := Draft(DESK), read_knowledge_text(CLEAN, Choices()).entries)
    assert play(write_design(validate(draft.document)), f"[{{user: {question}}}]").history.said == [answer]
