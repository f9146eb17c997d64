"""A model's calls, as the chat and the inspector tell of them."""

from decimal import Decimal

from designer.values import show
from pages.widgets.feed import Item
from simulator.history import Secrets
from simulator.kernel.happenings import ModelCall, ModelJob

_TO_DO: dict[ModelJob, tuple[str, str]] = {
    "understand": ("to understand the message", "Read offline:"),
    "word": ("to word the reply", "Not worded:"),
    "act": ("to act as the tool", "Outcome drawn by weight:"),
    "plan": ("to plan the steps", "Planned offline:"),
    "customer": ("to play the customer", "A suggested reply stood in:"),
}


def fallback_note(call: ModelCall) -> Item:
    return Item(f"{call.failure}.", "note bad", _TO_DO[call.job][1])


def cost(calls: list[ModelCall]) -> str:
    made = [call for call in calls if call.prompt]
    counted = [call for call in made if call.tokens_in is not None]
    sent, received = sum(c.tokens_in or 0 for c in counted), sum(c.tokens_out or 0 for c in counted)
    tokens = f"{sent} tokens in, {received} out" if counted else "tokens not reported"
    partly = f" ({len(made) - len(counted)} not reported)" if counted and len(counted) < len(made) else ""
    return f"{tokens}{partly}, {show(sum((call.seconds for call in made), Decimal(0)))} s"


def totals(calls: list[ModelCall]) -> str:
    made, fallbacks = sum(bool(call.prompt) for call in calls), sum(call.fell_back for call in calls)
    return f"Calls: {made} ({cost(calls)}). Fallbacks: {fallbacks}."


def call_items(call: ModelCall, secrets: Secrets) -> list[Item]:
    purpose = _TO_DO[call.job][0]
    if not call.prompt:
        return [Item(f"not asked {purpose}, because {call.failure}", "bad", "Model:")]
    failure = f" It failed: {call.failure}." if call.failure else ""
    parts = [
        Item(secrets.text(part["content"]), "raw", f"{part['role'].capitalize()}:") for part in call.prompt
    ]
    parts.append(Item(secrets.text(call.reply) or "(none)", "raw", "Raw reply:"))
    return [
        Item(
            f"{call.model} was asked {purpose} ({cost([call])}).{failure}", "bad" if failure else "", "Model:"
        ),
        Item("Prompt and raw reply", "within quiet", folded=tuple(parts)),
    ]
