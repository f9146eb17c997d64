"""Migrates a running conversation to a changed design."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from designer.expressions.tables import Row, RowChange
from designer.model.value_checks import value_error
from simulator.kernel.datetimes import half_of
from simulator.kernel.interpreter.program import Program
from simulator.kernel.state import ConversationState

_KIND_THAT_AWAITS = {"message": "ask", "attempt": "call", "event": "wait"}


@dataclass(frozen=True)
class Carried:
    moment: ConversationState
    # Variables whose value is no longer allowed, and so was cleared.
    cleared: list[str]
    # Whether the open question is still one that its state can ask.
    can_go_on: bool


def carry_over(program: Program, moment: ConversationState) -> Carried:
    carried = moment.copy()
    declared = {name: v for name, v in program.design.variables.items() if not v.formula}
    values = {name: moment.variables.get(name, variable.initial) for name, variable in declared.items()}
    cleared = [name for name, value in values.items() if value_error(declared[name], value)]
    carried.variables = values | dict.fromkeys(cleared)
    carried.partial = {
        name: half
        for name, half in moment.partial.items()
        if name in program.collected and half_of(declared[name], half) and carried.variables[name] is None
    }
    carried.answered = {
        ask: standing
        for ask, standing in moment.answered.items()
        if ask in program.nodes
        and (own := program.nodes[ask].asks_for)
        and all(carried.variables[name] is not None for name in own)
    }
    carried.outages = {
        name: outcome
        for name, outcome in moment.outages.items()
        if (tool := program.tools.get(name))
        and (not outcome or (outcome in tool.results and tool.results[outcome].outcome.lasts))
    }
    if moment.proposal and any(
        name not in declared or (value_error(declared[name], value) and not half_of(declared[name], value))
        for name, value in moment.proposal.items()
    ):
        carried.proposal = None
    _carry_tasks(program, carried)
    carried.early_picks = {
        name: pick for name, pick in moment.early_picks.items() if name in program.item_lists
    }
    carried.table_changes = {
        name: tuple(_relocated(program.tables[name].rows, changes))
        for name, changes in moment.table_changes.items()
        if name in program.tables
    }
    return Carried(carried, cleared, _question_stands(program, carried) and _is_in_its_task(program, carried))


def _carry_tasks(program: Program, moment: ConversationState) -> None:
    """Forgets what names a task, a state or a variable that the design no longer has."""
    known = {"", *moment.variables}
    frames = tuple(
        replace(frame, saved={name: value for name, value in frame.saved.items() if name in known})
        for frame in moment.frames
    )
    stack_stands = all(frame.task in program.tasks for frame in frames)
    moment.frames, moment.question = (frames, moment.question) if stack_stands else ((), None)
    moment.queued = tuple(task for task in moment.queued if task in program.tasks)
    moment.done = tuple(task for task in moment.done if task in program.tasks)
    moment.marks = tuple(
        mark
        for mark in moment.marks
        if mark.variable in known
        and mark.depth <= len(moment.frames)
        and (mark.point is None or mark.point.state in program.nodes)
    )
    node = program.nodes.get(moment.state)
    if moment.question == "anything_else" and not (node and node.is_menu):
        moment.question = None


def _is_in_its_task(program: Program, moment: ConversationState) -> bool:
    """False if its state has been moved into a task, whose requirements it would then skip."""
    return moment.awaiting is None or program.nodes[moment.state].task in ("", moment.task)


def _relocated(rows: list[Row], changes: Sequence[RowChange]) -> Iterator[RowChange]:
    """A change follows its row to wherever that now is, and goes if the row has gone."""
    free, taken = len(rows), set[int]()
    for change in changes:
        if change.before is None:
            position, free = max(free, change.position), max(free, change.position) + 1
        elif rows[change.position : change.position + 1] == [change.before] and change.position not in taken:
            position = change.position
        else:
            position = next((n for n, row in enumerate(rows) if row == change.before and n not in taken), -1)
        if position >= 0:
            taken.add(position)
            yield replace(change, position=position)


def _question_stands(program: Program, moment: ConversationState) -> bool:
    if moment.awaiting is None:
        return True
    node = program.nodes.get(moment.state)
    if node is None:
        return False
    if moment.awaiting == "choice":
        return bool(node.plain)
    if call := moment.call:
        lanes = node.state.use if node.state.plans else node.state.use[len(call.results) :][:1]
        same_variables = call.variables_before.keys() == moment.variables.keys()
        if (
            call.chain[0] not in lanes
            or bool(call.spent) != node.state.plans
            or call.chain[-1] not in program.tools
            or not same_variables
        ):
            return False
    return node.state.kind == _KIND_THAT_AWAITS[moment.awaiting]
