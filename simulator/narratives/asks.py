"""What a story tells of asks that got no usable answer, and what would help them."""

from designer.translation import later, tr, trc
from simulator.history import Step
from simulator.kernel.happenings import Heard, Missed, Tried
from simulator.narratives import remedies
from simulator.narratives.story import Sentence, StoryFix
from simulator.narratives.teller import Teller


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


def how_it_gave_up(teller: Teller, step: Step) -> list[Sentence]:
    state = teller.state(step.state)
    if "dont_know" in step.all(Heard)[-1].events:
        text = tr("At {state} the user did not know the answer, so the agent gave up asking.", state=state)
        return [*refused_read_backs(teller, step), Sentence(text, step.number)]
    count = step.all(Missed)[-1].count
    run = misses(step)[-count:]
    texts = [
        tr(
            "At {state} the agent got no answer that it could use {times} in a row{heard}, and gave up.",
            state=state,
            times=teller.times(count),
            heard=teller.aside(teller.listed(filter(None, (_as_heard(teller, each) for each in run)))),
        )
    ]
    if intent := unanswered_intent(run):
        unanswered = (
            later("It understood {intent}, but no arrow for that from {state} applied.")
            if has_arrow_for(teller, step, intent)
            else later("It understood {intent}, but {state} has no arrow for that.")
        )
        texts.append(tr(unanswered, state=state, intent=teller.event(intent)))
    told = [Sentence(text, step.number) for text in texts]
    return [*refused_read_backs(teller, step), *no_consent(teller, step), *told]


def has_arrow_for(teller: Teller, step: Step, event: str) -> bool:
    """Whether an arrow names the event, and was passed over for its condition."""
    trials = (trial for tried in step.all(Tried) for trial in tried.trials if trial.verdict == "false")
    routes = (teller.program.route(step.state, trial.arrow) for trial in trials)
    return any(route and event in route.events for route in routes)


def no_consent(teller: Teller, step: Step) -> list[Sentence]:
    node = teller.program.nodes.get(step.state)
    if not (node and node.needs_a_yes and misses(step)):
        return []
    text = tr("{state} asks for consent, so only a yes goes on from it.", state=teller.state(step.state))
    return [Sentence(text, step.number)]


def refused_read_backs(teller: Teller, step: Step) -> list[Sentence]:
    """The doubtful values that the user said no to."""
    records, told = teller.history.records, []
    for entry in step.entries:
        heard, before = entry.happening, records[entry.record - 1].moment
        refused = isinstance(heard, Heard) and heard.meaning and heard.meaning.intent == "deny"
        if refused and before.proposal and before.proposal_kind == "unsure":
            values = teller.values(before.proposal)
            told.append(
                tr("It read back what it thought it heard{values}, and the user said no.", values=values)
            )
    return [Sentence(text, step.number) for text in list(dict.fromkeys(told))[-2:]]


def _as_heard(teller: Teller, heard: Heard) -> str:
    if heard.text:
        return teller.message(heard.text)
    if heard.meaning is None:
        return trc("story", "silence")
    return tr("words that made no sense to it") if "no_match" in heard.events else ""


def remedies_for_misses(teller: Teller, step: Step) -> list[StoryFix]:
    missed = misses(step)
    if intent := unanswered_intent(missed):
        return [remedies.offer_arrow(teller, step.state, intent)]
    unread = [heard for heard in missed if "no_match" in heard.events]
    return remedies.offer_teaching(teller, step.state, unread[0]) if unread else []
