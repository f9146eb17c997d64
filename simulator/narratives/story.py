"""The data types of a failure narrative."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from designer.checks import Fix
from designer.model import Cause
from simulator.conversation.verdict import Wording
from simulator.narratives.corrections import Correction


@dataclass(frozen=True)
class Sentence:
    text: str
    # The number of the step that it describes; 0 when there is none.
    step: int


@dataclass(frozen=True)
class StoryFix(Fix):
    """A narrative's fix, with the state and event that it concerns. For some, the user picks the target."""

    kind: Literal[
        "correct",
        "add_arrow",
        "teach",
        "retarget",
        "exit_loop",
        "resume",
        "accept_ending",
        "failed_ending",
        "guard",
        "ask_again",
        "hand_over",
        "repair",
    ]
    state: str = ""
    event: str = ""
    message: str = ""
    suggested: str | None = None
    # What a misread message meant; None if the room has to say.
    correction: Correction | None = None

    @property
    def needs_a_target(self) -> bool:
        return self.kind in ("add_arrow", "teach", "retarget", "exit_loop")

    def leading_to(self, target: str, everywhere: bool = False) -> "StoryFix":
        """`target` is a state's id, or the label of a box to make."""
        if not self.needs_a_target:
            return self
        choice: dict[str, object] = {"target": target} | ({"source": None} if everywhere else {})
        return replace(self, work=partial(self.work, **choice))


@dataclass
class Diagnosis:
    """The core of a narrative: cause, sentences and fixes, without the opening and the lost goals."""

    cause: Cause
    # The key in `wording.CAUSES`.
    because: str
    state: str
    happened: list[Sentence]
    remedies: list[StoryFix] = field(default_factory=list)
    # What to do where no edit can be offered.
    advice: str = ""
    # Opening sentences that replace the usual ones about the user's request.
    opening: list[Sentence] = field(default_factory=list)
    # Closing sentences on what another reading would have led to.
    closing: list[Sentence] = field(default_factory=list)
    # The typed message that decided it, with its likeliest reading, for the room to correct.
    reading: Correction | None = None
    # The step at which the task that it is about ended. 0 if it is about the whole conversation.
    until: int = 0
    # The problem in one line, where the ending and the box would not say it.
    headline: str = ""


@dataclass(frozen=True)
class Narrative:
    cause: Cause
    state: str
    sentences: list[Sentence]
    cause_text: str
    fix: str
    remedies: list[StoryFix]
    summary: str
    reading: Correction | None = None
    # As in `Diagnosis`.
    until: int = 0
    because: str = ""
    headline: str = ""
    # What Play shows in place of the verdict, where that would mislead.
    ending: Wording | None = None
