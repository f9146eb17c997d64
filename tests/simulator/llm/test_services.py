"""The ways in which real services differ, each played by the service on loopback."""

import json
import os
import re
from pathlib import Path
from typing import get_args

import pytest

from designer.errors import InputError
from simulator.drafting import draft_design
from simulator.llm import PRESETS, Consultation, Model, Service
from simulator.llm.client import Task
from simulator.llm.connection import proxy_for
from simulator.llm.connection_test import check_connection
from simulator.llm.context_size import was_cut
from simulator.llm.reasoning import off_switch
from tests.model_service import SocksProxy, as_ollama, fails, hangs, says, sends, streams
from tests.simulator.drafting.test_drafting import PARCELS

SCHEMA = {"type": "object", "properties": {"mood": {"type": "string"}}}
WORDS = Task("word", "Reply.", {}, lambda text: text)
JSON = Task("understand", "Reply.", {}, lambda reply: reply, SCHEMA)
PROCEDURE = "When a customer asks for a refund, look up the order first. " * 400


@pytest.fixture
def model(service):
    return Model(Service(service.url, "small", "sk-typed-0123456789"))


def ask(model, task, on_words=None):
    """The reply, or the reason why there is none."""
    consultation = Consultation(model, {task.job})
    return consultation.ask(task, on_words) or consultation.calls[-1].failure


def delta(finish=None, **fields):
    return {"choices": [{"delta": fields, "finish_reason": finish}]}


def test_the_openai_preset_has_no_shutdown_date_in_the_library():
    from openai.types.shared import chat_model

    deprecated = Path(chat_model.__file__).read_text(encoding="utf-8").partition("Deprecated values")[2]
    assert PRESETS["OpenAI"].model in get_args(chat_model.ChatModel)
    assert f'"{PRESETS["OpenAI"].model}"' not in deprecated


def test_the_schema_is_in_the_first_prompt_for_a_service_that_ignores_the_format(model, service):
    service.will(says({"mood": "calm"}))
    ask(model, JSON)
    [request] = service.requests
    assert request["response_format"]["type"] == "json_schema"
    assert json.dumps(SCHEMA) in request["messages"][0]["content"]


@pytest.mark.parametrize(
    ("reply", "mood"),
    [
        ('Maybe {"mood": "angry"}? No.\n</think>\n\n{"mood": "calm"}', "calm"),
        ('{"mood": "angry"} is wrong.</think>```json\n{"mood": "calm"}\n```', "calm"),
        ('<thought>{"mood": "angry"}</thought>{"mood": "calm"}', "calm"),
        ('{"mood": "they typed </think> here"}', "they typed </think> here"),
    ],
)
def test_json_is_read_from_after_the_reasoning(model, service, reply, mood):
    service.will(says(reply))
    assert ask(model, JSON) == {"mood": mood}


@pytest.mark.parametrize("opening", ["", "<think>"])
def test_streamed_reasoning_is_never_shown(model, service, opening):
    letters = [delta(content=letter) for letter in f"{opening}Hmm, rude.</think>\n\nSo sorry."]
    service.will(says({"mood": "calm"}), streams(*letters, delta("stop")))
    ask(model, JSON)
    for _ in range(2):
        shown = []
        assert ask(model, WORDS, shown.append) == "So sorry."
        assert "So" in shown
        assert all("So sorry.".startswith(words) for words in shown)


def test_words_stream_once_a_model_has_replied_without_reasoning(model, service):
    service.will(says("So sorry."))
    first, second = [], []
    assert [ask(model, WORDS, shown.append) for shown in (first, second)] == ["So sorry."] * 2
    assert (first, second[0]) == ([], "So")


def test_reasoning_in_a_part_of_its_own_is_left_out(model, service):
    parts = [{"type": "thinking", "thinking": [{"text": "Hmm."}]}, {"type": "text", "text": "Hello."}]
    service.will(streams(delta(content=parts), delta("stop")))
    assert ask(model, WORDS) == "Hello."


