"""Sets apart what in a Markdown text is not prose: front matter, code, diagrams, pictures and comments."""

import re
from collections.abc import Iterator

from designer.i18n import tr
from designer.importers.procedure.lines import Written, shortened

_FENCE = re.compile(r"[ \t>]*+(?:[-*] )?(?:(`{3,}+|~{3,}+)|(:{3,}+)(?= *mermaid))[ \t]*+\{?\.?([\w-]*)[^`]*$")
_DIAGRAMS = {"mermaid", "plantuml", "puml", "dot", "graphviz", "d2"}
_PROSE = {"", "text", "txt", "md", "markdown"}
_PICTURE = re.compile(r"!\[([^\[\]]*)\]\(([^()]*)\)|<img\b[^<>]*>")
_FRONT_MATTER = re.compile(r"\ufeff?---[ \t]*+\r?\n(?:[\w-]++:.*+\n(?:[ \t-]++[^-\s].*+\n)*+)++---")
_COMMENT = re.compile(r"<!--(.*?)-->")


def written_in(text: str, left_out: list[tuple[int, str]]) -> Iterator[Written]:
    rows = enumerate(text.splitlines(), 1)
    if front := _FRONT_MATTER.match(text):
        for _ in front[0].splitlines():
            next(rows)
        left_out.append((1, tr("the settings at the top are left out.")))
    is_first = True
    for place, row in rows:
        if fence := _FENCE.match(row):
            inside = list(_until(rows, fence[1] or fence[2]))
            language = fence[3].lower()
            if language in _DIAGRAMS:
                opening = next((line.strip() for _, line in inside if line.strip()), language)
                left_out.append((place, tr("the diagram “{text}” is left out.", text=shortened(opening))))
            else:
                # A chat assistant puts a whole answer in a fence.
                yield from (Written(*line, verbatim=not (is_first and language in _PROSE)) for line in inside)
        elif row.lstrip().startswith("<!--") and "-->" not in row:
            opening = " ".join([row, *(line for _, line in _until(rows, "-->"))]).replace("<!--", "")
            left_out.append((place, _comment(opening)))
        else:
            yield Written(place, _prose(place, row, left_out), verbatim=row.lstrip().startswith("|"))
        is_first &= not row.strip()


def _comment(text: str) -> str:
    return tr("the comment “{text}” is left out.", text=shortened(" ".join(text.split())))


def _until(rows: Iterator[tuple[int, str]], closing: str) -> Iterator[tuple[int, str]]:
    for place, row in rows:
        if closing in row:
            return
        yield place, row


def _prose(place: int, row: str, left_out: list[tuple[int, str]]) -> str:
    for picture in _PICTURE.finditer(row):
        name = shortened(picture[1] or picture[2] or picture[0])
        left_out.append((place, tr("the picture “{text}” is left out.", text=name)))
    if "-->" in row:
        left_out += [(place, _comment(comment)) for comment in _COMMENT.findall(row)]
        row = _COMMENT.sub("", row)
    return _PICTURE.sub("", row)
