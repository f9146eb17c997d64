"""The usual moves into and out of tasks, which follow no arrow. They serve only to draw the graph."""

from simulator.kernel import Node, Program, with_needed

# In place of a state's id.
_THE_END = ""


class TaskMoves:
    """Each method gives the ids of the states that may come next."""

    def __init__(self, program: Program) -> None:
        self._program, self._nodes, self._tasks = program, program.nodes, program.tasks
        self._menus = [node.id for node in program.nodes.values() if node.is_menu]

    def into(self, state: str, from_task: str = "") -> list[str]:
        """For a move to this state: the starts of what its task requires, and the state itself."""
        task = self._nodes[state].task if state in self._nodes else ""
        required = with_needed(self._program, [task])[1:] if task != from_task else []
        return [*(self._tasks[name].start for name in required), state]

    def started_at(self, node: Node) -> list[str]:
        """A request is drawn from the menu, or without one from every ask outside the tasks."""
        if node.kind == "task":
            tasks = [node.run] if node.run in self._tasks else []
        elif node.is_menu or (node.kind == "ask" and not node.task and not self._menus):
            tasks = [name for name, task in self._tasks.items() if task.intent]
        else:
            return []
        return [state for name in tasks for state in self.into(self._tasks[name].start, node.task)]

    def after_ending(self, node: Node) -> list[str]:
        if not node.task or (node.kind == "end" and node.outcome not in ("success", "failure")):
            return [_THE_END]
        callers = [each.id for each in self._nodes.values() if each.run == node.task]
        waiting = [task.start for task in self._tasks.values() if node.task in task.requires]
        if node.kind == "end" and node.outcome == "failure":
            waiting = (self._menus or [_THE_END]) if waiting else []
        is_requested = self._tasks[node.task].intent or not (callers or waiting)
        return [*callers, *waiting, *((self._menus or [_THE_END]) if is_requested else [])]
