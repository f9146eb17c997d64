"""Calling an LLM: response-format fallback, retries of invalid replies, limits, and a log of calls."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Generic, TypeVar

import simplejson

from designer.i18n import tr, tr_noop
from designer.values import Document, to_json
from simulator.kernel.trace import ModelCall, ModelJob
from simulator.llm.service import Service
from simulator.llm.transport import TOO_SLOW, CallError, Reply, complete, load_library

T = TypeVar("T")

JOBS: dict[ModelJob, str] = {
    "understand": tr_noop("Understand messages"),
    "word": tr_noop("Word replies"),
    "act": tr_noop("Act as tools"),
    "plan": tr_noop("Make plans"),
    "customer": tr_noop("Play the customer"),
}
_MOST_REPAIRS = 2

# What is asked for, best first. A service that refuses one is asked for the next.
_JSON_FORMS = ("json_schema", "json_object", "plain")
_TEXT_FORMS = ("stream_with_usage", "stream", "plain")
_THOUGHTS = re.compile(r"^\s*<think>.*?(</think>|$)", re.DOTALL)


class InvalidReplyError(Exception):
    """A reply failed validation. The message is sent back to the model for another try."""


@dataclass(frozen=True)
class Task(Generic[T]):
    """A prompt and the parser of its reply. `rules` are trusted; users' and models' text goes in `data`."""

    job: ModelJob
    rules: str
    data: Document
    # Gets a JSON object if there is a schema, and otherwise the text.
    read: Callable[..., T]
    schema: Document | None = None


@dataclass
class Model:
    service: Service
    jobs: set[ModelJob] = field(default_factory=lambda: {"understand", "word", "act", "plan"})
    # For one task, with all its format fallbacks and retries.
    seconds: float = 20
    call_limit: int = 200
    calls_made: int = 0
    # The form that each service last accepted, so that it need not refuse the better ones again.
    forms: dict[tuple[str, str, bool], str] = field(default_factory=dict)


@dataclass
class Consultation:
    """The LLM calls of one turn. After an outage it makes no more, so a turn waits for one only once."""

    model: Model
    jobs: set[ModelJob]
    calls: list[ModelCall] = field(default_factory=list)
    outage: str | None = None

    def take_calls(self) -> list[ModelCall]:
        calls, self.calls = self.calls, []
        return calls

    def decline(self, job: ModelJob, reason: str) -> None:
        self.calls.append(ModelCall(job, self.model.service.model, failure=reason, fell_back=True))

    def ask(self, task: Task[T], on_words: Callable[[str], None] | None = None) -> T | None:
        """The parsed reply, or None if the caller must fall back to offline. The last call then says why."""
        model, structured = self.model, task.schema is not None
        forms = list(_JSON_FORMS if structured else _TEXT_FORMS)
        memory = (model.service.base_url, model.service.model, structured)
        del forms[: forms.index(model.forms.get(memory, forms[0]))]
        messages = [
            {"role": "system", "content": task.rules},
            {"role": "user", "content": to_json(task.data)},
        ]
        load_library()
        deadline, repairs = time.monotonic() + model.seconds, 0
        while not (obstacle := self._obstacle(deadline)):
            reply, began, request = Reply(), time.monotonic(), _request(task, messages, forms[0])
            model.calls_made += 1
            result, failure, again = None, "", False
            try:
                complete(
                    model.service, request, deadline - began, reply, on_words and _without_thoughts(on_words)
                )
                model.forms[memory] = forms[0]
                text = _THOUGHTS.sub("", reply.text).strip()
                result = task.read(_json_object(text) if structured else text)
            except InvalidReplyError as error:
                failure, again = tr("the reply was not valid: {error}", error=error), repairs < _MOST_REPAIRS
                messages, repairs = [*messages, *_correction(reply, error)], repairs + 1
            except CallError as error:
                failure, again, forms = str(error), error.kind == "rejection" and len(forms) > 1, forms[1:]
                self.outage = failure if error.kind == "outage" else None
            self.calls.append(
                ModelCall(
                    task.job,
                    model.service.model,
                    request["messages"],
                    reply.text,
                    reply.tokens_in,
                    reply.tokens_out,
                    seconds=Decimal(f"{time.monotonic() - began:.2f}"),
                    failure=failure,
                    fell_back=bool(failure) and not again,
                )
            )
            if not again:
                return result
        self.decline(task.job, obstacle)
        return None

    def _obstacle(self, deadline: float) -> str | None:
        model = self.model
        if model.calls_made >= model.call_limit:
            return tr("the limit of {call_limit} calls is reached", call_limit=model.call_limit)
        if time.monotonic() >= deadline:
            self.outage = tr(TOO_SLOW)
        return model.service.fault or self.outage


def _correction(reply: Reply, error: InvalidReplyError) -> list[dict[str, str]]:
    told = f"That reply is not valid: {error}. Answer again, as instructed."  # not shown
    return [{"role": "assistant", "content": reply.text}, {"role": "user", "content": told}]


def _without_thoughts(on_words: Callable[[str], None]) -> Callable[[str], None]:
    return lambda text: on_words(_THOUGHTS.sub("", text).strip())


def _request(task: Task[T], messages: list[dict[str, str]], form: str) -> Document:
    """The request body. It has no temperature or token limit, since services disagree about those."""
    if task.schema is None:
        usage = {"stream_options": {"include_usage": True}} if form == "stream_with_usage" else {}
        return {"messages": messages, "stream": form != "plain", **usage}
    if form == "json_schema":
        schema = {"name": task.job, "strict": _is_closed(task.schema), "schema": task.schema}
        return {"messages": messages, "response_format": {"type": form, "json_schema": schema}}
    told = {  # not shown
        "role": "system",
        "content": f"{task.rules}\nThe JSON must fit this schema: {to_json(task.schema)}",
    }
    return {"messages": [told, *messages[1:]]} | (
        {} if form == "plain" else {"response_format": {"type": form}}
    )


def _is_closed(schema: Document) -> bool:
    """Whether the schema suits strict mode, which refuses an object or array of unspecified contents."""
    return not re.search(r'\{"type": "(object|array)"\}', to_json(schema))


def _json_object(text: str) -> Document:
    """The JSON object in a reply, read from the first brace because models add fences and chatter."""
    try:
        decoder = simplejson.JSONDecoder(parse_float=Decimal, parse_int=Decimal)
        found: Document = decoder.raw_decode(text[text.index("{") :])[0]
        to_json(found).encode()
    except (ValueError, ArithmeticError, RecursionError):
        raise InvalidReplyError(tr("it is not one JSON object")) from None
    return found
