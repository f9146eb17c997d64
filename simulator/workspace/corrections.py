"""Correcting a misread message: the examples that the design gains, and the message to replay."""

import re
from collections.abc import Sequence
from dataclasses import replace

from designer.edits import Draft
from designer.edits.intent_examples import teach, teach_as_ordinary, teach_value
from designer.errors import InputError
from designer.expressions.dates import EXAMPLES
from designer.formats.form_values import read_typed
from designer.i18n import tr
from designer.model import Design
from designer.model.builtins import REPAIR_INTENTS
from designer.model.consent import agreement
from designer.text.folding import fold
from designer.text.lexicon import FUNCTION_WORDS
from designer.text.normalize import HAN
from designer.values import Value, show
from simulator.kernel import ConversationState, Meaning, Message
from simulator.narratives import Correction, StoryFix
from simulator.nlu import OfflineLanguage
from simulator.nlu.builtin_intents import whole_meaning
from simulator.runner.llm_runner import read_afresh
from simulator.workspace.conversation_view import Conversation

_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+(?:'\w+)?")


def message_at(seen: Conversation, record: int) -> Message:
    message = seen.history.records[record].answer
    if not isinstance(message, Message) or not message.text:
        raise InputError(tr("Only a typed message can be corrected."))
    return message


def as_example(seen: Conversation, text: str) -> str:
    if seen.secrets.are_in(text):
        raise InputError(tr("That message holds a secret, so it cannot become an example."))
    return text


def value_from(design: Design, name: str, typed: str) -> Value:
    """Read a typed value. It may be beyond the variable's limits, since the user may well have said it."""
    variable = design.variables[name]
    if variable.source and variable.type != "list":
        return typed.strip() or None  # an item is picked by its shown text
    try:
        return read_typed(typed, variable.type)
    except InputError:
        if variable.type not in EXAMPLES:
            raise
        label, form = design.label_of("variables", name), EXAMPLES[variable.type]
        raise InputError(tr("Write “{variable}” like {form}.", variable=label, form=form)) from None


def words_for(text: str, design: Design, name: str, option: Value) -> str:
    """The part of a message to add as an option's synonym. Empty if the message already names the option."""
    known = [show(option), *design.variables[name].synonyms.get(show(option), [])]
    if any(re.search(rf"(?<![a-z0-9]){re.escape(fold(each))}(?![a-z0-9])", fold(text)) for each in known):
        return ""
    telling = [word for word in _WORD.finditer(fold(text)) if word[0].split("'")[0] not in FUNCTION_WORDS]
    core = text[telling[0].start() : telling[-1].end()] if telling else ""
    # All that is left of “No need for it now” is “No”, and that must not come to mean an option.
    if whole_meaning(core) not in ("affirm", "deny"):
        return core
    return text.strip(" .!。！") if len(_WORD.findall(text)) > 2 else ""


def as_chosen(
    fix: StoryFix,
    target: str = "",
    everywhere: bool = False,
    ordinary: Sequence[str] = (),
) -> StoryFix:
    """A narrative's fix with the user's choices. `ordinary` messages keep taking the catch-all arrow."""

    def work(draft: Draft) -> None:
        fix.leading_to(target, everywhere).work(draft)
        for message in ordinary:
            teach_as_ordinary(draft, fix.state, message)

    return replace(fix, work=work)


def learn(draft: Draft, seen: Conversation, meant: Correction, said_as: dict[str, str]) -> None:
    """Add a correction to the design's examples. `said_as` has the user's own choice of synonyms."""
    message, design = message_at(seen, meant.record), draft.design
    text, state = message.text or "", seen.history.records[meant.record - 1].moment.state
    if not meant.values.keys() <= design.variables.keys():
        raise InputError(tr("That variable has been removed."))
    node = seen.current.program.nodes.get(state)
    if meant.intent and not (meant.values and _same_intent(message.meaning.intent, meant.intent)):
        known = meant.intent in design.intents
        teach(
            draft, meant.intent if known else agreement(meant.intent) or meant.intent, as_example(seen, text)
        )
    elif not meant.intent and not meant.values and message.meaning.intent and node and node.catch_all:
        teach_as_ordinary(draft, state, as_example(seen, text))
    for name, value in meant.values.items() if meant.intent not in REPAIR_INTENTS else ():
        if design.variables[name].source:
            continue  # its items come from a list, not from examples
        words = said_as.get(name, words_for(text, design, name, value)).strip()
        if not seen.secrets.are_in(f"{words} {show(value)}"):
            teach_value(draft, name, value, words)


def corrected(
    message: Message, meant: Correction, language: OfflineLanguage, moment: ConversationState
) -> Message:
    """The message read afresh if that gives what was meant, or else with the corrected meaning forced."""
    fresh = read_afresh(
        replace(message, source="llm" if message.source == "llm" else "offline"), language, moment
    )
    read = fresh.meaning
    wanted = meant.applied_to(message.meaning if meant.values else read)
    # An ordinary reply is learned as an example of an intent of its own.
    is_ordinary = not meant.intent and not meant.values and read.intent != message.meaning.intent
    agrees = (is_ordinary or _same_intent(read.intent, meant.intent)) and _same_values(read, wanted)
    is_sure = read.confidence == 1 or read.values
    return fresh if agrees and is_sure else replace(message, meaning=wanted, source="room")


def _same_intent(read: str | None, meant: str | None) -> bool:
    """A label that is a yes or a no stands for that built-in intent."""
    return (read and (agreement(read) or read)) == (meant and (agreement(meant) or meant))


def _same_values(read: Meaning, meant: Meaning) -> bool:
    return read.values == meant.values and read.unsure.keys() <= meant.unsure.keys()
