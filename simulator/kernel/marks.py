"""Which step first read each value, and what can no longer be undone. Corrections work from these marks."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from simulator.kernel.state import ConversationState, Mark, ReturnPoint


def _least_depth(moment: ConversationState) -> int:
    """Marks of a lesser depth belong to paused tasks, or to the flow outside the requested one."""
    if not moment.frames:
        return 0
    first = moment.running_from
    return first + 1 if moment.frames[first].why == "request" else 0


def marks_of_this_run(moment: ConversationState) -> Sequence[Mark]:
    least = _least_depth(moment)
    return [mark for mark in moment.marks if mark.depth >= least] if least else moment.marks


def mark_reads(moment: ConversationState, names: Iterable[str], point: ReturnPoint) -> None:
    marked = {mark.variable for mark in marks_of_this_run(moment)}
    for name in names:
        if name not in marked and moment.variables[name] is not None:
            moment.marks += (Mark(name, len(moment.frames), point, moment.returns),)


def mark_passing(moment: ConversationState) -> None:
    """Only a state's latest passing is kept, which is after every step that an earlier one was after."""
    if any(mark.point for mark in marks_of_this_run(moment)):
        passing = Mark("", len(moment.frames), ReturnPoint(moment.state))
        moment.marks = (*(mark for mark in moment.marks if mark != passing), passing)


def mark_no_way_back(moment: ConversationState) -> None:
    """After a tool has changed something: all that this run has read so far is final."""
    least = _least_depth(moment)
    # What a required task did ends with it, and does not bind the task that is waiting to start.
    required = (place + 1 for place, frame in enumerate(moment.frames) if frame.why == "requirement")
    depth = max([least, *required])
    final = {
        Mark(m.variable, min(m.depth, depth))
        for m in moment.marks
        if m.depth >= least and (m.variable or not m.point)
    }
    final |= {Mark("", depth)} if moment.frames else set()
    outer = (mark for mark in moment.marks if mark.depth < least)
    moment.marks = (*outer, *sorted(final, key=lambda mark: (mark.depth, mark.variable)))


def unmark(moment: ConversationState, names: Container[str]) -> None:
    """For variables that have a new value, which no step has read."""
    least = _least_depth(moment)
    moment.marks = tuple([mark for mark in moment.marks if mark.depth < least or mark.variable not in names])


def close_marks(moment: ConversationState, caller: str | None) -> None:
    """After a frame has gone. Its reads count as those of the `task` state that ran it, if one did."""
    depth = len(moment.frames)
    inner = (mark for mark in moment.marks if mark.depth > depth and caller is not None)
    moment.marks = (
        *(mark for mark in moment.marks if mark.depth <= depth),
        *(
            replace(mark, depth=depth, point=ReturnPoint(caller or ""), returns=moment.returns)
            if mark.point and mark.variable
            else replace(mark, depth=depth)
            for mark in inner
        ),
    )
