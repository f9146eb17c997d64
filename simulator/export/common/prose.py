"""Sentences about a design for a model to read, without its secrets or its sample customers."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

from designer.analysis.columns import as_heading
from designer.analysis.usage import Use, uses
from designer.expressions import ExpressionError, formula_in
from designer.expressions.syntax import parse
from designer.i18n import sentences, trc
from designer.model import Design, Outcome, Variable
from designer.model.tables import Selection
from designer.values import Value, show
from simulator.export.common.masking import design_mask, legible
from simulator.export.common.tables import type_label
from simulator.export.common.words import Words

# A sentence with the space after it. A full stop inside a word, as in an email address, ends none.
_SENTENCE = re.compile(r"(?:\{[^{}]*\}|[^.!?。！？]|[.!?](?=\S))+[.!?。！？]*\s*|[.!?。！？]+\s*")
_LOOKS_LIKE_AN_ID = re.compile(r"@|\d{3}")


class Prose(Words):
    def __init__(self, design: Design) -> None:
        super().__init__(design)
        self._mask = design_mask(design)
        self._samples = dict(_sample_values(design))
        self._lengths = sorted(set(map(len, self._samples)), reverse=True)

    @cached_property
    def uses(self) -> list[Use]:
        return uses(self.design)

    def clean(self, text: str) -> str:
        """On one line, with secrets masked."""
        return " ".join(legible(self._mask.text(text)).split())

    def sentence(self, text: str) -> str:
        text = text.strip()
        return text if re.search(r"(^|[.!?…。！？][”\"）)]?)$", text) else trc("brief", "{text}.", text=text)

    def value(self, value: Value) -> str:
        """In full, however long."""
        match value:
            case bool():
                return trc("brief", "yes") if value else trc("brief", "no")
            case list():
                return self.joined(map(self.value, value)) or trc("brief", "nothing")
            case dict():
                fields = (self.joined([as_heading(key), self.value(v)], "colon") for key, v in value.items())
                return f"({self.joined(fields)})"
            case str():
                return f"“{value}”"
        return trc("brief", "nothing") if value is None else show(value)

    def test(self, source: str) -> str:
        """A condition that says “is known” of a detail which stands alone, and gives its rules' values."""
        try:
            syntax = parse(source)
            alone = [syntax.token(node.id) for node in _operands(syntax.tree) if isinstance(node, ast.Name)]
        except (ExpressionError, RecursionError):
            return source
        for token in sorted(alone, key=lambda token: -token.end):
            variable = self.design.variables.get(token.value) if token.kind == "name" else None
            if variable and variable.type not in ("boolean", "number", "money", "list"):
                source = f"{source[: token.end]} != null{source[token.end :]}"
        tokens, rules = syntax.tokens, self.design.rules
        named = (
            b.value
            for a, b in zip(tokens, tokens[2:], strict=False)
            if (a.kind, a.value) == ("name", "rules")
        )
        values = self.joined((self.rule(name) for name in named if name in rules), "semicolon")
        told = self.condition(source)
        return trc("brief", "{name} ({details})", name=told, details=values) if values else told

    def rule(self, name: str) -> str:
        return self.joined([name.replace("_", " "), self.value(self.design.rules[name])], "colon")

    def quoted(self, template: str, is_a_question: bool = False) -> str:
        """What the agent says. A question loses its hints to play a sample customer, as “Try Ann Lee.”"""
        parts = _SENTENCE.findall(self.line(template))
        if is_a_question:
            asking = [n == 0 or part.rstrip().endswith(("?", "？")) for n, part in enumerate(parts)]
            parts = [
                part for part, asks in zip(parts, asking, strict=True) if asks or not self.is_sampled(part)
            ]
        hole = trc("brief", "an example: {name}") if is_a_question else "{name}"
        return f"“{self.unsampled(''.join(parts).strip(), hole)}”"

    def is_sampled(self, text: str) -> bool:
        return self.unsampled(text) != text or self._mask.text(text) != text

    def unsampled(self, text: str, hole: str = "{name}") -> str:
        """With a hole in place of each sample customer's name, address or code."""
        written, at = [], 0
        while at < len(text):
            fitting = (text[at : at + length] for length in self._lengths)
            found = next((each for each in fitting if each in self._samples and _stands(text, at, each)), "")
            written.append(f"{{{hole.format(name=self._samples[found])}}}" if found else text[at])
            at += len(found) or 1
        return "".join(written)

    def limits(self, variable: Variable) -> list[str]:
        """A variable's kind, and what it may hold, but for its pattern."""
        written = {"date": "YYYY-MM-DD", "time": "HH:MM", "datetime": "YYYY-MM-DDTHH:MM:SS"}  # not shown
        limits = {
            trc("report", "one of {limit}"): None if variable.secret else variable.options or None,
            trc("report", "at least {limit}"): variable.min,
            trc("report", "at most {limit}"): variable.max,
        }
        return [
            self.joined([type_label(variable.type), written.get(variable.type, "")]),
            *(
                phrase.format(limit=self.value(limit))
                for phrase, limit in limits.items()
                if limit is not None
            ),
            variable.source and trc("report", "picked from {list}", list=self.condition(variable.source)),
        ]

    def job(self, name: str) -> str:
        """What a tool is for, whether it changes anything, and what it gives."""
        tool = self.design.capabilities[name]
        given = [*tool.gives, *tool.outputs, *([tool.find.into] if tool.find else [])]
        succeeding = (each for each in tool.outcomes.values() if each.kind in ("ok", "partial"))
        given += [key for each in succeeding for key in each.set if key in self.design.variables]
        labels = self.labels("variables", given)
        return sentences(
            self.sentence(self.unsampled(tool.purpose or tool.note)),
            trc("brief", "It changes something.") if tool.changes_something else "",
            labels and trc("brief", "It gives: {list}.", list=labels),
        )

    def outcome(self, tool: str, key: str, outcome: Outcome) -> str:
        label, kind = self.design.outcome_label(tool, key), self.design.event_label(outcome.kind)
        code = outcome.code and trc("brief", "code {code}", code=outcome.code)
        details = self.joined(["" if kind == label else kind.lower(), code])
        return trc("brief", "{name} ({details})", name=label, details=details) if details else label


