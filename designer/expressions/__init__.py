"""The expression language of conditions, formulas, `set` entries and `{holes}` in what is said."""

from designer.expressions.assignments import compile_assignment, formula_in
from designer.expressions.compiled import Assignment, Expression, Template, with_part
from designer.expressions.compiler import NOUNS, Compiler, UnknownNameError
from designer.expressions.syntax import ExpressionError, is_name, literal
from designer.expressions.templates import compile_template, escape

__all__ = [
    "NOUNS",
    "Assignment",
    "Compiler",
    "Expression",
    "ExpressionError",
    "Template",
    "UnknownNameError",
    "compile_assignment",
    "compile_template",
    "escape",
    "formula_in",
    "is_name",
    "literal",
    "with_part",
]
