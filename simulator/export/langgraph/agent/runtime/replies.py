"""Turns what the graph is resumed with into one of the kernel's inputs."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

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
_AWAITED: dict[str | None, str] = {
    "message": "a message is awaited",
    "event": "an event is awaited",
    "choice": "that is not one of the choices",
}


class RefusedError(Exception):
    """The reply cannot be used. The conversation is unchanged, and goes on waiting."""


def read_reply(context: Context, reply: Any) -> Input:
    reply = decimals(reply) if isinstance(reply, dict) else {"text": str(reply)}
    try:
        answer = _INPUT.validate_python(_as_input(context, reply))
    except ValidationError as error:
        problem = error.errors()[0]
        raise RefusedError(f"{problem['loc'][-1]}: {problem['msg']}") from None
    if answer.kind != "leave" and not fits(context.program, context.moment, answer):
        raise RefusedError(_AWAITED["choice" if answer.kind == "choose" else context.moment.awaiting])
    return answer


def _as_input(context: Context, reply: dict[str, Any]) -> dict[str, Any]:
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
            return {"kind": "outside_event", "name": name, "set": reply.get("set", {})}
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
        return {"kind": "choose", "arrow": reply.get("choose", reply.get("text")) or ""}
    if isinstance(reply.get("text"), str) and reply.keys().isdisjoint(("intent", "values", "unsure")):
        text, meaning = _understand(context, reply["text"])
        reply = decimals(meaning) | reply | {"text": text}
    return reply | {"kind": "message", "meaning": {key: reply[key] for key in _MEANING if key in reply}}


def _understand(context: Context, text: str) -> tuple[str, dict[str, Any]]:
    """The text to keep, and its meaning. No secret is sent to a model."""
    agent, missing = context.program, still_to_collect(context.program, context.moment)
    offers = [choice.label for choice in context.node.offers]
    if values := picked_by(context, text):
        return text, {"values": values}
    if missing and missing[0] in agent.secrets:
        return text, llm.understand_privately(text, {missing[0]: agent.variables[missing[0]]}, offers)
    text = without_unasked_secrets(agent, text, missing)
    variables = {name: each for name, each in agent.variables.items() if name in agent.collected}
    question, built_in = list(context.moment.last_lines), context.moment.question
    return text, llm.understand(
        context.masked(text),
        question,
        [] if built_in else missing,
        variables,
        offers,
        offered_texts(context),
        built_in,
    )
