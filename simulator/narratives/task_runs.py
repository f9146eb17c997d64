"""The run of a task that decided a conversation, which may have gone on long after it."""

from dataclasses import dataclass

from designer.i18n import tr, tr_noop
from simulator.conversation.history import Entry, Step
from simulator.conversation.verdict import failed_requests
from simulator.kernel import with_needed
from simulator.kernel.trace import Ended, Entered, Heard, TaskEnded, TaskStarted, Took
from simulator.narratives.names import Names
from simulator.narratives.story import Sentence

_MOST_FAILURES_TOLD = 3


@dataclass(frozen=True)
class TaskRun:
    task: str
    # The record in which it started.
    request: int
    # Up to the one at which it ended, with those of the tasks that it needed, and without other tasks'.
    steps: list[Step]


def failed_run(names: Names, ended: Ended | None) -> TaskRun | None:
    """The latest failure of a task that the user asked for, or of one that ended the conversation."""
    tasks = failed_requests(names.history.moment)
    if ended and (ended.reason, ended.outcome) == ("task_ending", "failure"):
        tasks = [ended.subject]
    endings = names.history.find(TaskEnded)
    failures = [(e.task, entry) for e, entry in endings if e.ending == "failure" and e.task in tasks]
    return _run(names, *failures[-1]) if failures else None


def dropped_run(names: Names) -> TaskRun | None:
    """The latest task that the user dropped and did not take up again. What an arrow drops does not count."""
    history = names.history
    drops = [
        (each.task, entry)
        for each, entry in history.find(TaskEnded)
        if each.ending == history.moment.status_of(each.task) == "dropped"
        and entry.step
        and history.steps[entry.step - 1].has(Heard)
        and not history.steps[entry.step - 1].has(Took)
    ]
    return _run(names, *drops[-1]) if drops else None


def _run(names: Names, task: str, end: Entry) -> TaskRun:
    history, nodes = names.history, names.program.nodes
    starts = (at for each, at in history.find(TaskStarted) if each.task == task and at.step < end.step)
    start = [history.latest[0], *starts][-1]
    own = ("", *with_needed(names.program, [task], runs=True))
    steps = [
        step
        for step in history.steps[start.step : end.step - 1]
        if (node := nodes.get(step.state)) and node.task in own and not node.is_menu
    ]
    return TaskRun(task, start.record, [*steps, history.steps[end.step - 1]])


def how_tasks_failed(names: Names, steps: list[Step]) -> list[Sentence]:
    """Each task whose last run failed at these steps: by itself, or with one that it needed."""
    told, numbers, before = dict[str, Sentence](), {step.number for step in steps}, None
    for ended, entry in names.history.find(TaskEnded):
        told.pop(ended.task, None)
        if ended.ending == "failure" and entry.step in numbers:
            step = names.history.steps[entry.step - 1]
            node, is_back = names.program.nodes.get(step.state), step.all(Entered)[0].after_task
            needed = before[0].task if before and (is_back or before[1].step == entry.step) else ""
            if needed:
                sentence = tr_noop("The task {task} needed {needed}, so it failed too.")
            elif node and node.dead_end and node.kind != "end" and not step.has(Heard):
                sentence = tr_noop(
                    "{state} has no arrows and came after trouble, so the task {task} failed there."
                )
            else:
                sentence = tr_noop("The task {task} failed at {state}.")
            task, other = names.name("tasks", ended.task), names.name("tasks", needed)
            text = tr(sentence, task=task, needed=other, state=names.state(step.state))
            told[ended.task] = Sentence(text, entry.step)
        before = (ended, entry) if ended.ending == "failure" else None
    return list(told.values())[-_MOST_FAILURES_TOLD:]


def what_came_after(names: Names, run: TaskRun) -> list[Sentence]:
    last = names.history.steps[-1]
    if not names.history.moment.over or last is run.steps[-1]:
        return []
    text = tr("The conversation went on, and ended at {state}.", state=names.state(last.state))
    return [Sentence(text, last.number)]
