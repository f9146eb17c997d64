"""Builds a chart from a flowchart's statements."""

import re

from lark import Token, Tree

from designer.i18n import tr_noop
from designer.importers.mermaid.builder import STYLING, Builder
from designer.importers.mermaid.detect import Source
from designer.importers.mermaid.grammar import SHAPES, branches, tokens
from designer.importers.mermaid.labels import END, START, text_of_label

_ROUND = {"(((", "((", "([", "stadium", "pill", "terminal", "circle", "circ", "dbl-circ", "stop", "fr-circ"}
_ENTRY = re.compile(r"""\b(\w++)["']?[ \t]*+:[ \t]*+("(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'|[^,\n]*+)""", re.S)


class FlowchartBuilder(Builder):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.link_ids: set[str] = set()

    def chain(self, statement: Tree[Token]) -> None:
        first, *rest = branches(statement)
        sources = self._nodes(first)
        for link, nodes in zip(rest[::2], rest[1::2], strict=True):
            label, both_ways = self._link(link)
            targets = self._nodes(nodes)
            for source in sources:
                for target in targets:
                    self.chart.join(source, target, label)
                    if both_ways and source != target:
                        self.chart.join(target, source, label)
            sources = targets

    def subgraph(self, statement: Tree[Token]) -> None:
        parts = tokens(statement)
        name = parts.get("TITLE", "").strip().strip('"') or f"Group {len(self.chart.groups) + 1}"  # not shown
        written = _inside(parts["SHAPE"])[1] if "SHAPE" in parts else parts.get("TITLE", "")
        self.open(name, text_of_label(written) or name)

    def _nodes(self, nodes: Tree[Token]) -> list[str]:
        return [name for node in branches(nodes) if (name := self._node(tokens(node)))]

    def _node(self, parts: dict[str, str]) -> str:
        name = parts["ID"]
        if name in self.link_ids and "DATA" in parts:
            self.lose(STYLING)
            return ""
        self.meet(name)
        box = self.chart.boxes[name]
        shape, written = _inside(parts["SHAPE"]) if "SHAPE" in parts else ("", None)
        if "DATA" in parts:
            data = {key: _unquoted(value) for key, value in _ENTRY.findall(parts["DATA"][2:-1])}
            shape, written = data.pop("shape", shape), data.pop("label", written)
            if data:
                self.lose(tr_noop("Icons, pictures and sizes were left out"))
        if written is not None:
            box.label = text_of_label(written) or " "
        if shape:
            box.role = "end" if shape in _ROUND else "step"
        if name in (START, END) and box.label in (name, " ", ""):
            box.label, box.role = "", name.strip("_")
        if "CLASS" in parts:
            self.lose(STYLING)
        return name

    def _link(self, link: Tree[Token]) -> tuple[str, bool]:
        parts = tokens(link)
        if "LINK_ID" in parts:
            self.link_ids.add(parts["LINK_ID"][:-1])
        drawn = parts.get("LINK") or parts["WORDED_LINK"]
        stem = drawn.lstrip("xo<")
        if stem[0] == "~":
            self.lose(tr_noop("Invisible links became ordinary arrows"))
        elif not stem.startswith("--"):
            self.lose(STYLING)
        if "LINK" in parts:
            written = parts.get("PIPED", "")[1:-1]
        else:
            tail = stem[2:-1] if stem[-1] in "xo>" else stem[2:]
            written = tail[:-1].rstrip(".") if stem[1] == "." else tail.rstrip(stem[0])
        return text_of_label(written), stem != drawn and stem[-1] in "xo>"


def _inside(shape: str) -> tuple[str, str]:
    """A shape's opening bracket, and what is written in it."""
    opening, closing = next(pair for pair in SHAPES if shape.startswith(pair[0]) and shape.endswith(pair[1]))
    return opening, shape[len(opening) : -len(closing)]


def _unquoted(value: str) -> str:
    value = value.strip()
    if value.startswith("'"):
        return value[1:-1].replace("''", "'")
    return value.replace('\\"', '"').replace("\\n", "\n")
