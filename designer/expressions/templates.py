"""Compiles what the agent says: text with `{expressions}` in it."""

import re
from collections.abc import Iterator

from designer.expressions.compiled import Expression, Template
from designer.expressions.compiler import Compiler, failing
from designer.expressions.syntax import QUOTED, ExpressionError
from designer.i18n import tr_noop

_PIECE = re.compile(rf"\{{\{{|\}}\}}|\{{(?P<hole>(?>{QUOTED}|[^{{}}])*+)\}}|\{{", re.DOTALL)


def holes(source: str) -> Iterator[tuple[int, int]]:
    """The span of each expression in the text."""
    return (found.span("hole") for found in _PIECE.finditer(source) if found["hole"] is not None)


def escape(text: str) -> str:
    """The template that says exactly this text."""
    return text.replace("{", "{{").replace("}", "}}")


def compile_template(compiler: Compiler, source: str) -> Template:
    pieces: list[str | Expression] = []
    done = 0
    for found in _PIECE.finditer(source):
        pieces.append(source[done : found.start()])
        done = found.end()
        if found["hole"] is not None:
            pieces.append(compiler.expression(found["hole"].strip()))
        elif found[0] == "{":
            pieces.append(
                failing(source, ExpressionError(tr_noop("a “{” is not closed; write {{ to say a brace")))
            )
            break
        else:
            pieces.append(found[0][0])
    return Template(source, [*pieces, source[done:]])
