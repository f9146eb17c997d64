"""Expressions, templates and assignments in the form in which a conversation runs them."""

from dataclasses import dataclass, field
from functools import cached_property

from designer.expressions.operations import position
from designer.expressions.scope import Evaluate, Scope
from designer.values import Value


@dataclass
class Expression:
    """An invalid expression compiles too: it keeps its error, and raises it only when evaluated."""

    source: str
    evaluate: Evaluate
    error: Exception | None = None
    # Each name, field or history function that it reads, by its source text, for explanations.
    lookups: dict[str, Evaluate] = field(default_factory=dict)
    # The variables whose content can come out in the result, as opposed to being only tested.
    reveals: set[str] = field(default_factory=set)
    depth: int = 0
    parts: int = 0

    def holds(self, scope: Scope) -> bool:
        """Its truth value for goals and constraints, where an invalid expression is false."""
        return self.error is None and bool(self.evaluate(scope))


@dataclass(frozen=True)
class Template:
    """Text with `{expressions}` (holes) in it."""

    source: str
    pieces: list[str | Expression]

    @cached_property
    def fault(self) -> Expression | None:
        """The first hole that cannot be filled."""
        return next((piece for piece in self.pieces if isinstance(piece, Expression) and piece.error), None)

    @property
    def errors(self) -> list[Exception]:
        return [piece.error for piece in self.pieces if isinstance(piece, Expression) and piece.error]


@dataclass(frozen=True)
class Assignment:
    """One entry of a `set`. `route` gives the fields and indexes that lead to a part of the variable."""

    target: str
    variable: str
    route: tuple[Evaluate, ...]
    value: Expression


def with_part(whole: Value, route: list[Value], part: Value) -> Value:
    """A copy of `whole` with `part` at the end of the route. Raises LookupError if there is no such place."""
    if not route:
        return part
    key, *rest = route
    if isinstance(key, str) and isinstance(whole, dict | None):
        record = whole or {}
        return {**record, key: with_part(record.get(key), rest, part)}
    place = position(whole, key) if isinstance(whole, list) else None
    if place is None:
        raise LookupError(key)
    items = list(whole)
    items[place] = with_part(items[place], rest, part)
    return items
