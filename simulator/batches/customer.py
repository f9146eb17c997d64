"""A simulated user with a purpose: what it wants and knows, and how a conversation changes that."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache, partial
from typing import cast

from designer.errors import InputError, did_you_mean
from designer.i18n import tr
from designer.model.scenarios import Persona
from designer.values import Value
from simulator.batches.alike_rows import RowRecall, first_alike
from simulator.batches.contradictions import Known
from simulator.batches.customer_turn import Turn
from simulator.batches.customer_values import Mind, Values
from simulator.batches.facts import as_value_of
from simulator.batches.made_up_facts import made_up_facts, plain_facts
from simulator.batches.sample_rows import SampleRows
from simulator.batches.service import Service, inputs_of
from simulator.batches.simulated_user import SimulatedUser
from simulator.batches.user_state import (
    Agenda,
    Decision,
    Held,
    Question,
    Recall,
    Request,
    UserState,
)
from simulator.batches.wants import Wants
from simulator.kernel import ConversationState, Node, Program
from simulator.kernel.trace import TaskEnded, TaskStarted, TraceEvent
from simulator.statespace import End

# The name under which the draw of the persona's row is kept among its facts.
_ROW = "@row"


def has_a_purpose(program: Program, persona: Persona) -> bool:
    habits = persona.habits
    its_own = persona.wants or persona.row or persona.eligible or habits.correct or habits.volunteer
    return bool(its_own or program.tasks or program.tables or program.item_lists)


class Customer(SimulatedUser):
    def __init__(
        self,
        program: Program,
        name: str,
        persona: Persona,
        rows: SampleRows,
        typed: bool = False,
        turned_down: Callable[[str], frozenset[Held]] = lambda _: frozenset(),
    ) -> None:
        super().__init__(program, name, persona)
        self.wants = Wants(program, persona, f"personas.{name}.wants", typed)
        tables = program.design.tables
        if persona.row and not tables.get(persona.row):
            problem = tr(
                "{where}: there is no table “{name}” with rows.",
                where=f"personas.{name}.row",
                name=persona.row,
            )
            raise InputError(problem + ("" if persona.row in tables else did_you_mean(persona.row, tables)))
        if count := len(tables.get(persona.row, ())):
            self._recalls[_ROW] = Recall(_ROW, count, range(count))
        shown = {name: variables_shown(program, node) for name, node in program.nodes.items()}
        made_up = cache(partial(made_up_facts if typed else plain_facts, program.design))
        self._mind = Mind(
            program,
            persona,
            self.facts,
            self.wants,
            rows,
            self.judge,
            shown,
            self.picks,
            made_up,
            turned_down,
        )

    @property
    def observed(self) -> list[str]:
        compared = (e.source for lookup in self._mind.rows.lookups for e in lookup.operation.where.values())
        shown = (name for names in self._mind.shown.values() for name in names)
        return [*super().observed, *self._program.collected, *compared, *shown]

    def _inputs_to_watch(self) -> dict[str, list[str]]:
        tools = self._program.tools.items()
        return {name: inputs_of(self._program, tool) for name, tool in tools if tool.changes_something}

    @property
    def avoids_something(self) -> bool:
        """Whether being `eligible` keeps it from any row, item or option."""
        return any(self._mind.turned_down(want) for wants in self.wants.lists for want in wants or [""])

    def first_states(self) -> list[UserState]:
        has_tasks = bool(self._program.tasks)
        return [UserState(self._name, agenda=Agenda(w, w if has_tasks else ())) for w in self.wants.lists]

    def group_facts(self, _: object) -> None:
        """Its facts are compared with whole values, so only rows can be drawn as one."""
        if self.persona.row and not self.persona.columns:
            self._recalls[_ROW] = RowRecall(_ROW, first_alike(self._program.design, self.persona.row))

    @property
    def wants_tasks(self) -> bool:
        return bool(self._program.tasks and self.wants.lists[0])

    def service(self, moment: ConversationState, end: End, user_state: UserState) -> Service:
        service = super().service(moment, end, user_state)
        return service._replace(served=False, fails_its_condition=False) if self.wants.unhandled else service

    def known(self, user_state: UserState) -> Known:
        agenda, variables = cast(Agenda, user_state.agenda), self._program.variables
        request, facts = agenda.request or Request(), dict[str, Value]()
        if (position := dict(user_state.facts).get(_ROW)) is not None:
            row = self._program.design.tables[self.persona.row][position]
            row = row | {name: row.get(column) for name, column in self.persona.columns.items()}
            facts = {n: as_value_of(variables.get(n), cell) for n, cell in row.items() if cell is not None}
        facts |= super().known(user_state).facts
        facts |= {each.name: each.value for each in (*agenda.looked_up, *agenda.invented, *request.instead)}
        invented = frozenset(each.name for each in agenda.invented)
        return Known(facts, invented, request.accepted, request.waived)

    def before_attempt(self, capability: str, user_state: UserState) -> Recall | None:
        return self.next_fact(user_state)

    def _after_events(self, user_state: UserState, happenings: list[TraceEvent], acted: bool) -> UserState:
        agenda = cast(Agenda, user_state.agenda)
        if acted and agenda.request:
            agenda = agenda.with_request(told=frozenset(), refused=frozenset(), weariness=0)
        for event in happenings:
            if isinstance(event, TaskStarted):
                agenda = _after_start(agenda, event.task)
            elif isinstance(event, TaskEnded):
                agenda = _after_end(agenda, event)
        return user_state if agenda is user_state.agenda else user_state._replace(agenda=agenda)

    def _next_move(self, moment: ConversationState, user_state: UserState, emotion: Decimal) -> Question:
        if recall := self.next_fact(user_state):
            return recall
        own = {self.persona.row: dict(user_state.facts)[_ROW]} if self.persona.row else {}
        agenda, known = cast(Agenda, user_state.agenda), self.known(user_state)
        turn = Turn(Values(self._mind, moment, agenda, known, own, emotion))
        is_opening = bool(self.persona.opens_with) and not user_state.turns
        move = turn.opening() if is_opening else turn.move()
        if isinstance(move, Decision):
            return move
        return self._with_habits(moment.state, move, emotion, always=is_opening)


def variables_shown(program: Program, node: Node) -> dict[str, set[str]]:
    pieces = node.say.pieces if node.say and node.kind == "ask" and not node.collect else []
    shown: dict[str, set[str]] = {}
    for text in (text for piece in pieces if not isinstance(piece, str) for text in piece.lookups):
        name, *fields = text.split(".")
        if name in program.variables:
            shown.setdefault(name, set()).add(fields[0] if fields else "")
    return shown


def _after_start(agenda: Agenda, task: str) -> Agenda:
    """A wanted task may start without being asked for, or from the queue."""
    request = agenda.request
    if request and not request.is_over:
        return agenda.with_request(is_made=True, is_misrouted=False) if request.want == task else agenda
    if agenda.to_ask[:1] == (task,):
        return agenda._replace(to_ask=agenda.to_ask[1:], request=Request(task, is_made=True))
    return agenda


def _after_end(agenda: Agenda, event: TaskEnded) -> Agenda:
    request, unmet = agenda.request, list(agenda.unmet)
    if event.ending == "success" and event.task in unmet:
        unmet.remove(event.task)
        agenda = agenda._replace(unmet=tuple(unmet))
    if not request or request.want != event.task or request.is_over:
        return agenda
    if (request.slip or request.was_misread) and event.ending == "failure":
        # A wrong value may be the cause, so it asks again, with the right one.
        return agenda._replace(request=Request(request.want, slip=request.slip))
    return agenda._replace(
        request=Request(request.want, True, True, accepted=request.accepted, waived=request.waived)
    )
