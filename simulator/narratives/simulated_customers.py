"""What a story gains from a simulated customer, who knows what it meant and what it came for."""

from dataclasses import replace

from designer.expressions.describe import describe
from designer.i18n import current_language, sentences, tr
from designer.model.scenarios import BREAKDOWNS
from simulator.conversation.history import Record
from simulator.conversation.shortfalls import Harm, Unserved
from simulator.kernel import Meaning, still_to_collect
from simulator.kernel.trace import HandedOff, Heard, Took
from simulator.narratives import misreadings, task_fixes
from simulator.narratives.corrections import Typed, typed_messages
from simulator.narratives.harms import diagnose_harm
from simulator.narratives.names import Names
from simulator.narratives.story import Diagnosis, Sentence


def diagnose_shortfall(names: Names, seen: Diagnosis | None) -> Diagnosis | None:
    """`seen` is what the steps alone show. None unless a simulated customer was harmed or not served."""
    history = names.history
    records = list(enumerate(history.records))[history.latest[0].record :]
    unserved = history.records[-1].unserved
    harmed_at, harm = next(((number, each.harm) for number, each in records if each.harm), (0, None))
    blame = unserved.blame if unserved else ""
    if harm:
        diagnosis = diagnose_harm(names, harmed_at, harm)
    elif unserved:
        diagnosis = seen if seen and not unserved.condition else _went_without(names, unserved)
    else:
        return None
    before = records[: harmed_at - records[0][0]] if harm else records
    if typed := _costly_misreading(names, before, harm, blame):
        return _misunderstood(names, typed, diagnosis)
    diagnosis = diagnosis if harm else _blamed_as_in_the_batch(names, diagnosis, blame)
    is_plain_loss = diagnosis.cause == "design" and not history.moment.violations
    if (harm.how == "input") if harm else (is_plain_loss and history.moment.outcome not in BREAKDOWNS):
        diagnosis = _after_an_ignored_correction(names, before, diagnosis)
    if blame and not harm and any(record.meant for _, record in records):
        text = tr("A message was misread too, but the customer would not have been served either way.")
        diagnosis = replace(diagnosis, closing=[Sentence(text, 0)])
    return diagnosis


def misreading_words(names: Names, meant: Meaning, read: Meaning) -> str:
    """A sentence on where the two differ."""
    parts = {"meant": _meaning_words(names, meant, read), "read": _meaning_words(names, read, meant)}
    if parts["meant"] and parts["read"]:
        return tr("It meant {meant}, but was read as {read}.", **parts)
    if parts["meant"]:
        return tr("It meant {meant}, which was not understood.", **parts)
    return tr("It was wrongly read as {read}.", **parts) if parts["read"] else tr("It was not understood.")


def _meaning_words(names: Names, meaning: Meaning, other: Meaning) -> str:
    """The parts of a meaning that differ from another's, in labels. Empty if it only lacks some."""
    intents = [each for each in (meaning.intent, *meaning.also) if each and each != other.intent]
    values = {name: value for name, value in meaning.values.items() if other.values.get(name) != value}
    return names.listed([*map(names.event, intents), *misreadings.assignment_words(names, values)])


def _went_without(names: Names, unserved: Unserved) -> Diagnosis:
    history, design = names.history, names.design
    last = history.steps[-1]
    if unserved.condition:
        condition = names.quote(describe(design, unserved.condition, current_language()))
        text = tr(
            "The agent finished, but this customer only counts as served when {condition}, "
            "and that did not hold{values}.",
            condition=condition,
            values=names.values(unserved.values),
        )
        advice = tr("Check what the tools write, or else the persona's condition.")
        headline = tr("The agent finishes, but {condition} does not hold.", condition=condition)
        happened = [Sentence(text, last.number)]
        return Diagnosis("design", "condition", last.state, happened, advice=advice, headline=headline)
    wants = names.listed(
        names.name("tasks", want) if want in design.tasks else names.event(want) for want in unserved.wants
    )
    wants = wants or tr("what they came for")
    handoffs = [history.steps[entry.step - 1] for _, entry in history.find(HandedOff)]
    if handoffs or history.moment.outcome == "handoff":
        step, because = (handoffs or [last])[-1], "handed_over"
        text = tr("The customer is handed to a person at {state}.", state=names.state(step.state))
        advice = tr("If the agent should settle this by itself, change what leads there.")
    else:
        step, because = last, "went_without"
        text = tr("The conversation ends without {wants}.", wants=wants)
        advice = tr("Check that the flow has a way to {wants}.", wants=wants)
    told = tr(
        "At {state} the customer was still without {wants}.", state=names.state(step.state), wants=wants
    )
    return Diagnosis(
        "design", because, step.state, [Sentence(told, step.number)], advice=advice, headline=text
    )


