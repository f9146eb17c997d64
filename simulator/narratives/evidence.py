"""Sentences on the path to a failure: the user's request, the branch taken, and broken constraints."""

from designer.analysis.labels import arrow_caption
from designer.i18n import tr, tr_noop
from designer.model.builtins import BUILT_IN_INTENTS, REPAIR_INTENTS
from simulator.conversation.history import Entry, Step
from simulator.kernel.trace import Heard, TaskStarted, Took, Tried, Violated
from simulator.narratives.asks import acted_on
from simulator.narratives.names import Names
from simulator.narratives.story import Sentence


def what_the_user_wanted(names: Names, request: int = 0) -> list[Sentence]:
    """The opening sentence: the request in that record, else the first message that led on, or the first."""
    history = names.history
    messages = [(heard, entry) for heard, entry in history.find(Heard) if heard.text or acted_on(heard)]
    # What a misread message was taken for is not what the customer wanted.
    messages = [(heard, entry) for heard, entry in messages if not history.records[entry.record].meant]
    # A goodbye is reported at the step where the user leaves, not as their request.
    not_requests = (*REPAIR_INTENTS, *(["quit"] if history.moment.outcome == "abandoned" else []))
    messages = [(heard, entry) for heard, entry in messages if acted_on(heard) not in not_requests]
    moved = {entry.record for entry in history.latest if isinstance(entry.happening, Took | TaskStarted)}
    telling = [(h, entry) for h, entry in messages if entry.record in moved and acted_on(h) != "small_talk"]
    asking = [
        (h, entry) for h, entry in telling if entry.record == request and acted_on(h) in names.design.intents
    ]
    for heard, entry in (asking or telling or messages)[:1]:
        intent, message = acted_on(heard), names.quote(heard.text or "")
        values = heard.meaning.values if heard.meaning else {}
        kept = {n: value for n, value in values.items() if n not in heard.dropped and value != heard.text}
        if intent and intent not in BUILT_IN_INTENTS and names.design.event_label(intent) != heard.text:
            template = (
                tr_noop("The user said {message}, and wanted {intent}{details}.")
                if heard.text
                else tr_noop("The user wanted {intent}{details}.")
            )
            text = tr(template, message=message, intent=names.event(intent), details=names.values(kept))
            return [Sentence(text, entry.step)]
        if heard.text:
            text = tr("The user said {message}{details}.", message=message, details=names.values(kept))
            return [Sentence(text, entry.step)]
    return [
        Sentence(tr("The conversation began at {state}.", state=names.state(step.state)), step.number)
        for step in history.latest_steps[:1]
    ]


def timed_out(names: Names, step: int) -> Sentence:
    state = names.state(names.history.state_at(step))
    return Sentence(tr("Nothing happened at {state} before time ran out.", state=state), step)


def last_decision(names: Names, steps: list[Step]) -> tuple[Took, Entry] | None:
    """The last arrow that was taken where another could have been, or else simply the last."""
    taken = [(e.happening, e) for step in steps for e in step.entries if isinstance(e.happening, Took)]
    states = names.design.flow.states
    forks = [
        (took, entry)
        for took, entry in taken
        if took.source in states and [arrow.to for arrow in states[took.source].next] != [took.to]
    ]
    return (forks or taken)[-1] if taken else None


def why_it_went_there(names: Names, took: Took, entry: Entry) -> list[Sentence]:
    route = names.program.route(took.source, took.arrow)
    caption = route and arrow_caption(names.design, took.source, route.arrow)
    if not caption:
        return []
    trials = [trial for tried in names.history.steps[entry.step - 1].all(Tried) for trial in tried.trials]
    values = names.values(next((trial.values for trial in trials if trial.verdict == "taken"), {}))
    source, arrow = names.state(took.source), names.quote(caption)
    text = tr("From {source} it took the arrow {arrow}{values}.", source=source, arrow=arrow, values=values)
    return [Sentence(text, entry.step)]


def broken_constraints(names: Names) -> list[Sentence]:
    return [broken_constraint(names, violated, entry) for violated, entry in names.history.find(Violated)]


def broken_constraint(names: Names, violated: Violated, entry: Entry) -> Sentence:
    text = tr(
        "At {state} the constraint {constraint} was broken{values}.",
        state=names.state(names.history.state_at(entry.step)),
        constraint=names.name("constraints", violated.constraint),
        values=names.values(violated.values),
    )
    return Sentence(text, entry.step)
