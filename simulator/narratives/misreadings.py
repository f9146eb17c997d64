"""Whether a failure came from a misread message, and the sentences that say so.

It did if there is evidence of another reading, and the conversation gets past the failure with that one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from designer.i18n import tr, tr_noop
from designer.model.kinds import BAD_KINDS
from designer.values import Value, show
from simulator.conversation import failed_steps
from simulator.conversation.history import History, Step
from simulator.kernel import Meaning, Program
from simulator.kernel.trace import Attempted, Entered, Heard, ModelCall, Said
from simulator.narratives import alternative_readings
from simulator.narratives.corrections import Correction, Typed, played_with, typed_messages
from simulator.narratives.diagnosis import diagnose
from simulator.narratives.fixes import offer_correction
from simulator.narratives.names import Names
from simulator.narratives.story import Diagnosis, Sentence
from simulator.nlu import OfflineLanguage

# Each reading is tried by playing the conversation again, so only the latest messages are.
_MOST_MESSAGES, _MOST_RIVALS = 12, 10


@dataclass(frozen=True)
class MisreadingEvidence:
    """Evidence of a misreading from outside the conversation's log."""

    # The design as it is now, if it has changed, with its language layer.
    now: tuple[Program, OfflineLanguage] | None = None
    # The reason that was given for a thumbs down.
    reason: str = ""
    # For a scenario that failed: the values that it expected in vain, how many expectations were unmet,
    # and how many are if the message of one record has another meaning.
    wanted: Mapping[str, Value] = field(default_factory=dict)
    unmet: int = 0
    unmet_with: Callable[[int, Meaning], int] | None = None


@dataclass(frozen=True)
class Misreading:
    typed: Typed
    # None if the user has to say what was meant.
    meant: Correction | None
    # What happens with that reading.
    proof: str = ""


def behind_failure(
    names: Names, diagnosis: Diagnosis | None, evidence: MisreadingEvidence
) -> Misreading | None:
    suspects = _suspects(names, evidence)
    if found := next(_against_the_scenario(names, suspects, evidence, bool(diagnosis)), None):
        return found
    if diagnosis is None or not suspects:
        return None
    deciding = _deciding_step(names, diagnosis)
    suspects = [typed for typed in suspects if not 0 < diagnosis.until < typed.step]

    def gets_past(typed: Typed, replayed: History) -> bool:
        again = diagnose(Names(names.program, replayed))
        if typed.step == deciding:
            return again is None or again.state != diagnosis.state
        return again is None and _went_as_far(replayed, typed, diagnosis.state)

    return _first_that(gets_past, names, suspects, evidence)


def behind_reply(names: Names, marked: int, evidence: MisreadingEvidence) -> Misreading | None:
    """`marked` is the index, in the history's entries, of a reply that got a thumbs down."""
    reply, state = (
        names.history.entries[marked],
        names.history.state_at(names.history.entries[marked].step),
    )
    so_far = Names(names.program, History(names.history.records[: reply.record + 1]))
    suspects = _suspects(so_far, evidence)
    last = next((typed for typed in suspects if typed.record == _last_heard(so_far.history)), None)

    def gets_past(typed: Typed, replayed: History) -> bool:
        told = [each for record in replayed.records[typed.record :] for each in record.happenings]
        if isinstance(reply.happening, Said):
            again = any(isinstance(each, Said) and each.text == reply.happening.text for each in told)
        else:
            again = any(isinstance(each, Entered) and each.state == state for each in told)
        return not again and (typed is last or _went_as_far(replayed, typed, state))

    found = _first_that(gets_past, so_far, suspects, evidence, reason_is_about=last)
    if (
        found is None
        and last
        and alternative_readings.says_misread(evidence.reason)
        and _read_words(names, last)
    ):
        return Misreading(last, None)
    return found


def _suspects(names: Names, evidence: MisreadingEvidence) -> list[Typed]:
    """The latest messages that may be misread. They get quoted and taught, so none may hold a secret."""
    secrets = names.program.secrets
    hidden = [show(value) for name, value in evidence.wanted.items() if name in secrets and value is not None]
    return [
        typed
        for typed in typed_messages(names.program, names.history)[-_MOST_MESSAGES:]
        if typed.message.source != "room"
        and secrets.isdisjoint([*typed.node.state.collect, *typed.meaning.unsure])
        and not names.secrets.are_in(typed.text)
        and not any(secret in typed.text for secret in hidden)
    ]


