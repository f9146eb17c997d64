"""Deciding whether a conversation failed, how, and whether the design, a tool or the user caused it."""

from dataclasses import replace

from designer.i18n import tr, trn
from designer.model.consent import agreement, question_kind
from designer.model.kinds import BAD_KINDS, GOOD_KINDS
from simulator.conversation import failed_steps
from simulator.conversation.history import Step
from simulator.kernel.trace import Attempted, Ended, Heard, Took, Violated
from simulator.narratives import asks, evidence, fixes, goals_lost, task_fixes, task_runs
from simulator.narratives.breaches import offer_guard
from simulator.narratives.calls import may_be_retried, tool_trouble, unrecovered_calls
from simulator.narratives.dead_ends import diagnose_loop, diagnose_stuck
from simulator.narratives.names import Names
from simulator.narratives.story import Diagnosis, Sentence, StoryFix
from simulator.narratives.task_runs import TaskRun


def diagnose(names: Names) -> Diagnosis | None:
    history = names.history
    outcome = history.moment.outcome
    ended = [ended for ended, _ in history.find(Ended)][-1] if history.moment.over else None
    if ended and outcome == "stuck":
        return diagnose_stuck(names, ended)
    if ended and outcome == "loop":
        return diagnose_loop(names, ended)
    steps = names.history.latest_steps
    gave_up = [step for step in steps if failed_steps.gave_up(step)]
    lost = goals_lost.lost_roots(names)
    is_spoilt = outcome in ("failure", "abandoned") or lost or (not ended and not history.moment.violations)
    # A user who leaves in the middle of a later task has left that one.
    left_another = outcome == "abandoned" and history.moment.frames
    if is_spoilt and not left_another and (run := task_runs.failed_run(names, ended)):
        return _task_failed(names, run)
    if ended and ended.reason in ("tasks_over", "task_ending"):
        if (outcome == "abandoned" or lost) and (run := task_runs.dropped_run(names)):
            return _task_dropped(names, run)
        if steps and steps[-1] in gave_up and (outcome == "abandoned" or not lost):
            return _gave_up(names, steps[-1])
    if outcome == "abandoned" and ended and not _cut_off_by_a_tool(names, ended):
        return _abandoned(names, ended, gave_up)
    if outcome in ("failure", "abandoned") or lost:
        return _lost(names, steps, ended)
    if history.moment.violations:
        return _violated(names)
    return _gave_up(names, gave_up[-1]) if gave_up else None


def _cut_off_by_a_tool(names: Names, ended: Ended) -> bool:
    """Whether the flow itself ended the conversation after a call, with no word from the user."""
    heard = [*names.history.find(Heard)][-1:]
    if ended.reason == "left" or any("quit" in each.events for each, _ in heard):
        return False
    since = heard[0][1].step if heard else 0
    return any(step.number > since for step in unrecovered_calls(names, BAD_KINDS))


def _abandoned(names: Names, ended: Ended, gave_up: list[Step]) -> Diagnosis:
    steps, silently = names.history.latest_steps, ended.reason == "left"
    awaited = (step for step in reversed(steps) if step.has(Heard) or failed_steps.timed_out(step))
    step = steps[-1] if silently else next(awaited, steps[-1])
    state, heard = names.state(step.state), step.all(Heard)
    calls = [call for call in unrecovered_calls(names, BAD_KINDS) if call.number <= step.number][-2:]
    happened = tool_trouble(names, *calls)
    happened += [line for lost in gave_up[-1:] for line in asks.how_it_gave_up(names, lost)]
    if step not in gave_up:
        happened += [*asks.refused_read_backs(names, step), *asks.no_consent(names, step)]
    if timed_out := failed_steps.timed_out(step):
        happened.append(evidence.timed_out(names, step.number))
    message = heard[-1].text if heard and not (timed_out or step in gave_up) else None
    if silently:
        left = trn(
            "After {count} turn the user lost patience, and left at {state}.",
            "After {count} turns the user lost patience, and left at {state}.",
            names.history.moment.turns,
            state=state,
        )
    elif message:
        left = tr("At {state} the user said {message} and left.", state=state, message=names.quote(message))
    else:
        left = tr("The user left at {state}.", state=state)
    happened.append(Sentence(left, step.number))
    if ended.reason == "no_arrows":
        happened.append(Sentence(_how_it_ended(ended, names.state(steps[-1].state)), steps[-1].number))
    recent = [call for call in calls if not failed_steps.moved_on(steps, call)]
    if outage := next((call for call in reversed(recent) if failed_steps.outages(names.design, call)), None):
        return _blamed_on_tool(names, outage, "tool_then_left", happened)
    offers = asks.remedies_for_misses(names, step)
    if ended.reason == "tasks_over":
        advice = tr("See whether the agent has a task for what this user wanted.")
    else:
        advice = tr("The user can come back to this. See whether {state} asks too much of them.", state=state)
        offers += [fixes.offer_resume(names)] if names.design.settings.resume is None else []
    return Diagnosis("user", "user", step.state, happened, offers, advice)


