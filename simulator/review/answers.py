"""The result of one review question: the conversations that were tried, and a fix."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from designer.checks import Fix
from designer.values import Value
from simulator.kernel import Input

Standing = Literal["passes", "unproven", "fails", "not_tried"]


@dataclass(frozen=True)
class ReviewRun:
    """One conversation that was tried. `passed` is None if the case could not be tried."""

    passed: bool | None
    told: str
    answers: tuple[Input, ...] | None = None
    # The rules that were overridden for it.
    rules: dict[str, Value] = field(default_factory=dict)
    # The ask at which it was tried, if any.
    ask: str = ""


@dataclass(frozen=True)
class Verdict:
    id: Literal["quit", "misses", "rules"]
    question: str
    trials: list[ReviewRun]
    fix: Fix | None = None

    @property
    def passed(self) -> bool:
        results = {trial.passed for trial in self.trials}
        return True in results and False not in results

    def standing(self, doubts: Sequence[str]) -> Standing:
        """A pass counts as unproven while there are `doubts` that the design works at all."""
        if self.passed:
            return "unproven" if doubts else "passes"
        return "fails" if any(trial.passed is False for trial in self.trials) else "not_tried"
