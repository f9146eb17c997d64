"""Diagnosing a reply that the room marked as wrong: the failure that looks like success."""

from designer.checks.intents import is_a_main_request
from designer.likeness.lexicon import stem
from designer.likeness.wording import spell_out, words
from designer.model import Variable
from designer.translation import later, tr
from designer.values import Value, show
from simulator.history import Entry
from simulator.kernel import Message
from simulator.kernel.happenings import Attempted, Began, Heard, Repaired, Said, Took
from simulator.narratives import asks, remedies
from simulator.narratives.corrections import Correction
from simulator.narratives.story import Diagnosis, Sentence, StoryFix
from simulator.narratives.teller import Teller


def diagnose_objection(teller: Teller, marked: int) -> Diagnosis:
    """`marked` is the place of the reply among the history's entries."""
    history = teller.history
    reply, before = history.entries[marked], history.entries[:marked]
    state = history.state_at(reply.step)
    since = max(
        (n for n, entry in enumerate(before) if isinstance(entry.happening, Heard | Began)), default=0
    )
    taken = [entry.happening for entry in before[since:] if isinstance(entry.happening, Took)]
    heard = history.entries[since].happening
    happened, offers = list[Sentence](), list[StoryFix]()
    if isinstance(heard, Heard) and heard.meaning:
        happened, offers = _misreading(teller, heard, history.entries[since], taken[0] if taken else None)
    if unusual := _unusual_outcome(teller, before[since:]):
        sentence, offer = unusual
        happened, offers = [*happened[:1], sentence], [offer, *offers]
    offers += [remedies.offer_retarget(teller, took) for took in taken[-1:]]
    if isinstance(reply.happening, Said):
        wrong = tr("It answered {reply}, and that was wrong.", reply=teller.quote(reply.happening.text))
    else:
        wrong = tr("It came to {state}, and that was wrong.", state=teller.state(state))
    happened.append(Sentence(wrong, reply.step))
    advice = remedies.advise_rewording(teller, state)
    return Diagnosis("design", "gap", history.state_at(happened[0].step), happened, offers, advice)


def _unusual_outcome(teller: Teller, entries: list[Entry]) -> tuple[Sentence, StoryFix] | None:
    """The last call, if it gave any but its tool's first outcome and no arrow of its box names that."""
    awaited = [
        (entry.happening, entry.step)
        for entry in entries
        if isinstance(entry.happening, Attempted) and not entry.happening.background
    ]
    if not awaited:
        return None
    attempt, step = awaited[-1]
    state = teller.history.state_at(step)
    node, tool = teller.program.nodes.get(state), teller.program.tools.get(attempt.capability)
    unusual = list(tool.results)[1:] if tool else []
    if node is None or attempt.outcome not in unusual or attempt.outcome in node.named_events:
        return None
    text = tr(
        "{tool} gave {outcome}, which has no arrow of its own.",
        tool=teller.name("capabilities", attempt.capability),
        outcome=teller.event(attempt.outcome, state),
    )
    return Sentence(text, step), remedies.offer_arrow(teller, state, attempt.outcome)


def _misreading(
    teller: Teller, heard: Heard, entry: Entry, took: Took | None
) -> tuple[list[Sentence], list[StoryFix]]:
    source, intent = teller.history.state_at(entry.step), asks.acted_on(heard)
    route = teller.program.route(source, took.arrow) if took else None
    node = teller.program.nodes.get(source)
    slipped = bool(route and node and route is node.catch_all)

    texts = []
    if heard.text:
        texts.append(tr("The user said {message}{details}.", message=teller.message(heard.text), details=""))
    texts.append(_how_it_was_read(teller, heard, teller.state(source)))
    happenings = teller.history.records[entry.record].happenings
    if any(isinstance(each, Repaired) and each.name == intent for each in happenings):
        texts.append(tr("It has a built-in answer to that, and the question stayed open."))
    elif node and node.needs_a_yes and not took:
        texts += [line.text for line in asks.no_consent(teller, teller.history.steps[entry.step - 1])]
    if took:
        onward = (
            later("The only way on takes any reply, so it went on to {state} as if all were well.")
            if slipped
            else later("It went on to {state}.")
        )
        texts.append(tr(onward, state=teller.state(took.to)))

    offers = remedies.offer_teaching(teller, source, heard)
    if intent and node and node.state.kind == "ask" and (route is None or slipped):
        arrow = remedies.offer_arrow(teller, source, intent)
        # The plain arrow was drawn for the main request, so an arrow for all of that would empty it.
        is_unserved = intent in teller.design.intents and not is_a_main_request(teller.design, intent)
        offers = [arrow, *offers] if is_unserved else [*offers, arrow]
    offers[:0] = _missed_value(teller, heard, entry)
    return [Sentence(text, entry.step) for text in texts], offers


def _missed_value(teller: Teller, heard: Heard, entry: Entry) -> list[StoryFix]:
    """A reply to a question for a value, taken for a yes or a no, may have been that value."""
    before = teller.history.records[entry.record - 1].moment
    node, text = teller.program.nodes.get(before.state), heard.text or ""
    asked = [name for name in node.state.collect if before.variables.get(name) is None] if node else []
    is_bare = heard.meaning and heard.meaning.intent in ("affirm", "deny") and not heard.meaning.values
    answer = teller.history.records[entry.record].answer
    if not (asked and is_bare and len(words(text)) > 2 and isinstance(answer, Message) and answer.source):
        return []
    if asked[0] in teller.program.secrets or teller.secrets.are_in(text):
        return []
    message, option = teller.message(text), _closest_option(teller.design.variables[asked[0]], text)
    if option is None:
        label = tr("Say what {message} really meant.", message=message)
        return [remedies.offer_correction(label, before.state, None)]
    variable = teller.design.label_of("variables", asked[0])
    meant = tr("{variable} = {value}", variable=variable, value=teller.quote(show(option)))
    label = tr("Correct the reading of {message} to {meant}.", message=message, meant=meant)
    return [
        remedies.offer_correction(label, before.state, Correction(entry.record, None, {asked[0]: option}))
    ]


def _closest_option(variable: Variable, text: str) -> Value:
    """The only one with a name or a synonym that shares two words with the text."""
    said = set(map(stem, words(spell_out(text))))
    close = [
        option
        for option in variable.options
        if any(
            len(said.intersection(map(stem, words(spell_out(spelling))))) >= 2
            for spelling in (show(option), *variable.synonyms.get(show(option), []))
        )
    ]
    return close[0] if len(close) == 1 else None


def _how_it_was_read(teller: Teller, heard: Heard, state: str) -> str:
    if intent := asks.acted_on(heard):
        return tr("At {state} the agent took that as {intent}.", state=state, intent=teller.event(intent))
    stored = [name for name in (heard.meaning.values if heard.meaning else {}) if name not in heard.dropped]
    if stored and "no_match" not in heard.events:
        names = teller.listed(teller.name("variables", name) for name in stored)
        return tr(
            "At {state} the agent took that as the answer for {variables}.", state=state, variables=names
        )
    if heard.meaning and heard.meaning.unsure:
        values = teller.values(heard.meaning.unsure)
        return tr("At {state} the agent was not sure what it heard{values}.", state=state, values=values)
    return tr("At {state} the agent did not know what that meant.", state=state)
