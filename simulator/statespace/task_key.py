"""The part of the memo key that only a design with tasks has."""

from collections import Counter
from collections.abc import Callable, Hashable

from designer.values import Value
from simulator.kernel import ConversationState, Frame, Program, ReturnPoint
from simulator.statespace.fingerprints import Fingerprints
from simulator.statespace.liveness import Liveness


class TaskKey:
    def __init__(self, program: Program, liveness: Liveness, fingerprint: Fingerprints) -> None:
        self._fingerprint = fingerprint
        self._menus = frozenset(name for name, node in program.nodes.items() if node.is_menu)
        self._subtasks = _subtasks(program)
        self._scratch = _scratch_variables(program, liveness, self._subtasks)

    def __call__(self, moment: ConversationState, of_point: Callable[[ReturnPoint], Hashable]) -> Hashable:
        def of_frame(frame: Frame) -> Hashable:
            points = (frame.back and of_point(frame.back), *map(of_point, frame.returns))
            saved = frame.saved and self._fingerprint(frame.saved)
            return (frame.task, frame.why, frame.start, points, saved or None, frame.done_meanwhile)

        return (
            *map(of_frame, moment.frames),
            moment.queued,
            moment.done,
            # Only a failure, or a success that a correction has undone, adds to what `done` says.
            frozenset(
                (task, ending)
                for task, ending in moment.endings.items()
                if ending == "failure" or (ending == "success" and task not in moment.done)
            ),
            self._subtasks.intersection(moment.requested),
            tuple([n for n in moment.spent if self._scratch.get(n, True)]),
            tuple([name for name in moment.visits if name in self._menus]),
        )

    def values(self, moment: ConversationState) -> dict[str, Value]:
        """The variables, without what a finished task has left behind that only its next run would read."""
        left_over = [name for name in moment.spent if name in self._scratch]
        return moment.variables | dict.fromkeys(left_over) if left_over else moment.variables


def _subtasks(program: Program) -> frozenset[str]:
    """The tasks that can start without being requested."""
    design = program.design
    detours = (design.task_of(arrow.to) for _, arrow in design.flow.arrows() if arrow.return_to)
    required = (name for task in program.tasks.values() for name in task.requires)
    return frozenset([*detours, *required, *(node.run for node in program.nodes.values())])


def _scratch_variables(program: Program, liveness: Liveness, subtasks: frozenset[str]) -> dict[str, bool]:
    """The variables that one task alone uses and resets, each with whether it has an initial value."""
    read_in = {task: liveness.read_in(task) for task in ("", *program.tasks)}
    users = Counter(
        name
        for task, reads in read_in.items()
        for name in {
            *(each.name for each in reads if each.kind == "variable"),
            *(program.tasks[task].variables if task else ()),
        }
    )
    return {
        name: program.variables[name].initial is not None
        for task, definition in program.tasks.items()
        for name in definition.variables
        if task not in subtasks and users[name] == 1 and not program.variables[name].keep
        # A day alone is completed with the old time.
        if program.variables[name].type != "datetime"
    }
