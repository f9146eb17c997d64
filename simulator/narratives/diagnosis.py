"""Deciding whether something went wrong in a conversation, what, and whose doing it was."""

from designer.model.data import BAD_KINDS
from designer.translation import tr, trn
from simulator.history import Step
from simulator.kernel.happenings import Arrived, Ended, Heard, Took, Violated
from simulator.narratives import asks, cost, evidence, remedies, setbacks
from simulator.narratives.calls import may_be_retried, tool_trouble, unrecovered_calls
from simulator.narratives.dead_ends import diagnose_loop, diagnose_stuck
from simulator.narratives.story import Diagnosis, Sentence
from simulator.narratives.teller import Teller


def diagnose(teller: Teller) -> Diagnosis | None:
    history = teller.history
    outcome = history.moment.outcome
    ended = [ended for ended, _ in history.find(Ended)][-1] if history.moment.over else None
    if ended and outcome == "stuck":
        return diagnose_stuck(teller, ended)
    if ended and outcome == "loop":
        return diagnose_loop(teller, ended)
    steps = teller.history.latest_steps
    gave_up = [step for step in steps if setbacks.gave_up(step)]
    if outcome == "abandoned" and ended and not _cut_off_by_a_tool(teller, ended):
        return _abandoned(teller, ended, gave_up)
    if outcome in ("failure", "abandoned") or cost.lost_roots(teller):
        return _lost(teller, steps[-1], ended, gave_up)
    if history.moment.violations:
        return _violated(teller)
    return _gave_up(teller, gave_up[-1]) if gave_up else None


def _cut_off_by_a_tool(teller: Teller, ended: Ended) -> bool:
    """Whether the flow itself ended the conversation after a call, with no word from the user."""
    heard = [*teller.history.find(Heard)][-1:]
    if ended.reason == "left" or any("quit" in each.events for each, _ in heard):
        return False
    since = heard[0][1].step if heard else 0
    return any(step.number > since for step in unrecovered_calls(teller, BAD_KINDS))


def _abandoned(teller: Teller, ended: Ended, gave_up: list[Step]) -> Diagnosis:
    steps, silently = teller.history.latest_steps, ended.reason == "left"
    awaited = (step for step in reversed(steps) if step.has(Heard) or setbacks.timed_out(step))
    step = steps[-1] if silently else next(awaited, steps[-1])
    state, heard = teller.state(step.state), step.all(Heard)
    calls = [call for call in unrecovered_calls(teller, BAD_KINDS) if call.number <= step.number][-2:]
    happened = tool_trouble(teller, *calls)
    happened += [line for lost in gave_up[-1:] for line in asks.how_it_gave_up(teller, lost)]
    if step not in gave_up:
        happened += [*asks.refused_read_backs(teller, step), *asks.no_consent(teller, step)]
    if timed_out := setbacks.timed_out(step):
        happened.append(evidence.timed_out(teller, step.number))
    message = heard[-1].text if heard and not (timed_out or step in gave_up) else None
    if silently:
        left = trn(
            "After {count} turn the user lost patience, and left at {state}.",
            "After {count} turns the user lost patience, and left at {state}.",
            teller.history.moment.turns,
            state=state,
        )
    elif message:
        left = tr(
            "At {state} the user said {message} and left.", state=state, message=teller.message(message)
        )
    else:
        left = tr("The user left at {state}.", state=state)
    happened.append(Sentence(left, step.number))
    if ended.reason == "no_arrows":
        happened.append(Sentence(_how_it_ended(ended, teller.state(steps[-1].state)), steps[-1].number))
    recent = [call for call in calls if not setbacks.moved_on(steps, call)]
    if outage := next((call for call in reversed(recent) if setbacks.outages(teller.design, call)), None):
        return _blamed_on_tool(teller, outage, "tool_then_left", happened)
    offers = asks.remedies_for_misses(teller, step)
    if teller.design.settings.resume is None:
        offers.append(remedies.offer_resume(teller))
    return Diagnosis(
        "user",
        "user",
        step.state,
        happened,
        offers,
        tr("The user can come back to this. See whether {state} asks too much of them.", state=state),
    )


