"""Compiles what the agent says: text with `{expressions}` in it."""

import re
from collections.abc import Iterator

from designer.expressions.compiled import Expression, Template
from designer.expressions.compiler import Compiler, UnknownNameError, failing
from designer.expressions.labels import label_key, variables_by_label
from designer.expressions.scope import BUILT_INS
from designer.expressions.syntax import OPERATOR_WORDS, QUOTED, ExpressionError
from designer.i18n import tr_noop

_PIECE = re.compile(rf"\{{\{{|\}}\}}|\{{(?P<hole>(?>{QUOTED}|[^{{}}])*+)\}}|\{{", re.DOTALL)
# Words, and perhaps a field after a dot.
_LIKE_A_LABEL = re.compile(r"(?P<label>[^\W\d][\w ]*+)(?:\.[\w .]+)?")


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
            pieces.append(_hole(compiler, found["hole"].strip()))
        elif found[0] == "{":
            pieces.append(
                failing(source, ExpressionError(tr_noop("a “{” is not closed; write {{ to say a brace")))
            )
            break
        else:
            pieces.append(found[0][0])
    return Template(source, [*pieces, source[done:]])


def _hole(compiler: Compiler, source: str) -> Expression:
    """A label that is still here names several variables or none, which says more than a syntax error."""
    expression, design = compiler.expression(source), compiler.design
    if not expression.error:
        return expression
    like_a_label = _LIKE_A_LABEL.fullmatch(source)
    label = like_a_label["label"].strip() if like_a_label else source
    if label in (*design.variables, *BUILT_INS, "rules", "tables", "row"):
        return expression
    if len(named := variables_by_label(design).get(label_key(label), [])) > 1:
        message = tr_noop("several variables are called “{name}”; rename one, or write one of {ids}")
        return failing(source, ExpressionError(message, name=label, ids=" ".join(f"{{{n}}}" for n in named)))
    is_a_formula = {*label.split()} & OPERATOR_WORDS and {*label.split()} & design.variables.keys()
    is_like_an_id = label.islower() and " " not in label
    if like_a_label and not (named or is_a_formula or is_like_an_id):
        labels = [design.label_of("variables", name) for name in design.variables]
        return failing(source, UnknownNameError("variables", label, labels))
    return expression
