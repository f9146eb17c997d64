"""A transition in progress, with the operations that all rules share: writing, speaking and ending."""

from collections.abc import Container, Iterable
from typing import NoReturn

from designer.expressions.compiled import Assignment, Expression, Template, with_part
from designer.expressions.scope import Scope, with_row
from designer.model.date_format import with_dates_written
from designer.model.kinds import Ending
from designer.model.value_checks import value_error
from designer.values import MASK, Value, shortened, show, show_money
from simulator.kernel.definition import (
    AgentDefinition,
    ArrowDefinition,
    StateDefinition,
)
from simulator.kernel.lookups import looked_up, value_of
from simulator.kernel.marks import unmark
from simulator.kernel.masking import Mask
from simulator.kernel.reask import note_change
from simulator.kernel.state import ConversationState, Write
from simulator.kernel.trace import Ended, Reason, Said, TraceEvent, Violated

MAX_SAID = 20_000
_MOST_LINES_KEPT = 20
_LONGEST_ITEM = 300


class Halt(Exception):  # noqa: N818 - an ending is no error
    """Unwinds the current transition, because the conversation has just ended."""


class Context:
    """Changes the given state in place. With `explain` it also words lines and records reasons."""

    __slots__ = ("explain", "last_arrow", "log", "moment", "program")

    def __init__(self, program: AgentDefinition, moment: ConversationState, explain: bool = True) -> None:
        self.program = program
        self.moment = moment
        self.explain = explain
        self.log: list[TraceEvent] = []
        self.last_arrow: ArrowDefinition | None = None

    @property
    def node(self) -> StateDefinition:
        return self.program.nodes[self.moment.state]

    def end(
        self, outcome: Ending, reason: Reason, subject: str = "", detail: str = "", value: Value = None
    ) -> NoReturn:
        moment = self.moment
        moment.outcome, moment.entering, moment.awaiting, moment.call = outcome, None, None, None
        self.log.append(Ended(outcome, reason, subject, detail, value))
        raise Halt

    def evaluate(self, expression: Expression, scope: Scope | None = None) -> Value:
        if expression.error:
            self.end("stuck", *self.program.fault_in(expression))
        return expression.evaluate(scope or self.moment)

    def unset(self, names: Iterable[str]) -> list[str]:
        """Those of the variables that have no value."""
        unset, program = [], self.program
        for name in names:
            if name not in program.variables:
                self.end("stuck", "unknown_name", name)
            if value_of(program, self.moment, name) is None:
                unset.append(name)
        return unset

    def assign(self, assignments: list[Assignment], checked_later: Container[str] = ()) -> list[Write]:
        writes = []
        for assignment in assignments:
            value = self.evaluate(assignment.value)
            route = [key(self.moment) for key in assignment.route] if assignment.route else []
            writes.append(Write(assignment.variable, route, value))
            self.write(writes[-1], checked_later)
        return writes

    def write(self, write: Write, checked_later: Container[str] = ()) -> None:
        name, moment = write.variable, self.moment
        try:
            whole = with_part(moment.variables[name], write.route, write.value)
        except LookupError:
            self.end("stuck", "bad_write", name, "place", write.value)
        failed = value_error(self.program.variables[name], whole)
        if failed == "size" or (failed and name not in checked_later):
            self.end("stuck", "bad_write", name, failed, None if failed == "size" else write.value)
        # Only what a message can give is ever asked for, marked, or held as a half.
        if name in self.program.collected:
            if (moment.answered or moment.marks) and whole != moment.variables[name]:
                note_change(self.program, moment, {name})
                unmark(moment, (name,))
            moment.drop_halves((name,))
        moment.variables[name] = whole

    def say(self, template: Template | None, instruction: Template | None = None) -> None:
        if not self.explain:
            self._say_unworded(template, instruction)
            return
        text = self._filled(template) if template else ""
        if instruction:
            holes = {p.source: p for p in instruction.pieces if not isinstance(p, str)}
            facts = {source: self._spoken(p)[: MAX_SAID // len(holes)] for source, p in holes.items()}
            self.utter(Said(text, instruction.source, facts))
        elif template:
            self.utter(Said(text))

    def say_text(self, text: str) -> None:
        if self.explain and text:
            self.utter(Said(text[:MAX_SAID]))

    def words(self, template: Template | None) -> str:
        """The filled-in text, to be used as part of a line."""
        if template and self.explain:
            return self._filled(template)
        self._say_unworded(template, None)
        return ""

    def utter(self, said: Said) -> None:
        moment = self.moment
        earlier = moment.last_lines if moment.last_lines_turn == moment.turns else ()
        lines = (*earlier, said.text)[-_MOST_LINES_KEPT:]
        moment.last_lines, moment.last_lines_turn = lines, moment.turns
        self.log.append(said)

    def _filled(self, template: Template) -> str:
        """An overlong line is truncated and not refused, so that `explain` cannot change the ending."""
        text = ""
        for piece in template.pieces:
            text += piece if isinstance(piece, str) else self._spoken(piece)
            if len(text) > MAX_SAID:
                self._say_unworded(template, None)
                return text[: MAX_SAID - 1] + "…"
        return text

    def _say_unworded(self, template: Template | None, instruction: Template | None) -> None:
        """Without `explain`, a line matters only if it has an invalid hole or would cost a model call."""
        for words in (template, instruction):
            if words and words.fault:
                self.evaluate(words.fault)
        if instruction:
            self.log.append(Said("", instruction.source))

    def _spoken(self, expression: Expression) -> str:
        program, value = self.program, self.evaluate(expression)
        if expression.reveals & program.secrets:
            return MASK if show(value) else ""
        if self.moment.message_is_secret and "message" in expression.lookups:
            value = Mask([self.moment.message]).text(show(value))
        return self.shown(expression.source, value)

    def shown(self, name: str, value: Value) -> str:
        """A value as the agent says it. `name` is its variable's, if it is one."""
        program, variable = self.program, self.program.variables.get(name)
        if name in program.secrets:
            return MASK
        if name in program.item_lists and value is not None:
            items = value if isinstance(value, list) else [value]
            return show([self.public_item_text(name, item) for item in items])
        text = show_money(value) if variable and variable.type == "money" else show(value)
        if program.secrets and (masked := self.masked(text)) != text:
            return masked
        if variable and variable.type in ("text", "money") and name not in program.formulas:
            return text
        written = with_dates_written(value, program.language, self.moment.now)
        return text if written == value else show(written)

    def item_text(self, name: str, item: Value) -> str:
        """How one of the items on offer for a variable reads."""
        template, language = self.program.item_lists[name].show, self.program.language
        if (
            template is None
            or template.fault
            or (self.program.variables[name].type == "record" and not isinstance(item, dict))
        ):
            parts = [list(item.values()) if isinstance(item, dict) else item]
        else:
            scope = with_row(self.moment, item)
            parts = [
                piece
                if isinstance(piece, str)
                else MASK
                if piece.reveals & self.program.secrets
                else piece.evaluate(scope)
                for piece in template.pieces
            ]
        return shortened(
            "".join(show(with_dates_written(part, language, self.moment.now)) for part in parts),
            _LONGEST_ITEM,
        )

    def public_item_text(self, name: str, item: Value) -> str:
        """The item is masked first, because a secret date would not be recognised once it is written out."""
        return self.masked(self.item_text(name, self._mask().value(item) if self.program.secrets else item))

    def masked(self, text: str) -> str:
        return self._mask().text(text)

    def _mask(self) -> Mask:
        return Mask(value_of(self.program, self.moment, name) for name in self.program.secrets)

    def check_constraints(self) -> None:
        moment = self.moment
        for name, always in self.program.constraints.items():
            if name not in moment.violations and not always.holds(moment):
                moment.violations += (name,)
                self.log.append(Violated(name, looked_up(always, moment) if self.explain else {}))

    def keep_waiting(self) -> None:
        """Counts an input that left the conversation in its state, and ends it after too many."""
        self.moment.inputs_in_step += 1
        if self.moment.inputs_in_step > self.program.max_steps:
            self.end("loop", "too_many_inputs")
