"""Diagnosing a conversation that got stuck or went round in a loop."""

from designer.i18n import tr, tr_noop
from designer.model.kinds import BAD_KINDS
from designer.values import show
from simulator.conversation.failed_steps import gave_up, tool_failed
from simulator.conversation.history import Step
from simulator.kernel.trace import Attempted, Ended, TaskStarted, Took, Tried
from simulator.narratives import asks, evidence, fixes
from simulator.narratives.calls import tool_trouble
from simulator.narratives.names import Names
from simulator.narratives.story import Diagnosis, Sentence
from simulator.narratives.wording import ADVICE


def diagnose_stuck(names: Names, ended: Ended) -> Diagnosis:
    steps = names.history.latest_steps
    if ended.reason == "no_match":
        return _no_way_on(names, steps[-1])
    state, number = (steps[-1].state, steps[-1].number) if steps else ("", 0)
    reason, task = str(ended.reason), ended.subject
    if reason == "no_target" and not task and (started := names.history.all(TaskStarted)):
        reason, task = "empty_task", started[-1].task
    parts = {
        "task": names.name("tasks", task),
        "state": names.state(state),
        "target": names.state(ended.subject),
        "tool": names.name("capabilities", ended.subject),
        "variable": names.name("variables", ended.subject),
        "subject": names.quote(ended.subject),
        "detail": ended.detail.rstrip(".?"),
    }
    if ended.reason == "bad_write":
        value = show(names.secrets.value(ended.subject, ended.value))
        parts["value"] = names.quote(value) if value else tr("its new value")
        parts["why"] = names.words(f"misfit_{ended.detail}")
    taken = [took for took in steps[-1].all(Took) if took.to == ended.subject] if steps else []
    found_rows = steps and any(each.matched and not each.rows for each in steps[-1].all(Attempted)[-1:])
    advice = "too_many_rows" if found_rows and (reason, ended.detail) == ("bad_write", "size") else reason
    return Diagnosis(
        "design",
        "design_fault",
        state,
        [Sentence(names.words(reason, **parts), number)],
        [fixes.offer_retarget(names, took) for took in taken if ended.reason == "no_target"],
        tr(ADVICE.get(advice, ADVICE["fault"]), **parts),
    )


def _no_way_on(names: Names, step: Step) -> Diagnosis:
    event = next((e for e in ("gave_up", "timeout", *BAD_KINDS) if _came_to(names, step, e)), None)
    if event is None:
        return _no_arrow_applied(names, step)
    offers, happened = [fixes.offer_arrow(names, step.state, event)], tool_trouble(names, step)
    if event == "gave_up":
        happened, others = asks.how_it_gave_up(names, step), asks.remedies_for_misses(names, step)
        offers = others + offers if asks.unanswered_intent(asks.misses(step)) else offers + others
    elif event == "timeout":
        happened = [evidence.timed_out(names, step.number)]
    state, trouble = names.state(step.state), names.event(event)
    why = (
        tr_noop("No arrow for {event} from {state} applied, so the agent went silent.")
        if any(asks.has_arrow_for(names, step, each) for each in step.all(Tried)[-1].events)
        else tr_noop("{state} has no arrow for {event}, so the agent went silent.")
    )
    silent = tr(why, state=state, event=trouble)
    because = "gap_by_tool" if event in BAD_KINDS else "gap"
    return Diagnosis("design", because, step.state, [*happened, Sentence(silent, step.number)], offers)


def _no_arrow_applied(names: Names, step: Step) -> Diagnosis:
    tested = {name: value for trial in step.all(Tried)[-1].trials for name, value in trial.values.items()}
    text = tr(
        "None of the arrows from {state} applied{values}, so the agent went silent.",
        state=names.state(step.state),
        values=names.values(tested),
    )
    offer = fixes.offer_plain_arrow(names, step.state)
    return Diagnosis("design", "gap", step.state, [Sentence(text, step.number)], [offer])


def _came_to(names: Names, step: Step, event: str) -> bool:
    """Whether the step ended on this built-in event, and not on an outcome or intent of the same name."""
    kind = {"gave_up": "ask", "timeout": "wait"}.get(event, "call")
    if event == "gave_up" and not gave_up(step):
        return False
    return names.design.flow.states[step.state].kind == kind and event in step.all(Tried)[-1].events[-1:]


def diagnose_loop(names: Names, ended: Ended) -> Diagnosis:
    steps = names.history.latest_steps
    last, limit = steps[-1], names.design.settings.max_steps
    if ended.reason == "too_many_inputs":
        return _stayed_too_long(names, last)
    earlier = [place for place, step in enumerate(steps[:-1]) if step.state == last.state]
    if not earlier:
        return _too_long(names, last)
    circle = {step.state for step in steps[earlier[-1] :]}
    first_round = list({step.state: step for step in reversed(steps) if step.state in circle}.values())
    first_round.sort(key=lambda step: step.number)
    failed = [step for step in steps[earlier[-1] :] if tool_failed(step, BAD_KINDS)]
    trouble = tool_trouble(names, *failed)
    states = names.listed(names.state(step.state) for step in first_round)
    looped = Sentence(
        tr(
            "The conversation went round {states} until it was stopped after {steps} steps.",
            states=states,
            steps=limit,
        ),
        last.number,
    )
    boxes = (step.state for step in first_round if not names.is_menu(step.state))
    exit_at = next((box for box in boxes if names.design.flow.states[box].leads_on), last.state)
    return Diagnosis(
        "design",
        "gap_by_tool" if trouble else "gap",
        exit_at,
        [*trouble, looped],
        [] if names.is_menu(exit_at) else [fixes.offer_exit(names, exit_at)],
        _advise_fewer_steps(names, exit_at),
    )


def _too_long(names: Names, step: Step) -> Diagnosis:
    state, limit = names.state(step.state), names.design.settings.max_steps
    text = tr("The conversation was stopped at {state}, after {steps} steps.", state=state, steps=limit)
    advice = _advise_fewer_steps(names, step.state)
    return Diagnosis("design", "gap", step.state, [Sentence(text, step.number)], advice=advice)


def _advise_fewer_steps(names: Names, state: str) -> str:
    return tr("Shorten the way to {state}, or allow more steps under Settings.", state=names.state(state))


def _stayed_too_long(names: Names, step: Step) -> Diagnosis:
    state, limit = names.state(step.state), names.design.settings.max_steps
    text = tr("The conversation stayed at {state} for more than {steps} inputs.", state=state, steps=limit)
    advice = tr("Give {state} a limit, such as a timeout or an arrow for a number of turns.", state=state)
    return Diagnosis("design", "gap", step.state, [Sentence(text, step.number)], advice=advice)
