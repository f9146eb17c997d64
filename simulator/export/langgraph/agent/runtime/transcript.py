"""The state's `messages`: finding those that a chat client has sent, masking them, and adding replies."""

from itertools import takewhile
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from designer.values import MASK
from simulator.export.langgraph.agent.runtime.conversation import Conversation
from simulator.export.langgraph.agent.runtime.privacy import is_private, without_unasked_secrets
from simulator.export.langgraph.agent.runtime.replies import from_content
from simulator.export.langgraph.agent.runtime.run import Run
from simulator.kernel.lookups import still_to_collect


def queue_new_messages(run: Run) -> None:
    """Puts the user's new messages in `unheard`. Those before an agent's message are only history."""
    s = run.state
    awaiting_an_answer = [each.id for each in _unanswered(s)]
    for message in _new(s):
        if message.type == "human" and message.id not in awaiting_an_answer:
            _mask_unheard(run, message)
    s.unheard += filter(None, awaiting_an_answer)


def take_next_message(run: Run) -> dict[str, Any]:
    """The first unheard message, as a reply."""
    first = run.state.unheard.pop(0)
    message = next((each for each in run.state.messages if each.id == first), None)
    reply = from_content(message.content if message else "")
    if message:
        _mask_heard(run, message, reply)
    return reply


def add_reply(run: Run, reply: dict[str, Any]) -> None:
    """Records what was typed, unless the client has sent it as a message along with the reply."""
    s, text = run.state, reply.get("text", reply.get("choose"))
    sent = _unanswered(s)
    if not sent and isinstance(text, str):
        sent = [HumanMessage(text, id=str(uuid4()))]
        s.messages += sent
    for message in sent:
        _mask_heard(run, message, reply)


def forget_earlier_messages(s: Conversation) -> None:
    s.messages = [each for each in s.messages if each.id in s.unheard]
    s.masked_messages = {}


def mask_known_secrets(run: Run) -> None:
    """A value may have become a secret since it was typed, and a client may send its own copy again."""
    if not run.program.secrets:
        return
    mask = run.secrets_mask()
    for message in list(run.state.messages):
        if message.type == "human" and message.id not in run.state.unheard:
            _show_as(run, message, mask.text(run.state.masked_messages.get(message.id or "", message.text)))


def end_turn(run: Run, apology: str) -> None:
    """Adds one message with all that the agent has said, since many clients show only the last."""
    s = run.state
    for message in [each for each in s.messages if each.id in s.unheard]:
        _mask_unheard(run, message)
    s.unheard, s.opener = [], ""
    mask_known_secrets(run)
    if s.refused and not (s.messages and s.messages[-1].type == "human"):
        return
    lines = list(s.said)
    if run.moment.awaiting == "choice":
        lines.append("\n".join(f"- {choice.key}" for choice in run.node.choices))
    elif s.refused or run.moment.outcome in ("stuck", "loop"):
        lines.append(apology)
    if lines:
        s.messages.append(AIMessage("\n\n".join(lines), id=str(uuid4())))


def _new(s: Conversation) -> list[AnyMessage]:
    return list(takewhile(lambda each: each.id != s.last_message_id, reversed(s.messages)))[::-1]


def _unanswered(s: Conversation) -> list[AnyMessage]:
    latest = list(takewhile(lambda each: each.type != "ai", reversed(_new(s))))
    return [each for each in reversed(latest) if each.type == "human"]


def _mask_heard(run: Run, message: AnyMessage, reply: dict[str, Any]) -> None:
    if message.text and is_private(run, reply):
        _show_as(run, message, MASK)
    else:
        text = without_unasked_secrets(run.program, message.text, still_to_collect(run.program, run.moment))
        _show_as(run, message, run.secrets_mask().text(text))


def _mask_unheard(run: Run, message: AnyMessage) -> None:
    _show_as(run, message, without_unasked_secrets(run.program, message.text, []))


def _show_as(run: Run, message: AnyMessage, text: str) -> None:
    """Replaces the message by a copy with this text, and with any images and files as they were."""
    if not run.program.secrets or text == message.text:
        return
    content: str | list[Any] = text
    if isinstance(message.content, list):
        others = [each for each in message.content if isinstance(each, dict) and each.get("type") != "text"]
        content = [{"type": "text", "text": text}, *others]
    s, masked = run.state, message.model_copy(update={"content": content})
    s.messages = [masked if each.id == message.id else each for each in s.messages]
    s.masked_messages[message.id or ""] = text
