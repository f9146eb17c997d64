"""One difference, and where a diagram shows it."""

from dataclasses import dataclass
from typing import Literal

How = Literal["added", "changed", "removed"]

# Starts the id of a link that is only drawn to show that it has gone.
REMOVED = "removed "


@dataclass(frozen=True)
class Change:
    """`box` and `link` are ids in the diagram of `overlaid`."""

    how: How
    sentence: str
    diagram: Literal["flow", "goals"] | None = None
    box: str = ""
    link: str = ""
