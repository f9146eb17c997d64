"""How a simulated customer's conversation fell short. A batch notes it on the records that it replays."""

from dataclasses import dataclass, field
from typing import Literal

from designer.values import Value


@dataclass(frozen=True)
class Harm:
    """The first wrong thing that a tool did. Two are equal if they differ only in their values."""

    tool: str
    # It was given a wrong value, wrote a wrong cell, or changed or removed a wrong row.
    how: Literal["input", "cell", "row"]
    # The fact or the column that shows it.
    name: str
    # The input that held the wrong value, or that says what was wanted.
    variable: str
    # `got` and `wanted`.
    values: dict[str, Value] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Unserved:
    # The tasks or intents that the customer came for, and did not get.
    wants: tuple[str, ...] = ()
    # The persona's `served_when`, if nothing else was amiss, with the values that it read.
    condition: str = ""
    values: dict[str, Value] = field(default_factory=dict)
    # A `Blame`, in a typed batch.
    blame: str = ""
