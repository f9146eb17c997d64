"""What every generated module shares: the names, and a design's conditions, writes and words as code."""

import builtins
import re

from designer.expressions import Expression, Template, compile_assignment, formula_in
from designer.expressions.syntax import parse
from designer.model import Design
from designer.model.builtins import HERE
from designer.values import Value
from simulator.export.langgraph.expressions import Code, Translation
from simulator.export.langgraph.linking import importable
from simulator.export.langgraph.source import Names, call, literal
from simulator.export.langgraph.templating import template
from simulator.kernel import Program
from simulator.statespace.liveness import asks_led_back_to

_LOCALS = ("s", "to", "reply", "missing", "question", "outcome", "configurable", "begin", "self")
# A field is in scope for the rest of the class body.
_IN_THE_CLASS = (
    "str",
    "bool",
    "int",
    "list",
    "dict",
    "property",
    "variable",
    "field",
    "Any",
    "Decimal",
    "configurable",
)


class Writer:
    def __init__(self, design: Design) -> None:
        self.design, self.program = design, Program(design)
        members = re.findall(r"(?m)(?:^    (?:def )?|self\.)(\w+)(?=[:(]| =)", template("conversation"))
        taken = [*importable(), *_LOCALS, *dir(builtins)]
        self.fields = Names([*members, *_IN_THE_CLASS], "value")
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
        self.has_halves = any(design.variables[name].type == "datetime" for name in self.program.collected)
        self.has_planner = any(state.plans for state in design.flow.states.values())
        nodes = self.program.nodes.values()
        self.has_dead_ends = any(node.dead_end and node.state.leads_on for node in nodes)
        # An operator's jump makes any arrow an arrow back.
        self.asks_twice = (
            {node.id for node in nodes if node.asks_for} if self.overrides else asks_led_back_to(self.program)
        )
        self.has_returns = any(node.state.kind == "return" for node in nodes) or any(
            arrow.return_to for _, arrow in design.flow.arrows()
        )
        self.digressions = [route for route in self.program.anywhere if route.arrow.return_to == HERE]

    def has_trait(self, trait: str) -> bool:
        return any(getattr(variable, trait) for variable in self.design.variables.values())

    def field_list(self, names: list[str]) -> list[str]:
        return [self.fields[name] for name in names]

    def by_field(self, values: dict[str, Value]) -> dict[str, Value]:
        return {self.fields[name]: value for name, value in values.items()}

    def code(self, expression: Expression, subject: str = "s", attempting: str | None = None) -> Code:
        """A bad expression gets the conversation stuck when it is reached."""
        if expression.error:
            return Code(stuck(f"“{expression.source}” cannot be worked out: {expression.error}"))
        syntax = parse(expression.source)
        translation = Translation(self.design, self.fields, syntax, self.questions, subject, attempting)
        return translation.code(syntax.tree)

    def criterion(self, expression: Expression, subject: str = "s") -> str:
        """In goals and constraints a bad expression is false."""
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
                _, keys = Translation(self.design, self.fields, syntax, self.questions).path(syntax.tree)
                lines.append(call("s.put", literal(name), f"[{', '.join(keys)}]", code))
            else:
                lines.append(f"s.{name} = {code}")
        return lines

    def say(self, words: Template | None, instruction: Template | None = None) -> list[str]:
        if not words and not instruction:
            return []
        names, holes, values = Names(prefix="value"), dict[str, str](), dict[str, str]()

        def text(template: Template | None) -> str:
            pieces = []
            for piece in template.pieces if template else ():
                if isinstance(piece, str):
                    pieces.append(piece.replace("{", "{{").replace("}", "}}"))
                    continue
                if piece.source not in holes:
                    # Named after the first thing that it looks up.
                    holes[piece.source] = names.fresh(next(iter(piece.lookups), "value")[:32])
                name = holes[piece.source]
                values[name] = self._spoken(piece)
                pieces.append(f"{{{name}}}")
            return literal("".join(pieces))

        texts = [text(words), *([text(instruction)] if instruction else [])]
        return [call("s.say", *texts, **values)]

    def _spoken(self, hole: Expression) -> str:
        code, bare = self.code(hole).text, self.design.variables.get(hole.source)
        if hole.reveals & self.program.secrets:
            return call("masked", code)
        if self.program.secrets and "message" in hole.lookups:
            return call("s.echo", code)
        return call("money", code) if bare and bare.type == "money" else code


def stuck(reason: str) -> str:
    return call("stuck", literal(reason))
