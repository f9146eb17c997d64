"""Shared by all the generators: the identifiers, and a design's conditions, writes and lines as code."""

import builtins
from collections.abc import Sequence
from dataclasses import fields

from designer.expressions import Expression, Template, compile_assignment, escape, formula_in
from designer.expressions.scope import BUILT_INS
from designer.expressions.syntax import parse
from designer.model import Design
from designer.values import Value
from simulator.export.langgraph.agent.runtime import Conversation
from simulator.export.langgraph.expressions import Code, Translation
from simulator.export.langgraph.formatting import IMPORTED_NAMES
from simulator.export.langgraph.source import Names, call, comment, literal, wrapped
from simulator.kernel import Node, Program

_LOCALS = ("s", "outcome", "forced", "configurable", "begin")
_CONVERSATION_MEMBERS = (*dir(Conversation), *(each.name for each in fields(Conversation)))
# A field is in scope for the rest of the class body, so it must not hide a name that is used there.
_USED_IN_THE_CLASS = (
    *("str", "bool", "list", "dict", "variable", "formula", "field"),
    *("Any", "Decimal", "Line", "StuckError"),
)


def fault_in(expression: Expression) -> str:
    return literal(f"“{expression.source}” cannot be worked out: {expression.error}")


class Writer:
    def __init__(self, design: Design) -> None:
        self.design, self.program = design, Program(design)
        taken = [*IMPORTED_NAMES, *_LOCALS, *dir(builtins)]
        self.fields = Names([*_CONVERSATION_MEMBERS, *_USED_IN_THE_CLASS, "configurable"], "value")
        self.nodes, self.tools = Names(taken, "state"), Names(taken, "tool")
        for names, ids in (
            (self.fields, design.variables),
            (self.nodes, design.flow.states),
            (self.tools, design.capabilities),
        ):
            # Ids that are identifiers already get the first pick.
            for each in sorted(ids, key=lambda name: not name.isidentifier()):
                names[each]
        self.questions: set[str] = set()
        lines = (line for scenario in design.scenarios.values() for line in scenario.script)
        self.overrides = any(line.override for line in lines)
        self._hole_names = [*_CONVERSATION_MEMBERS, *self.field_list(list(design.variables))]

    @property
    def searches_knowledge(self) -> bool:
        """Known only once all the expressions have been translated."""
        return bool(self.questions) or self.program.answers_asides

    def field_list(self, names: Sequence[str]) -> list[str]:
        return [self.fields[name] for name in names]

    def by_field(self, values: dict[str, Value]) -> dict[str, Value]:
        return {self.fields[name]: value for name, value in values.items()}

    def nodes_by_task(self) -> dict[str, list[Node]]:
        """Those in no task come first, under ""."""
        grouped: dict[str, list[Node]] = {task: [] for task in ("", *self.program.tasks)}
        for node in self.program.nodes.values():
            grouped[node.task].append(node)
        return grouped

    def heading(self, task: str) -> list[str]:
        return comment(self.program.tasks[task].label, before="Task: ") if task else []

    def code(
        self,
        expression: Expression,
        subject: str = "s",
        attempting: str | None = None,
        of_a_row: bool = False,
    ) -> Code:
        """An invalid expression ends the conversation as stuck when it is reached."""
        if expression.error:
            return Code(call("stuck" if attempting is None else "no_outcome", fault_in(expression)))
        syntax, compiler = parse(expression.source), self.program.compiler
        compiler = compiler.for_rows if of_a_row else compiler
        translation = Translation(compiler, self.fields, syntax, self.questions, subject, attempting)
        return translation.code(syntax.tree)

    def criterion(self, expression: Expression, subject: str = "s") -> str:
        """In goals and constraints an invalid expression is false."""
        return "False" if expression.error else self.code(expression, subject).text

    def writes(self, entries: dict[str, Value]) -> list[str]:
        lines: list[str] = []
        for target, value in entries.items():
            assignment = compile_assignment(self.program.compiler, target, value)
            if assignment.value.error:
                return [*lines, self.code(assignment.value).text]
            code = literal(value) if formula_in(value) is None else self.code(assignment.value).text
            name = self.fields[assignment.variable]
            if assignment.route:
                syntax = parse(target)
                translation = Translation(self.program.compiler, self.fields, syntax, self.questions)
                _, keys = translation.path(syntax.tree)
                lines.append(call("s.put", literal(name), f"[{', '.join(keys)}]", code))
            else:
                lines.append(f"s.{name} = {code}")
        return lines

    def line(self, template: Template | None, of_a_row: bool = False) -> str | None:
        """A string if each hole is a variable or a built-in name, and else a `Line`."""
        if template is None:
            return None
        names, text = Names(self._hole_names, "value"), ""
        holes, functions = dict[str, str](), dict[str, str]()
        variables = self.design.variables.keys() - ({"row"} if of_a_row else set())
        head = "lambda s, row" if of_a_row else "lambda s"
        for piece in template.pieces:
            if isinstance(piece, str):
                text += escape(piece)
            elif not piece.error and piece.source in variables:
                text += f"{{{self.fields[piece.source]}}}"
            elif not piece.error and piece.source in BUILT_INS:
                text += f"{{{piece.source}}}"
            else:
                if piece.source not in holes:
                    # Named after the first thing that it looks up.
                    holes[piece.source] = names.fresh(next(iter(piece.lookups), "value")[:32])
                    functions[holes[piece.source]] = f"{head}: {self._spoken(piece, of_a_row)}"
                text += f"{{{holes[piece.source]}}}"
        return call("Line", wrapped(text), **functions) if functions else wrapped(text)

    def _spoken(self, hole: Expression, of_a_row: bool) -> str:
        code = self.code(hole, of_a_row=of_a_row).text
        return call("masked", code) if hole.reveals & self.program.secrets else code
