"""What a failure narrative is made of."""

from dataclasses import dataclass, field
from typing import Literal

from designer.model import Cause


@dataclass(frozen=True)
class Sentence:
    text: str
    # The step that it tells of; 0 when there is none.
    step: int


@dataclass(frozen=True)
class Remedy:
    """A fix that is an edit."""

    kind: Literal["add_arrow", "teach", "retarget", "exit_loop", "resume", "accept_ending", "failed_ending"]
    text: str
    state: str = ""
    event: str = ""
    message: str = ""
    arrow: str = ""
    suggested: str | None = None
    goal: str = ""

    @property
    def needs_a_target(self) -> bool:
        """Whether the room must pick the state that an arrow leads to."""
        return self.kind not in ("resume", "accept_ending", "failed_ending")


@dataclass
class Diagnosis:
    """What went wrong, before the opening and the cost are put around it."""

    cause: Cause
    # The key in `wording.CAUSES`.
    because: str
    state: str
    happened: list[Sentence]
    remedies: list[Remedy] = field(default_factory=list)
    # What to do where no edit can be offered.
    advice: str = ""


@dataclass(frozen=True)
class Narrative:
    cause: Cause
    state: str
    sentences: list[Sentence]
    cause_text: str
    fix: str
    remedies: list[Remedy]
    summary: str
