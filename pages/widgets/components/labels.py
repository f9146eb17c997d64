"""The wording of goal statuses, intents and meanings, wherever a conversation is shown."""

from designer.i18n import tr, trc
from designer.model import Design, GoalStatus
from designer.model.builtins import BUILT_IN_INTENTS
from simulator.conversation.history import Secrets
from simulator.conversation.verdict import STATUSES
from simulator.kernel import Meaning
from simulator.narratives.names import clauses, values_words
from simulator.workspace import Conversation


def status_word(design: Design, goal: str, status: GoalStatus) -> str:
    undefined = goal in design.goals and design.goals[goal].undefined
    return tr("Not defined yet") if undefined else tr(STATUSES[status].words)


def attachment_tags(secrets: Secrets, attachment: str | None) -> tuple[str, ...]:
    return (tr("Attached: {file}", file=secrets.text(attachment)),) if attachment else ()


def intent_labels(design: Design) -> dict[str, str]:
    return {name: design.event_label(name) for name in [*design.intents, *BUILT_IN_INTENTS]}


def intent_words(design: Design, meaning: Meaning) -> str:
    names = (name for name in (meaning.intent, *meaning.also) if name)
    return trc("between intents", " and ").join(f"“{design.event_label(name)}”" for name in names)


def meaning_words(conversation: Conversation, record: int, meaning: Meaning) -> str:
    design, parts = conversation.program_at(record).design, (meaning.values, meaning.unsure)
    sure, unsure = (values_words(design, conversation.shown(record, each)) for each in parts)
    return clauses([intent_words(design, meaning), sure, unsure and tr("perhaps {values}", values=unsure)])
