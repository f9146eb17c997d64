"""Ollama's own chat endpoint. Its OpenAI-compatible one takes no context size, and cuts a long prompt."""

import json
from collections.abc import Iterator
from typing import Any

from designer.values import Document
from simulator.llm.connection import within
from simulator.llm.context_size import tokens_between
from simulator.llm.failures import CallError
from simulator.llm.service import Service

_SMALLEST_CONTEXT = 8192
_SECONDS_TO_GREET = 2
_GREETING = "Ollama is running"  # not shown


def is_ollama(service: Service, seconds: float) -> bool | None:
    """Whether the server greets as Ollama does, or None if it does not answer."""
    import httpx2
    import openai

    def greets(client: Any) -> bool:
        try:
            return bool(_at_root(client, service).get("/", cast_to=httpx2.Response).text == _GREETING)
        except openai.APIStatusError:
            return False

    if service.is_hosted or not service.base_url.endswith("/v1"):
        return False
    try:
        return within(service, min(seconds, _SECONDS_TO_GREET), greets)
    except CallError:
        return None


def context_for(messages: list[dict[str, str]], reply_tokens: int) -> int:
    """A power of two, because Ollama reloads the model for each new size. It caps this at the model's own."""
    needed = tokens_between(messages)[1] + reply_tokens
    return max(_SMALLEST_CONTEXT, 1 << needed.bit_length())


def chat(client: Any, service: Service, request: Document, context: int) -> Iterator[Document]:
    """Sends an OpenAI-style request, and gives the reply as OpenAI-style chunks."""
    import httpx2

    body = {
        "model": service.model.strip(),
        "messages": request["messages"],
        "options": {"num_ctx": context},
        "think": False,
        # An error in place of a cut prompt, and a stop in place of forgetting the prompt while replying.
        "truncate": False,
        "shift": False,
    }
    if form := request.get("response_format"):
        body["format"] = form["json_schema"]["schema"] if "json_schema" in form else "json"
    response = _at_root(client, service).post("/api/chat", body=body, cast_to=httpx2.Response, stream=True)
    for line in map(json.loads, filter(None, response.iter_lines())):
        message = line.get("message", {})
        delta = {"content": message.get("content"), "reasoning": message.get("thinking")}
        yield {
            "error": line.get("error"),
            "choices": [
                {"delta": delta, "finish_reason": line.get("done") and line.get("done_reason", "stop")}
            ],
            "usage": {
                "prompt_tokens": line.get("prompt_eval_count"),
                "completion_tokens": line.get("eval_count"),
            },
        }


def _at_root(client: Any, service: Service) -> Any:
    return client.with_options(base_url=service.base_url.removesuffix("/v1"))
