"""In an exported project, no fault wedges a thread, or loses or replaces a message."""

import json
import sys
import threading
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.building import design
from tests.simulator.export.exported_project import Thread, imported, transcript

pytestmark = pytest.mark.slow

SHOP = """
    settings: {max_misses: 9}
    intents: {refund: {examples: [money back]}}
    variables:
      order: {pattern: '[0-9]{4}'}
      amount: {type: money, min: 1}
      receipt: {type: record}
      pin: {secret: true, initial: "482913", examples: ["482913"]}
    capabilities:
      find: {fallback: archive}
      archive: {}
      pay:
        outcomes: {paid: {set: {receipt: {id: 7}}}, busy: {kind: error}}
        retry: {outcomes: [busy], waits: [0]}
    flow:
      states:
        hello: {kind: ask, say: Hello., next: [{event: refund, to: details}]}
        details:
          {kind: ask, say: Which order?, instruction: Ask., collect: [order, amount], next: [{to: find}]}
        find: {kind: call, use: [find], next: [{event: error, to: down}, {to: sure}]}
        down: {kind: ask, say: Try again?, next: [{event: affirm, to: find}]}
        sure: {kind: ask, say: Pay?, next: [{event: affirm, to: pay}]}
        pay: {kind: call, use: [pay], next: [{event: ok, when: amount > 0, to: bank}]}
        bank: {kind: wait, next: [{event: done, to: end}]}
        end: {kind: end}
"""
ORDER = {"intent": "refund", "values": {"order": "1001", "amount": 5}}
MEANING = json.dumps(ORDER)
APOLOGY = "Sorry, something went wrong on my side."


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    with imported(design(SHOP), tmp_path_factory.mktemp("shop")) as package:
        yield package


@pytest.fixture
def thread(agent):
    thread = Thread(agent)
    thread.give({})
    return thread


def fail(*_):
    raise OSError("no luck with 482913")


def completion(content):
    return 200, json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]})