def test_azures_filter_chunks_are_passed_over_unless_they_block_the_reply(model, service):
    first = {"choices": [], "prompt_filter_results": [{"prompt_index": 0}], "usage": None}
    note = {"choices": [{"index": 0, "finish_reason": None, "content_filter_results": {}}]}
    hello = [first, delta(content="Hel"), note, {"choices": [{"delta": None}]}, {}, delta(content="lo.")]
    blocked = {"choices": [{"finish_reason": "content_filter"}]}
    service.will(streams(*hello, delta("stop"), note), streams(*hello, delta("stop"), blocked))
    assert [ask(model, WORDS), ask(model, WORDS)] == ["Hello.", "the model refused"]


@pytest.mark.parametrize(
    ("status", "said", "told"),
    [
        (429, "Quota exceeded.", "quota is used up (HTTP 429): Quota exceeded"),
        (400, "API key not valid: sk-typed-012", "the service did not accept the key (HTTP 400)"),
        (200, "Overloaded", "the service reported an error: Overloaded"),
    ],
)
@pytest.mark.parametrize("task", [WORDS, JSON], ids=["streamed", "whole"])
def test_geminis_errors_come_in_a_list(model, service, task, status, said, told):
    service.will(sends([{"error": {"code": status, "message": said}}], status=status))
    assert (ask(model, task).endswith(told), len(service.requests)) == (True, 1)


def asks_to_wait(**headers):
    return fails(429, "Slow down", **{name.replace("_", "-"): value for name, value in headers.items()})


def until(time):
    def answer(exchange):
        exchange.date_time_string = lambda: "Mon, 04 Jan 2027 10:00:00 GMT"
        asks_to_wait(Retry_After=f"Mon, 04 Jan 2027 {time} GMT")(exchange)

    return answer


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr("simulator.llm.client.sleep", (taken := []).append)
    return taken


@pytest.mark.parametrize(
    ("busy", "seconds"),
    [
        (asks_to_wait(Retry_After="2"), 2),
        (asks_to_wait(Retry_After="0"), 0),
        (asks_to_wait(retry_after_ms="250", Retry_After="1"), 0.25),
        (until("10:00:03"), 3),
        (until("09:00:00"), 0),
        (fails(503, **{"Retry-After": "1.5"}), 1.5),
        (sends([{"error": {"details": [{"links": []}, {"retryDelay": "4s"}]}}], status=429), 4),
    ],
)
def test_a_short_wait_is_honoured(model, service, pauses, busy, seconds):
    service.will(busy, says("Hello."))
    assert (ask(model, WORDS), pauses) == ("Hello.", [seconds])


@pytest.mark.parametrize(
    ("busy", "ending", "requests"),
    [
        (asks_to_wait(Retry_After="45"), "Slow down; it asks to wait 45 s", 1),
        (until("11:00:00"), "; it asks to wait 60 min", 1),
        (asks_to_wait(Retry_After="1"), "; it asks to wait 1 s", 3),
        *((asks_to_wait(Retry_After=odd), "Slow down", 1) for odd in ("soon", "-1", "nan", "inf")),
    ],
)
def test_a_long_or_repeated_wait_is_told(model, service, pauses, busy, ending, requests):
    service.will(busy)
    assert ask(model, WORDS).endswith(ending)
    assert (len(service.requests), len(pauses)) == (requests, requests - 1)


