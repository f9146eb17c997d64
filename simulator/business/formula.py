"""Arithmetic as a tree, so that one formula is computed, shown with its numbers, and written to a cell."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_PRINTED = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}


class Formula:
    def __add__(self, other: "Formula") -> "Formula":
        return _Operation("+", self, other)

    def __sub__(self, other: "Formula") -> "Formula":
        return _Operation("-", self, other)

    def __mul__(self, other: "Formula") -> "Formula":
        return _Operation("*", self, other)

    def __truediv__(self, other: "Formula") -> "Formula":
        return _Operation("/", self, other)

    @property
    def names(self) -> set[str]:
        return set()

    def value(self, known: Mapping[str, Any]) -> Any:
        """Of floats, or of arrays that hold one float for each trial."""
        raise NotImplementedError

    def written(self, term: Callable[[str], str], for_a_cell: bool = False) -> str:
        """`term` gives the text for each name."""
        raise NotImplementedError


@dataclass(frozen=True)
class Constant(Formula):
    number: int

    def value(self, known: Mapping[str, Any]) -> Any:
        return self.number

    def written(self, term: Callable[[str], str], for_a_cell: bool = False) -> str:
        return str(self.number) if for_a_cell else f"{self.number:,}"


@dataclass(frozen=True)
class Named(Formula):
    name: str

    @property
    def names(self) -> set[str]:
        return {self.name}

    def value(self, known: Mapping[str, Any]) -> Any:
        return known[self.name]

    def written(self, term: Callable[[str], str], for_a_cell: bool = False) -> str:
        return term(self.name)


@dataclass(frozen=True)
class _Operation(Formula):
    sign: str
    left: Formula
    right: Formula

    @property
    def names(self) -> set[str]:
        return self.left.names | self.right.names

    def value(self, known: Mapping[str, Any]) -> Any:
        return _OPERATORS[self.sign](self.left.value(known), self.right.value(known))

    def written(self, term: Callable[[str], str], for_a_cell: bool = False) -> str:
        left, right = (side.written(term, for_a_cell) for side in (self.left, self.right))
        if isinstance(self.left, _Operation) and self.left.sign in "+-" and self.sign in "*/":
            left = f"({left})"
        if isinstance(self.right, _Operation) and (self.right.sign in "+-" or self.sign == "/"):
            right = f"({right})"
        return f"{left}{self.sign if for_a_cell else _PRINTED[self.sign]}{right}"
