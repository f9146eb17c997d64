"""Written dialogues become boxes that also work for other customers."""

import pytest

from designer.checks import check_design
from designer.errors import InputError
from designer.formats import load_design
from designer.i18n import speaking
from designer.model import validate
from designer.model.scenarios import Scenario
from simulator.dialogues import draw_dialogues
from simulator.dialogues.lines import MAX_LINES, read_dialogues
from simulator.dialogues.questions import details_asked_for
from simulator.kernel import KernelEngine, Program
from simulator.kernel.trace import Said
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario
from tests.building import CASES, design

BLANK = validate({"flow": {"states": {}}})
START = """Agent: Hello, how can I help?
User: Hi, I'd like to book a table
Agent: For how many people?
User: four of us
"""
BOOKING = f"""{START}Agent: When would you like to come?
User: Friday at 7pm
Agent: Can I have your name?
User: Maria Lopez
Agent: Thanks, Maria. A table for 4 on Friday at 7pm. Shall I book it?
User: Yes please
Agent: You're booked.
User: Thanks!
"""


def drawn(*texts, on=BLANK):
    for text in texts:
        on = draw_dialogues(on, text).design
    program = Program(on)
    engine, language = KernelEngine(program), OfflineLanguage(program)
    assert [
        name for name, each in on.scenarios.items() if not run_scenario(engine, language, each).passed
    ] == []
    assert [each.message for each in check_design(on) if each.severity == "error"] == []
    return on


def talk(made, *lines):
    program, script = Program(made), Scenario.model_validate({"script": [{"user": each} for each in lines]})
    history = run_scenario(KernelEngine(program), OfflineLanguage(program), script).history
    return history.moment, [each.text for each, _ in history.find(Said)]


def types(made):
    return {each.label: each.type for each in made.variables.values()}


def test_a_dialogue_becomes_an_agent_that_serves_another_customer():
    made = drawn(BOOKING)
    assert types(made) == {"Number of people": "number", "Day": "date", "Time": "time", "Name": "text"}
    assert [each.label for each in made.intents.values()] == ["Book a table"]
    assert made.flow.states["shall_i_book_it"].label == "Shall I book it?"
    moment, said = talk(made, "book a table please", "2", "tomorrow at 8pm", "Tom Chen", "yep")
    assert "Thanks, Tom Chen. A table for 2 on Tuesday 6 January at 20:00. Shall I book it?" in said
    assert (moment.outcome, said[-1]) == ("success", "You're booked.")


def test_a_chinese_dialogue_makes_a_chinese_design():
    made = drawn(
        "客服：您好，请问有什么可以帮您？\n用户：我要预约明天下午三点的维修\n客服：请问您贵姓？\n用户：我姓王\n"
        "客服：请提供您的订单号。\n用户：A12345\n客服：订单A12345已预约明天上门。"
    )
    assert (made.language, list(types(made).values())) == ("zh", ["date", "time", "text", "text"])
    moment, said = talk(made, "我要预约维修", "周五", "上午十点", "我姓李", "B777")
    assert said[1] == "哪一天？"
    assert (moment.outcome, "B777" in said[-1], "9日" in said[-1]) == ("success", True, True)


def test_a_dialogue_that_starts_the_same_way_branches_where_the_user_differs():
    refusal = BOOKING.replace("Maria", "Ann").replace("four of us", "6").replace("for 4", "for 6")
    refusal = refusal[: refusal.index("User: Yes")] + "User: no\nAgent: All right, nothing is booked."
    complaint = "Agent: Hello, how can I help?\nUser: I want to complain\nAgent: Let me transfer you."
    first, made = drawn(BOOKING), drawn(BOOKING, refusal, complaint)
    assert len(made.flow.states) == len(first.flow.states) + 2
    assert [each.expect.outcome for each in made.scenarios.values()] == ["success", "abandoned", "handoff"]
    assert drawn(f"{BOOKING}\n{refusal}\n\n{complaint}") == made


def test_where_only_the_agent_differs_a_tool_decides():
    found = draw_dialogues(drawn(BOOKING), f"{START}Agent: Sorry, we are fully booked.")
    made = drawn(f"{START}Agent: The kitchen has closed for today.", on=found.design)
    [tool] = made.capabilities.values()
    assert len(tool.outcomes) == 3
    assert [each.expect.outcome for each in made.scenarios.values()][:2] == ["success", "failure"]
    assert "the tool “Check” decides" in found.notes[0]


def test_other_words_for_the_same_request_become_an_example_and_no_box():
    first = drawn(BOOKING)
    made = drawn(BOOKING.replace("Hi, I'd like to book a table", "any room for us to eat"), on=first)
    assert made.flow == first.flow
    assert "any room for us to eat" in made.intents["book_a_table"].examples
    assert drawn(BOOKING, on=first) == first


