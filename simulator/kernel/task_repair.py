"""What a user does to tasks: requesting, switching, queueing, dropping, and going on with a paused one."""

from collections.abc import Collection, Iterable

from designer.model.kinds import RepairName
from designer.values import Value
from simulator.kernel.context import Context
from simulator.kernel.state import ReturnPoint
from simulator.kernel.task_values import restore_values, save_values
from simulator.kernel.tasks import (
    close_conversation,
    end_task,
    finish,
    go_back_to,
    meet_requirements_again,
    pop_frame,
    skip_what_is_done,
    start_task,
)
from simulator.kernel.trace import Repaired


def task_with_intent(context: Context, intent: str | None) -> str:
    return next(
        (name for name, task in context.program.tasks.items() if intent and task.intent == intent), ""
    )


def is_running(context: Context, task: str) -> bool:
    moment = context.moment
    return any(frame.task == task for frame in moment.running)


def requested_task(context: Context, intent: str | None, also: Iterable[str]) -> str:
    """The task that a message at an ask starts or resumes, or "" if none."""
    moment, node = context.moment, context.node
    if node.kind != "ask" or intent in node.named_events or any(each.label == intent for each in node.offers):
        return ""
    task = task_with_intent(context, intent)
    if not task and node.is_menu and intent != "quit":
        task = next(filter(None, (task_with_intent(context, each) for each in also)), "")
    if moment.frames and ("switch" not in context.program.repairs or is_running(context, task)):
        return ""
    return task


def request_task(context: Context, task: str, before: dict[str, Value], given: Collection[str]) -> bool:
    """True if it was a paused task, which now waits where it was left."""
    moment = context.moment
    here = ReturnPoint(moment.state, interrupted=True)
    if moment.frames:
        _announce(context, "switch", [task])
    if not any(frame.task == task for frame in moment.frames):
        save_values(context.program, moment, before)
        start_task(context, task, "request", here)
        return False
    while not is_running(context, task):
        for _ in moment.running:
            here = pop_frame(context, "dropped").back or here
    restore_values(context.program, moment, given)
    if go_on(context):
        return False
    go_back_to(context, here)
    return True


def go_on(context: Context) -> bool:
    """Takes a paused task up again. False if it simply continues at its question."""
    context.moment.question = None
    return skip_what_is_done(context) or meet_requirements_again(context)


def queue_tasks(context: Context, intents: Iterable[str]) -> None:
    moment = context.moment
    named = dict.fromkeys(task_with_intent(context, intent) for intent in intents)
    tasks = [task for task in named if task and moment.status_of(task) != "open"]
    if tasks and "queue" in context.program.repairs:
        moment.queued += tuple(tasks)
        _announce(context, "queue", tasks)


def drop_task(context: Context) -> None:
    moment, first = context.moment, context.moment.running_from
    _announce(context, "drop", [moment.frames[first].task], recorded=context.moment.question != "go_on")
    while len(moment.frames) > first + 1:
        pop_frame(context, "dropped")
    end_task(context, "dropped")


def give_up(context: Context) -> None:
    """After `gave_up` with no arrow for it."""
    if context.node.is_menu:
        say_goodbye(context)
    elif context.moment.frames and context.node.task:
        _say(context, "gave_up", [context.moment.frames[context.moment.running_from].task])
        finish(context, "failure", "no_match")
    else:
        context.end("stuck", "no_match", "gave_up")


def say_goodbye(context: Context) -> None:
    _say(context, "goodbye", [])
    close_conversation(context)


def put_built_in_question(context: Context) -> None:
    moment = context.moment
    _say(context, moment.question or "", [frame.task for frame in moment.running[:1]])


def _announce(context: Context, repair: RepairName, tasks: list[str], recorded: bool = True) -> None:
    if recorded:
        context.log.append(Repaired(repair, tuple(tasks)))
    if wording := context.program.repairs.get(repair):
        context.say(wording)
    else:
        _say(context, repair, tasks)


def _say(context: Context, line: str, tasks: list[str]) -> None:
    if context.explain:
        words = context.program.lines
        labels = words.between_values.join(context.program.tasks[task].label for task in tasks)
        context.say_text(words.lines[line].format(task=labels))
