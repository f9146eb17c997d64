"""The base class that builds a chart from the statements of either kind of diagram."""

from lark import Token, Tree

from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.importers.charts.chart import MAX_NESTING, Chart, DrawnGroup, quoted
from designer.importers.mermaid.detect import Source
from designer.importers.mermaid.grammar import statements_of, tokens

STYLING = tr_noop("Colours, styles and line types were left out")
_ASIDES = {
    "STYLE": STYLING,
    "CLICK": tr_noop("Links and click actions were left out"),
    "DIRECTION": tr_noop("The direction of drawing was left out"),
    "ACCESSIBLE": tr_noop("Text for screen readers was left out"),
}


class Builder:
    """Each rule of the grammar is read by the method of its name."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.chart = Chart()
        self.line = source.line
        # The groups that are open, each with its line and the boxes named in it.
        self.opened: list[tuple[str, int, list[str]]] = []

    def build(self) -> Chart:
        for statement in statements_of(self.source):
            first = next(statement.scan_values(lambda value: isinstance(value, Token)))
            self.line = self.source.line + (first.line or 1) - 1
            getattr(self, statement.data)(statement)
        if self.opened:
            name, line, _ = self.opened[-1]
            raise InputError(
                tr(
                    "Line {line}: the group {label} is not closed.",
                    line=line,
                    label=quoted(self.chart.groups[name].label),
                )
            )
        return self.chart

    @property
    def group(self) -> str:
        return self.opened[-1][0] if self.opened else ""

    def lose(self, what: str) -> None:
        """Notes that something on this line is left out. `what` is marked with `tr_noop`."""
        self.chart.lose(tr(what), tr("line {line}", line=self.line))

    def meet(self, name: str) -> None:
        if name not in self.chart.boxes:
            self.chart.box(name).label = name
        if self.opened:
            self.opened[-1][2].append(name)

    def open(self, name: str, label: str) -> None:
        if len(self.opened) >= MAX_NESTING:
            raise InputError(
                tr("Line {line}: groups are nested more than {most} deep.", line=self.line, most=MAX_NESTING)
            )
        self.chart.groups.setdefault(name, DrawnGroup(label, self.group))
        self.opened.append((name, self.line, []))

    def close(self, _: Tree[Token]) -> None:
        if not self.opened:
            raise InputError(tr("Line {line}: this closes a group, but none is open.", line=self.line))
        group, _line, names = self.opened.pop()
        # As in Mermaid, a box belongs to the first group to close that names it.
        for name in names:
            self.chart.boxes[name].group = self.chart.boxes[name].group or group

    def aside(self, statement: Tree[Token]) -> None:
        self.lose(_ASIDES[next(iter(tokens(statement)))])
