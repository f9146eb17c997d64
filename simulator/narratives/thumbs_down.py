"""Diagnosing a reply that got a thumbs down, in a conversation that may not have failed otherwise."""

from designer.checks.intents import is_a_main_request
from designer.i18n import tr, tr_noop
from designer.model import Variable
from designer.model.repair import repair_label
from designer.text.lexicon import stem
from designer.text.normalize import spell_out, words
from designer.values import Value, show
from simulator.conversation.event_words import repair_words
from simulator.conversation.history import Entry, History
from simulator.conversation.reply_decision import arrow_behind
from simulator.kernel import Message
from simulator.kernel.trace import Attempted, Began, Heard, Repaired, Said, TaskStarted, Took, Violated
from simulator.narratives import asks, evidence, fixes, task_fixes
from simulator.narratives.breaches import offer_guard
from simulator.narratives.corrections import Correction
from simulator.narratives.names import Names
from simulator.narratives.story import Diagnosis, Sentence, StoryFix


def diagnose_objection(names: Names, marked: int) -> Diagnosis:
    """`marked` is the reply's index in the history's entries."""
    history = names.history
    reply, before = history.entries[marked], history.entries[:marked]
    state = history.state_at(reply.step)
    since = max(
        (n for n, entry in enumerate(before) if isinstance(entry.happening, Heard | Began)), default=0
    )
    at_once = (entry.happening for entry in before[since:] if entry.step == history.entries[since].step)
    took = next((each for each in at_once if isinstance(each, Took)), None)
    heard = history.entries[since].happening
    source = history.state_at(history.entries[since].step)
    happened, offers = list[Sentence](), list[StoryFix]()
    if isinstance(heard, Heard) and heard.meaning:
        happened, offers = _misreading(names, heard, history.entries[since], took)
    if unusual := _unusual_outcome(names, before[since:]):
        sentence, offer = unusual
        happened, offers = [*happened[:1], sentence], [offer, *offers]
    because, where = "gap", None
    if breach := breach_behind(history, marked):
        violated, entry = breach
        because, where = "design_leads_here", history.state_at(entry.step)
        happened = [*happened[:2], evidence.broken_constraint(names, violated, entry)]
        happened.sort(key=lambda sentence: sentence.step)
        if guards := offer_guard(names, violated.constraint, entry):
            # Rerouting the message would leave the constraint breakable by everyone else.
            offers = [*guards, *(offer for offer in offers if not _reroutes(offer, source))]
    if last := arrow_behind(history, [*before[since:], reply]):
        offers.append(fixes.offer_retarget(names, last))
    if isinstance(reply.happening, Said):
        wrong = tr("It answered {reply}, and that was wrong.", reply=names.quote(reply.happening.text))
    else:
        wrong = tr("It came to {state}, and that was wrong.", state=names.state(state))
    happened.append(Sentence(wrong, reply.step))
    repairs = [
        e.happening for e in before[since:] if isinstance(e.happening, Repaired) and e.step == reply.step
    ]
    advice = fixes.advise_rewording(names, state)
    if repairs and repairs[-1].name != "rephrase":
        repair = repair_label(repairs[-1].name)
        advice = tr("Reword the built-in repair “{repair}”, or switch it off.", repair=repair)
    return Diagnosis("design", because, where or history.state_at(happened[0].step), happened, offers, advice)


def _reroutes(offer: StoryFix, source: str) -> bool:
    return offer.state == source and offer.kind in ("teach", "add_arrow")


def breach_behind(history: History, marked: int) -> tuple[Violated, Entry] | None:
    """The first constraint that broke between the last message and the step of a reply."""
    reply = history.entries[marked]
    since = max((entry.record for _, entry in history.find(Heard) if entry.record <= reply.record), default=0)
    spoken = (entry.record for _, entry in history.find(Heard) if entry.record > reply.record)
    turn = range(since, min(spoken, default=len(history.records)))
    breaches = (each for each in history.find(Violated) if each[1].record in turn)
    return next((each for each in breaches if each[1].step <= reply.step), None)


def _unusual_outcome(names: Names, entries: list[Entry]) -> tuple[Sentence, StoryFix] | None:
    """A sentence and a fix, if the last call gave a later-listed outcome with no arrow of its own."""
    awaited = [
        (entry.happening, entry.step)
        for entry in entries
        if isinstance(entry.happening, Attempted) and not entry.happening.background
    ]
    if not awaited:
        return None
    attempt, step = awaited[-1]
    state = names.history.state_at(step)
    node, tool = names.program.nodes.get(state), names.program.tools.get(attempt.capability)
    unusual = list(tool.results)[1:] if tool else []
    if node is None or attempt.outcome not in unusual or attempt.outcome in node.named_events:
        return None
    text = tr(
        "{tool} gave {outcome}, which has no arrow of its own.",
        tool=names.name("capabilities", attempt.capability),
        outcome=names.event(attempt.outcome, state),
    )
    return Sentence(text, step), fixes.offer_arrow(names, state, attempt.outcome)


