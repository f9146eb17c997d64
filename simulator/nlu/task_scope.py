"""Which variables a message may fill in a design with tasks."""

from collections.abc import Collection, Iterable

from simulator.kernel import ConversationState, Program, is_left_over, paused_variables, with_needed


def running_tasks(moment: ConversationState) -> list[str]:
    return [frame.task for frame in moment.running]


def tasks_requested(program: Program, intents: Iterable[str | None]) -> list[str]:
    owners = {task.intent: name for name, task in program.tasks.items() if task.intent}
    return [owners[intent] for intent in intents if intent in owners]


def variables_in_scope(program: Program, moment: ConversationState, requested: Collection[str]) -> set[str]:
    """Those of the requested tasks, or else of the running ones, and those of no task. Otherwise all."""
    active = with_needed(program, requested or running_tasks(moment), runs=True)
    if not active:
        return set(program.collected)
    owned = {name for task in program.tasks.values() for name in task.variables}
    own = {name for task in active for name in (*program.tasks[task].variables, *program.tasks[task].reads)}
    paused = paused_variables(program, moment, next(iter(requested), ""))
    return set(program.collected) - (owned - own) - paused


def settled_variables(program: Program, moment: ConversationState) -> set[str]:
    """Those that a required task has succeeded with. Replacing one makes that task run again."""
    required = {each for task in program.tasks.values() for each in task.requires}
    done = with_needed(program, required.intersection(moment.done), runs=True)
    still_open = {name for frame in moment.frames for name in program.tasks[frame.task].variables}
    names = {name for task in done for name in program.tasks[task].variables} - still_open
    return {name for name in names if moment.variables.get(name) is not None}


def without_leftovers(program: Program, moment: ConversationState) -> ConversationState:
    """The state for understanding: what a finished task left behind is not there to be corrected."""
    return _without(program, moment, {name for name in moment.spent if is_left_over(program, moment, name)})


def as_when_started(program: Program, moment: ConversationState, task: str) -> ConversationState:
    """The state for understanding a request: a task that is not paused has no values to correct."""
    if any(frame.task == task for frame in moment.frames):
        return moment
    return _without(program, moment, variables_in_scope(program, moment, [task]))


def _without(program: Program, moment: ConversationState, names: set[str]) -> ConversationState:
    if not (names := (names & program.collected) - settled_variables(program, moment)):
        return moment
    cleared = moment.copy()
    cleared.variables.update(dict.fromkeys(names))
    return cleared