@pytest.fixture
def proxy(service, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    service.will(says("Hello."))
    running = SocksProxy(service)
    yield running
    running.stop()


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy_carries_all_but_loopback(model, proxy, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.address}/")
    assert (ask(model, WORDS), proxy.hosts) == ("Hello.", [])
    assert ask(Model(Service("http://models.test/v1", "small")), WORDS) == "Hello."
    assert set(proxy.hosts) == {"models.test"}


def test_which_addresses_have_a_proxy(proxy, monkeypatch):
    monkeypatch.setenv("http_proxy", proxy.address)
    monkeypatch.setenv("no_proxy", "inside.test, *.office.test,192.0.2.0/24")
    local = [
        "localhost:1",
        "LOCALHOST.",
        "a.localhost",
        "127.8.0.1",
        "[::1]:1",
        "[::ffff:127.0.0.1]",
        "0.0.0.0",
    ]
    exempt = ["a.inside.test:1", "a.office.test", "192.0.2.7"]
    assert {proxy_for(f"http://{host}/v1") for host in local + exempt} == {None}
    outside = ["localhost.test", "127.0.0.1.test", "notlocalhost", "198.51.100.1"]
    assert {proxy_for(f"http://{host}/v1") for host in outside} == {f"http://{proxy.address}"}


def test_a_proxy_at_fault_is_blamed_without_its_password(proxy, monkeypatch):
    proxy.stop()
    for scheme, told in {"socks5": "through this computer's proxy", "socks4": "proxy cannot be used"}.items():
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://ann:hunter2@{proxy.address}")
        failure = ask(Model(Service("http://models.test/v1", "small")), WORDS)
        assert (told in failure, "hunter2" in failure) == (True, False)


def test_each_hosted_preset_turns_reasoning_off_in_its_own_way():
    assert [off_switch(PRESETS[name]) for name in ("OpenAI", "DeepSeek", "Qwen")] == [
        {"reasoning_effort": "none"},
        {"thinking": {"type": "disabled"}},
        {"enable_thinking": False},
    ]
    assert off_switch(Service(PRESETS["Qwen"].url, "deepseek-v4")) == {"enable_thinking": False}


@pytest.mark.parametrize(("refusals", "said"), [(0, ""), (1, "Unknown field: thinking"), (3, "Bad request")])
def test_the_switch_is_sent_unless_it_has_been_refused(service, refusals, said):
    model = Model(Service(service.url, "deepseek-flash"))
    service.will(*[fails(400, said)] * refusals, says({"mood": "calm"}))
    assert [ask(model, JSON), ask(model, JSON)] == [{"mood": "calm"}] * 2
    assert service.requests[0]["thinking"] == {"type": "disabled"}
    assert [("thinking" in r, r["response_format"]["type"]) for r in service.requests[refusals:]] == [
        (not refusals, "json_schema")
    ] * 2


def test_a_model_that_thinks_anyway_is_said_to(model, service):
    service.will(
        says("<think>\n\n</think>ready"),
        streams(delta(reasoning_content="Hm"), delta("stop", content="ok")),
        hangs,
    )
    assert "thinks" not in check_connection(model)
    assert "It thinks before it answers" in check_connection(model)
    model.seconds = 0.2
    assert "because it thinks first" in ask(model, JSON)


def test_ollama_is_given_room_for_a_draft_and_keeps_it(model, service):
    as_ollama(service, PARCELS)
    assert draft_design(model, PROCEDURE).design.flow.states
    assert ask(model, WORDS) == json.dumps(PARCELS)
    drafting, wording = service.requests
    assert (drafting["options"], wording["options"]) == ({"num_ctx": 32_768},) * 2
    assert (drafting["think"], drafting["shift"], "boxes" in drafting["format"]["properties"]) == (
        False,
        False,
        True,
    )
    assert service.fetched == ["/"]


def test_a_text_that_ollamas_model_cannot_hold_is_refused(model, service):
    as_ollama(service, PARCELS, longest_context=8192)
    with pytest.raises(InputError, match="longer than the model can read at once"):
        draft_design(model, PROCEDURE)
    assert len(service.requests) == 1


@pytest.mark.parametrize("count", [2048, 2050, 4096, 4095, 3000])
def test_a_draft_from_a_cut_prompt_is_refused(model, service, count):
    service.will(says(PARCELS, usage={"prompt_tokens": count, "completion_tokens": 900}))
    with pytest.raises(InputError, match=re.escape(f"read only {count:,} tokens")):
        draft_design(model, PROCEDURE)


@pytest.mark.parametrize(
    ("text", "count", "by_ollama", "cut"),
    [
        ("word " * 4000, 4400, False, False),
        ("word " * 4000, 37, False, False),
        ("word " * 4000, 2345, True, True),
        ("word " * 3000, 4096, False, True),
        ("word " * 3000, 4098, False, False),
        ("word " * 3000, 4098, True, True),
        ("退款" * 3000, 3600, True, False),
        ("退款" * 3000, 4096, False, True),
    ],
    ids=lambda value: len(value) if isinstance(value, str) else None,
)
def test_a_low_count_alone_is_not_a_cut(text, count, by_ollama, cut):
    assert was_cut([{"content": text}], count, by_ollama) == cut
