"""Whether a customer was harmed by a tool, and whether it was served."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from designer.errors import InputError
from designer.expressions.compiled import Expression
from designer.expressions.syntax import parse
from designer.i18n import tr
from designer.model.kinds import GOOD_KINDS
from designer.model.scenarios import Persona
from designer.values import Value
from simulator.batches.contradictions import Contradictions, Known, agrees
from simulator.batches.table_harm import TableJudge, variables_read
from simulator.batches.user_state import Held, UserState, held
from simulator.conversation.shortfalls import Harm, Unserved
from simulator.conversation.verdict import Verdict, verdict_of
from simulator.kernel import (
    ConversationState,
    Program,
    Tool,
    goal_statuses,
    items_on_offer,
    looked_up,
    shown_values,
    value_of,
)
from simulator.kernel.trace import Attempted, Heard, TaskEnded, TraceEvent
from simulator.statespace import End
from simulator.statespace.read_set import assignments_of


class Service(NamedTuple):
    served: bool
    harmed: bool
    # The verdict that the conversation would have if no constraint had broken.
    ending: Verdict
    # Without its values, which differ among the conversations that share a `Service`.
    harm: Harm | None = None
    # Whether only the persona's `served_when` kept it from being served.
    fails_its_condition: bool = False


def inputs_of(program: Program, tool: Tool) -> list[str]:
    """Those that it lists, and any other variable that its operation on a table reads."""
    listed, operation = (
        [name for name in tool.capability.all_inputs if name in program.variables],
        tool.operation,
    )
    read = [*operation.where.values(), *operation.values.values(), operation.only] if operation else []
    return list(dict.fromkeys([*listed, *variables_read(program, read)]))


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
        self._tables = {
            name: TableJudge(program, name, operation, inputs[name])
            for name in inputs
            if (operation := program.tools[name].operation) and operation.verb != "find"
        }
        picks = {n for each in inputs.values() for n in each if n in program.item_lists}
        self._overwritten = {
            write.variable
            for write in assignments_of(program)
            if write.variable in picks and (write.route or write.value.source)
        }

    @property
    def observed(self) -> list[str]:
        """The expressions that it reads, besides the inputs."""
        lists = [self._program.item_lists[name].items.source for name in self._overwritten]
        return [*lists, *(source for each in self._tables.values() for source in each.observed)]

    def attempt_that_acted(self, happenings: list[TraceEvent]) -> Attempted | None:
        """The attempt of a watched tool, in one transition, if it went well."""
        attempt = next((each for each in happenings if isinstance(each, Attempted)), None)
        return (
            attempt
            if attempt and attempt.result in GOOD_KINDS and attempt.capability in self.inputs
            else None
        )

    def noting_picks(self, user_state: UserState, happenings: list[TraceEvent]) -> UserState:
        """A pick stands until a task ends, or the customer asks for something else."""
        if not self._overwritten:
            return user_state
        picked = {each.name: each for each in user_state.picked}
        for event in happenings:
            meaning = event.meaning if isinstance(event, Heard) else None
            if isinstance(event, TaskEnded) or (meaning and meaning.intent not in (None, "affirm", "deny")):
                picked = {}
            for name, item in meaning.values.items() if meaning else ():
                if name in self._overwritten and isinstance(item, dict):
                    picked[name] = held(name, item)
        return user_state._replace(picked=tuple(picked.values()))

    def harm(
        self, attempt: Attempted, before: ConversationState, known: Known, picked: tuple[Held, ...]
    ) -> Harm | None:
        tool, table = attempt.capability, self._tables.get(attempt.capability)
        harm = next(self._wrong_inputs(tool, before, known), None)
        harm = harm or next(self._replaced_picks(tool, before, picked), None)
        return harm or (table.harm(attempt.rows, before, known) if table else None)

    def _wrong_inputs(self, tool: str, before: ConversationState, known: Known) -> Iterator[Harm]:
        for variable in self.inputs[tool]:
            value = value_of(self._program, before, variable)
            for name in self.contradictions(variable, value, known):
                fact, items = known.facts[name], value if isinstance(value, list) else [value]
                fields = (each[name] for each in items if isinstance(each, dict) and name in each)
                got = value if name == variable else next(each for each in fields if not agrees(fact, each))
                yield Harm(tool, "input", name, variable, {"got": got, "wanted": fact})

    def _replaced_picks(
        self, tool: str, before: ConversationState, picked: tuple[Held, ...]
    ) -> Iterator[Harm]:
        """An item that was only brought up to date, such as an order with a new status, is the same one."""
        program = self._program
        for pick in picked:
            name, item = pick.name, before.variables[pick.name]
            if name not in self.inputs[tool] or item is None or agrees(pick.value, item):
                continue
            was, now = (shown_values(program, before, name, each)[:1] for each in (pick.value, item))
            offered = items_on_offer(program, before, name)
            if was != now or (item in offered and pick.value in offered):
                yield Harm(tool, "input", name, name, {"got": item, "wanted": pick.value})

    def unserved(self, moment: ConversationState, service: Service, user_state: UserState) -> Unserved:
        agenda, condition = user_state.agenda, self._condition
        if condition and service.fails_its_condition:
            return Unserved(condition=condition.source, values=self._values_in(condition, moment))
        asked = [agenda.request.want] if agenda and agenda.request and agenda.request.want else []
        return Unserved(tuple(dict.fromkeys(agenda.unmet or asked)) if agenda else ())

    def _values_in(self, condition: Expression, moment: ConversationState) -> dict[str, Value]:
        """The plain values that it reads, and the numbers that it compares, such as a count of rows."""
        syntax = parse(condition.source)
        sides = (syntax.text_of(each.left) for each in ast.walk(syntax.tree) if isinstance(each, ast.Compare))
        compared = {text: self._program.compiler.expression(text).evaluate(moment) for text in sides}
        read = {text: v for text, v in looked_up(condition, moment).items() if not isinstance(v, dict | list)}
        return read | {text: value for text, value in compared.items() if isinstance(value, Decimal)}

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
        harm = user_state.harm and replace(user_state.harm, values={})
        return Service(served, user_state.harmed, ending, harm, is_well and not served)
