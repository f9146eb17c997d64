"""LALR grammars for flowcharts and state diagrams. Token patterns do not backtrack, so parsing is linear."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.charts.chart import quoted
from designer.importers.mermaid.detect import Source

# The parse tree takes far more memory than the text.
MAX_TOKENS = 500_000

# Longest first, since a short opening is the start of a longer one.
SHAPES = [
    ("(((", ")))"),
    ("((", "))"),
    ("([", "])"),
    ("(-", "-)"),
    ("(", ")"),
    ("[[", "]]"),
    ("[(", ")]"),
    *[(f"[{left}", f"{right}]") for left in "/\\" for right in "/\\"],
    ("[", "]"),
    ("{{", "}}"),
    ("{", "}"),
    (">", "]"),
]
_BRACKETS = {")": "()", "]": r"\[\]", "}": "{}"}
_QUOTED = r'\s*+"[^"]*+"\s*+'


def _shape(opening: str, closing: str) -> str:
    brackets = _BRACKETS.get(closing[0])
    bare = f"|[^{brackets}]{{0,1000}}+" if brackets else ""
    pattern = f"{re.escape(opening)}(?:{_QUOTED}{bare}){re.escape(closing)}"
    return pattern.replace("\\\\", r"[\\]").replace("/", r"\/")


_COMMON = r"""
CLASS.3: /:::\w++(?:-\w++)*+/
STYLE.4: /(?i:classDef|class|style|linkStyle)[ \t]++(?=[\w"])(?:[^;\n]|;(?=[ \t]*+[\w-]++:))*+/
CLICK.4: /click[ \t]++(?=\w)(?:"[^"\n]*+"|[^;\n])*+/
DIRECTION.4: /direction[ \t]++(?:TB|TD|BT|RL|LR)\b/
ACCESSIBLE.4: /acc(?:Title|Descr)[ \t]*+(?::[^\n]*+|\{[^{}]*+\})/
COMMENT.9: /%%\{(?:[^%]|%(?!%))*+%%|%%[^\n]*+/
aside: STYLE | CLICK | DIRECTION | ACCESSIBLE
%ignore COMMENT
"""

_FLOWCHART = rf"""
start: (_statement? _BREAK)*
_statement: chain | subgraph | close | aside
chain: nodes (link nodes)*
nodes: node (_AND node)*
node: ID (SHAPE | DATA | CLASS)*
link: LINK_ID? (LINK PIPED? | WORDED_LINK) _BREAK*
subgraph: SUBGRAPH TITLE? SHAPE? CLASS?
close: END

SUBGRAPH.4: /subgraph(?![^\s;"])/
END.4: /end(?=[ \t]*+(?:[;\n]|%%))/
TITLE: /"[^"]*+"|(?:#\w++;|[^\s\[;"%]|%(?!%))(?:#\w++;|[^\n\[;%]|%(?!%))*+/
ID: /(?!&)(?:[^\s\[\](){{}}<>|;:@=~"%-]|-(?![->.])|:(?!::)|%(?!%))++/
SHAPE.2: /{"|".join(_shape(*pair) for pair in SHAPES)}/
DATA.3: /@\{{(?:"(?:[^"\\]|\\[\s\S])*+"|[^"}}])*+\}}/
LINK_ID.3: /\w{{1,100}}+(?:-\w{{1,100}}+){{0,9}}@(?![{{"])/
LINK.2: /[xo<]?(?:--+[-xo>]|==+[=xo>]|-?\.++-[xo>]?)|~~~+/
WORDED_LINK.1: /[xo<]?--(?:{_QUOTED}|(?:[^-]|-(?!-))++)--+[-xo>]/
    | /[xo<]?==(?:{_QUOTED}|(?:[^=]|=(?!=))++)==+[=xo>]/
    | /[xo<]?-\.(?:{_QUOTED}|(?:[^.]|\.++(?!-))++)\.++-[xo>]?/
PIPED: /\|(?:{_QUOTED}|[^|]*+)\|/
_AND: "&"
_BREAK: /;|\n\s*+/
RUNNING_ON.9: /\n\s*+(?=<?(?:--|==|-\.))/
%ignore RUNNING_ON
%ignore /[^\S\n]+/
"""

_STATE = r"""
start: (transition | described | declared | close | divider | note | aside | setting)*
transition: mention "-->" mention WORDS?
described: mention WORDS?
mention: ID CLASS?
declared: _STATE (QUOTED _AS)? ID CLASS? (KIND | WORDS | OPEN)?
close: CLOSE
divider: DIVIDER
note: _NOTE ID (WORDS | NOTE_LINES)
setting: SETTING

_STATE.4: /(?i:state)[ \t]++(?!-->|:)/
_NOTE.4: /(?i:note[ \t]++(?:left|right)[ \t]++of)\b/
_AS: /(?i:as)\b/
NOTE_LINES.2: /[^\s:][\s\S]*?(?i:end note)\b|(?i:end note)\b/
SETTING.4: /hide empty description|scale[ \t]++\d++[ \t]++width|note[ \t]++"[^"]*+"[ \t]++as[ \t]++\S++/
KIND.3: /<<(?i:choice|fork|join)>>|\[\[(?i:choice|fork|join)\]\]/
ID: /(?:[^\s:;{}"<>%-]|-(?![->])|%(?!%))++/
WORDS.1: /:(?:[#&]\w++;|[^;\n]|;(?![ \t]*+(?:\n|[^\s;>-]{1,100}+[ \t]*+-->)))*+/
QUOTED: /"[^"]*+"/
OPEN: "{"
CLOSE: "}"
DIVIDER: /--+(?!>)/
REMARK.9: /#[^\n]*+/
%ignore REMARK
%ignore /[\s;]+/
"""


@cache
def _parser(kind: str) -> Lark:
    return Lark((_FLOWCHART if kind == "flowchart" else _STATE) + _COMMON, parser="lalr")


def statements_of(source: Source) -> list[Tree[Token]]:
    try:
        parser = _parser(source.type).parse_interactive(source.body + "\n")
        for count, _ in enumerate(parser.iter_parse(), 1):
            if count > MAX_TOKENS:
                raise InputError(
                    tr("This Mermaid has more than {most:,} names, labels and signs.", most=MAX_TOKENS)
                )
        return branches(parser.resume_parse())  # type: ignore[no-untyped-call]
    except UnexpectedInput as error:
        lines = source.body.split("\n")
        number = min(max(error.line, 1), len(lines))
        rest = lines[number - 1][max(error.column - 1, 0) :].strip()
        cause = tr("cannot be read from {rest}", rest=quoted(rest)) if rest else tr("stops too soon")
        raise InputError(
            tr(
                "Line {line}: this Mermaid {cause}. Look for a bracket or quote that is not closed or"
                " an arrow that leads nowhere, and put labels that hold brackets in double quotes.",
                line=source.line + number - 1,
                cause=cause,
            )
        ) from None


def branches(tree: Tree[Token]) -> list[Tree[Token]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def tokens(tree: Tree[Token]) -> dict[str, str]:
    """The text of a rule's own tokens, by their type."""
    return {child.type: str(child) for child in tree.children if isinstance(child, Token)}