def _against_the_scenario(
    names: Names, suspects: list[Typed], evidence: MisreadingEvidence, went_wrong: bool
) -> Iterator[Misreading]:
    if (unmet_with := evidence.unmet_with) is None:
        return
    program, passes = names.program, tr("With the right reading, the scenario passes.")
    wanted = {n: v for n, v in evidence.wanted.items() if n in program.collected and n not in program.secrets}
    for typed in suspects:
        tried = [
            (unmet_with(typed.record, meant.applied_to(typed.meaning)), meant)
            for meant in alternative_readings.expected_values(program, typed, wanted)
        ]
        unmet, best = min(tried, key=lambda pair: pair[0], default=(evidence.unmet, None))
        if unmet < evidence.unmet:
            closer = tr("With the right reading, the scenario meets more of what it expects.")
            yield Misreading(typed, best, closer if unmet else passes)
    for typed in suspects:
        readings = [
            *alternative_readings.evident(program, typed),
            *alternative_readings.stray_values(typed, wanted),
        ]
        # Where all else went well, it is as likely that the scenario has the wrong figure.
        readings += alternative_readings.converted_values(program, typed, wanted) if went_wrong else ()
        close = alternative_readings.close_intents(program, typed)[:1]
        # A scenario that passes with another request too, or with none, does not say which was meant.
        rivals = [
            None,
            *(name for name in alternative_readings.requests_at(program, typed.node) if name not in close),
        ]
        if close and all(unmet_with(typed.record, Meaning(name)) for name in rivals[:_MOST_RIVALS]):
            readings.append(typed.read_as(close[0]))
        for meant in readings:
            if not unmet_with(typed.record, meant.applied_to(typed.meaning)):
                yield Misreading(typed, meant, passes)


def _first_that(
    gets_past: Callable[[Typed, History], bool],
    names: Names,
    suspects: list[Typed],
    evidence: MisreadingEvidence,
    reason_is_about: Typed | None = None,
) -> Misreading | None:
    program = names.program
    for typed in suspects:
        readings = [
            *(alternative_readings.taught_since(*evidence.now, typed) if evidence.now else ()),
            *alternative_readings.told_by_the_room(
                program, typed, evidence.reason if typed is reason_is_about else ""
            ),
            *alternative_readings.evident(program, typed),
        ]
        for meant in readings:
            if meant.values.keys() <= set(program.collected) - program.secrets:
                replayed = played_with(program, names.history, typed, meant)
                if gets_past(typed, replayed):
                    return Misreading(typed, meant, _where_it_leads(names, typed, replayed))
    return None


def _went_as_far(replayed: History, typed: Typed, state: str) -> bool:
    """Whether the replay ended or reached the failing state, and did not just run out of inputs."""
    return replayed.moment.over or any(step.state == state for step in replayed.steps[typed.step :])


def _where_it_leads(names: Names, typed: Typed, replayed: History) -> str:
    if len(replayed.steps) == typed.step:
        return tr("With the right reading, the conversation carries on.")
    return tr(
        "With the right reading, the conversation goes on to {state}.", state=names.state(replayed.path[-1])
    )


def _last_heard(history: History) -> int:
    return max((entry.record for _, entry in history.find(Heard)), default=0)


def _steps_in(names: Names, diagnosis: Diagnosis) -> list[Step]:
    return [step for step in names.history.latest_steps if not 0 < diagnosis.until < step.number]


def _deciding_step(names: Names, diagnosis: Diagnosis) -> int:
    """The ask that was given up, if the story is about that, or else the last at which the user spoke."""
    heard = [step for step in _steps_in(names, diagnosis) if step.has(Heard)]
    given_up = [step for step in heard if step.state == diagnosis.state and failed_steps.gave_up(step)]
    return (given_up or heard)[-1].number if heard else 0


def blamed_on(names: Names, misreading: Misreading, diagnosis: Diagnosis | None) -> Diagnosis:
    """A diagnosis with the misreading as its cause and first fix, followed by the original diagnosis."""
    typed, meant = misreading.typed, misreading.meant
    message, read = names.quote(typed.text), _read_words(names, typed)
    if meant is None:
        opening = tr_noop("The user said {message}, which was misread as {read}.")
    elif read:
        opening = tr_noop("The user said {message}, which was read as {read}, but most likely meant {meant}.")
    else:
        opening = tr_noop("The user said {message}, which was not understood, but most likely meant {meant}.")
    words = _meant_words(names, typed, meant) if meant else ""
    fix = (
        tr("Correct the reading of {message} to {meant}.", message=message, meant=words)
        if meant
        else tr("Say what {message} really meant.", message=message)
    )
    told = [Sentence(tr(opening, message=message, read=read, meant=words), typed.step)]
    calls = [each for each in names.history.records[typed.record].happenings if isinstance(each, ModelCall)]
    fell_back = any(call.job == "understand" and call.fell_back for call in calls)
    because = "model" if fell_back else "misread_by_model" if typed.message.source == "llm" else "misread"
    return Diagnosis(
        "simulator" if because == "misread" else "model",
        because,
        typed.node.id,
        diagnosis.happened if diagnosis else [],
        [offer_correction(fix, typed.node.id, meant), *(diagnosis.remedies if diagnosis else [])],
        opening=told,
        closing=[Sentence(misreading.proof, typed.step)] if misreading.proof else [],
        reading=meant or typed.read_as(typed.intent),
    )


