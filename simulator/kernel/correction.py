"""The repair for a replaced value: going back to the first step that read the old one."""

from collections.abc import Collection

from simulator.kernel.context import Context
from simulator.kernel.marks import marks_of_this_run
from simulator.kernel.state import Write
from simulator.kernel.task_values import with_needed, with_those_it_runs
from simulator.kernel.tasks import go_back_to, meet_requirements_again, replay, unwind_to
from simulator.kernel.trace import Repaired


def tasks_that_relied_on(context: Context, name: str) -> list[str]:
    """The tasks that others require and that succeeded with this variable's value."""
    program = context.program
    required = {each for task in program.tasks.values() for each in task.requires}
    return [
        task
        for task in context.moment.done
        if task in required
        and any(name in program.tasks[each].reads for each in with_needed(program, [task], runs=True))
    ]


def revoke_tasks(context: Context, replaced: Collection[str], given: Collection[str]) -> None:
    """The required tasks that rested on a replaced value no longer count as done."""
    moment, program = context.moment, context.program
    undone = {task for name in replaced for task in tasks_that_relied_on(context, name)}
    moment.done = tuple(task for task in moment.done if task not in undone)
    for task in sorted(undone):
        own = with_those_it_runs(program, task) & program.collected
        if own.isdisjoint(replaced):
            # It built on another task, as a code does on an identity, so its answers were for the old one.
            for name in sorted(own.difference(given, replaced)):
                context.write(Write(name, [], program.variables[name].initial))


def is_too_late(context: Context, name: str) -> bool:
    """Whether a tool has changed something since this run, or a task that it requires, read the variable."""
    moment = context.moment
    final = {mark.variable for mark in marks_of_this_run(moment) if not mark.point}
    if name in final or not final:
        return name in final
    needed = with_needed(context.program, (frame.task for frame in moment.running))
    return any(task in needed for task in tasks_that_relied_on(context, name))


def refuse_correction(context: Context, names: Collection[str]) -> None:
    context.log.append(Repaired("correction", tuple(sorted(names)), too_late=True))
    _say_values(context, "too_late", names)


def correct(context: Context, names: Collection[str]) -> bool:
    """Acknowledges the new values. False if no step had read the old ones, so that the ask goes on."""
    moment = context.moment
    context.log.append(repaired := Repaired("correction", tuple(sorted(names))))
    if wording := context.program.repairs["correction"]:
        context.say(wording)
    else:
        _say_values(context, "correction", names)
    went_back = meet_requirements_again(context) or _go_back(context, names)
    repaired.back_to = (moment.entering or "") if went_back else ""
    return went_back


def _go_back(context: Context, names: Collection[str]) -> bool:
    moment, program = context.moment, context.program
    mark = next((each for each in marks_of_this_run(moment) if each.variable in names and each.point), None)
    if mark is None or mark.point is None:
        return False
    place = moment.marks.index(mark)
    passed = [each.point.state for each in moment.marks[place:] if each.point and not each.variable]
    runs = [program.nodes[state].run for state in (mark.point.state, *passed)]
    unwind_to(context, mark.depth)
    replay(context, passed, with_needed(program, runs, runs=True))
    moment.marks, moment.returns, moment.reached = moment.marks[:place], mark.returns, "success"
    go_back_to(context, mark.point)
    return True


def _say_values(context: Context, line: str, names: Collection[str]) -> None:
    if context.explain:
        words, values = context.program.lines, context.moment.variables
        parts = (
            words.lines["value"].format(
                name=words.labels.get(name, name), new=context.shown(name, values[name])
            )
            for name in sorted(names)
        )
        context.say_text(words.lines[line].format(values=words.between_values.join(parts)))
