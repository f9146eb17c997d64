"""One chat request to an LLM service, and reading its reply, streamed or whole."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from designer.i18n import tr
from designer.values import Document
from simulator.llm import ollama
from simulator.llm.connection import within
from simulator.llm.context_size import was_cut
from simulator.llm.failures import WEB_PAGE, CallError, detail, reported, without_key
from simulator.llm.service import Service

MAX_REPLY_LENGTH = 20_000


@dataclass
class Reply:
    """A reply, filled in as it streams so that the part before a failure is on record."""

    text: str = ""
    tokens_in: int | None = None
    tokens_out: int | None = None
    # Whether the service sent or counted reasoning, apart from the text.
    reasoned: bool = False
    abandoned: bool = False


def complete(
    service: Service,
    request: Document,
    seconds: float,
    reply: Reply,
    on_words: Callable[[str], None] | None,
    ollama_context: int | None,
) -> None:
    def ask(client: Any) -> None:
        if ollama_context:
            chunks: Iterable[Any] = ollama.chat(client, service, request, ollama_context)
        else:
            chunks = _chat(client, service, request)
        _read(service, request, chunks, reply, on_words)

    try:
        within(service, seconds, ask)
    finally:
        reply.abandoned = True


def _chat(client: Any, service: Service, request: Document) -> Iterable[Any]:
    """The reply's chunks as plain JSON, since few services keep to the library's types."""
    import httpx2
    import openai

    body = {"model": service.model.strip(), **request}
    response = client.post("/chat/completions", body=body, cast_to=httpx2.Response, stream=True)
    if "event-stream" in response.headers.get("content-type", ""):
        return openai.Stream(cast_to=object, response=response, client=client)
    if response.read().lstrip().startswith(b"<"):
        raise CallError(tr(WEB_PAGE))
    whole = response.json()
    if request.get("stream") and isinstance(whole, dict) and not (whole.get("choices") or whole.get("error")):
        raise CallError(tr("the service did not stream"), "rejection")
    return [whole]


def _read(
    service: Service,
    request: Document,
    chunks: Iterable[Any],
    reply: Reply,
    on_words: Callable[[str], None] | None,
) -> None:
    """Accumulates streamed chunks into `reply`. A whole reply counts as a stream of one chunk."""
    text, finish, by_ollama = "", None, False
    for chunk in chunks:
        if reply.abandoned:
            return
        if isinstance(chunk, list) or chunk.get("error"):
            raise reported(service, chunk)
        by_ollama |= chunk.get("system_fingerprint") == "fp_ollama"
        if usage := chunk.get("usage"):
            counts = (usage.get("prompt_tokens"), usage.get("completion_tokens"))
            reply.tokens_in, reply.tokens_out = (count if type(count) is int else None for count in counts)
            reply.reasoned |= bool((usage.get("completion_tokens_details") or {}).get("reasoning_tokens"))
        # Azure's content filter sends chunks with no choice, and choices with no delta.
        for choice in (chunk.get("choices") or [])[:1]:
            whole = choice.get("message")
            message = whole or choice.get("delta") or {}
            if message.get("refusal") or choice.get("finish_reason") == "content_filter":
                raise CallError(tr("the model refused") + detail(service, message.get("refusal")), "reply")
            reply.reasoned |= bool(message.get("reasoning_content") or message.get("reasoning"))
            text += _words(message.get("content"))
            finish = choice.get("finish_reason") or finish or (whole and "stop")
        reply.text = without_key(service, text[:MAX_REPLY_LENGTH])
        if len(text) > MAX_REPLY_LENGTH:
            raise CallError(tr("the reply ran past {most} characters", most=MAX_REPLY_LENGTH), "reply")
        if on_words:
            on_words(reply.text)
    if reply.tokens_in and not service.is_hosted and was_cut(request["messages"], reply.tokens_in, by_ollama):
        reason = tr(
            "the model read only {count:,} tokens of the text; shorten it, or raise the service's context "
            "length (for Ollama, OLLAMA_CONTEXT_LENGTH)",
            count=reply.tokens_in,
        )
        raise CallError(reason, "reply")
    if finish == "length" or (text and not finish):
        raise CallError(tr("the reply was cut off"), "reply")
    if not text.strip():
        raise CallError(tr("the reply was empty"), "reply")


def _words(content: Any) -> str:
    """Some services give a list of parts, with the reasoning in a part of its own."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""