def with_deciding_message(names: Names, diagnosis: Diagnosis, opening: list[Sentence]) -> Diagnosis:
    """Adds a sentence on how the decisive message was read, for when no misreading is known."""
    typed = _deciding_message(names, diagnosis)
    if typed is None:
        return diagnosis
    message, read = names.quote(typed.text), _read_words(names, typed)
    close = [] if read else alternative_readings.close_intents(names.program, typed)[:1]
    if close:
        text = tr(
            "{message} was not understood; in wording it is closest to {intent}.",
            message=message,
            intent=names.event(close[0]),
        )
    elif read:
        text = tr("{message} was read as {read}.", message=message, read=read)
    else:
        text = tr("{message} was not understood.", message=message)
    said_already = any(message in line.text for line in (opening if read else diagnosis.happened))
    told = [] if said_already and not close else [Sentence(text, typed.step)]
    reading = typed.read_as(close[0] if close else typed.intent)
    return replace(diagnosis, happened=[*told, *diagnosis.happened], reading=reading)


def reading_before(names: Names, marked: int) -> Correction | None:
    """How the message that a reply answers was read, if it was typed."""
    so_far = History(names.history.records[: names.history.entries[marked].record + 1])
    typed = [each for each in typed_messages(names.program, so_far) if each.record == _last_heard(so_far)]
    return typed[0].read_as(typed[0].intent) if typed else None


def _deciding_message(names: Names, diagnosis: Diagnosis) -> Typed | None:
    if diagnosis.because == "design_fault" or names.history.moment.outcome == "loop":
        return None
    suspects, step = _suspects(names, MisreadingEvidence()), _deciding_step(names, diagnosis)
    suspects, calls = [each for each in suspects if each.step <= step], _steps_in(names, diagnosis)
    for call in [each for each in failed_steps.unrecovered(calls, BAD_KINDS) if each.number > step][-1:]:
        # An outage has nothing to do with what was said; an input that was not found or not allowed may have.
        tried = [each.capability for each in call.all(Attempted) if each.result == "empty" or each.missing]
        tools = [names.design.capabilities[name] for name in tried if name in names.design.capabilities]
        inputs = {name for tool in tools for name in tool.inputs}
        return next((each for each in reversed(suspects) if inputs & each.meaning.values.keys()), None)
    there = [typed for typed in suspects if typed.step == step]
    missed = [typed for typed in there if typed.missed]
    close = (typed for typed in missed if alternative_readings.close_intents(names.program, typed))
    if missed and (diagnosis.cause == "user" or failed_steps.gave_up(names.history.steps[step - 1])):
        return next(close, missed[0])
    last = max((entry.record for _, entry in names.history.find(Heard) if entry.step == step), default=0)
    return next((typed for typed in there if typed.record == last), None)


def _read_words(names: Names, typed: Typed) -> str:
    """The message's reading in words. Empty if it was not understood."""
    if typed.too_unsure:
        return ""
    maybe = [tr("perhaps {reading}", reading=each) for each in assignment_words(names, typed.meaning.unsure)]
    intents = [names.event(typed.intent)] if typed.intent else []
    return names.listed([*intents, *assignment_words(names, typed.meaning.values), *maybe])


def _meant_words(names: Names, typed: Typed, meant: Correction) -> str:
    intents = [names.event(meant.intent)] if meant.intent and meant.intent != typed.intent else []
    values = (typed.meaning.values if typed.too_unsure else {}) | meant.values
    return names.listed([*intents, *assignment_words(names, values)])


def assignment_words(names: Names, values: Mapping[str, Value]) -> Iterable[str]:
    for name, value in names.shown(dict(values)).items():
        variable = names.design.label_of("variables", name)
        if value is None:
            yield tr("no value for {variable}", variable=names.name("variables", name))
        else:
            yield tr("{variable} = {value}", variable=variable, value=names.quote(show(value)))
