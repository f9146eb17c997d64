"""How statuses, endings and values read on the Play page."""

from designer.expressions.describing import describe
from designer.formats.typed import write_typed
from designer.model import Design, Ending, GoalStatus
from designer.values import Value
from simulator.history import Secrets
from simulator.kernel import Meaning

_LONGEST_VALUE = 1000

# Each with its sign, its word and its look.
STATUSES: dict[GoalStatus, tuple[str, str, str]] = {
    "met": ("✓", "Met", "good"),
    "failed": ("✕", "Failed", "bad"),
    "unmet": ("✕", "Not met", "bad"),
    "pending": ("…", "Pending", ""),
    "inactive": ("–", "Not in play", "quiet"),
}
ENDINGS: dict[Ending, tuple[str, str, str]] = {
    "success": ("✓", "Ended in success", "good"),
    "handoff": ("→", "Handed to a person", ""),
    "abandoned": ("–", "The user left", ""),
    "failure": ("✕", "Ended in failure", "bad"),
    "stuck": ("✕", "Stuck: the agent has no way on", "bad"),
    "loop": ("✕", "Caught in a loop", "bad"),
    "waiting": ("…", "Not over yet", ""),
}


def status_word(design: Design, goal: str, status: GoalStatus) -> str:
    return "Not defined yet" if goal in design.goals and design.goals[goal].undefined else STATUSES[status][1]


def value_words(value: Value) -> str:
    text = _spelled_out(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


def _spelled_out(value: Value) -> str:
    if isinstance(value, dict) and value:
        return f"({', '.join(f'{name}: {_spelled_out(part)}' for name, part in value.items())})"
    if isinstance(value, list | dict):
        return ", ".join(map(_spelled_out, value)) or "an empty list"
    return write_typed(value) or "nothing"


def values_words(design: Design, values: dict[str, Value]) -> str:
    return "; ".join(
        f"{describe(design, name, 'en')}: {value_words(value)}" for name, value in values.items()
    )


def meaning_words(design: Design, secrets: Secrets, meaning: Meaning) -> str:
    intents = " and ".join(
        f"“{design.event_label(name)}”" for name in (meaning.intent, *meaning.also) if name
    )
    return "; ".join(filter(None, [intents, values_words(design, secrets.values(meaning.values))]))
