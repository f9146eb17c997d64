"""A way in which a conversation differs from its scenario, and which of several comes first."""

from collections.abc import Sequence
from dataclasses import dataclass

from designer.values import Value


@dataclass(frozen=True)
class Mismatch:
    """One unmet expectation or script error, with secrets masked."""

    # The whole of it in one line, with ids, as `test` prints it.
    text: str
    # A key of `expect`, or else `script`, `force`, `unknown` (a name that the design lacks) or `nothing`.
    key: str
    # The state, variable, goal, capability, words or condition that it is about.
    name: str = ""
    wanted: Value = None
    got: Value = None
    # Where it shows: 0 before the conversation begins, and None for what is only known at its end.
    step: int | None = None


def in_order(failures: Sequence[Mismatch]) -> list[Mismatch]:
    """The mismatches by step, a wrong path first within its step. The rest often follow from the first."""
    return sorted(failures, key=lambda each: (each.step is None, each.step or 0, each.key != "path"))
