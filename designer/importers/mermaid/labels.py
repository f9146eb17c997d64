"""Escaping and unescaping Mermaid labels, and the reserved node ids."""

import re

from designer.importers.charts.markup import printable, words_of

START, END, ANYWHERE = "__start__", "__end__", "__anywhere__"
# A task's subgraph, and the node with its phrases that leads to its first box. A number follows each.
TASK, TASK_START = "__task__", "__starts__"
# A comment that gives the real id of a box whose id Mermaid could not spell.
REAL_ID = "%% id of "  # not shown

_CODE = re.compile(r"(?<!&)#(?:([0-9]+)|([a-zA-Z][a-zA-Z0-9]*));")
_COMMENT_LINE = re.compile(r"\n[ \t]*+%%[^\n]*+(?=\n)")
_EMPHASIS = re.compile(r"(\*{1,3})(?=\S)([^*]{1,500}+)\1|(?<!\w)(_{1,3})(?=\S)([^_]{1,500}+)\3(?!\w)")
_RISKY = re.compile(
    r"""[!"#$%&*:;<=>@\[\\\]^`{|}~ﬂ¶]"""  # syntax of Mermaid, HTML, Markdown or maths; Mermaid's placeholders
    r"|(?<![^\W_])_|_(?![^\W_])"  # emphasis
    r"|^[-+]|(?<=[0-9])[.)](?= )"  # lists
    r"|[^\S ]|(?<!\S) | (?!\S)"  # space that would be trimmed
    r"|(?<=direction) "  # Mermaid finds this keyword even between quotes
)


def text_of_label(written: str) -> str:
    text = _COMMENT_LINE.sub("", written).strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1]
    if len(text) > 1 and text[0] == text[-1] == "`":
        text = _EMPHASIS.sub(lambda match: match[2] or match[4], text[1:-1])
    return words_of(_CODE.sub(lambda code: f"&#{code[1]};" if code[1] else f"&{code[2]};", text))


def spelled(text: str) -> str:
    """One line that Mermaid shows as exactly this text."""
    lines = printable(text).split("\n")
    coded = [_RISKY.sub(lambda match: f"#{ord(match[0])};", line) for line in lines]
    return ("<br>" if all(lines) else "#10;").join(coded)