def _misreading(
    names: Names, heard: Heard, entry: Entry, took: Took | None
) -> tuple[list[Sentence], list[StoryFix]]:
    source, intent = names.history.state_at(entry.step), asks.acted_on(heard)
    route = names.program.route(source, took.arrow) if took else None
    node = names.program.nodes.get(source)
    slipped = bool(route and node and route is node.catch_all)

    texts = []
    if heard.text:
        texts.append(tr("The user said {message}{details}.", message=names.quote(heard.text), details=""))
    texts.append(_how_it_was_read(names, heard, names.state(source)))
    happenings = [
        e.happening for e in names.history.steps[entry.step - 1].entries if e.record == entry.record
    ]
    repairs = [each for each in happenings if isinstance(each, Repaired) and each.name != "rephrase"]
    started = [each.task for each in happenings if isinstance(each, TaskStarted)][:1]
    if any(each.name in (intent, "aside") for each in repairs):
        texts.append(tr("It has a built-in answer to that, and the question stayed open."))
    elif repairs:
        texts.append(
            tr("A built-in repair stepped in. {repair}.", repair=repair_words(names.design, repairs[0]))
        )
    elif started and not took:
        texts.append(tr("It started the task {task}.", task=names.name("tasks", started[0])))
    elif node and node.needs_a_yes and not took:
        texts += [line.text for line in asks.no_consent(names, names.history.steps[entry.step - 1])]
    if took:
        onward = (
            tr_noop("The only way on takes any reply, so it went on to {state} as if all were well.")
            if slipped
            else tr_noop("It went on to {state}.")
        )
        texts.append(tr(onward, state=names.state(took.to)))

    # An arrow for what a task or a repair has dealt with would only draw it by hand.
    is_built_in = not took and (started or any(each.name != intent for each in repairs))
    offers = [] if is_built_in else fixes.offer_teaching(names, source, heard)
    if intent and node and node.state.kind == "ask" and (route is None or slipped) and not is_built_in:
        arrows = asks.remedies_for_intent(names, source, intent)
        # The plain arrow was drawn for the main request, so an arrow for all of that would empty it.
        is_unserved = intent in names.design.intents and not is_a_main_request(names.design, intent)
        offers = [*arrows, *offers] if is_unserved else [*offers, *arrows]
    is_missed = "no_match" in heard.events or names.is_menu(source)
    offers[:0] = task_fixes.offer_requests(names, heard, entry, likely_only=not is_missed)
    offers[:0] = _missed_value(names, heard, entry)
    return [Sentence(text, entry.step) for text in texts], offers


def _missed_value(names: Names, heard: Heard, entry: Entry) -> list[StoryFix]:
    """A reply to a question for a value, taken for a yes or a no, may have been that value."""
    before = names.history.records[entry.record - 1].moment
    node, text = names.program.nodes.get(before.state), heard.text or ""
    asked = [name for name in node.state.collect if before.variables.get(name) is None] if node else []
    is_bare = heard.meaning and heard.meaning.intent in ("affirm", "deny") and not heard.meaning.values
    answer = names.history.records[entry.record].answer
    if not (asked and is_bare and len(words(text)) > 2 and isinstance(answer, Message) and answer.source):
        return []
    if asked[0] in names.program.secrets or names.secrets.are_in(text):
        return []
    message, option = names.quote(text), _closest_option(names.design.variables[asked[0]], text)
    if option is None:
        label = tr("Say what {message} really meant.", message=message)
        return [fixes.offer_correction(label, before.state, None)]
    variable = names.design.label_of("variables", asked[0])
    meant = tr("{variable} = {value}", variable=variable, value=names.quote(show(option)))
    label = tr("Correct the reading of {message} to {meant}.", message=message, meant=meant)
    return [fixes.offer_correction(label, before.state, Correction(entry.record, None, {asked[0]: option}))]


def _closest_option(variable: Variable, text: str) -> Value:
    """The option whose name or synonym shares two words with the text, if exactly one does."""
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


def _how_it_was_read(names: Names, heard: Heard, state: str) -> str:
    if intent := asks.acted_on(heard):
        return tr("At {state} the agent took that as {intent}.", state=state, intent=names.event(intent))
    stored = [name for name in (heard.meaning.values if heard.meaning else {}) if name not in heard.dropped]
    if stored and "no_match" not in heard.events:
        variables = names.listed(names.name("variables", name) for name in stored)
        return tr(
            "At {state} the agent took that as the answer for {variables}.", state=state, variables=variables
        )
    if heard.meaning and heard.meaning.unsure:
        values = names.values(heard.meaning.unsure)
        return tr("At {state} the agent was not sure what it heard{values}.", state=state, values=values)
    return tr("At {state} the agent did not know what that meant.", state=state)