@pytest.fixture
def service(monkeypatch):
    """Gives its `answers` in turn, then 401. An answer of None never comes."""
    done = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            answer = server.answers.pop(0) if server.answers else (401, '{"error": "bad key sk-sesame"}')
            if answer is None:
                done.wait()
                return
            self.send_response(answer[0])
            self.send_header("Content-Type", "text/html" if answer[1][0] == "<" else "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(answer[1].encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answers = [], []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        for name, value in {"LLM_MODEL": "any", "OPENAI_API_KEY": "sk-sesame", "no_proxy": "*"}.items():
            monkeypatch.setenv(name, value)
        yield server
        done.set()
        server.shutdown()


@pytest.mark.parametrize(
    "answers",
    [
        [(500, "{}")] * 2,
        [(401, '{"error": "bad key sk-sesame"}')],
        [(200, "<html>Sign in</html>")],
        [(200, '{"error": {"message": "busy"}}')],
        [(200, '{"choices": [')],
        [completion(None)],
        [completion('{"intent": "refund", "values": {"order": "1001"}, "uns')],
        [completion(f"<think>Perhaps {MEANING}")],
        [None, None],
    ],
    ids=["down", "key", "html", "no_choices", "broken", "refusal", "cut", "only_reasoning", "timeout"],
)
def test_after_a_model_fails_the_next_message_is_heard_as_itself(
    thread, service, monkeypatch, caplog, answers
):
    if None in answers:
        monkeypatch.setattr("agent.llm._SECONDS_FOR_A_TRY", 0.1)
    service.answers += answers
    assert thread.resume("first")["misses"] == 1
    monkeypatch.setattr("agent.llm._SECONDS_FOR_A_TRY", 30)
    service.answers[:] = [completion(MEANING)]
    result = thread.resume("second")
    assert json.loads(service.requests[-1]["messages"][1]["content"])["message"] == "second"
    assert (result["at"], result["order"]) == ("sure", "1001")
    assert [text for who, text in transcript(result) if who == "human"] == ["first", "second"]
    assert "The model failed" in caplog.text
    assert "sk-sesame" not in caplog.text


def test_without_the_model_a_message_is_read_literally_and_the_designs_words_are_said(thread, service):
    assert thread.resume("money back")["said"] == ["Which order?"]
    assert len(service.requests) == 2


def test_the_schema_is_in_the_prompt_and_a_service_needs_no_json_mode(thread, service):
    service.answers += [
        (400, '{"error": "no response_format"}'),
        completion([{"type": "text", "text": MEANING}]),
    ]
    assert thread.resume("anything")["amount"] == 5
    assert ["response_format" in each for each in service.requests] == [True, False]
    rules = service.requests[1]["messages"][0]["content"]
    schema = json.JSONDecoder().raw_decode(rules.partition("JSON Schema: ")[2])[0]["properties"]
    assert "refund" in schema["intent"]["enum"]
    assert schema["values"]["properties"] == {"order": {"type": "string"}, "amount": {"type": "number"}}


@pytest.mark.parametrize(
    "wrapping",
    [
        "```json\n@\n```",
        "Sure! For {order}:\n```\n@\n```\nAnything else {at all}?",
        '<think>Not {"intent": "quit"}.</think>\n@',
        'It could be {"intent": "quit\n</think>\n\n```json\n@\n```',
        '<Thinking>{</Thinking>@<think>or {"intent": "quit"}',
        'The schema is {"type": "object"}, so: @',
        "[@]",
    ],
)
def test_json_is_found_among_fences_remarks_and_reasoning(agent, wrapping):
    assert agent.llm.json_object_in(wrapping.replace("@", MEANING)) == ORDER


def test_a_tag_inside_a_value_is_not_reasoning(agent):
    assert agent.llm.json_object_in('{"text": "a </think> b"}') == {"text": "a </think> b"}


@pytest.mark.parametrize(
    ("odd", "order", "amount"),
    [
        ({"values": None, "unsure": None, "also": None, "emotion": None}, None, None),
        ({"values": [1], "unsure": "x", "also": {"a": 1}, "emotion": "high"}, None, None),
        ({"values": {"order": 1001, "amount": float("nan")}, "emotion": float("inf")}, "1001", None),
        ({"values": {"order": "", "amount": "12.50", "other": 1}, "emotion": 7}, None, Decimal("12.5")),
        ({"values": {"order": {"a": [None]}, "amount": 10**30}, "also": [[], None]}, None, 10**30),
    ],
)
def test_what_is_usable_in_an_odd_answer_is_used(thread, monkeypatch, odd, order, amount):
    monkeypatch.setattr("agent.llm.ask_model", lambda *_: {"intent": "refund", **odd})
    result = thread.resume("anything")
    assert [result[name] for name in ("at", "order", "amount", "emotion")] == ["details", order, amount, 0]


def test_null_in_a_reply_is_as_good_as_nothing(thread):
    assert thread.resume({"intent": "refund", "values": None, "also": None})["at"] == "details"


def test_a_bad_reply_is_refused_and_changes_nothing(thread):
    before = thread.resume(ORDER)
    bad = [{"values": {"amount": float("nan")}}, {"wait": -1}, {"wait": float("inf")}, {"txet": "yes"}]
    bad += [{"text": 5}, {"intent": ["affirm"]}, [1], {"choose": [{}]}, {"override": {"set": {"amount": 0}}}]
    for reply in bad:
        result = thread.resume(reply)
        assert result["refused"], reply
        assert (result["kernel_state"], result["messages"]) == (before["kernel_state"], before["messages"])
    assert thread.resume("yes")["at"] == "bank"
    for values in ({"amount": "much"}, {"amuont": 5}):
        assert "am" in thread.resume({"event": "done", "set": values})["refused"]
    assert thread.resume({"event": "done", "set": None})["outcome"] == "success"


@pytest.mark.parametrize("bad", [{"hours_away": "long"}, {"hours_away": float("nan")}])
def test_a_bad_input_is_refused_and_changes_nothing(thread, bad):
    thread.resume(ORDER)
    assert thread.give(bad)["refused"]
    assert thread.resume("yes")["at"] == "bank"


@pytest.mark.parametrize("bad", [{"began": "today"}, {"channel": "pigeon"}, {"usual": 3}])
def test_after_a_bad_first_input_the_thread_can_start_again(agent, bad):
    thread = Thread(agent)
    assert thread.give(bad)["outcome"] == "stuck"
    assert thread.send("money back")["at"] == "details"


@pytest.mark.parametrize("broken", ["agent.llm.understand", "agent.routers.after_hello"])
def test_an_exception_while_a_message_is_read_refuses_only_that_message(agent, thread, broken):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*((agent.nodes.hello, "then") if "routers" in broken else (broken,)), fail)
        result = thread.resume("money back")
    assert (result["refused"], result["turns"]) == ("reading the reply raised OSError", 0)
    assert transcript(result)[1:] == [("human", "money back"), ("ai", APOLOGY)]
    result = thread.resume(ORDER)
    assert (result["refused"], result["at"]) == ("", "sure")


