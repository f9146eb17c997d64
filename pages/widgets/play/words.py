"""How statuses, endings and values read, in Play and wherever else a conversation is shown."""

from collections.abc import Iterable

from designer.expressions.describing import describe
from designer.formats.typed import write_typed
from designer.model import Design, Ending, GoalStatus
from designer.model.vocabulary import BUILT_IN_INTENTS
from designer.translation import current_language, later, tr, trc
from designer.values import Value, shortened
from simulator.history import Secrets
from simulator.kernel import Meaning
from simulator.verdict import Wording

_LONGEST_VALUE = 1000

STATUSES: dict[GoalStatus, Wording] = {
    "met": Wording("✓", later("Met"), "good"),
    "failed": Wording("✕", later("Failed"), "bad"),
    "unmet": Wording("✕", later("Not met"), "bad"),
    "pending": Wording("…", later("Pending"), ""),
    "inactive": Wording("–", later("Not in play"), "quiet"),
}
# The kinds of ending that a scenario can expect. How a conversation went is `simulator.verdict`.
ENDINGS: dict[Ending, str] = {
    "success": later("Ended in success"),
    "handoff": later("Handed to a person"),
    "abandoned": later("The user left"),
    "failure": later("Ended in failure"),
    "stuck": later("Stuck: the agent has no way on"),
    "loop": later("Caught in a loop"),
    "waiting": later("Not over yet"),
}


def status_word(design: Design, goal: str, status: GoalStatus) -> str:
    undefined = goal in design.goals and design.goals[goal].undefined
    return tr("Not defined yet") if undefined else tr(STATUSES[status].words)


def labelled(label: str, text: str) -> str:
    return tr("{label}: {text}", label=label, text=text)


def clauses(parts: Iterable[str]) -> str:
    return trc("between clauses", "; ").join(filter(None, parts))


def attachment_tags(secrets: Secrets, attachment: str | None) -> tuple[str, ...]:
    return (tr("Attached: {file}", file=secrets.text(attachment)),) if attachment else ()


def value_words(value: Value) -> str:
    return shortened(_spelled_out(value), _LONGEST_VALUE)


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


def intent_labels(design: Design) -> dict[str, str]:
    return {name: design.event_label(name) for name in [*design.intents, *BUILT_IN_INTENTS]}


def intent_words(design: Design, meaning: Meaning) -> str:
    names = (name for name in (meaning.intent, *meaning.also) if name)
    return trc("between intents", " and ").join(f"“{design.event_label(name)}”" for name in names)


def meaning_words(design: Design, secrets: Secrets, meaning: Meaning) -> str:
    sure, unsure = (values_words(design, secrets.values(each)) for each in (meaning.values, meaning.unsure))
    return clauses([intent_words(design, meaning), sure, unsure and tr("perhaps {values}", values=unsure)])