def _blamed_as_in_the_batch(names: Names, diagnosis: Diagnosis, blame: str) -> Diagnosis:
    """A batch has replayed the conversation with one thing after another put right, so it knows better."""
    if blame == "customer" and diagnosis.cause != "user":
        advice = tr(
            "That is the user's choice. If many make it, see whether {state} asks too much.",
            state=names.state(diagnosis.state),
        )
        return replace(diagnosis, cause="user", because="chose", remedies=[], advice=advice)
    if blame == "tools" and diagnosis.cause != "tool":
        return replace(diagnosis, cause="tool", because="tool_or_wait")
    if blame == "design" and diagnosis.cause == "user":
        state = names.state(diagnosis.state)
        return replace(
            diagnosis,
            cause="design",
            because="no_way_on",
            remedies=[each for each in diagnosis.remedies if each.kind != "resume"],
            advice=tr("At {state}, offer another way on, such as other options or a person.", state=state),
            headline=tr("The customer finds no way on at {state}, and gives up.", state=state),
        )
    return diagnosis


def _after_an_ignored_correction(
    names: Names, records: list[tuple[int, Record]], diagnosis: Diagnosis
) -> Diagnosis:
    program, history = names.program, names.history
    if "correction" in program.repairs:
        return diagnosis
    kept = {number for number, record in records if not record.meant}
    for heard, entry in reversed([each for each in history.find(Heard) if each[1].record in kept]):
        before = history.records[entry.record - 1].moment
        node = program.nodes.get(before.state)
        if not node or not heard.meaning or heard.meaning.intent not in (None, "affirm", "deny"):
            continue
        changed = {
            name: value
            for name, value in heard.meaning.values.items()
            if before.variables.get(name) not in (None, value)
            and name not in still_to_collect(program, before)
        }
        taken = (each for each in history.records[entry.record].happenings if isinstance(each, Took))
        routes = (program.route(took.source, took.arrow) for took in taken)
        if changed and not any(route and "changed" in route.events for route in routes):
            text = tr(
                "At {state} the customer tried to correct a value{values}, but corrections are switched off.",
                state=names.state(before.state),
                values=names.values(changed),
            )
            return replace(
                diagnosis,
                because="correction_off",
                happened=[Sentence(text, entry.step), *diagnosis.happened],
                remedies=[task_fixes.offer_repair(names, "correction")],
                headline=tr("The customer tries to correct a value, and corrections are switched off."),
            )
    return diagnosis


def _costly_misreading(
    names: Names, records: list[tuple[int, Record]], harm: Harm | None, blame: str
) -> Typed | None:
    """The misreading of the value that did harm, or else the first of the last few in a row."""
    misread = {number: record.meant for number, record in records if record.meant}
    if not misread or (harm and harm.how != "input"):
        return None
    messages = typed_messages(names.program, names.history)
    for typed in reversed(messages) if harm else ():
        meant, read = misread.get(typed.record), typed.meaning.unsure | typed.meaning.values
        if harm and meant and any(meant.values.get(n) != read.get(n) for n in (harm.name, harm.variable)):
            return typed
    if blame != "understanding" and not (harm and blame in ("tools", "customer")):
        return None
    first = None
    for typed in reversed(messages):
        if typed.record in misread:
            first = typed
        elif first:
            break
    return first


def _misunderstood(names: Names, typed: Typed, diagnosis: Diagnosis) -> Diagnosis:
    meant = names.history.records[typed.record].meant or Meaning()
    read = Meaning() if typed.too_unsure else typed.meaning
    said = tr("The user said {message}{details}.", message=names.quote(typed.text), details="")
    text = sentences(said, misreading_words(names, meant, read))
    correction = typed.read_as(meant.intent, meant) if _meaning_words(names, meant, read) else None
    blamed = misreadings.blamed_on(names, misreadings.Misreading(typed, correction), diagnosis)
    # A correction is stored as an example, and a secret must not be.
    is_open = names.program.secrets.isdisjoint(meant.values) and not names.secrets.are_in(typed.text)
    return replace(
        blamed,
        opening=[Sentence(text, typed.step)],
        remedies=blamed.remedies[:1] if is_open else [],
        reading=blamed.reading if is_open else None,
        advice=tr("Say in the question what form the answer should have."),
    )