def test_a_reply_that_gives_no_value_is_a_branch_and_is_not_stored():
    start = "User: where's my order?\nAgent: What's your order number?\n"
    made = drawn(
        f"{start}User: A-1001\nAgent: It ships today.", f"{start}User: I don't know\nAgent: Please call us."
    )
    moment, said = talk(made, "where is my order", "no idea")
    assert (said[-1], moment.variables["order_number"]) == ("Please call us.", None)


def test_at_a_menu_a_new_request_becomes_a_task():
    made = drawn(
        "User: I need a repeat prescription\nAgent: Which medicine do you need?\nUser: Metformin\n"
        "Agent: I have ordered Metformin.\nAgent: Is there anything else?\nUser: No thanks\nAgent: Bye.",
        on=load_design(CASES / "clinic.yaml").model_copy(update={"scenarios": {}}),
    )
    moment, said = talk(made, "a repeat prescription please", "Aspirin", "no")
    assert (moment.endings, moment.outcome) == ({"repeat_prescription": "success"}, "success")
    assert "I have ordered Aspirin." in said


def test_a_complaint_that_slips_down_a_sketchs_only_arrow_gets_its_own():
    sketch = design("""
        flow:
          states:
            hello: {kind: ask, say: "How can I help?", next: [{to: which}]}
            which: {kind: ask, say: "Which order is it?"}
    """)
    made = drawn(
        "Agent: How can I help?\nUser: I want to complain\nAgent: I am sorry to hear that.", on=sketch
    )
    assert talk(made, "I'd like to complain")[1][-1] == "I am sorry to hear that."
    assert talk(made, "where is my parcel")[1][-1] == "Which order is it?"


def test_braces_stay_text_and_a_secret_is_not_kept():
    made = drawn("Agent: Please enter your PIN.\nUser: 4821\nAgent: Thanks {a lot} = done")
    assert made.variables["pin"].secret
    assert "4821" not in repr(made.document())
    assert talk(made, "9999")[1][-1] == "Thanks {a lot} = done"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffAGENT: Hello?\r\n\r\nuser : hi\xa0there\r\nagent:Bye",
        "A call\n\n1. **Bot:** Hello?\n2. **Customer**: hi there\n3. **Bot:** Bye",
        "- [10:01] Agent: “Hello?”\n- [10:02] Maria: hi there\n(a pause)\n- [10:02] Agent: Bye",
        "机器人：Hello?\n【顾客】hi\nthere\n客服\tBye",
    ],
)
def test_lines_are_read_as_people_write_them(text):
    [dialogue] = read_dialogues(text)
    [exchange] = dialogue.exchanges
    assert (dialogue.opening, exchange.user, exchange.agent) == (["Hello?"], "hi there", ["Bye"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No line starts with “User:”"),
        ("Ann: Hello\nBo: Hi", "whether “ann” or “bo” is the user"),
        ("User: hi\nAgent: hello\n" * MAX_LINES, "at most"),
        ("Agent: hello\nUser: " + "long " * 3000, "Line 2"),
    ],
    ids=["empty", "names", "lines", "message"],
)
def test_bad_input_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_dialogues(text)


@pytest.mark.parametrize(
    ("question", "labels"),
    [
        ("What's your full name and date of birth?", ["Full name", "Date of birth"]),
        ("Sure. Which city are you flying to, and what time?", ["City", "Time"]),
        ("Please tell me your postcode so that I can check.", ["Postcode"]),
        ("How many nights will you stay?", ["Number of nights"]),
        ("And your email, please?", ["Email"]),
        ("What can I do for you?", []),
        ("Would you like a refund or a replacement?", []),
        ("请问您的手机号是多少？", ["手机号"]),
        ("请提供姓名和身份证号。", ["姓名", "身份证号"]),
        ("您想看哪位医生？", ["医生"]),
        ("请问几位，几点到？", ["Number of people", "Time"]),
        ("请问有什么可以帮您？", []),
    ],
)
def test_a_question_names_what_it_asks_for(question, labels):
    with speaking("en"):
        assert details_asked_for(question) == labels


def test_two_questions_for_a_day_fill_two_variables():
    made = drawn(
        "Agent: When are you arriving?\nUser: May 5th\nAgent: And when do you leave?\nUser: May 9th\n"
        "Agent: Booked from May 5th to May 9th."
    )
    assert types(made) == {"Day": "date", "Day 2": "date"}
    assert talk(made, "June 1", "June 3")[1][-1] == "Booked from Monday 1 June to Wednesday 3 June."
