"""Finding the diagrams in a text, and what type each is."""

import re
from dataclasses import dataclass

from designer.importers.procedure import has_steps

_FENCE = re.compile(r"([ \t>]*+)(?:[-*] )?(`{3,}+|~{3,}+|:{3,}+)[ \t]*+\{?\.?([\w-]*)")
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*+\n(.*?)^[ \t]*+---[ \t]*+$", re.DOTALL | re.MULTILINE)
_PREAMBLE = re.compile(r"(?:\s++|%%\{(?:[^%]|%(?!%))*+%%|%%[^\n]*+)*+")
_OTHER_TYPES = (
    "sequenceDiagram|classDiagram|erDiagram|requirementDiagram|journey|gantt|pie|quadrantChart|gitGraph|"
    "C4[A-Z][a-z]+|mindmap|timeline|zenuml|sankey|xychart|block|packet|kanban|architecture|radar|treemap|"
    "[a-zA-Z]+(?=-beta)"
)
_LINE_END = r"[ \t]*+(?:[;\n]|%%|\Z)"
_TYPE = re.compile(
    rf"(?P<flowchart>(?:flowchart(?:-elk)?|graph)(?:[ \t]++(?i:TB|TD|BT|RL|LR|[v^<>])(?!\w)|(?={_LINE_END})))"
    r"|(?P<state>stateDiagram(?:-v2)?(?![\w-]))"
    rf"|(?P<other>{_OTHER_TYPES})(?:-v2|-beta)?(?:{_LINE_END}|:| +(?:title|showData|LR|TB|BT|horizontal)\b)"
)


@dataclass(frozen=True)
class Source:
    # `flowchart`, `state`, the keyword of another type, or nothing.
    type: str
    # What follows the type's keyword, and the line of the file on which that begins.
    body: str
    line: int
    front_matter: str
    has_directive: bool
    # The lines of the file that it takes up, with its fence.
    lines: range


def looks_like_mermaid(text: str) -> bool:
    """Not so for a procedure whose only diagrams are of types that cannot be read."""
    types = {source.type for source in sources_in(text)}
    if not types or types & {"flowchart", "state"}:
        return bool(types)
    bare = _source(text.removeprefix("\ufeff").replace("\r", ""), 1)
    return bool(bare.type) or not has_steps(text)


def sources_in(text: str) -> list[Source]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    bare = _source(text, 1)
    if bare.type:
        return [bare]
    sources = []
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        fence = _FENCE.match(line)
        if not fence or (fence[2][0] == ":" and fence[3] != "mermaid"):
            continue
        inside = []
        for _, inner in lines:
            inside.append(inner.lstrip(" \t>") if ">" in fence[1] else inner)
            if inner.lstrip(" \t>").startswith(fence[2]):
                inside.pop()
                break
        if fence[3].lower() == "mermaid":
            sources.append(_source("\n".join(inside), number + 1))
    return sources


def lines_outside(text: str, sources: list[Source]) -> list[int]:
    """Those with words that are in none of the diagrams."""
    inside = {line for source in sources for line in source.lines}
    return [n for n, line in enumerate(text.split("\n"), 1) if n not in inside and re.search(r"\w", line)]


def _source(text: str, line: int) -> Source:
    front = _FRONT_MATTER.match(text)
    opening = front.end() if front else 0
    preamble = _PREAMBLE.match(text, opening)
    start = preamble.end() if preamble else opening
    found = _TYPE.match(text, start)
    kind = (found["other"] or str(found.lastgroup)) if found else ""
    return Source(
        type=kind,
        body=text[found.end() :] if found else "",
        line=line + text.count("\n", 0, start),
        front_matter=front[1] if front else "",
        has_directive="%%{" in text[opening:start],
        lines=range(line - 1, line + text.count("\n") + 2),
    )
