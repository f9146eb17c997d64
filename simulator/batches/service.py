"""Whether a customer was harmed by a tool, and whether it was served."""

from dataclasses import replace
from typing import NamedTuple

from designer.errors import InputError
from designer.expressions.reads import Reads, note_reads
from designer.i18n import tr
from designer.model.kinds import GOOD_KINDS
from designer.model.scenarios import Persona
from simulator.batches.contradictions import Contradictions, Known
from simulator.batches.user_state import UserState
from simulator.conversation.verdict import Verdict, verdict_of
from simulator.kernel import ConversationState, Program, Tool, goal_statuses, value_of
from simulator.kernel.trace import Attempted, TraceEvent
from simulator.statespace import End


class Service(NamedTuple):
    served: bool
    harmed: bool
    # The verdict that the conversation would have if no constraint had broken.
    ending: Verdict


def inputs_of(program: Program, tool: Tool) -> list[str]:
    """Those that it lists or, if it lists none, the variables that its operation on a table reads."""
    listed = [name for name in tool.capability.all_inputs if name in program.variables]
    if listed or not (operation := tool.operation):
        return listed
    reads = Reads()
    for expression in filter(None, [*operation.where.values(), *operation.values.values(), operation.only]):
        note_reads(program.compiler.for_rows, expression.source, reads)
    return sorted(each.name for each in {*reads.whole, *reads.tests} if each.kind == "variable")


class Judge:
    """Judges one persona's conversations. `inputs` has the variables to watch for each tool."""

    def __init__(self, program: Program, persona: Persona, where: str, inputs: dict[str, list[str]]) -> None:
        self._program, self.inputs = program, inputs
        self.contradictions = Contradictions(program.design)
        self._condition = program.optional(persona.served_when)
        if self._condition and self._condition.error:
            raise InputError(
                tr("{where}: {problem}", where=f"{where}.served_when", problem=self._condition.error)
            )

    def tool_that_acted(self, happenings: list[TraceEvent]) -> str:
        """The watched tool whose attempt, in one transition, went well. Otherwise ""."""
        attempt = next((each for each in happenings if isinstance(each, Attempted)), None)
        acted = attempt and attempt.result in GOOD_KINDS and attempt.capability in self.inputs
        return attempt.capability if attempt and acted else ""

    def is_harmful(self, tool: str, before: ConversationState, known: Known) -> bool:
        values = ((name, value_of(self._program, before, name)) for name in self.inputs[tool])
        return any(self.contradictions(name, value, known) for name, value in values)

    def service(
        self, moment: ConversationState, end: End, user_state: UserState, wants_tasks: bool
    ) -> Service:
        program, agenda = self._program, user_state.agenda
        ending = verdict_of(program, replace(moment, violations=())) if moment.violations else end.verdict
        if wants_tasks and agenda:
            is_done = not agenda.unmet
        elif ending in ("met", "ended") or not end.met:
            is_done = ending in ("met", "ended")
        else:
            statuses = goal_statuses(program, moment)
            is_done = {statuses[root] for root in program.design.root_goals} - {"inactive"} == {"met"}
        # Another request's goal may have been met.
        is_done &= not (agenda and agenda.request and agenda.request.is_misrouted)
        is_well = is_done and not user_state.harmed and not moment.violations
        served = is_well and (self._condition is None or self._condition.holds(moment))
        return Service(served, user_state.harmed, ending)
