"""Turns a message, or what the graph is resumed with, into one of the kernel's inputs."""

from decimal import Decimal
from typing import Any

from pydantic import TypeAdapter, ValidationError

from designer.expressions.tables import cell_key
from designer.model.value_checks import VariableLimits, value_error
from designer.values import Value, leaves
from simulator.export.langgraph.agent import llm
from simulator.export.langgraph.agent.runtime.operators import decimals
from simulator.export.langgraph.agent.runtime.picks import offered_texts, picked_at, picked_by
from simulator.export.langgraph.agent.runtime.privacy import without_unasked_secrets
from simulator.kernel.context import Context
from simulator.kernel.inputs import Input
from simulator.kernel.lookups import still_to_collect
from simulator.kernel.transitions import fits

_INPUT: TypeAdapter[Input] = TypeAdapter(Input)
_MEANING = ("intent", "also", "values", "unsure", "emotion", "confidence")
_OF_A_MESSAGE = ("text", "attachment", "speech", *_MEANING)
_AWAITED: dict[str | None, str] = {
    "message": "a message is awaited",
    "event": "an event is awaited",
    "choice": "that is not one of the choices",
}


class RefusedError(Exception):
    """The reply cannot be used. The conversation is unchanged, and goes on waiting."""


def from_content(content: str | list[Any]) -> dict[str, Any]:
    """The reply in a message's content. A block that is not text is an attachment, and is not opened."""
    texts, reply = [], {}
    for block in [content] if isinstance(content, str) else content:
        match block:
            case str(text) | {"type": "text", "text": str(text)}:
                texts.append(text)
            case {"metadata": {"filename": str(name)} | {"name": str(name)}} | {"type": str(name)}:
                reply["attachment"] = name
    if (text := "\n".join(texts)).strip():
        return reply | {"text": text}
    return reply or {"silence": True}


def from_resume(value: Any) -> dict[str, Any]:
    """A resume value as a dictionary, which is empty if the value has no known shape."""
    if isinstance(value, list):
        is_content = any(isinstance(each, dict) and each.get("type") == "text" for each in value)
        return from_content(value) if is_content else {}
    return value if isinstance(value, dict) else {"text": str(value)}


def read_reply(context: Context, reply: dict[str, Any], is_opener: bool = False) -> Input:
    """An opener was written before the question was put, so it is neither a yes nor a free-text answer."""
    reply = decimals(reply)
    _check_numbers(reply)
    try:
        answer = _INPUT.validate_python(_as_input(context, reply, is_opener))
    except ValidationError as error:
        problem = error.errors()[0]
        raise RefusedError(f"{problem['loc'][-1]}: {problem['msg']}") from None
    if answer.kind != "leave" and not fits(context.program, context.moment, answer):
        raise RefusedError(_AWAITED["choice" if answer.kind == "choose" else context.moment.awaiting])
    if answer.kind == "time_passes" and answer.seconds < 0:
        raise RefusedError("wait: time cannot go back")
    if answer.kind == "outside_event" or answer.kind == "override":
        check_values(context, answer.set)
    return answer


def check_values(context: Context, values: dict[str, Value]) -> None:
    _check_numbers(values)
    for name, value in values.items():
        if name not in context.moment.variables:
            raise RefusedError(f"there is no variable {name} to set")
        if misfit := value_error(context.program.variables[name], value):
            raise RefusedError(f"the value does not fit {name} ({misfit})")


def _check_numbers(value: Value) -> None:
    if any(isinstance(leaf, Decimal) and not leaf.is_finite() for leaf in leaves(value)):
        raise RefusedError("a number is not finite")


def _as_input(context: Context, reply: dict[str, Any], is_opener: bool) -> dict[str, Any]:
    match reply:
        case {"leave": leaves} if leaves:
            return {"kind": "leave"}
        case {"override": dict(order)}:
            return order | {"kind": "override"}
        case {"override": _}:
            raise RefusedError("override: Input should be a dictionary")
        case {"wait": seconds}:
            return {"kind": "time_passes", "seconds": seconds}
        case {"event": name}:
            return {"kind": "outside_event", "name": name, "set": reply.get("set") or {}}
        case {"operator": text}:
            return {"kind": "operator_reply", "text": text}
        case {"silence": is_silent} if is_silent:
            return {"kind": "silence"}
        case {"pick": positions}:
            values = picked_at(context, positions if isinstance(positions, list) else [positions])
            if values is None:
                raise RefusedError("pick: that is not the position of one of the items")
            return {"kind": "message", "meaning": {"values": values}}
    if "choose" in reply or context.moment.awaiting == "choice":
        return {"kind": "choose", "arrow": _choice_key(context, reply.get("choose", reply.get("text")) or "")}
    if reply.keys().isdisjoint(_OF_A_MESSAGE):
        raise RefusedError("that is neither text nor a known kind of reply")
    if isinstance(reply.get("text"), str) and reply.keys().isdisjoint(("intent", "values", "unsure")):
        text, meaning = _understand(context, reply["text"], is_opener)
        reply = decimals(meaning) | reply | {"text": text}
    meaning = {key: reply[key] for key in _MEANING if reply.get(key) is not None}
    if is_opener and meaning.get("intent") in ("affirm", "deny"):
        del meaning["intent"]
    return reply | {"kind": "message", "meaning": meaning}


def _choice_key(context: Context, typed: Value) -> Value:
    keys = [choice.key for choice in context.node.choices]
    return typed if typed in keys else next((key for key in keys if cell_key(key) == cell_key(typed)), typed)


def _understand(context: Context, text: str, is_opener: bool) -> tuple[str, dict[str, Any]]:
    """The text to keep, and its meaning. No secret is sent to a model."""
    agent, missing = context.program, still_to_collect(context.program, context.moment)
    offers = [choice.label for choice in context.node.offers]
    if values := picked_by(context, text):
        return text, {"values": values}
    answered = [name for name in missing if not (is_opener and _takes_any_text(agent.variables[name]))]
    if missing and missing[0] in agent.secrets:
        secret = {name: agent.variables[name] for name in missing[:1] if name in answered}
        return text, llm.understand_privately(text, secret, offers)
    text = without_unasked_secrets(agent, text, missing)
    variables = {name: each for name, each in agent.variables.items() if name in agent.collected}
    question, built_in = list(context.moment.last_lines), context.moment.question
    return text, llm.understand(
        context.masked(text),
        [] if is_opener else question,
        [] if built_in else answered,
        variables,
        offers,
        offered_texts(context),
        built_in,
    )


def _takes_any_text(variable: VariableLimits) -> bool:
    return variable.type == "text" and not (variable.pattern or variable.options or variable.source)