def _lost(teller: Teller, last: Step, ended: Ended | None, gave_up: list[Step]) -> Diagnosis:
    """A failure end, or a root goal that failed or was never met."""
    calls = unrecovered_calls(teller, BAD_KINDS)[-2:]
    happened = tool_trouble(teller, *calls)
    happened += [line for step in gave_up[-1:] for line in asks.how_it_gave_up(teller, step)]
    timeouts = [entry for arrived, entry in teller.history.find(Arrived) if arrived.event == "timeout"]
    happened += [evidence.timed_out(teller, entry.step) for entry in timeouts[-1:]]
    offers = [offer for step in gave_up[-1:] for offer in asks.remedies_for_misses(teller, step)]
    roots = cost.lost_roots(teller)
    if ended and ended.reason == "no_arrows":
        offers.append(remedies.offer_plain_arrow(teller, last.state))
    if ended and ended.reason == "no_arrows" and ended.outcome == "success":
        if len(roots) == 1 and teller.history.now.goals[roots[0]] == "unmet":
            offers.append(remedies.offer_acceptance(teller, last.state, roots[0]))
        if teller.design.flow.states[last.state].kind == "step":
            offers.append(remedies.offer_failed_ending(teller, last.state))
    if decision := evidence.last_decision(teller):
        if not any(sentence.step == decision[1].step for sentence in happened):
            happened += evidence.why_it_went_there(teller, *decision)
        offers.append(remedies.offer_retarget(teller, decision[0]))
    happened.sort(key=lambda sentence: sentence.step)
    happened.append(Sentence(_how_it_ended(ended, teller.state(last.state)), last.number))
    goals = [leaf for root in roots for leaf in cost.lost_leaves(teller, root)]
    if outage := next((call for call in reversed(calls) if _led_to_the_loss(teller, call, goals)), None):
        return _blamed_on_tool(teller, outage, "tool" if roots else "tool_then_ended", happened)
    advice = (
        tr(
            "Check what counts as meeting {goal}, and that the flow can get there.",
            goal=teller.name("goals", goals[0]),
        )
        if goals
        else remedies.advise_rewording(teller, last.state)
    )
    return Diagnosis("design", "design_leads_here", last.state, happened, offers, advice)


def _led_to_the_loss(teller: Teller, call: Step, goals: list[str]) -> bool:
    """An outage that the conversation got past is not the cause, unless a lost goal needs that tool."""
    down = {attempt.capability for attempt in setbacks.outages(teller.design, call)}
    needed = any(not down.isdisjoint(teller.design.goals[goal].needs) for goal in goals)
    return needed or (bool(down) and not setbacks.moved_on(teller.history.latest_steps, call))


def _blamed_on_tool(teller: Teller, call: Step, because: str, happened: list[Sentence]) -> Diagnosis:
    failed = setbacks.outages(teller.design, call)[0]
    tool = teller.name("capabilities", failed.capability)
    offers = [
        remedies.offer_strengthening(teller, failed, took)
        if may_be_retried(teller, failed)
        else remedies.offer_retarget(teller, took)
        for took in call.all(Took)
    ]
    advice = tr("Decide what the agent does when {tool} fails.", tool=tool)
    return Diagnosis("tool", because, call.state, happened, offers, advice)


def _how_it_ended(ended: Ended | None, state: str) -> str:
    if ended is None:
        return tr("The conversation has come to {state}.", state=state)
    if ended.reason == "no_arrows" and ended.outcome == "failure":
        return tr(
            "{state} has no arrows and came after trouble, so the conversation ended there in failure.",
            state=state,
        )
    if ended.reason == "no_arrows":
        return tr("{state} has no arrows, so the conversation ended there.", state=state)
    if ended.outcome == "failure":
        return tr("The conversation ended in failure at {state}.", state=state)
    return tr("The conversation ended at {state}.", state=state)


def _violated(teller: Teller) -> Diagnosis:
    violated, entry = next(teller.history.find(Violated))
    state, constraint = teller.history.state_at(entry.step), teller.name("constraints", violated.constraint)
    advice = tr(
        "Change what happens at {state}, or test for it before, so that {constraint} holds.",
        state=teller.state(state),
        constraint=constraint,
    )
    return Diagnosis("design", "design_leads_here", state, [], advice=advice)


def _gave_up(teller: Teller, step: Step) -> Diagnosis:
    went_on = [
        Sentence(tr("It went on to {state}.", state=teller.state(took.to)), step.number)
        for took in step.all(Took)
    ]
    happened = asks.how_it_gave_up(teller, step) + went_on
    advice = remedies.advise_rewording(teller, step.state)
    return Diagnosis(
        "design", "asked_in_vain", step.state, happened, asks.remedies_for_misses(teller, step), advice
    )