def _task_dropped(names: Names, run: TaskRun) -> Diagnosis:
    step, task = run.steps[-1], names.name("tasks", run.task)
    state, message = names.state(step.state), step.all(Heard)[-1].text
    dropped = (
        tr(
            "At {state} the user said {message}, and so dropped {task}.",
            state=state,
            message=names.quote(message),
            task=task,
        )
        if message
        else tr("At {state} the user dropped {task}.", state=state, task=task)
    )
    calls = failed_steps.unrecovered(run.steps, BAD_KINDS)[-2:]
    happened = [*tool_trouble(names, *calls), Sentence(dropped, step.number)]
    recent = (call for call in reversed(calls) if not failed_steps.moved_on(run.steps, call))
    if outage := next((call for call in recent if failed_steps.outages(names.design, call)), None):
        return _about(names, run, _blamed_on_tool(names, outage, "tool_then_ended", happened))
    advice = tr("That is the user's choice. If many make it, see whether {state} asks too much.", state=state)
    offers = asks.remedies_for_misses(names, step)
    return _about(names, run, Diagnosis("user", "dropped", step.state, happened, offers, advice))


def _task_failed(names: Names, run: TaskRun) -> Diagnosis:
    happened, calls, gave_up = _setbacks(names, run.steps)
    failures = task_runs.how_tasks_failed(names, run.steps)
    # A task that failed with the one that it needed is told from where that one failed.
    end = names.history.steps[failures[0].step - 1] if failures else run.steps[-1]
    decision = None if end in gave_up else evidence.last_decision(names, run.steps)
    if decision and not any(sentence.step == decision[1].step for sentence in happened):
        happened += evidence.why_it_went_there(names, *decision)
    happened = sorted([*happened, *failures], key=lambda sentence: sentence.step)
    is_required = names.is_required(names.design.task_of(end.state))
    recent = [call for call in calls if not failed_steps.moved_on(run.steps, call) and end not in gave_up]
    if outage := next((call for call in reversed(recent) if failed_steps.outages(names.design, call)), None):
        blamed = _blamed_on_tool(names, outage, "tool_then_ended", happened)
        offers = [
            *task_fixes.offer_handover(names, outage, "error"),
            *([] if is_required else blamed.remedies),
        ]
        return _about(names, run, replace(blamed, remedies=offers))
    if declined := _declined(names, run.steps, happened, []):
        return _about(names, run, declined)
    offers = list[StoryFix]()
    for step in gave_up[-1:]:
        offers += asks.remedies_for_misses(names, step)
        offers += [] if step.has(Took) else [fixes.offer_arrow(names, step.state, "gave_up")]
    for call in (call for call in recent[-1:] if failed_steps.tool_failed(call, ("empty",))):
        offers += task_fixes.offers_after_nothing_found(names, call, end)
        offers += task_fixes.offer_handover(names, call, "empty")
    if decision and not is_required:
        offers.append(fixes.offer_retarget(names, decision[0]))
    because = "asked_in_vain" if end in gave_up else "design_leads_here"
    advice = fixes.advise_rewording(names, end.state)
    return _about(names, run, Diagnosis("design", because, end.state, happened, offers, advice))


def _about(names: Names, run: TaskRun, diagnosis: Diagnosis) -> Diagnosis:
    return replace(
        diagnosis,
        opening=evidence.what_the_user_wanted(names, run.request),
        happened=[*diagnosis.happened, *task_runs.what_came_after(names, run)],
        until=run.steps[-1].number,
    )


def _setbacks(names: Names, steps: list[Step]) -> tuple[list[Sentence], list[Step], list[Step]]:
    """The sentences on what last went wrong in these steps, the failed calls, and the asks given up."""
    calls = failed_steps.unrecovered(steps, BAD_KINDS)[-2:]
    gave_up = [step for step in steps if failed_steps.gave_up(step)]
    happened = tool_trouble(names, *calls)
    happened += [line for step in gave_up[-1:] for line in asks.how_it_gave_up(names, step)]
    happened += [evidence.timed_out(names, s.number) for s in steps if failed_steps.timed_out(s)][-1:]
    return happened, calls, gave_up


