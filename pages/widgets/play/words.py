"""How statuses, endings and values read on the Play page."""

from collections.abc import Iterable

from designer.expressions.describing import describe
from designer.formats.typed import write_typed
from designer.model import Design, Ending, GoalStatus
from designer.translation import current_language, later, tr, trc
from designer.values import Value
from simulator.history import Secrets
from simulator.kernel import Meaning

_LONGEST_VALUE = 1000

# Each with its sign, its word and its look.
STATUSES: dict[GoalStatus, tuple[str, str, str]] = {
    "met": ("✓", later("Met"), "good"),
    "failed": ("✕", later("Failed"), "bad"),
    "unmet": ("✕", later("Not met"), "bad"),
    "pending": ("…", later("Pending"), ""),
    "inactive": ("–", later("Not in play"), "quiet"),
}
ENDINGS: dict[Ending, tuple[str, str, str]] = {
    "success": ("✓", later("Ended in success"), "good"),
    "handoff": ("→", later("Handed to a person"), ""),
    "abandoned": ("–", later("The user left"), ""),
    "failure": ("✕", later("Ended in failure"), "bad"),
    "stuck": ("✕", later("Stuck: the agent has no way on"), "bad"),
    "loop": ("✕", later("Caught in a loop"), "bad"),
    "waiting": ("…", later("Not over yet"), ""),
}


def status_word(design: Design, goal: str, status: GoalStatus) -> str:
    undefined = goal in design.goals and design.goals[goal].undefined
    return tr("Not defined yet") if undefined else tr(STATUSES[status][1])


def labelled(label: str, text: str) -> str:
    return tr("{label}: {text}", label=label, text=text)


def clauses(parts: Iterable[str]) -> str:
    return trc("between clauses", "; ").join(filter(None, parts))


def value_words(value: Value) -> str:
    text = _spelled_out(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


def _spelled_out(value: Value) -> str:
    if isinstance(value, dict) and value:
        return f"({', '.join(f'{name}: {_spelled_out(part)}' for name, part in value.items())})"
    if isinstance(value, list | dict):
        return ", ".join(map(_spelled_out, value)) or tr("an empty list")
    return write_typed(value) or trc("no value", "nothing")


def values_words(design: Design, values: dict[str, Value]) -> str:
    return clauses(
        labelled(describe(design, name, current_language()), value_words(value))
        for name, value in values.items()
    )


def intent_words(design: Design, meaning: Meaning) -> str:
    names = (name for name in (meaning.intent, *meaning.also) if name)
    return trc("between intents", " and ").join(f"“{design.event_label(name)}”" for name in names)


def meaning_words(design: Design, secrets: Secrets, meaning: Meaning) -> str:
    return clauses([intent_words(design, meaning), values_words(design, secrets.values(meaning.values))])
