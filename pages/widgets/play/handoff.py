"""The card that a person gets when the conversation is handed to them."""

from designer.model.vocabulary import BUILT_IN_INTENTS
from pages.widgets.play.words import values_words
from simulator.kernel.happenings import Attempted, HandedOff, Heard, Took
from simulator.workspace import Conversation


def handoff_card(conversation: Conversation, handoff: HandedOff, number: int) -> str:
    history = conversation.history
    entry = history.entries[number]
    design, moment = conversation.program_at(entry.record).design, history.records[entry.record].moment
    attempts = [e.happening for e in history.entries[:number] if isinstance(e.happening, Attempted)]
    last_results = {
        attempt.capability: attempt.result for attempt in attempts if attempt.capability in moment.calls
    }

    def tools(*results: str) -> str:
        return ", ".join(
            design.label_of("capabilities", n) for n, result in last_results.items() if result in results
        )

    known = {name: value for name, value in handoff.values.items() if value not in (None, [])}
    moved = {e.record for e in history.entries[:number] if isinstance(e.happening, Took)}
    heard = [
        e.happening for e in history.entries[:number] if isinstance(e.happening, Heard) and e.record in moved
    ]
    # The first thing asked for and the last; those between are mostly answers.
    wishes = [
        name
        for message in heard
        for name in message.events[:1]
        if name in moment.asked and name not in BUILT_IN_INTENTS
    ]
    rows = {
        "Request": ", then ".join(map(design.event_label, dict.fromkeys(wishes[:1] + wishes[-1:]))),
        "Details": values_words(design, conversation.secrets.values(known)),
        "Done": tools("ok", "partial"),
        "Did not work": tools("error", "empty"),
        "Came from": design.label_of("states", history.state_at(entry.step - 1)),
        "Anger": f"{moment.emotion:.0%}",
        "Confidence": "" if moment.confidence is None else f"{moment.confidence:.0%}",
    }
    return "".join(f"\n{name}: {text}" for name, text in rows.items() if text)
