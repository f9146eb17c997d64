"""What the agent says: text with `{expressions}` in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from designer.expressions.compiler import Compiler, Expression, failing
from designer.expressions.syntax import QUOTED, ExpressionError
from designer.i18n import tr_noop

_PIECE = re.compile(rf"\{{\{{|\}}\}}|\{{(?P<hole>(?>{QUOTED}|[^{{}}])*+)\}}|\{{", re.DOTALL)


@dataclass(frozen=True)
class Template:
    source: str
    pieces: list[str | Expression]

    @cached_property
    def fault(self) -> Expression | None:
        """The first hole that cannot be filled."""
        return next((piece for piece in self.pieces if isinstance(piece, Expression) and piece.error), None)

    @property
    def errors(self) -> list[ExpressionError]:
        return [piece.error for piece in self.pieces if isinstance(piece, Expression) and piece.error]


def holes(source: str) -> Iterator[tuple[int, int]]:
    """Where each expression stands in the text."""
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
