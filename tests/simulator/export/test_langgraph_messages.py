"""An exported project talks to chat clients, which send each message as ordinary input."""

import pytest
from langgraph.types import Command

from tests.building import design
from tests.simulator.export.exported_project import Thread, imported, transcript

pytestmark = pytest.mark.slow

BANK = """
    settings: {max_misses: 9}
    intents: {pay: {examples: [pay a bill]}}
    variables:
      name: {keep: true}
      amount: {type: money}
      pin: {label: PIN, secret: true, pattern: '[0-9]{6}', examples: ["000000"]}
    flow:
      states:
        who: {kind: ask, say: Who?, collect: [name], next: [{to: how_much}]}
        how_much: {kind: ask, say: "How much, {name}?", collect: [amount], next: [{to: check}]}
        check: {kind: ask, say: PIN?, collect: [pin], next: [{to: thanks}]}
        thanks: {say: Thanks., next: [{label: Today, to: sure}, {label: Next week, to: sure}]}
        sure: {kind: ask, say: "Shall I pay {amount}?", next: [{event: affirm, to: bank}]}
        bank: {kind: wait, next: [{event: paid, to: done}]}
        done: {kind: end, say: Paid.}
        photo: {kind: end, say: "Got {attachment}."}
      anywhere: [{event: attachment, to: photo}, {event: pay, to: sure, set: {amount: 9}}]
"""


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    with imported(design(BANK), tmp_path_factory.mktemp("bank")) as package:
        yield package


@pytest.fixture
def thread(agent):
    return Thread(agent)


def test_a_whole_conversation_by_messages_with_an_event_by_resume(thread):
    for text in ("hi", "Ann", "12.5", "swordfish", "482913", "soon", "next WEEK", "yes", "hello?"):
        result = thread.send(text)
        assert result["__interrupt__"][0].value["state"] == result["at"]
    result = thread.resume({"event": "paid"})
    said = [text for _, text in transcript(result)]
    assert said[:7] == ["hi", "Who?", "Ann", "How much, Ann?", "12.5", "PIN?", "••••"]
    assert said[8:] == [
        *("••••", "Thanks.\n\n- Today\n- Next week", "soon", "- Today\n- Next week"),
        *("next WEEK", "Shall I pay 12.50?", "yes", "hello?", "Paid."),
    ]
    assert [who for who, _ in transcript(result)] == ["human", "ai"] * 7 + ["human", "human", "ai"]
    assert (result["outcome"], result["name"], result["pin"]) == ("success", "Ann", "482913")

    again = thread.send("one more")
    assert (again["said"], again["amount"], again["misses"]) == (["How much, Ann?"], None, 0)


def test_messages_and_resumes_can_be_mixed(thread):
    thread.give({})
    thread.resume("Ann")
    thread.send("5")
    assert thread.give({})["said"] == []
    result = thread.give(Command(resume="482913", update={"messages": [("human", "482913")]}))
    assert [text for who, text in transcript(result) if who == "human"] == ["Ann", "5", "••••"]
    assert thread.send("Today")["said"] == ["Shall I pay 5?"]


@pytest.mark.parametrize("opener", ["hi", "Small talk", "yes", ""])
def test_a_first_message_is_no_answer_to_a_question_not_yet_seen(thread, opener):
    result = thread.send(opener)
    assert (result["said"], result["name"], result["misses"], result["refused"]) == (["Who?"], None, 0, "")


def test_a_first_message_that_asks_for_something_is_heard(thread):
    assert transcript(thread.send("pay a bill"))[1:] == [("ai", "Who?\n\nShall I pay 9?")]


def test_a_model_may_find_values_in_a_first_message(thread, monkeypatch):
    monkeypatch.setattr("agent.llm.ask_model", lambda *_: {"values": {"name": "Ann"}})
    assert thread.send("this is Ann")["said"] == ["Who?", "How much, Ann?"]


def test_several_messages_at_once_are_heard_in_order(thread):
    thread.give({})
    result = thread.send("Ann", "5", "482913")
    assert (result["name"], result["amount"], result["pin"]) == ("Ann", 5, "482913")
    assert [who for who, _ in transcript(result)] == ["ai", "human", "human", "human", "ai"]


def test_content_may_be_blocks(thread):
    thread.give({})
    assert thread.send([{"type": "text", "text": "Ann"}])["name"] == "Ann"
    assert thread.resume([{"type": "text", "text": "5"}])["amount"] == 5
    file = {"type": "file", "data": "AAAA", "metadata": {"filename": "bill.pdf"}}
    result = thread.send(["it is", {"type": "text", "text": "482913"}, file])
    assert result["said"] == ["Got bill.pdf."]
    assert result["messages"][-2].content == [{"type": "text", "text": "••••"}, file]


@pytest.mark.parametrize("with_ids", [True, False])
def test_a_client_may_send_its_whole_history_each_time(thread, with_ids):
    history = [{"role": "system", "content": "Be kind."}]
    for text in ("hi", "Ann", "5", "482913", "Today"):
        history.append({"role": "user", "content": text} | ({"id": f"m{len(history)}"} if with_ids else {}))
        result = thread.give({"messages": history})
        reply = result["messages"][-1]
        history.append(reply if with_ids else {"role": "assistant", "content": reply.text})
    assert (result["said"], result["turns"]) == (["Shall I pay 5?"], 3)
    assert "482913" not in repr(result["messages"])


def test_a_message_that_is_delivered_twice_is_heard_once_and_stays_masked(thread):
    thread.send("hi", "Ann", "5")
    for _ in range(2):
        result = thread.give({"messages": [{"role": "user", "content": "swordfish", "id": "m"}]})
    assert result["misses"] == 1
    assert "swordfish" not in repr(result["messages"])


def test_no_secret_is_left_in_the_messages_or_sent_to_a_model(thread, monkeypatch):
    sent = []
    monkeypatch.setattr("agent.llm.ask_model", lambda task, data: sent.append(data))
    result = thread.send("my PIN is four eight two nine one three, ok")
    assert transcript(result)[0] == ("human", "my PIN is ••••, ok")
    thread.send("Ann", "5")
    thread.resume({"text": "try 77-12", "values": {"pin": "7712"}})
    result = thread.send("482913", "Today", "was 48 29 13 right")
    typed = [text for who, text in transcript(result) if who == "human"]
    assert typed[3:] == ["••••", "••••", "Today", "was •••• right"]
    assert [each["message"] for each in sent] == [typed[0], "Ann", "5", typed[-1]]


def test_someone_else_gets_none_of_the_messages(thread):
    thread.send("hi", "Ann")
    result = thread.give({"someone_else": True, "messages": ["hello"]})
    assert (transcript(result), result["name"]) == ([("human", "hello"), ("ai", "Who?")], None)


def test_a_reply_is_streamed_once_and_whole(thread):
    streamed = thread.graph.stream({"messages": ["pay a bill"]}, thread.config, stream_mode="messages")
    assert [each.text for each, _ in streamed] == ["Who?\n\nShall I pay 9?"]


def test_the_input_schema_offers_messages(thread):
    assert "HumanMessage" in str(thread.graph.get_input_jsonschema()["properties"]["messages"])
