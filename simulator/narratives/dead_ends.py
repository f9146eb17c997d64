"""Diagnosing a conversation that got stuck or went round in a loop."""

from designer.translation import tr
from designer.values import show
from simulator.history import Step
from simulator.kernel.happenings import Ended, Took, Tried
from simulator.narratives import evidence, remedies
from simulator.narratives.story import Diagnosis, Remedy, Sentence
from simulator.narratives.teller import Teller
from simulator.narratives.wording import ADVICE


def diagnose_stuck(teller: Teller, ended: Ended) -> Diagnosis:
    steps = evidence.steps_of_last_conversation(teller)
    if ended.reason == "no_match":
        return _no_way_on(teller, steps[-1])
    state, number = (steps[-1].state, steps[-1].number) if steps else ("", 0)
    parts = {
        "state": teller.state(state),
        "target": teller.state(ended.subject),
        "tool": teller.name("capabilities", ended.subject),
        "variable": teller.name("variables", ended.subject),
        "subject": teller.quote(ended.subject),
        "detail": ended.detail.rstrip(".?"),
    }
    if ended.reason == "bad_write":
        value = show(teller.secrets.value(ended.subject, ended.value))
        parts["value"] = teller.quote(value) if value else tr("its new value")
        parts["why"] = teller.words(f"misfit_{ended.detail}")
    taken = [took for took in steps[-1].all(Took) if took.to == ended.subject] if steps else []
    return Diagnosis(
        "design",
        "design_fault",
        state,
        [Sentence(teller.words(ended.reason, **parts), number)],
        [remedies.offer_retarget(teller, took) for took in taken if ended.reason == "no_target"],
        tr(ADVICE.get(ended.reason, ADVICE["fault"]), **parts),
    )


def remedies_for_misses(teller: Teller, step: Step) -> list[Remedy]:
    missed = evidence.misses(step)
    if intent := evidence.unanswered_intent(missed):
        return [remedies.offer_arrow(teller, step.state, intent)]
    unread = [heard for heard in missed if "no_match" in heard.events]
    return remedies.offer_teaching(teller, step.state, unread[0]) if unread else []


def _no_way_on(teller: Teller, step: Step) -> Diagnosis:
    tried, state = step.all(Tried)[-1], teller.state(step.state)
    event = next((e for e in ("gave_up", "timeout", "error", "empty") if _came_to(teller, step, e)), None)
    if event is None:
        values = teller.values({name: v for trial in tried.trials for name, v in trial.values.items()})
        happened = [
            Sentence(
                tr(
                    "None of the arrows from {state} applied{values}, so the agent went silent.",
                    state=state,
                    values=values,
                ),
                step.number,
            )
        ]
        return Diagnosis(
            "design", "gap", step.state, happened, [remedies.offer_plain_arrow(teller, step.state)]
        )
    offers, happened = [remedies.offer_arrow(teller, step.state, event)], evidence.tool_trouble(teller, step)
    if event == "gave_up":
        happened = evidence.how_it_gave_up(teller, step)
        understood = evidence.unanswered_intent(evidence.misses(step))
        others = remedies_for_misses(teller, step)
        offers = others + offers if understood else offers + others
    elif event == "timeout":
        happened = [
            Sentence(tr("Nothing happened at {state} before time ran out.", state=state), step.number)
        ]
    happened.append(
        Sentence(
            tr(
                "{state} has no arrow for {event}, so the agent went silent.",
                state=state,
                event=teller.event(event),
            ),
            step.number,
        )
    )
    return Diagnosis(
        "design", "gap_by_tool" if event in ("error", "empty") else "gap", step.state, happened, offers
    )


def _came_to(teller: Teller, step: Step, event: str) -> bool:
    """An outcome or an intent may share its name with the trouble of another kind of state."""
    kind = {"gave_up": "ask", "timeout": "wait"}.get(event, "call")
    if event == "gave_up" and not evidence.gave_up(step):
        return False
    return teller.design.flow.states[step.state].kind == kind and event in step.all(Tried)[-1].events


def diagnose_loop(teller: Teller, ended: Ended) -> Diagnosis:
    steps = evidence.steps_of_last_conversation(teller)
    last, limit = steps[-1], teller.design.settings.max_steps
    if ended.reason == "too_many_inputs":
        state = teller.state(last.state)
        happened = [
            Sentence(
                tr(
                    "The conversation stayed at {state} for more than {steps} inputs.",
                    state=state,
                    steps=limit,
                ),
                last.number,
            )
        ]
        return Diagnosis(
            "design",
            "gap",
            last.state,
            happened,
            advice=tr(
                "Give {state} a limit, such as a timeout or an arrow for a number of turns.", state=state
            ),
        )
    earlier = [place for place, step in enumerate(steps[:-1]) if step.state == last.state]
    circle = {step.state for step in steps[earlier[-1] if earlier else 0 :]}
    first_round = list({step.state: step for step in reversed(steps) if step.state in circle}.values())
    first_round.sort(key=lambda step: step.number)
    trouble = [
        line
        for step in first_round
        if evidence.tool_failed(step)
        for line in evidence.tool_trouble(teller, step)
    ]
    states = teller.listed(teller.state(step.state) for step in first_round)
    looped = Sentence(
        tr(
            "The conversation went round {states} until it was stopped after {steps} steps.",
            states=states,
            steps=limit,
        ),
        first_round[0].number,
    )
    exit_at = next((s.state for s in first_round if teller.design.flow.states[s.state].leads_on), last.state)
    return Diagnosis(
        "design",
        "gap_by_tool" if trouble else "gap",
        exit_at,
        [*trouble, looped],
        [remedies.offer_exit(teller, exit_at)],
    )