def _lost(names: Names, steps: list[Step], ended: Ended | None) -> Diagnosis:
    """Diagnoses an end in failure, or a root goal that failed or was never met."""
    (happened, calls, gave_up), last = _setbacks(names, steps), steps[-1]
    offers = [offer for step in gave_up[-1:] for offer in asks.remedies_for_misses(names, step)]
    roots = goals_lost.lost_roots(names)
    if ended and ended.reason == "no_arrows":
        offers.append(fixes.offer_plain_arrow(names, last.state))
    if ended and ended.reason == "no_arrows" and ended.outcome == "success":
        if len(roots) == 1 and names.history.now.goals[roots[0]] == "unmet":
            offers.append(fixes.offer_acceptance(names, last.state, roots[0]))
        if names.design.flow.states[last.state].kind == "step":
            offers.append(fixes.offer_failed_ending(names, last.state))
    # No arrow leads to the ending that comes once every task is over.
    if not (ended and ended.reason == "tasks_over") and (decision := evidence.last_decision(names, steps)):
        if not any(sentence.step == decision[1].step for sentence in happened):
            happened += evidence.why_it_went_there(names, *decision)
        offers.append(fixes.offer_retarget(names, decision[0]))
    happened += task_runs.how_tasks_failed(names, steps)
    happened.sort(key=lambda sentence: sentence.step)
    happened.append(Sentence(_how_it_ended(ended, names.state(last.state)), last.number))
    goals = [leaf for root in roots for leaf in goals_lost.lost_leaves(names, root)]
    if outage := next((call for call in reversed(calls) if _led_to_the_loss(names, call, goals)), None):
        return _blamed_on_tool(names, outage, "tool" if roots else "tool_then_ended", happened)
    if declined := _declined(names, steps, happened, offers):
        return declined
    advice = (
        tr(
            "Check what counts as meeting {goal}, and that the flow can get there.",
            goal=names.name("goals", goals[0]),
        )
        if goals
        else fixes.advise_rewording(names, last.state)
    )
    return Diagnosis("design", "design_leads_here", last.state, happened, offers, advice)


def _declined(
    names: Names, steps: list[Step], happened: list[Sentence], offers: list[StoryFix]
) -> Diagnosis | None:
    """If the user's last word was a no to "Shall I?", and the agent then did nothing and broke nothing."""
    history, design = names.history, names.design
    answered = [step for step in steps if step.has(Heard) and step.has(Took)]
    state = design.flow.states.get(answered[-1].state) if answered else None
    if not state or history.moment.violations or failed_steps.gave_up(step := answered[-1]):
        return None
    intent = asks.acted_on(step.all(Heard)[-1]) or ""
    if "deny" not in (intent, agreement(intent)) or question_kind(state.say or state.label) != "consent":
        return None
    for later in (each for each in steps if each.number > step.number):
        tools = (
            design.capabilities.get(a.capability) for a in later.all(Attempted) if a.result in GOOD_KINDS
        )
        acted = any(tool and tool.changes_something for tool in tools)
        if acted or failed_steps.tool_failed(later, BAD_KINDS) or failed_steps.gave_up(later):
            return None
    advice = tr(
        "That is the user's choice. If many make it, see whether {state} asks too much.",
        state=names.state(step.state),
    )
    accepting = [each for each in offers if each.kind == "accept_ending"]
    return Diagnosis("user", "declined", step.state, happened, accepting, advice)


def _led_to_the_loss(names: Names, call: Step, goals: list[str]) -> bool:
    """An outage that the conversation got past is not the cause, unless a lost goal needs that tool."""
    down = {attempt.capability for attempt in failed_steps.outages(names.design, call)}
    needed = any(not down.isdisjoint(names.design.goals[goal].needs) for goal in goals)
    return needed or (bool(down) and not failed_steps.moved_on(names.history.latest_steps, call))


def _blamed_on_tool(names: Names, call: Step, because: str, happened: list[Sentence]) -> Diagnosis:
    failed = failed_steps.outages(names.design, call)[0]
    tool = names.name("capabilities", failed.capability)
    offers = [
        fixes.offer_strengthening(names, failed, took)
        if may_be_retried(names, failed)
        else fixes.offer_retarget(names, took)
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


def _violated(names: Names) -> Diagnosis:
    violated, entry = next(names.history.find(Violated))
    state, constraint = names.history.state_at(entry.step), names.name("constraints", violated.constraint)
    advice = tr(
        "Change what happens at {state}, or test for it before, so that {constraint} holds.",
        state=names.state(state),
        constraint=constraint,
    )
    offers = offer_guard(names, violated.constraint, entry)
    return Diagnosis("design", "design_leads_here", state, [], offers, advice)


def _gave_up(names: Names, step: Step) -> Diagnosis:
    went_on = [
        Sentence(tr("It went on to {state}.", state=names.state(took.to)), step.number)
        for took in step.all(Took)
    ]
    happened = [*asks.how_it_gave_up(names, step), *went_on, *task_runs.how_tasks_failed(names, [step])]
    if names.history.moment.over and step is names.history.steps[-1] and not went_on:
        ended = tr("The conversation ended at {state}.", state=names.state(step.state))
        happened.append(Sentence(ended, step.number))
    advice = fixes.advise_rewording(names, step.state)
    return Diagnosis(
        "design", "asked_in_vain", step.state, happened, asks.remedies_for_misses(names, step), advice
    )
