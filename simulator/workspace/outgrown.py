"""Whether an edit has drawn on from where a conversation stopped, so that only a replay can show it."""

from simulator.kernel.trace import Heard
from simulator.workspace.conversation_view import Conversation


def is_outgrown(seen: Conversation) -> bool:
    """False wherever the next turn can simply run on the new design."""
    if not seen.is_outdated:
        return False
    if not seen.carried.can_go_on:
        return True
    then, now = seen.program_at(-1).design.flow, seen.current.program.design.flow
    if len(seen.log) == 1 and then.first != now.first:
        return True
    return any(_has_changed(seen, name) for name in _stops(seen))


def _stops(seen: Conversation) -> list[str]:
    """The states at which the latest turn ended or ran out of arrows. Before any turn, all it passed."""
    history, nodes = seen.history, seen.program_at(-1).nodes
    if len(seen.log) == 1:
        return [step.state for step in history.steps]
    began = next((entry.step for entry in reversed(history.entries) if isinstance(entry.happening, Heard)), 1)
    *passed, last = [step.state for step in history.steps[began - 1 :]] or [""]
    # In a task, a loose end finishes only the task, and the conversation goes on elsewhere.
    loose = [name for name in passed if (node := nodes.get(name)) and node.dead_end and not node.is_menu]
    return [*loose, last] if history.moment.over else loose


def _has_changed(seen: Conversation, name: str) -> bool:
    then, now = (
        program.design.flow.states.get(name) for program in (seen.program_at(-1), seen.current.program)
    )
    if then is None or now is None:
        return then is not now
    if (then.kind, then.collect, then.use) != (now.kind, now.collect, now.use) or (now.say and not then.say):
        return True
    is_waiting_here = seen.history.moment.awaiting is not None and seen.history.moment.state == name
    return then.next != now.next and not is_waiting_here
