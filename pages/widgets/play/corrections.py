"""Saying what a misread message really meant."""

from designer.translation import commas, tr
from pages.widgets.feed import Action, Item
from pages.widgets.play.words import intent_labels, meaning_words
from simulator.history import Entry
from simulator.kernel import Message
from simulator.kernel.asking import agreement
from simulator.kernel.happenings import Heard, Took
from simulator.workspace import Conversation

_MOST_SHORTCUTS = 3


def reading_line(conversation: Conversation, entry: Entry, heard: Heard, is_latest: bool) -> Item | None:
    """How a typed message was read, with every other intent a click away."""
    record = conversation.history.records[entry.record]
    message = record.answer
    if not isinstance(message, Message) or not message.source or not message.text:
        return None
    program = conversation.current.program
    design, node = program.design, program.nodes.get(conversation.history.state_at(entry.step))
    offered = {agreement(route.label) or route.label: route.label for route in node.offers} if node else {}
    named = [event for route in node.guarded for event in route.arrow.event] if node else []
    intents = intent_labels(design)
    expected = offered | {name: intents[name] for name in named if name in intents}
    choices = tuple(
        Action(label, f"correct:{entry.record}:{name}")
        for name, label in (expected | intents | offered).items()
        if name not in heard.events
    )
    missed = "no_match" in heard.events
    shortcuts = choices[: len(expected)] if missed and is_latest and len(expected) <= _MOST_SHORTCUTS else ()
    words = meaning_words(design, conversation.secrets, message.meaning)
    words = words or (tr("an attachment") if heard.attachment else "")
    text = _how_it_was_read("" if missed else words, by_model=message.source == "llm")
    taken = [each.arrow for each in record.happenings if isinstance(each, Took)]
    if missed and node and node.catch_all and node.catch_all.key in taken:
        text = tr("Any reply is accepted here")
    if message.speech is not None:
        unclear = message.speech < conversation.program_at(entry.record).design.settings.min_confidence
        speech = f"{message.speech:.0%}"
        if unclear:
            return Item(tr("Speech heard at {share}, too unclear to act on", share=speech), "note reading")
        text = tr("{reading} (speech {share})", reading=text, share=speech)
    if held := [design.label_of("variables", n) for n, why in heard.dropped.items() if why == "to_confirm"]:
        text = tr(
            "{reading}. {variables} is not changed until the user confirms",
            reading=text,
            variables=commas(held),
        )
    actions = tuple(Action(tr("Meant “{intent}”?", intent=choice.text), choice.value) for choice in shortcuts)
    if node and node.catch_all and design.intents.keys() & node.named_events & set(heard.events):
        onward = design.label_of("states", node.catch_all.arrow.to)
        ordinary = tr("An ordinary reply: go on to “{state}”", state=onward)
        choices = (Action(ordinary, f"correct:{entry.record}:"), *choices)
    return Item(text, "note reading", actions=actions, choices=(Action(tr("Correct it…"), ""), *choices))


def _how_it_was_read(meaning: str, by_model: bool) -> str:
    if not meaning:
        return tr("Not understood by the model") if by_model else tr("Not understood")
    if by_model:
        return tr("Understood by the model: {meaning}", meaning=meaning)
    return tr("Understood: {meaning}", meaning=meaning)