def _operands(node: ast.expr) -> list[ast.expr]:
    """What a condition joins with and, or and not."""
    match node:
        case ast.BoolOp():
            return [each for part in node.values for each in _operands(part)]
        case ast.UnaryOp(op=ast.Not()):
            return _operands(node.operand)
    return [node]


def _stands(text: str, at: int, value: str) -> bool:
    """Whether the value is not just part of a longer word or number."""
    neighbours = text[max(at - 1, 0) : at] + text[at + len(value) : at + len(value) + 1]
    return not re.search("[A-Za-z0-9]", neighbours)


def _sample_values(design: Design) -> Iterator[tuple[str, str]]:
    """Each text that identifies a sample customer or their order, with what to call it."""
    typed = {
        name: variable
        for name in design.collected
        if (variable := design.variables[name]).type == "text" and not (variable.options or variable.source)
    }
    keys = {
        (tool.operation.table, column)
        for tool in design.capabilities.values()
        if isinstance(tool.operation, Selection)
        for column, value in tool.operation.where.items()
        if (formula_in(value) or "").strip() in typed
    }
    customers = {persona.row for persona in design.personas.values()}
    for table, rows in design.tables.items():
        for column, cell in (each for row in rows for each in row.items()):
            if isinstance(cell, str) and len(cell.encode(errors="replace")) > 3:
                is_personal = table in customers and " " in cell
                is_an_id = _LOOKS_LIKE_AN_ID.search(cell) and not re.match(r"\d{4}-\d\d-\d\d", cell)
                if (table, column) in keys or is_personal or is_an_id:
                    yield cell, as_heading(column)
    for name, variable in sorted(typed.items()):
        facts = [persona.facts.get(name) for persona in design.personas.values()]
        for value in (*variable.examples, *facts):
            if isinstance(value, str) and _LOOKS_LIKE_AN_ID.search(value):
                yield value, design.label_of("variables", name)
