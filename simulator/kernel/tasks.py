"""The task stack: starting a task after those that it requires, ending it, and what comes next."""

from collections.abc import Iterable
from dataclasses import replace

from designer.model.kinds import Ending, TaskEnding
from simulator.kernel.context import Context
from simulator.kernel.definition import StateDefinition
from simulator.kernel.marks import close_marks
from simulator.kernel.state import Frame, ReturnPoint, Write
from simulator.kernel.task_values import (
    reset_values,
    restore_values,
    spend_values,
    unspend,
    variables_of,
    with_needed,
)
from simulator.kernel.trace import PushReason, Reason, TaskEnded, TaskStarted

MAX_TASK_DEPTH = 10


def go_to(context: Context, state: str) -> None:
    """Leads on to a state. If it is in another task, that task starts there, after what it requires."""
    moment, target = context.moment, context.program.nodes.get(state)
    moment.entering, moment.awaiting = state, None
    if target and target.task and target.task != moment.task:
        drop_all(context)
        start_task(context, target.task, "request", at=state)


def jump_to(context: Context, state: str) -> None:
    """As `go_to`, for a move that does not come back, and so gives up the task that it leaves."""
    target = context.program.nodes.get(state)
    if context.node.task and target and not target.task:
        drop_all(context)
    go_to(context, state)


def go_back_to(context: Context, point: ReturnPoint) -> None:
    go_to(context, point.state)
    if point.interrupted and context.moment.entering == point.state:
        context.moment.resuming = point


def start_task(
    context: Context, task: str, why: PushReason, back: ReturnPoint | None = None, at: str = ""
) -> None:
    moment, program = context.moment, context.program
    if task not in program.tasks:
        context.end("stuck", "unknown_name", task)
    if len(moment.frames) >= MAX_TASK_DEPTH:
        context.end("stuck", "too_many_tasks", task)
    context.log.append(TaskStarted(task, why))
    reset_values(context, task)
    moment.frames += (Frame(task, why, at or program.tasks[task].start, back, moment.returns),)
    moment.returns, moment.resuming, moment.reached = (), None, "success"
    if why == "request":
        moment.requested = tuple(sorted({*moment.requested, task}))
        moment.queued = tuple(name for name in moment.queued if name != task)
    _begin(context)


def _begin(context: Context) -> None:
    """Enters the innermost task, or first starts a task that it requires."""
    moment = context.moment
    if required := _unmet_requirement(context, moment.task):
        start_task(context, required, "requirement")
    else:
        moment.entering, moment.awaiting, moment.reached = moment.frames[-1].start, None, "success"


def _unmet_requirement(context: Context, task: str) -> str:
    return next(
        (name for name in context.program.tasks[task].requires if name not in context.moment.done), ""
    )


def finish(context: Context, outcome: Ending, reason: Reason) -> None:
    """An ending at the current state. Inside a task, a success or a failure ends only the task."""
    if context.moment.frames and context.node.task and (outcome == "success" or outcome == "failure"):
        end_task(context, outcome)
    elif outcome == "success" and context.moment.queued and not context.moment.frames:
        start_task(context, context.moment.queued[0], "request")
    else:
        context.end(outcome, reason)


def end_task(context: Context, ending: TaskEnding) -> None:
    frame = pop_frame(context, ending)
    if frame.why == "request":
        _after_request(context, frame.back)
    elif frame.back:
        back = replace(frame.back, events=(ending,)) if frame.why == "run" else frame.back
        if context.moment.queued and not context.moment.frames:
            start_task(context, context.moment.queued[0], "request", back)
        else:
            go_back_to(context, back)
    elif ending == "success":
        _begin(context)
    else:
        end_task(context, ending)


def pop_frame(context: Context, ending: TaskEnding | None) -> Frame:
    """With no ending, the task is only unwound, to be run again."""
    moment, frame = context.moment, context.moment.frames[-1]
    moment.frames, moment.returns, moment.question = moment.frames[:-1], frame.returns, None
    close_marks(moment, frame.back.state if frame.why == "run" and frame.back else None)
    if ending:
        context.log.append(TaskEnded(frame.task, ending))
        moment.endings = moment.endings | {frame.task: ending}
        spend_values(context.program, moment, frame.task)
    if ending == "success":
        moment.done = tuple(sorted({*moment.done, frame.task}))
        paused = len(moment.frames) if frame.why == "request" else moment.running_from
        moment.frames = tuple(
            replace(each, done_meanwhile=True) if place < paused and each.task == frame.task else each
            for place, each in enumerate(moment.frames)
        )
    return frame


