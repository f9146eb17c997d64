"""Deciding whether something went wrong in a conversation, what, and whose doing it was."""

from simulator.history import Step
from simulator.kernel.happenings import Arrived, Attempted, Ended, Heard, Took, Violated
from simulator.narratives import cost, evidence, remedies
from simulator.narratives.dead_ends import diagnose_loop, diagnose_stuck, remedies_for_misses
from simulator.narratives.story import Diagnosis
from simulator.narratives.teller import Teller


def diagnose(teller: Teller) -> Diagnosis | None:
    history = teller.history
    outcome = history.moment.outcome
    ended = [ended for ended, _ in history.find(Ended)][-1] if history.moment.over else None
    if ended and outcome == "stuck":
        return diagnose_stuck(teller, ended)
    if ended and outcome == "loop":
        return diagnose_loop(teller, ended)
    steps = evidence.steps_of_last_conversation(teller)
    gave_up = [step for step in steps if evidence.gave_up(step)]
    if outcome == "abandoned" and not _cut_off_by_a_tool(teller):
        return _abandoned(teller, steps, gave_up, silently=bool(ended and ended.reason == "left"))
    if outcome in ("failure", "abandoned") or cost.lost_roots(teller):
        return _lost(teller, steps[-1], ended, gave_up)
    if history.moment.violations:
        return _violated(teller)
    return _gave_up(teller, gave_up[-1]) if gave_up else None


def _cut_off_by_a_tool(teller: Teller) -> bool:
    last_heard = max((entry.step for _, entry in teller.history.find(Heard)), default=0)
    return any(step.number > last_heard for step in evidence.unrecovered_calls(teller, ("error",)))


def _abandoned(teller: Teller, steps: list[Step], gave_up: list[Step], silently: bool) -> Diagnosis:
    step = steps[-1] if silently else next((step for step in reversed(steps) if step.all(Heard)), steps[-1])
    state, heard = teller.state(step.state), step.all(Heard)
    happened = [line for lost in gave_up[-1:] for line in evidence.how_it_gave_up(teller, lost)]
    message = heard[-1].text if heard and not evidence.gave_up(step) else None
    key = "ran_out_of_patience" if silently else "left_saying" if message else "left"
    parts = {"state": state, "message": teller.quote(message or ""), "turns": teller.history.moment.turns}
    happened.append(teller.sentence(step.number, key, **parts))
    offers = remedies_for_misses(teller, step)
    if teller.design.settings.resume is None:
        offers.append(remedies.offer_resume(teller))
    return Diagnosis("user", "user", step.state, happened, offers, teller.words("advise_left", state=state))


def _lost(teller: Teller, last: Step, ended: Ended | None, gave_up: list[Step]) -> Diagnosis:
    """A failure end, or a root goal that failed or was never met."""
    calls = evidence.unrecovered_calls(teller, ("error", "empty"))[-2:]
    happened = [line for step in calls for line in evidence.tool_trouble(teller, step)]
    happened += [line for step in gave_up[-1:] for line in evidence.how_it_gave_up(teller, step)]
    timeouts = [entry for arrived, entry in teller.history.find(Arrived) if arrived.event == "timeout"]
    for entry in timeouts[-1:]:
        happened.append(
            teller.sentence(entry.step, "timed_out", state=teller.state(teller.history.state_at(entry.step)))
        )
    offers = [offer for step in gave_up[-1:] for offer in remedies_for_misses(teller, step)]
    if ended and ended.reason == "no_arrows":
        offers.append(remedies.offer_plain_arrow(teller, last.state))
    if decision := evidence.last_decision(teller):
        if not any(sentence.step == decision[1].step for sentence in happened):
            happened += evidence.why_it_went_there(teller, *decision)
        offers.append(remedies.offer_retarget(teller, decision[0]))
    happened.sort(key=lambda sentence: sentence.step)
    ending = "ended_failure" if ended and ended.outcome == "failure" else "ended" if ended else "stands_at"
    key = "ran_out" if ended and ended.reason == "no_arrows" else ending
    happened.append(teller.sentence(last.number, key, state=teller.state(last.state)))
    goals = [leaf for root in cost.lost_roots(teller) for leaf in cost.lost_leaves(teller, root)]
    reword = teller.words("advise_reword", state=teller.state(last.state))
    advice = teller.words("advise_goal", goal=teller.name("goals", goals[0])) if goals else reword
    if broken := [step for step in calls if evidence.tool_failed(step) and step.has(Attempted)]:
        offers = [remedies.offer_strengthening(teller, broken[-1], took) for took in broken[-1].all(Took)]
        return Diagnosis("tool", "tool", broken[-1].state, happened, offers, advice)
    return Diagnosis("design", "design_leads_here", last.state, happened, offers, advice)


def _violated(teller: Teller) -> Diagnosis:
    violated, entry = next(teller.history.find(Violated))
    state, constraint = teller.history.state_at(entry.step), teller.name("constraints", violated.constraint)
    advice = teller.words("advise_constraint", state=teller.state(state), constraint=constraint)
    return Diagnosis("design", "design_leads_here", state, [], advice=advice)


def _gave_up(teller: Teller, step: Step) -> Diagnosis:
    went_on = [
        teller.sentence(step.number, "went_on", state=teller.state(took.to)) for took in step.all(Took)
    ]
    happened = evidence.how_it_gave_up(teller, step) + went_on
    advice = teller.words("advise_reword", state=teller.state(step.state))
    return Diagnosis(
        "design", "asked_in_vain", step.state, happened, remedies_for_misses(teller, step), advice
    )