@pytest.mark.parametrize("tool", [fail, lambda s: "no such outcome", lambda s: None, lambda s: []])
def test_a_broken_tool_takes_its_fallback_and_then_the_error_arrow(agent, thread, caplog, tool):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(agent.tools.find, "run", tool)
        patch.setattr(agent.tools.archive, "run", fail)
        result = thread.resume(ORDER)
    assert (result["at"], result["call_counts"]) == ("down", {"find": 1, "archive": 1})
    assert "no luck with ••••" in caplog.text
    result = thread.resume("yes")
    assert (result["at"], result["order"]) == ("sure", "1001")


def test_a_tool_that_raises_is_not_retried_and_its_writes_are_dropped(agent, thread, monkeypatch):
    monkeypatch.setattr(agent.tools.pay, "run", lambda s: fail(setattr(s, "receipt", {"id": 1})))
    thread.resume(ORDER)
    result = thread.resume("yes")
    assert (result["outcome"], result["call_counts"]["pay"], result["receipt"]) == ("stuck", 1, None)
    assert transcript(result)[-1] == ("ai", APOLOGY)
    assert thread.send("money back")["at"] == "details"


def test_an_exception_after_a_tool_ends_the_conversation_and_keeps_what_it_wrote(agent, thread, monkeypatch):
    monkeypatch.setattr(agent.nodes.pay, "then", fail)
    thread.resume(ORDER)
    result = thread.resume("yes")
    assert (result["outcome"], result["reason"], result["receipt"]) == (
        "stuck",
        "pay raised OSError",
        {"id": 7},
    )


def test_a_value_that_cannot_be_saved_ends_the_conversation_and_not_the_thread(agent, thread, monkeypatch):
    monkeypatch.setattr(agent.tools.pay, "run", lambda s: setattr(s, "receipt", {"id": object}) or "paid")
    thread.resume(ORDER)
    assert thread.resume("yes")["reason"] == "pay raised TypeError"
    assert thread.send("money back")["at"] == "details"


def test_a_message_after_a_cancelled_run_finishes_that_run_and_is_no_answer_to_its_question(agent, thread):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(agent.tools.find, "run", sys.exit)
        thread.resume(ORDER)
    result = thread.send("yes")
    assert (result["said"], result["order"]) == (["Pay?"], "1001")
    assert thread.send("yes")["at"] == "bank"


def test_a_conversation_at_a_state_that_has_since_been_removed_can_start_again(agent, thread, monkeypatch):
    thread.resume(ORDER)
    monkeypatch.delitem(agent.graph.driver.agent.nodes, "sure")
    assert thread.send("yes")["outcome"] == "stuck"
    assert thread.send("money back")["at"] == "details"
