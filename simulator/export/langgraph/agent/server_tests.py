"""The server, on a real SQLite file. These tests hold whatever the agent says."""

import json
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import pytest

pytest.importorskip("fastapi", reason='needs pip install -e ".[dev]"')
pytest.importorskip("langgraph.checkpoint.sqlite", reason='needs pip install -e ".[dev]"')

from fastapi.testclient import TestClient

from simulator.export.langgraph.agent import server
from simulator.export.langgraph.agent.runtime.store import Store, Turn

TURNS = "/conversations/ann/turns"
Serve = Callable[..., TestClient]


@pytest.fixture
def serve(chat: Any, agent: Any, tmp_path: Path) -> Iterator[Serve]:
    """Starts a server, always on the same file. `chat` puts the mocks in place of the tools."""

    def start(token: str = "", caller: str = "127.0.0.1") -> TestClient:
        store = stack.enter_context(closing(Store(chat.graph.builder.compile, agent, tmp_path / "db")))
        client = TestClient(server.create_app(store, token), "http://127.0.0.1:8000", client=(caller, 1))
        return stack.enter_context(client)

    with ExitStack() as stack:
        yield start


class Overlaps:
    """Stands in for a turn, and notes which keys were being played as each one began."""

    def __init__(self, patch: pytest.MonkeyPatch, wait_for: int) -> None:
        self.seen: list[list[str]] = []
        self._playing: list[str] = []
        self._wait_for, self._changed = wait_for, threading.Condition()
        patch.setattr(Store, "play", self.play)

    def play(self, key: str, turn: Turn) -> dict[str, Any]:
        with self._changed:
            self._playing.append(key)
            self.seen.append(list(self._playing))
            self._changed.notify_all()
            self._changed.wait_for(lambda: max(map(len, self.seen)) >= self._wait_for, timeout=10)
            # Time for a turn that should be waiting to barge in.
            self._changed.wait(0.02)
            self._playing.remove(key)
        if turn.text == "fail":
            raise OSError("the disk is full")
        return {"key": key, "said": [turn.text]}


def test_a_conversation_goes_on_after_a_restart_as_it_would_have_without(serve: Serve, chat: Any) -> None:
    for body in ({}, {"text": "hello"}, {"text": "yes"}):
        expected = chat.graph.invoke({"messages": list(body.values())}, chat.config)
        got = serve().post(TURNS, json=body).json()
        assert (got["said"], got["outcome"]) == (expected["said"], expected["outcome"])
        assert serve().get("/conversations/ann").json() == got
    assert serve().get("/conversations/bo").status_code == 404


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_database(serve: Serve, tmp_path: Path) -> None:
    serve().post(TURNS, json={})
    assert {file.stat().st_mode & 0o777 for file in tmp_path.glob("db*")} == {0o600}


def test_turns_of_one_key_never_overlap(serve: Serve, monkeypatch: pytest.MonkeyPatch) -> None:
    client, overlaps = serve(), Overlaps(monkeypatch, wait_for=2)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda key: client.post(f"/conversations/{key}/turns", json={}), "aaaabbbb"))
    assert [each.status_code for each in answers] == [200] * 8
    assert max(map(len, overlaps.seen)) == 2
    assert all(len(keys) == len(set(keys)) for keys in overlaps.seen)


def test_a_batch_is_bounded_and_keeps_its_order(serve: Serve, monkeypatch: pytest.MonkeyPatch) -> None:
    overlaps = Overlaps(monkeypatch, wait_for=server.MAX_BATCH_TURNS_AT_ONCE)
    inputs = [{"key": str(number % 9), "text": str(number)} for number in range(20)]
    results = serve().post("/batch", json={"inputs": inputs}).json()["results"]
    assert [each["said"] for each in results] == [[each["text"]] for each in inputs]
    assert max(map(len, overlaps.seen)) == server.MAX_BATCH_TURNS_AT_ONCE


