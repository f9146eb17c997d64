"""Sentences and fixes for questions that got no usable answer."""

from designer.i18n import tr, tr_noop, trc
from designer.model.builtins import BUILT_IN_INTENTS
from simulator.conversation.history import Step
from simulator.kernel.trace import Heard, Missed, Tried
from simulator.narratives import fixes, task_fixes
from simulator.narratives.names import Names
from simulator.narratives.story import Sentence, StoryFix


def acted_on(heard: Heard) -> str | None:
    """The intent of a message, unless it was too unsure to count."""
    intent = heard.meaning.intent if heard.meaning else None
    return intent if intent in heard.events else None


def misses(step: Step) -> list[Heard]:
    """The messages and silences of a step that counted as misses."""
    missed = {entry.record for entry in step.entries if isinstance(entry.happening, Missed)}
    return [e.happening for e in step.entries if isinstance(e.happening, Heard) and e.record in missed]


def unanswered_intent(missed: list[Heard]) -> str | None:
    return next(
        (intent for heard in reversed(missed) if (intent := acted_on(heard)) not in (None, "dont_know")), None
    )


def how_it_gave_up(names: Names, step: Step) -> list[Sentence]:
    state = names.state(step.state)
    if "dont_know" in step.all(Heard)[-1].events:
        text = tr("At {state} the user did not know the answer, so the agent gave up asking.", state=state)
        return [*refused_read_backs(names, step), Sentence(text, step.number)]
    count = step.all(Missed)[-1].count
    run = misses(step)[-count:]
    texts = [
        tr(
            "At {state} the agent got no answer that it could use {times} in a row{heard}, and gave up.",
            state=state,
            times=names.times(count),
            heard=names.aside(names.listed(filter(None, (_as_heard(names, each) for each in run)))),
        )
    ]
    if intent := unanswered_intent(run):
        unanswered = (
            tr_noop("It understood {intent}, but no arrow for that from {state} applied.")
            if has_arrow_for(names, step, intent)
            else tr_noop("It understood {intent}, but {state} has no arrow for that.")
        )
        texts.append(tr(unanswered, state=state, intent=names.event(intent)))
    told = [Sentence(text, step.number) for text in texts]
    return [*refused_read_backs(names, step), *no_consent(names, step), *told]


def has_arrow_for(names: Names, step: Step, event: str) -> bool:
    """Whether an arrow names the event, and was passed over for its condition."""
    trials = (trial for tried in step.all(Tried) for trial in tried.trials if trial.verdict == "false")
    routes = (names.program.route(step.state, trial.arrow) for trial in trials)
    return any(route and event in route.events for route in routes)


def no_consent(names: Names, step: Step) -> list[Sentence]:
    node = names.program.nodes.get(step.state)
    was_paused = names.history.records[step.entries[0].record].moment.question
    if was_paused or not (node and node.needs_a_yes and misses(step)):
        return []
    text = tr("{state} asks for consent, so only a yes goes on from it.", state=names.state(step.state))
    return [Sentence(text, step.number)]


def refused_read_backs(names: Names, step: Step) -> list[Sentence]:
    """Sentences on uncertain values that were read back, and that the user rejected."""
    records, told = names.history.records, []
    for entry in step.entries:
        heard, before = entry.happening, records[entry.record - 1].moment
        refused = isinstance(heard, Heard) and heard.meaning and heard.meaning.intent == "deny"
        if refused and before.proposal and before.proposal_kind == "unsure":
            values = names.values(before.proposal)
            told.append(
                tr("It read back what it thought it heard{values}, and the user said no.", values=values)
            )
    return [Sentence(text, step.number) for text in list(dict.fromkeys(told))[-2:]]


def _as_heard(names: Names, heard: Heard) -> str:
    if heard.text:
        return names.quote(heard.text)
    if heard.meaning is None:
        return trc("story", "silence")
    return tr("words that made no sense to it") if "no_match" in heard.events else ""


def remedies_for_misses(names: Names, step: Step) -> list[StoryFix]:
    missed = misses(step)
    if intent := unanswered_intent(missed):
        return remedies_for_intent(names, step.state, intent)
    unread = [heard for heard in missed if "no_match" in heard.events]
    if not unread:
        return []
    entry = next(entry for entry in step.entries if entry.happening is unread[0])
    requests = task_fixes.offer_requests(names, unread[0], entry, likely_only=not names.is_menu(step.state))
    return [*requests, *fixes.offer_teaching(names, step.state, unread[0])]


def remedies_for_intent(names: Names, state: str, intent: str) -> list[StoryFix]:
    """An arrow for it, unless it is for a task or a built-in repair to deal with."""
    if repair := task_fixes.repair_for(names, state, intent):
        is_own = names.design.tasks[names.design.task_of(state)].intent == intent
        return [] if is_own or repair in names.program.repairs else [task_fixes.offer_repair(names, repair)]
    is_a_request = any(task.intent == intent for task in names.design.tasks.values())
    if is_a_request or (names.is_menu(state) and intent in BUILT_IN_INTENTS):
        return []
    return [fixes.offer_arrow(names, state, intent)]
