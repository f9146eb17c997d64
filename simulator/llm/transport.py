"""One HTTP request to an LLM service, streamed or not, with a hard deadline and plain error messages."""

import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from designer.i18n import current_language, speaking, tr, tr_noop
from designer.values import MASK, Document
from simulator.llm.service import Service

T = TypeVar("T")

MAX_REPLY_LENGTH = 20_000
_LONGEST_DETAIL = 200
_STATUSES = {
    401: tr_noop("the service did not accept the key"),
    402: tr_noop("the account has no credit"),
    403: tr_noop("the key may not use this model or service"),
    404: tr_noop("the service has no such model, or nothing at this address"),
    429: tr_noop("the service is limiting requests, or the quota is used up"),
}
# Local servers take any word as a key, and masking that word would garble their replies.
_SHORTEST_REAL_KEY = 8
TOO_SLOW = tr_noop("the model did not answer in time")
_WEB_PAGE = tr_noop("the address gave a web page, not a model's reply")


class CallError(Exception):
    """A failed request. After an `outage` the next would fail too; a `rejection` may be of its format."""

    def __init__(self, reason: str, kind: Literal["outage", "rejection", "reply"] = "outage") -> None:
        super().__init__(reason)
        self.kind = kind


@dataclass
class Reply:
    """A reply, filled in as it streams so that the part before a failure is on record."""

    text: str = ""
    tokens_in: int | None = None
    tokens_out: int | None = None
    abandoned: bool = False


def complete(
    service: Service, request: Document, seconds: float, reply: Reply, on_words: Callable[[str], None] | None
) -> None:
    def ask(client: Any) -> None:
        answer = client.chat.completions.create(model=service.model.strip(), **request)
        if not request.get("stream"):
            _read(service, [answer], reply, on_words)
        elif "event-stream" in answer.response.headers.get("content-type", ""):
            _read(service, answer, reply, on_words)
        else:
            answer.response.read()
            is_page = answer.response.text.lstrip().startswith("<")
            raise (
                CallError(tr(_WEB_PAGE))
                if is_page
                else CallError(tr("the service did not stream"), "rejection")
            )

    try:
        _within(service, seconds, ask)
    finally:
        reply.abandoned = True


def model_names(service: Service, seconds: float) -> list[str]:
    return _within(service, seconds, lambda client: [str(model.id) for model in client.models.list().data])


def _within(service: Service, seconds: float, work: Callable[[Any], T]) -> T:
    """Runs `work` in a thread that is abandoned at the deadline. The library's timeout is only per read."""
    results: list[T | CallError] = []
    language = current_language()

    def run() -> None:
        with speaking(language):
            try:
                with _client(service, seconds) as client:
                    results.append(work(client))
            except Exception as error:  # a malformed reply raises all sorts, few of them the library's own
                results.append(_explained(service, error))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    if not results:
        raise CallError(tr(TOO_SLOW))
    if isinstance(results[0], CallError):
        raise results[0]
    return results[0]


def load_library() -> None:
    """Imports `openai` ahead of a call, so that its second of loading does not count against the deadline."""
    import openai.resources.chat  # noqa: F401


def _client(service: Service, seconds: float) -> Any:
    import openai

    headers: dict[str, Any] = {}
    if not service.is_the_environments:
        # The library would send these from the environment to any address.
        ambient = [
            line.partition(":")[0].strip()
            for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        ]
        headers = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *ambient], openai.Omit())
        headers = {name: omit for name, omit in headers.items() if name.lower() != "authorization"}
        headers["Authorization"] = f"Bearer {service.key or 'none'}"  # not shown
    return openai.OpenAI(
        base_url=service.base_url,
        api_key=service.key or "none",
        timeout=seconds,
        max_retries=0,
        default_headers=headers,
        http_client=openai.DefaultHttpxClient(follow_redirects=False),
    )


def _read(
    service: Service, pieces: Iterable[Any], reply: Reply, on_words: Callable[[str], None] | None
) -> None:
    """Accumulates streamed chunks into `reply`. A whole reply counts as a stream of one chunk."""
    text, finish = "", None
    for piece in pieces:
        if reply.abandoned:
            return
        if isinstance(piece, str):
            raise CallError(tr(_WEB_PAGE))
        if error := getattr(piece, "error", None):
            raise CallError(tr("the service reported an error") + _error_detail(service, error))
        if piece.usage:
            counts = (piece.usage.prompt_tokens, piece.usage.completion_tokens)
            reply.tokens_in, reply.tokens_out = (count if type(count) is int else None for count in counts)
        for choice in (piece.choices or [])[:1]:
            whole = getattr(choice, "message", None)
            message = whole or choice.delta
            if message.refusal or choice.finish_reason == "content_filter":
                raise CallError(tr("the model refused") + _error_detail(service, message.refusal), "reply")
            text, finish = (
                text + (message.content or ""),
                choice.finish_reason or finish or (whole and "stop"),
            )
        reply.text = _without_key(service, text[:MAX_REPLY_LENGTH])
        if len(text) > MAX_REPLY_LENGTH:
            raise CallError(tr("the reply ran past {most} characters", most=MAX_REPLY_LENGTH), "reply")
        if on_words:
            on_words(reply.text)
    if finish == "length" or (text and not finish):
        raise CallError(tr("the reply was cut off"), "reply")
    if not text.strip():
        raise CallError(tr("the reply was empty"), "reply")


def _explained(service: Service, error: Exception) -> CallError:
    import openai

    match error:
        case CallError():
            return error
        case openai.APITimeoutError():
            return CallError(tr(TOO_SLOW))
        case openai.APIConnectionError():
            return CallError(
                tr("the service could not be reached, or hung up; check the address and the network")
            )
        case openai.APIStatusError(status_code=status):
            known = tr(_STATUSES.get(status, "")) or (
                tr("the service failed") if status >= 500 else tr("the service refused the request")
            )
            # What a service says about a bad key tends to quote part of it.
            excuse = "" if status in (401, 403) else _error_detail(service, error.body)
            about_format = status in (400, 415, 422, 501) or "response_format" in excuse
            return CallError(
                tr("{fault} (HTTP {status})", fault=known, status=status) + excuse,
                "rejection" if about_format else "outage",
            )
        case openai.APIError():
            return CallError(tr("the service reported an error") + _error_detail(service, error.body))
    return CallError(tr("the reply broke off, or was not in the form that OpenAI-compatible services use"))


def _error_detail(service: Service, body: object) -> str:
    said = body.get("message") if isinstance(body, dict) else body
    if not isinstance(said, str) or not said.strip() or said.lstrip().startswith("<"):
        return ""
    return tr(
        ": {excuse}", excuse=" ".join(_without_key(service, said).split())[:_LONGEST_DETAIL].rstrip(".")
    )


def _without_key(service: Service, text: str) -> str:
    """The text with the API key masked, and without lone surrogates, which a database cannot store."""
    text = text.encode("utf-8", "replace").decode()
    return text.replace(service.key, MASK) if len(service.key) >= _SHORTEST_REAL_KEY else text