def drop_all(context: Context) -> None:
    moment = context.moment
    while moment.frames:
        pop_frame(context, "dropped")
    context.log += [TaskEnded(task, "dropped") for task in moment.queued]
    moment.endings, moment.queued = moment.endings | dict.fromkeys(moment.queued, "dropped"), ()


def _after_request(context: Context, back: ReturnPoint | None) -> None:
    moment, nodes = context.moment, context.program.nodes
    if moment.queued:
        start_task(context, moment.queued[0], "request", back)
    elif back and moment.frames:
        restore_values(context.program, moment)
        if moment.frames[moment.running_from].done_meanwhile:
            skip_what_is_done(context)
        else:
            go_back_to(context, replace(back, question="go_on"))
    elif back and not (back.state in nodes and nodes[back.state].is_menu):
        go_back_to(context, back)
    elif visited := [name for name in moment.visits if name in nodes and nodes[name].is_menu]:
        go_back_to(context, ReturnPoint(back.state if back else visited[-1], True, question="anything_else"))
    elif menu := next((name for name, node in nodes.items() if node.is_menu), ""):
        go_to(context, menu)
    else:
        close_conversation(context)


def close_conversation(context: Context) -> None:
    moment = context.moment
    if any(moment.endings.get(task) == "failure" for task in moment.requested):
        context.end("failure", "tasks_over")
    succeeded = any(task in moment.done or moment.endings.get(task) == "success" for task in moment.requested)
    context.end("success" if succeeded else "abandoned", "tasks_over")


def skip_what_is_done(context: Context) -> bool:
    """Ends a resumed task that another run has finished meanwhile. False if there is none."""
    moment = context.moment
    places = range(moment.running_from, len(moment.frames))
    place = next((place for place in places if moment.frames[place].done_meanwhile), None)
    if place is None:
        return False
    unwind_to(context, place + 1)
    end_task(context, "success")
    return True


def unwind_to(context: Context, depth: int) -> None:
    while len(context.moment.frames) > depth:
        pop_frame(context, None)


def meet_requirements_again(context: Context) -> bool:
    """Starts a running task over if one that it requires no longer counts as done. False if none needs to."""
    moment, program, frames = context.moment, context.program, context.moment.frames
    for place in range(moment.running_from, len(frames)):
        required = _unmet_requirement(context, frames[place].task)
        if required and [(f.task, f.why) for f in frames[place + 1 : place + 2]] != [
            (required, "requirement")
        ]:
            unwind_to(context, place + 1)
            again = with_needed(program, [frames[place].task], runs=True)
            replay(context, (name for name, node in program.nodes.items() if node.task in again), again)
            moment.marks = tuple(mark for mark in moment.marks if mark.depth <= place)
            moment.returns, moment.question = (), None
            _begin(context)
            return True
    return False


def replay(context: Context, states: Iterable[str], tasks: Iterable[str]) -> None:
    """Prepares to go through these states and tasks again. Answers stand, but no consent or plan does."""
    moment, program = context.moment, context.program
    unspend(moment, variables_of(program, tasks))
    for node in [program.nodes[name] for name in states]:
        void = _found_by_planning(context, node) if node.achieve else []
        if node.id in moment.answered:
            moment.answered = moment.answered | {node.id: "stands"}
            void += node.asks_for if node.collects_consent else ()
        for name in void:
            context.write(Write(name, [], None))


def _found_by_planning(context: Context, node: StateDefinition) -> list[str]:
    """A planner reuses whatever is known, so what it found for the old value has to go."""
    program = context.program
    tools = (program.tools[name] for name in node.tools if name in program.tools)
    found = (name for tool in tools if not tool.changes_something for name in tool.step.outputs)
    return [name for name in found if name in context.moment.variables and name not in program.collected]
