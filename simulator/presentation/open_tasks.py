"""Which tasks are running, paused and queued at a point of a conversation."""

from typing import Literal, NamedTuple

from designer.model import Design
from simulator.conversation.history import History
from simulator.kernel.trace import Began, Entered, Repaired, TaskEnded, TaskStarted


class OpenTask(NamedTuple):
    task: str
    status: Literal["running", "paused", "queued"]


def open_tasks(design: Design, history: History, entries: int) -> list[OpenTask]:
    """After that many entries, outermost first.

    Only the end of a record has a stored state, so a point within one is replayed from the record before.
    """
    if not design.tasks or not entries:
        return []
    record = history.entries[entries - 1].record
    is_whole = entries == len(history.entries)
    moment = history.records[record if is_whole else record - 1].moment if is_whole or record else None
    stack = [(frame.task, frame.why) for frame in moment.frames] if moment else []
    queued = list(moment.queued) if moment else []
    first = entries
    while not is_whole and first and history.entries[first - 1].record == record:
        first -= 1
    for entry in history.entries[first:entries]:
        tasks = [task for task, _ in stack]
        match entry.happening:
            case Began():
                stack, queued = [], []
            case TaskStarted(task, why):
                stack.append((task, why))
                queued = [each for each in queued if each != task or why != "request"]
            case TaskEnded(task) if task in tasks:
                del stack[_innermost(tasks, task) :]
            case TaskEnded(task):
                queued = [each for each in queued if each != task]
            case Repaired(name="queue", subjects=subjects):
                queued += subjects
            # A correction unwinds tasks without ending them.
            case Entered(state) if design.task_of(state) in tasks:
                del stack[_innermost(tasks, design.task_of(state)) + 1 :]
    running_from = max((place for place, (_, why) in enumerate(stack) if why == "request"), default=0)
    return [
        *(
            OpenTask(task, "paused" if place < running_from else "running")
            for place, (task, _) in enumerate(stack)
        ),
        *(OpenTask(task, "queued") for task in queued),
    ]


def _innermost(tasks: list[str], task: str) -> int:
    return len(tasks) - 1 - tasks[::-1].index(task)
