"""Which variables belong to which task: fresh values for a new run, and unchanged ones for a paused task."""

from collections.abc import Collection, Container, Iterable
from dataclasses import replace

from designer.values import Value
from simulator.kernel.context import Context
from simulator.kernel.definition import AgentDefinition
from simulator.kernel.reask import note_change
from simulator.kernel.state import ConversationState, Write


def with_needed(program: AgentDefinition, tasks: Iterable[str], runs: bool = False) -> list[str]:
    """The tasks with all that they require, and with `runs` all that they run, directly or not."""
    found = [name for name in dict.fromkeys(tasks) if name in program.tasks]
    for name in found:
        task = program.tasks[name]
        needed = dict.fromkeys([*task.requires, *(task.runs if runs else ())])
        found += [each for each in needed if each in program.tasks and each not in found]
    return found


def variables_of(program: AgentDefinition, tasks: Iterable[str]) -> set[str]:
    return {name for task in tasks for name in program.tasks[task].variables}


def with_those_it_runs(program: AgentDefinition, task: str) -> set[str]:
    """A task's variables, and those of the tasks that it runs, but not of any that it only requires."""
    found = [task]
    for name in found:
        found += [each for each in program.tasks[name].runs if each in program.tasks and each not in found]
    return variables_of(program, found)


def is_left_over(program: AgentDefinition, moment: ConversationState, name: str) -> bool:
    """Whether the variable's value is from a finished task that the running ones do not build on."""
    if name not in moment.spent:
        return False
    running = (frame.task for frame in moment.running)
    return name not in variables_of(program, with_needed(program, running, runs=True))


def paused_variables(program: AgentDefinition, moment: ConversationState, request: str = "") -> set[str]:
    """Those that a message cannot change, given the task that it requests."""
    open_tasks = [frame.task for frame in moment.frames]
    if request and request not in open_tasks:
        active = [request]
    else:
        last = len(open_tasks) - open_tasks[::-1].index(request) if request else len(open_tasks)
        requests = (place for place in range(last) if moment.frames[place].why == "request")
        active = open_tasks[max(requests, default=0) : last]
    held = {name for task in open_tasks for name in with_those_it_runs(program, task)}
    return held - variables_of(program, with_needed(program, active, runs=True))


def unspend(moment: ConversationState, names: Container[str]) -> None:
    moment.spent = tuple(name for name in moment.spent if name not in names)


def reset_values(context: Context, task: str) -> None:
    """For a task that is about to start."""
    program, moment = context.program, context.moment
    kept = with_needed(program, [*(frame.task for frame in moment.frames), task])
    stale = with_those_it_runs(program, task).intersection(moment.spent)
    stale -= variables_of(program, (each for each in kept if each != task))
    for name in sorted(stale):
        if not program.variables[name].keep:
            context.write(Write(name, [], program.variables[name].initial))
    unspend(moment, stale)


def spend_values(program: AgentDefinition, moment: ConversationState, task: str) -> None:
    """For a task that has just ended."""
    used = {*program.tasks[task].variables, *program.tasks[task].reads}
    used -= variables_of(program, (frame.task for frame in moment.frames))
    moment.spent = tuple(sorted(used.union(moment.spent)))
    moment.early_picks = {name: pick for name, pick in moment.early_picks.items() if name not in used}
    moment.answered = {ask: how for ask, how in moment.answered.items() if program.nodes[ask].task != task}


def save_values(program: AgentDefinition, moment: ConversationState, before: dict[str, Value]) -> None:
    """Pauses the running tasks. `before` has the old values of what the last message changed."""
    first, values = moment.running_from, moment.variables | before

    def own_values(task: str) -> dict[str, Value]:
        names = sorted(with_those_it_runs(program, task))
        return {name: values[name] for name in names if not program.variables[name].keep}

    paused = (replace(frame, saved=own_values(frame.task)) for frame in moment.frames[first:])
    moment.frames = (*moment.frames[:first], *paused)


def restore_values(program: AgentDefinition, moment: ConversationState, given: Collection[str] = ()) -> None:
    """Gives the tasks that run again their own values back, except for those that were just `given`."""
    first = moment.running_from
    frames = moment.frames[first:]
    settled = variables_of(
        program, with_needed(program, (f.task for f in frames if f.done_meanwhile), runs=True)
    )
    saved = {name: value for frame in frames for name, value in frame.saved.items()}
    changed = {
        n: v for n, v in saved.items() if n not in given and n not in settled and moment.variables[n] != v
    }
    moment.variables.update(changed)
    note_change(program, moment, changed.keys())
    moment.frames = (*moment.frames[:first], *(replace(frame, saved={}) for frame in frames))
