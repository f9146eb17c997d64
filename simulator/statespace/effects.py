"""One transition of the kernel, reduced to what batches and searches count."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from designer.model import Ending
from designer.model.kinds import RepairName, TaskEnding
from simulator.conversation.verdict import Verdict, verdict_of
from simulator.kernel import ConversationState, Program, goal_statuses
from simulator.kernel import trace as h

# By kind of state, the event that means that its work has finally failed.
_TROUBLE = {"call": "error", "ask": "gave_up", "wait": "timeout"}
# Stands for every zero, because a new Decimal is slow to hash and effects are dictionary keys.
_NO_TIME = Decimal(0)


# A state, and the events with which its work came out badly.
Result = tuple[str, tuple[str, ...]]


class Effect(NamedTuple):
    entered: tuple[str, ...] = ()
    arrows: tuple[str, ...] = ()
    # Pairs of capability and outcome.
    attempts: tuple[tuple[str, str], ...] = ()
    # Each state that was left, with the seconds spent in it.
    visits: tuple[tuple[str, Decimal], ...] = ()
    # The states whose work failed or that got stuck.
    troubles: tuple[str, ...] = ()
    # Pairs of state and constraint.
    breaches: tuple[tuple[str, str], ...] = ()
    # The state of each model call, if a model did every job except playing the user.
    model_calls: tuple[str, ...] = ()
    handed_off: bool = False
    misses: int = 0
    turns: int = 0
    seconds: Decimal = Decimal(0)
    # How each call and wait came out, and each ask that gave up. One that went well has no events.
    results: tuple[Result, ...] = ()
    # As `max_steps` counts them: each of `entered`, and each coming back to a `task` state.
    steps: int = 0
    # The tasks that started, those that ended, each with its ending, and the repairs that were made.
    tasks_started: tuple[str, ...] = ()
    tasks_ended: tuple[tuple[str, TaskEnding], ...] = ()
    repairs: tuple[RepairName, ...] = ()
    # For each of `tasks_ended`, how many of `entered` came before it.
    ended_after: tuple[int, ...] = ()


class End(NamedTuple):
    outcome: Ending
    state: str
    reason: str
    subject: str
    met: tuple[str, ...]
    verdict: Verdict
    violations: tuple[str, ...]


def effect_of(
    program: Program, before: ConversationState, happenings: Iterable[h.TraceEvent], after: ConversationState
) -> Effect:
    state, since, handed_off, misses = before.state, before.entered_at, False, 0
    entered, arrows, attempts, visits, troubles, breaches, model_calls = [], [], [], [], [], [], []
    failed, results, steps = False, list[Result](), 0
    tasks_started, tasks_ended, ended_after, repairs = [], [], [], []
    for happening in happenings:
        if happening.kind == "entered":
            if state:
                visits.append((state, happening.at - since or _NO_TIME))
            state, since, failed, steps = happening.state, happening.at, False, steps + 1
            if not happening.after_task:
                entered.append(state)
        elif happening.kind == "tried":
            kind, events = program.nodes[state].kind, happening.events
            if failed := _TROUBLE.get(kind) in events:
                troubles.append(state)
            if kind == "call" or kind == "wait":
                results.append((state, events if failed or (kind == "call" and "empty" in events) else ()))
            elif failed:
                results.append((state, ("gave_up",)))
        elif happening.kind == "took":
            arrows.append(happening.arrow)
        elif happening.kind == "attempted":
            attempts.append((happening.capability, happening.claimed or happening.outcome))
            if program.tools[happening.capability].capability.prompt and not happening.missing:
                model_calls.append(state)
        elif (
            (happening.kind == "heard" and happening.meaning)
            or (happening.kind == "said" and happening.instruction)
            or (happening.kind == "planned" and happening.steps and not (happening.after or happening.flaw))
        ):
            model_calls.append(state)
        elif happening.kind == "missed":
            misses += 1
        elif happening.kind == "violated":
            breaches.append((state, happening.constraint))
        elif happening.kind == "task_started":
            tasks_started.append(happening.task)
        elif happening.kind == "task_ended":
            tasks_ended.append((happening.task, happening.ending))
            ended_after.append(len(entered))
        elif happening.kind == "repaired":
            repairs.append(happening.name)
        elif happening.kind == "handed_off":
            handed_off = True
        elif happening.kind == "ended" and state:
            visits.append((state, after.elapsed - since or _NO_TIME))
            if happening.outcome == "stuck" and not failed:
                troubles.append(state)
    return Effect(
        tuple(entered),
        tuple(arrows),
        tuple(attempts),
        tuple(visits),
        tuple(troubles),
        tuple(breaches),
        tuple(model_calls),
        handed_off or after.outcome == "handoff",
        misses,
        after.turns - before.turns,
        after.elapsed - before.elapsed or _NO_TIME,
        tuple(results),
        steps,
        tuple(tasks_started),
        tuple(tasks_ended),
        tuple(repairs),
        tuple(ended_after),
    )


def end_of(program: Program, happenings: list[h.TraceEvent], moment: ConversationState) -> End:
    """`happenings` are the trace events of the last transition."""
    ended = next(each for each in reversed(happenings) if each.kind == "ended")
    statuses = goal_statuses(program, moment)
    met = tuple(name for name, status in statuses.items() if status == "met")
    verdict = verdict_of(program, moment)
    return End(moment.outcome, moment.state, ended.reason, ended.subject, met, verdict, moment.violations)
