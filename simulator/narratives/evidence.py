"""What a story tells of the way to a failure: the wish, the turn taken, and what was broken."""

from designer.captions import arrow_caption
from designer.model.vocabulary import BUILT_IN_INTENTS, REPAIR_INTENTS
from designer.translation import later, tr
from simulator.history import Entry
from simulator.kernel.happenings import Heard, Took, Tried, Violated
from simulator.narratives.asks import acted_on
from simulator.narratives.story import Sentence
from simulator.narratives.teller import Teller


def what_the_user_wanted(teller: Teller) -> list[Sentence]:
    """Told from the first message that moved the conversation on, or else the first of all."""
    history = teller.history
    messages = [(heard, entry) for heard, entry in history.find(Heard) if heard.text or acted_on(heard)]
    # A parting word is told where the user leaves.
    no_wish = (*REPAIR_INTENTS, *(["quit"] if history.moment.outcome == "abandoned" else []))
    messages = [(heard, entry) for heard, entry in messages if acted_on(heard) not in no_wish]
    moved = {entry.record for _, entry in history.find(Took)}
    telling = [(h, entry) for h, entry in messages if entry.record in moved and acted_on(h) != "small_talk"]
    for heard, entry in (telling or messages)[:1]:
        intent, message = acted_on(heard), teller.message(heard.text or "")
        values = heard.meaning.values if heard.meaning else {}
        kept = {n: value for n, value in values.items() if n not in heard.dropped and value != heard.text}
        if intent and intent not in BUILT_IN_INTENTS and teller.design.event_label(intent) != heard.text:
            wish = (
                later("The user said {message}, and wanted {intent}{details}.")
                if heard.text
                else later("The user wanted {intent}{details}.")
            )
            text = tr(wish, message=message, intent=teller.event(intent), details=teller.values(kept))
            return [Sentence(text, entry.step)]
        if heard.text:
            text = tr("The user said {message}{details}.", message=message, details=teller.values(kept))
            return [Sentence(text, entry.step)]
    return [
        Sentence(tr("The conversation began at {state}.", state=teller.state(step.state)), step.number)
        for step in history.latest_steps[:1]
    ]


def timed_out(teller: Teller, step: int) -> Sentence:
    state = teller.state(teller.history.state_at(step))
    return Sentence(tr("Nothing happened at {state} before time ran out.", state=state), step)


def last_decision(teller: Teller) -> tuple[Took, Entry] | None:
    """The last arrow that was taken where another could have been, or else simply the last."""
    taken = list(teller.history.find(Took))
    states = teller.design.flow.states
    forks = [
        (took, entry)
        for took, entry in taken
        if took.source in states and [arrow.to for arrow in states[took.source].next] != [took.to]
    ]
    return (forks or taken)[-1] if taken else None


def why_it_went_there(teller: Teller, took: Took, entry: Entry) -> list[Sentence]:
    route = teller.program.route(took.source, took.arrow)
    caption = route and arrow_caption(teller.design, took.source, route.arrow)
    if not caption:
        return []
    trials = [trial for tried in teller.history.steps[entry.step - 1].all(Tried) for trial in tried.trials]
    values = teller.values(next((trial.values for trial in trials if trial.verdict == "taken"), {}))
    source, arrow = teller.state(took.source), teller.quote(caption)
    text = tr("From {source} it took the arrow {arrow}{values}.", source=source, arrow=arrow, values=values)
    return [Sentence(text, entry.step)]


def broken_constraints(teller: Teller) -> list[Sentence]:
    return [
        Sentence(
            tr(
                "At {state} the constraint {constraint} was broken{values}.",
                state=teller.state(teller.history.state_at(entry.step)),
                constraint=teller.name("constraints", violated.constraint),
                values=teller.values(violated.values),
            ),
            entry.step,
        )
        for violated, entry in teller.history.find(Violated)
    ]
