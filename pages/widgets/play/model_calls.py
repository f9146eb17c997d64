"""A model's calls, as the chat and the inspector tell of them."""

from decimal import Decimal

from designer.translation import later, sentences, tr
from designer.values import show
from pages.widgets.feed import Item
from simulator.history import Secrets
from simulator.kernel.happenings import ModelCall, ModelJob

_TO_DO: dict[ModelJob, tuple[str, str]] = {
    "understand": (later("to understand the message"), later("Read offline:")),
    "word": (later("to word the reply"), later("Not worded:")),
    "act": (later("to act as the tool"), later("Outcome drawn by weight:")),
    "plan": (later("to plan the steps"), later("Planned offline:")),
    "customer": (later("to play the customer"), later("A suggested reply stood in:")),
}


_ROLES = {"system": later("System:"), "user": later("User:"), "assistant": later("Assistant:")}


def fallback_note(call: ModelCall) -> Item:
    return Item(tr("{clause}.", clause=call.failure), "note bad", tr(_TO_DO[call.job][1]))


def cost(calls: list[ModelCall]) -> str:
    made = [call for call in calls if call.prompt]
    counted = [call for call in made if call.tokens_in is not None]
    sent, received = sum(c.tokens_in or 0 for c in counted), sum(c.tokens_out or 0 for c in counted)
    tokens = tr("tokens not reported")
    if counted:
        tokens = tr("{sent} tokens in, {received} out", sent=sent, received=received)
        if silent := len(made) - len(counted):
            tokens = tr("{tokens} ({count} not reported)", tokens=tokens, count=silent)
    seconds = show(sum((call.seconds for call in made), Decimal(0)))
    return tr("{tokens}, {seconds} s", tokens=tokens, seconds=seconds)


def totals(calls: list[ModelCall]) -> str:
    made, fallbacks = sum(bool(call.prompt) for call in calls), sum(call.fell_back for call in calls)
    return tr(
        "Calls: {made} ({cost}). Fallbacks: {fallbacks}.", made=made, cost=cost(calls), fallbacks=fallbacks
    )


def call_items(call: ModelCall, secrets: Secrets) -> list[Item]:
    purpose = tr(_TO_DO[call.job][0])
    if not call.prompt:
        text = tr("not asked {purpose}, because {reason}", purpose=purpose, reason=call.failure)
        return [Item(text, "bad", tr("Model:"))]
    asked = tr("{model} was asked {purpose} ({cost}).", model=call.model, purpose=purpose, cost=cost([call]))
    failure = tr("It failed: {reason}.", reason=call.failure) if call.failure else ""
    parts = [
        Item(secrets.text(part["content"]), "raw", tr(_ROLES.get(part["role"], ""))) for part in call.prompt
    ]
    parts.append(Item(secrets.text(call.reply) or tr("(none)"), "raw", tr("Raw reply:")))
    return [
        Item(sentences(asked, failure), "bad" if failure else "", tr("Model:")),
        Item(tr("Prompt and raw reply"), "within quiet", folded=tuple(parts)),
    ]
