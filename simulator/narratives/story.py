"""What a failure narrative is made of."""

from dataclasses import dataclass, field
from typing import Literal

from designer.model import Cause
from simulator.narratives.corrections import Correction


@dataclass(frozen=True)
class Sentence:
    text: str
    # The step that it tells of; 0 when there is none.
    step: int


@dataclass(frozen=True)
class Remedy:
    """A fix that is an edit."""

    kind: Literal[
        "correct", "add_arrow", "teach", "retarget", "exit_loop", "resume", "accept_ending", "failed_ending"
    ]
    text: str
    state: str = ""
    event: str = ""
    message: str = ""
    arrow: str = ""
    suggested: str | None = None
    goal: str = ""
    # What a misread message meant; None if the room has to say.
    correction: Correction | None = None

    @property
    def needs_a_target(self) -> bool:
        """Whether the room must pick the state that an arrow leads to."""
        return self.kind not in ("correct", "resume", "accept_ending", "failed_ending")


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
    # What is told before all else, in place of what the user wanted.
    opening: list[Sentence] = field(default_factory=list)
    # What would have happened otherwise, told after what did.
    closing: list[Sentence] = field(default_factory=list)
    # The typed message that decided it, with its likeliest reading, for the room to correct.
    reading: Correction | None = None


@dataclass(frozen=True)
class Narrative:
    cause: Cause
    state: str
    sentences: list[Sentence]
    cause_text: str
    fix: str
    remedies: list[Remedy]
    summary: str
    reading: Correction | None = None
