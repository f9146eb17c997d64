"""The wording of model calls, for the chat and the inspector."""

from decimal import Decimal

from designer.i18n import sentences, tr, tr_noop
from designer.values import show
from pages.widgets.components.feed import Item
from simulator.conversation.history import Secrets
from simulator.kernel.trace import ModelCall, ModelJob

_TO_DO: dict[ModelJob, tuple[str, str]] = {
    "understand": (tr_noop("to understand the message"), tr_noop("Read offline:")),
    "word": (tr_noop("to word the reply"), tr_noop("Not worded:")),
    "act": (tr_noop("to act as the tool"), tr_noop("Outcome drawn by chance:")),
    "plan": (tr_noop("to plan the steps"), tr_noop("Planned offline:")),
    "customer": (tr_noop("to play the customer"), tr_noop("A suggested reply stood in:")),
}


_ROLES = {"system": tr_noop("System:"), "user": tr_noop("User:"), "assistant": tr_noop("Assistant:")}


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
        Item(tr("Prompt and raw reply"), "fold", folded=tuple(parts)),
    ]
