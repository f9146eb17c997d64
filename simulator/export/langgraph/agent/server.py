"""The agent over HTTP: `python -m agent.server`. The README describes the requests."""

import argparse
import asyncio
import os
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hmac import compare_digest
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any
from uuid import uuid4
from weakref import WeakValueDictionary

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, StringConstraints, ValidationError

from designer.values import to_json
from simulator.export.langgraph.agent.faults import Caught
from simulator.export.langgraph.agent.runtime import Agent
from simulator.export.langgraph.agent.runtime.store import RequestError, Store, Turn

MAX_BODY_BYTES = 1_000_000
MAX_BATCH_INPUTS = 100
# Turns that run at once: in all, and of one batch, which so leaves room for live users.
MAX_TURNS_AT_ONCE = 16
MAX_BATCH_TURNS_AT_ONCE = 4

Key = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^/\x00-\x1f]*$")]


class BatchInput(Turn):
    key: Key = Field(default_factory=lambda: str(uuid4()))


class Batch(BaseModel):
    # Each is validated by itself, so that a bad one fails alone.
    inputs: Annotated[list[Any], Field(max_length=MAX_BATCH_INPUTS)]


class Turns:
    """Plays turns on worker threads. Those of one key go one at a time, in the order of their arrival."""

    def __init__(self, store: Store) -> None:
        self._store, self._workers = store, ThreadPoolExecutor(MAX_TURNS_AT_ONCE)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def play(self, key: str, turn: Turn) -> dict[str, Any]:
        # Shielded, because a cancelled request would free the key while its thread still runs.
        return await asyncio.shield(self._play(key, turn))

    async def _play(self, key: str, turn: Turn) -> dict[str, Any]:
        async with self._locks.setdefault(key, asyncio.Lock()):
            with Caught(f"A turn of {key}") as caught:
                try:
                    return await asyncio.wrap_future(self._workers.submit(self._store.play, key, turn))
                except RequestError as error:
                    refusal = error
        if caught.name:
            raise RequestError(500, f"the turn raised {caught.name}; the server's log has the details")
        raise refusal

    async def play_batch(self, inputs: list[Any]) -> list[dict[str, Any]]:
        results: list[dict[str, Any]] = [{} for _ in inputs]
        by_key: dict[str, list[tuple[int, BatchInput]]] = {}
        for place, given in enumerate(inputs):
            try:
                turn = BatchInput.model_validate(given)
                by_key.setdefault(turn.key, []).append((place, turn))
            except ValidationError as error:
                results[place] = {"status": 422, "detail": _in_words(error.errors())}
        slots = asyncio.Semaphore(MAX_BATCH_TURNS_AT_ONCE)

        async def play_in_order(key: str) -> None:
            async with slots:
                for place, turn in by_key[key]:
                    try:
                        results[place] = {"status": 200, **await self.play(key, turn)}
                    except RequestError as error:
                        results[place] = {"status": error.status, "key": key, "detail": error.detail}

        await asyncio.gather(*map(play_in_order, by_key))
        return results


def create_app(store: Store, token: str = "") -> FastAPI:
    # The documentation pages would load scripts from another host.
    app = FastAPI(title="Agent", docs_url=None, redoc_url=None, max_body_size=MAX_BODY_BYTES)
    turns = Turns(store)

    @app.middleware("http")
    async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
        if token and not _has_token(request, token):
            detail = "send the header Authorization: Bearer <token>"
            return _json({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        if not token and not _is_local(request):
            return _json({"detail": "without AGENT_TOKEN, only programs on this machine are served"}, 403)
        return await proceed(request)

    @app.exception_handler(RequestError)
    def refuse(request: Request, error: RequestError) -> Response:
        return _json({"detail": error.detail}, error.status)

    @app.exception_handler(RequestValidationError)
    def refuse_invalid(request: Request, error: RequestValidationError) -> Response:
        if "json" not in request.headers.get("content-type", ""):
            return _json({"detail": "send JSON, with the header Content-Type: application/json"}, 415)
        return _json({"detail": _in_words(error.errors())}, 422)

    @app.post("/conversations/{key}/turns")
    async def play_turn(key: Key, turn: Turn) -> Response:
        return _json(await turns.play(key, turn))

    @app.get("/conversations/{key}")
    def read_conversation(key: str) -> Response:
        return _json(store.read(key))

    @app.post("/batch")
    async def play_batch(batch: Batch) -> Response:
        return _json({"results": await turns.play_batch(batch.inputs)})

    return app


def _json(content: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(to_json(content).encode(errors="replace"), status, headers, "application/json")


def _in_words(errors: Sequence[Any]) -> str:
    """Without the input, which may hold a secret."""
    return "; ".join(f"{'.'.join(map(str, each['loc'])) or 'input'}: {each['msg']}" for each in errors[:10])


def _has_token(request: Request, token: str) -> bool:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    return compare_digest(given.strip().encode("latin-1"), token.encode()) and scheme.lower() == "bearer"


def _is_local(request: Request) -> bool:
    """A web page can reach a loopback port too, but then names its own site as the Origin or the Host."""
    host = request.headers.get("host", "")
    name, _, port = host.rpartition(":")
    return (
        _is_loopback((name if port.isdigit() else host).strip("[]"))
        and request.headers.get("origin", f"http://{host}") == f"http://{host}"
        and request.client is not None
        and _is_loopback(request.client.host)
    )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def main(build_graph: Callable[[Any], Any], agent: Agent, arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m agent.server", description="Serves the agent over HTTP.")
    parser.add_argument("--host", default="127.0.0.1", help="any but a loopback address needs AGENT_TOKEN")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", type=Path, default=Path("conversations.sqlite"))
    options, token = parser.parse_args(arguments), os.environ.get("AGENT_TOKEN", "").strip()
    if not token and not _is_loopback(options.host):
        parser.error(f"other machines can reach --host {options.host!r}, so set AGENT_TOKEN to a secret")
    if not 0 <= options.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    try:
        store = Store(build_graph, agent, options.database)
    except (OSError, sqlite3.Error) as error:
        parser.error(f"cannot use the database {options.database}: {error}")
    with closing(store):
        uvicorn.run(create_app(store, token), host=options.host, port=options.port)
