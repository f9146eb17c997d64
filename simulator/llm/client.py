"""Calling an LLM: response-format fallback, retries of invalid replies, limits, and a log of calls."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from time import monotonic, sleep
from typing import Generic, NamedTuple, TypeVar

import simplejson

from designer.i18n import tr, tr_noop
from designer.values import Document, to_json
from simulator.kernel.trace import ModelCall, ModelJob
from simulator.llm import ollama
from simulator.llm.connection import load_library
from simulator.llm.failures import TOO_SLOW, CallError
from simulator.llm.reasoning import (
    ABOUT_THE_SWITCH,
    has_finished_reasoning,
    is_empty_reasoning,
    off_switch,
    without_reasoning,
)
from simulator.llm.service import Service
from simulator.llm.transport import Reply, complete

T = TypeVar("T")

JOBS: dict[ModelJob, str] = {
    "understand": tr_noop("Understand messages"),
    "word": tr_noop("Word replies"),
    "act": tr_noop("Act as tools"),
    "plan": tr_noop("Make plans"),
    "customer": tr_noop("Play the customer"),
}
_MOST_REPAIRS, _MOST_WAITS = 2, 2
_SECONDS_TOLD_AS_MINUTES = 120

# What is asked for, best first. A service that refuses one is asked for the next.
_JSON_FORMS = ("json_schema", "json_object", "plain")
_TEXT_FORMS = ("stream_with_usage", "stream", "plain")


class Form(NamedTuple):
    """One way to word a request: the kind of reply, and whether it asks the model not to reason."""

    name: str
    switched_off: bool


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
    # The room to leave for the reply, where we set the context size.
    reply_tokens: int = 2000


@dataclass
class Habits:
    """What earlier calls have shown of one model at one address."""

    # The form last accepted, with a schema and without, so that the better ones need not be refused again.
    forms: dict[bool, Form] = field(default_factory=dict)
    reasons: bool = False
    # Unknown until a reply in free text, because a schema can suppress the reasoning.
    reasons_in_text: bool | None = None
    is_ollama: bool | None = None
    # Ollama's context size. It only grows, because each change reloads the model.
    context: int | None = None


@dataclass
class Model:
    service: Service
    jobs: set[ModelJob] = field(default_factory=lambda: {"understand", "word", "act", "plan"})
    # For one task, with all its format fallbacks and retries.
    seconds: float = 20
    call_limit: int = 200
    calls_made: int = 0
    learnt: dict[tuple[str, str], Habits] = field(default_factory=dict)

    @property
    def habits(self) -> Habits:
        return self.learnt.setdefault((self.service.base_url, self.service.model), Habits())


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
        model, habits, structured = self.model, self.model.habits, task.schema is not None
        forms = _forms(model.service, structured)
        del forms[: forms.index(habits.forms.get(structured, forms[0]))]
        messages = _messages(task)
        load_library()
        deadline, repairs, waits = monotonic() + model.seconds, 0, 0
        while not (obstacle := self._obstacle(deadline)):
            reply, began, sent = Reply(), monotonic(), messages
            model.calls_made += 1
            result, failure, again, pause = None, "", False, None
            try:
                result = self._attempt(task, sent, forms[0], deadline, reply, on_words)
            except InvalidReplyError as error:
                failure, again = tr("the reply was not valid: {error}", error=error), repairs < _MOST_REPAIRS
                messages, repairs = [*messages, *_correction(reply, error)], repairs + 1
            except CallError as error:
                failure = _advised(error, habits.reasons or reply.reasoned)
                if error.kind == "rejection":
                    again = bool(forms := _after_rejection(forms, failure))
                elif error.retry_after is not None:
                    # The other half of the time is for the answer.
                    again = waits < _MOST_WAITS and error.retry_after <= (deadline - monotonic()) / 2
                    pause, waits = error.retry_after, waits + 1
                self.outage = failure if error.kind == "outage" and not again else None
            self.calls.append(
                ModelCall(
                    task.job,
                    model.service.model,
                    sent,
                    reply.text,
                    reply.tokens_in,
                    reply.tokens_out,
                    seconds=Decimal(f"{monotonic() - began:.2f}"),
                    failure=failure,
                    fell_back=bool(failure) and not again,
                )
            )
            if not again:
                return result
            if pause is not None:
                sleep(pause)
        self.decline(task.job, obstacle)
        return None

    def _attempt(
        self,
        task: Task[T],
        messages: list[dict[str, str]],
        form: Form,
        deadline: float,
        reply: Reply,
        on_words: Callable[[str], None] | None,
    ) -> T:
        service, habits = self.model.service, self.model.habits
        if habits.is_ollama is None:
            habits.is_ollama = ollama.is_ollama(service, (deadline - monotonic()) / 2)
        if habits.is_ollama:
            habits.context = max(habits.context or 0, ollama.context_for(messages, task.reply_tokens))

        def show(text: str) -> None:
            # Until its closing tag, reasoning with no opening tag looks like the reply.
            if on_words and (habits.reasons_in_text is False or has_finished_reasoning(text)):
                on_words(without_reasoning(text))

        request = _request(task, messages, form.name) | (off_switch(service) if form.switched_off else {})
        complete(service, request, deadline - monotonic(), reply, show, habits.context)
        habits.forms[task.schema is not None] = form
        text = reply.text.strip() if task.schema and _is_json(reply.text) else without_reasoning(reply.text)
        in_text = text != reply.text.strip()
        habits.reasons |= reply.reasoned or (in_text and not is_empty_reasoning(reply.text))
        if in_text or task.schema is None:
            habits.reasons_in_text = habits.reasons_in_text or in_text
        return task.read(text if task.schema is None else _json_object(text))

    def _obstacle(self, deadline: float) -> str | None:
        model = self.model
        if model.calls_made >= model.call_limit:
            return tr("the limit of {call_limit} calls is reached", call_limit=model.call_limit)
        if monotonic() >= deadline:
            self.outage = tr(TOO_SLOW)
        return model.service.fault or self.outage


def _forms(service: Service, structured: bool) -> list[Form]:
    switches = [True, False] if off_switch(service) else [False]
    return [Form(name, off) for off in switches for name in (_JSON_FORMS if structured else _TEXT_FORMS)]


def _after_rejection(forms: list[Form], failure: str) -> list[Form]:
    refused = forms[0]
    if refused.switched_off and ABOUT_THE_SWITCH.search(failure):
        return forms[forms.index(Form(refused.name, False)) :]
    return forms[1:]


def _advised(error: CallError, reasons: bool) -> str:
    if reasons and str(error) == tr(TOO_SLOW):
        return tr(
            "the model did not answer in time, because it thinks first; allow more seconds in the Model "
            "panel, or pick another model"
        )
    if not error.retry_after:
        return str(error)
    seconds = math.ceil(error.retry_after)
    if seconds < _SECONDS_TOLD_AS_MINUTES:
        return tr("{fault}; it asks to wait {count} s", fault=str(error), count=seconds)
    return tr("{fault}; it asks to wait {count:,} min", fault=str(error), count=math.ceil(seconds / 60))


def _messages(task: Task[T]) -> list[dict[str, str]]:
    """The schema is always in the prompt, since some services accept `response_format` and ignore it."""
    schema = f"\nThe JSON must fit this schema: {to_json(task.schema)}" if task.schema else ""  # not shown
    return [
        {"role": "system", "content": task.rules + schema},
        {"role": "user", "content": to_json(task.data)},
    ]


def _correction(reply: Reply, error: InvalidReplyError) -> list[dict[str, str]]:
    told = f"That reply is not valid: {error}. Answer again, as instructed."  # not shown
    said = without_reasoning(reply.text) or reply.text
    return [{"role": "assistant", "content": said}, {"role": "user", "content": told}]


def _request(task: Task[T], messages: list[dict[str, str]], form: str) -> Document:
    """The request body. It has no temperature or token limit, since services disagree about those."""
    if task.schema is None:
        usage = {"stream_options": {"include_usage": True}} if form == "stream_with_usage" else {}
        return {"messages": messages, "stream": form != "plain", **usage}
    if form == "json_schema":
        schema = {"name": task.job, "strict": _is_closed(task.schema), "schema": task.schema}
        return {"messages": messages, "response_format": {"type": form, "json_schema": schema}}
    return {"messages": messages} | ({} if form == "plain" else {"response_format": {"type": form}})


def _is_json(text: str) -> bool:
    """In a reply that is all JSON, a reasoning tag can only be part of a value."""
    try:
        simplejson.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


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
