"""Builds a chart from a state diagram's statements."""

from lark import Token, Tree

from designer.i18n import tr, tr_noop
from designer.importers.charts.chart import Chart
from designer.importers.mermaid.builder import STYLING, Builder
from designer.importers.mermaid.detect import Source
from designer.importers.mermaid.grammar import branches, tokens
from designer.importers.mermaid.labels import END, START, text_of_label

_SIDE_BY_SIDE = tr_noop(
    "A conversation is in one state at a time, so branches that ran side by side became a choice"
)


class StateDiagramBuilder(Builder):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.descriptions: dict[str, list[str]] = {}
        self.notes: dict[str, list[str]] = {}

    def build(self) -> Chart:
        chart = super().build()
        for name, (title, *details) in self.descriptions.items():
            chart.boxes[name].label = title
            if details:
                self.notes[name] = details + self.notes.get(name, [])
        for name, lines in self.notes.items():
            chart.boxes[name].note = "\n".join(lines)
        for name, group in chart.groups.items():
            group.label = chart.boxes[name].label or name
            if name in self.notes:
                chart.lose(tr("Notes on composite states were left out"), name)
        return chart

    def transition(self, statement: Tree[Token]) -> None:
        source, target = branches(statement)
        label = text_of_label(tokens(statement).get("WORDS", "")[1:])
        self.chart.join(self._mention(source, START), self._mention(target, END), label)

    def described(self, statement: Tree[Token]) -> None:
        self._describe(self._mention(branches(statement)[0], START), tokens(statement).get("WORDS", "")[1:])

    def declared(self, statement: Tree[Token]) -> None:
        parts = tokens(statement)
        name = self._mention(statement, START)
        self._describe(name, parts.get("QUOTED", ""))
        self._describe(name, parts.get("WORDS", "")[1:])
        if "fork" in parts.get("KIND", "").lower():
            self.lose(_SIDE_BY_SIDE)
        if "OPEN" in parts:
            self.open(name, name)

    def divider(self, _: Tree[Token]) -> None:
        self.lose(_SIDE_BY_SIDE)

    def note(self, statement: Tree[Token]) -> None:
        parts = tokens(statement)
        written = (
            parts["WORDS"][1:] if "WORDS" in parts else parts["NOTE_LINES"][: -len("end note")]
        )  # not shown
        self.notes.setdefault(self._mention(statement, START), []).append(text_of_label(written))

    def setting(self, _: Tree[Token]) -> None:
        self.lose(tr_noop("Display settings and floating notes were left out"))

    def _describe(self, name: str, written: str) -> None:
        if text := text_of_label(written):
            self.descriptions.setdefault(name, []).append(text)

    def _mention(self, mention: Tree[Token], dot: str) -> str:
        """The id of a state. `[*]` is the start or the end of the composite state that it stands in."""
        parts = tokens(mention)
        if "CLASS" in parts:
            self.lose(STYLING)
        name = self.group + dot if parts["ID"] == "[*]" else parts["ID"]
        self.meet(name)
        if parts["ID"] == "[*]":
            self.chart.boxes[name].label, self.chart.boxes[name].role = "", dot.strip("_")
        return name