def test_an_input_of_a_batch_fails_alone(serve: Serve, monkeypatch: pytest.MonkeyPatch) -> None:
    client = serve()
    inputs = [{}, {"txet": "hi"}, 5, {"key": "new", "reply": {"wait": 1}}, {"text": "hi"}]
    results = client.post("/batch", json={"inputs": inputs}).json()["results"]
    assert [each["status"] for each in results] == [200, 422, 422, 404, 200]
    assert results[0]["key"] != results[4]["key"]

    Overlaps(monkeypatch, wait_for=1)
    monkeypatch.setattr("agent.faults.report", lambda *_: None)
    inputs = [{"key": "ann", "text": text} for text in ("fail", "hi")]
    results = client.post("/batch", json={"inputs": inputs}).json()["results"]
    assert [each["status"] for each in results] == [500, 200]


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        (TURNS, {"text": ["private"]}, 422, "body.text"),
        (TURNS, {"text": "private" * 400}, 422, "at most 2000"),
        (TURNS, {"text": "a", "reply": {"wait": 1}}, 422, "not both"),
        (TURNS, {"values": {"no such": "private"}}, 422, "no variable no such"),
        (TURNS, {"reply": {"pick": json.loads("[" * 99 + "]" * 99)}}, 422, "too deep"),
        (TURNS, {"reply": {"wait": 1}}, 404, "no conversation ann"),
        (TURNS, {"text": "a" * server.MAX_BODY_BYTES}, 413, ""),
        (f"/conversations/{'k' * 201}/turns", {}, 422, "path.key"),
        ("/batch", {"inputs": [{}] * (server.MAX_BATCH_INPUTS + 1)}, 422, "at most"),
    ],
    ids=range(9),
)
def test_a_bad_request_is_told_why(serve: Serve, path: str, body: Any, status: int, words: str) -> None:
    client = serve()
    answer = client.post(path, json=body)
    assert (answer.status_code, words in answer.text, "private" in answer.text) == (status, True, False)
    assert client.get("/conversations/ann").status_code == 404


def test_without_a_token_other_machines_and_web_pages_are_refused(serve: Serve) -> None:
    client = serve()
    for host in ("shop.example", "127.0.0.1.shop.example:8000", ""):
        assert client.post(TURNS, json={}, headers={"Host": host}).status_code == 403
    for origin in ("https://shop.example", "null", "http://127.0.0.1:3000"):
        assert client.post(TURNS, json={}, headers={"Origin": origin}).status_code == 403
    assert serve(caller="192.0.2.1").post(TURNS, json={}).status_code == 403
    for host in ("localhost:8000", "[::1]:8000", "[::1]", "127.0.0.1"):
        assert client.post(TURNS, json={}, headers={"Host": host}).status_code == 200


def test_with_a_token_every_request_needs_it(serve: Serve) -> None:
    client = serve(token="sesame")
    for wrong in ("", "Bearer ", "Bearer sesam", "Basic sesame"):
        assert client.post(TURNS, json={}, headers={"Authorization": wrong}).status_code == 401
    assert client.get("/openapi.json").status_code == 401
    headers = {"Authorization": "Bearer sesame", "Host": "shop.example"}
    assert client.post(TURNS, json={}, headers=headers).status_code == 200


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "shop.example"])
def test_it_does_not_start_on_another_address_without_a_token(
    host: str, chat: Any, agent: Any, monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    started = []
    monkeypatch.setattr("uvicorn.run", lambda app, host, port: started.append(host))
    arguments = ["--host", host, "--database", str(tmp_path / "db")]
    monkeypatch.setenv("AGENT_TOKEN", " ")
    with pytest.raises(SystemExit):
        server.main(chat.graph.builder.compile, agent, arguments)
    server.main(chat.graph.builder.compile, agent, arguments[2:])
    monkeypatch.setenv("AGENT_TOKEN", "sesame")
    server.main(chat.graph.builder.compile, agent, arguments)
    assert started == ["127.0.0.1", host]
