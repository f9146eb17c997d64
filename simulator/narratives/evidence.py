"""Sentences about what happened on the way to a failure."""

from decimal import Decimal
from itertools import compress, groupby

from designer.captions import arrow_caption, duration
from designer.model.vocabulary import BUILT_IN_INTENTS
from designer.translation import current_language, later, tr, trc
from designer.values import show
from simulator.history import Entry, Step
from simulator.kernel.happenings import Arrived, Attempted, Heard, Missed, Planned, Took, Tried, Violated
from simulator.narratives.story import Sentence
from simulator.narratives.teller import Teller


def acted_on(heard: Heard) -> str | None:
    """The intent of a message, unless it was too unsure to count."""
    intent = heard.meaning.intent if heard.meaning else None
    return intent if intent in heard.events else None


def what_the_user_wanted(teller: Teller) -> list[Sentence]:
    """Told from the first message that moved the conversation on, or else the first of all."""
    history = teller.history
    messages = [(heard, entry) for heard, entry in history.find(Heard) if heard.text or acted_on(heard)]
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
            return [
                Sentence(
                    tr("The user said {message}{details}.", message=message, details=teller.values(kept)),
                    entry.step,
                )
            ]
    first = next((entry.step for entry in history.latest if entry.step > history.latest[0].step), 0)
    return (
        [
            Sentence(
                tr("The conversation began at {state}.", state=teller.state(history.state_at(first))), first
            )
        ]
        if first
        else []
    )


def steps_of_last_conversation(teller: Teller) -> list[Step]:
    return teller.history.steps[teller.history.latest[0].step :]


def tool_failed(step: Step, kinds: tuple[str, ...] = ("error",)) -> bool:
    """Whether the step's call came out badly after all its retries and backups."""
    return step.has(Attempted, Planned) and any(set(kinds) & set(tried.events) for tried in step.all(Tried))


def unrecovered_calls(teller: Teller, kinds: tuple[str, ...]) -> list[Step]:
    """A call that failed and went well on a later visit has recovered."""
    last_visits = {step.state: step for step in steps_of_last_conversation(teller)}
    return sorted((s for s in last_visits.values() if tool_failed(s, kinds)), key=lambda step: step.number)


def tool_trouble(teller: Teller, step: Step) -> list[Sentence]:
    sentences = []
    bad = [
        attempt
        for attempt in step.all(Attempted)
        if attempt.result in ("error", "empty") and not attempt.background
    ]
    for _, run in groupby(bad, key=lambda attempt: (attempt.capability, attempt.outcome)):
        attempts = list(run)
        first, tool = attempts[0], teller.name("capabilities", attempts[0].capability)
        if first.missing or first.breaches:
            sentences += [Sentence(text, step.number) for text in broken_terms(teller, first)]
            continue
        seconds = sum((attempt.seconds + attempt.waited for attempt in attempts), Decimal(0))
        text = tr(
            later("Its backup {tool} gave {outcome} {times}{time}.")
            if first.backup_for
            else later("{tool} gave {outcome} {times}{time}."),
            tool=tool,
            outcome=f"“{teller.design.outcome_label(first.capability, first.outcome)}”",
            times=teller.times(len(attempts)),
            time=teller.aside(duration(seconds, current_language()) if seconds else ""),
        )
        sentences.append(Sentence(text, step.number))
    if any(not plan.steps for plan in step.all(Planned)[-1:]):
        state = teller.design.flow.states.get(step.state)
        lacking = [
            name for name in (state.achieve if state else ()) if step.after.variables.get(name) is None
        ]
        wanted = teller.listed(teller.name("variables", name) for name in lacking)
        sentences.append(
            Sentence(
                tr(
                    "{state} found no plan that gives {wanted}.",
                    state=teller.state(step.state),
                    wanted=wanted,
                ),
                step.number,
            )
        )
    return sentences


def broken_terms(teller: Teller, attempt: Attempted) -> list[str]:
    """What was wrong with the inputs or the outputs of an attempt."""
    tool = teller.name("capabilities", attempt.capability)
    set_but_refused = {breach.variable for breach in attempt.breaches}
    unset = [teller.name("variables", name) for name in attempt.missing if name not in set_but_refused]
    texts = (
        [tr("{tool} could not be called without {inputs}.", tool=tool, inputs=teller.listed(unset))]
        if unset
        else []
    )
    for breach in attempt.breaches:
        name = teller.name("variables", breach.variable)
        if breach.why == "missing":
            texts.append(
                tr("{tool} answered without {output}, which its contract promises.", tool=tool, output=name)
            )
            continue
        value = teller.aside(teller.quote(show(teller.secrets.value(breach.variable, breach.value))))
        breach_words = (
            later("{tool} was not called, because its contract does not allow {input}{value}: {why}.")
            if attempt.missing
            else later("{tool} answered, but its contract does not allow {output}{value}: {why}.")
        )
        why = teller.words(f"misfit_{breach.why}")
        texts.append(tr(breach_words, tool=tool, input=name, output=name, value=value, why=why))
    return texts


def gave_up(step: Step) -> bool:
    """An outside event, an outcome or an intent may have that name too."""
    heard = step.all(Heard)[-1:]
    return (
        any("gave_up" not in each.events for each in heard)
        and not step.has(Arrived)
        and any(tried.events == ("gave_up",) for tried in step.all(Tried))
    )


def misses(step: Step) -> list[Heard]:
    """The messages and silences of a step that counted as misses."""
    missed = {entry.record for entry in step.entries if isinstance(entry.happening, Missed)}
    return [e.happening for e in step.entries if isinstance(e.happening, Heard) and e.record in missed]


def how_it_gave_up(teller: Teller, step: Step) -> list[Sentence]:
    state = teller.state(step.state)
    if "dont_know" in step.all(Heard)[-1].events:
        return [
            Sentence(
                tr("At {state} the user did not know the answer, so the agent gave up asking.", state=state),
                step.number,
            )
        ]
    count = step.all(Missed)[-1].count
    run = misses(step)[-count:]
    tellable = (h.text or h.meaning is None or "no_match" in h.events for h in run)
    heard = [
        teller.message(h.text)
        if h.text
        else tr("words that made no sense to it")
        if h.meaning
        else trc("story", "silence")
        for h in compress(run, tellable)
    ]
    times, aside = teller.times(count), teller.aside(teller.listed(heard))
    sentences = [
        Sentence(
            tr(
                "At {state} the agent got no answer that it could use {times} in a row{heard}, and gave up.",
                state=state,
                times=times,
                heard=aside,
            ),
            step.number,
        )
    ]
    if intent := unanswered_intent(run):
        sentences.append(
            Sentence(
                tr(
                    "It understood {intent}, but {state} has no arrow for that.",
                    state=state,
                    intent=teller.event(intent),
                ),
                step.number,
            )
        )
    return sentences


def unanswered_intent(missed: list[Heard]) -> str | None:
    return next(
        (intent for heard in reversed(missed) if (intent := acted_on(heard)) not in (None, "dont_know")), None
    )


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
    return [
        Sentence(
            tr(
                "From {source} it took the arrow {arrow}{values}.",
                source=teller.state(took.source),
                arrow=teller.quote(caption),
                values=values,
            ),
            entry.step,
        )
    ]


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
