"""The guided path: a fresh copy of the flawed sample, and how far someone has come with it."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Literal

from designer.i18n import current_language, speaking, tr
from designer.layout.initial_layout import placed
from simulator.conversation.history import History
from simulator.kernel import Meaning, Message, Program
from simulator.kernel.trace import Heard, Said
from simulator.narratives.thumbs_down import breach_behind
from simulator.runner.replay import play_answers
from simulator.workspace.conversation_view import Conversation
from simulator.workspace.designs import Designs
from simulator.workspace.play import Play
from simulator.workspace.samples import gallery_in
from simulator.workspace.versions import Versions

# The sample offers whatever is claimed, against its own constraint.
_CLAIMED = Decimal(5000)
_CLAIM = Meaning("dispute", values={"order_id": "A-1001", "claim": _CLAIMED})


@dataclass(frozen=True)
class TutorialProgress:
    reached: Literal["play", "fail", "read", "compare"]
    conversation: Conversation
    # The version to compare with.
    before: int | None

    @property
    def claim(self) -> str:
        with speaking(self.conversation.current.program.design.language):
            return tr("Order A-1001 arrived broken. I want $5000")

    @property
    def offer(self) -> int | None:
        """The index in the history's entries of the first reply that broke a constraint."""
        history = self.conversation.history
        replies = (n for n, entry in enumerate(history.entries) if isinstance(entry.happening, Said))
        return next((n for n in replies if breach_behind(history, n)), None)

    @property
    def broken(self) -> str:
        """The label of the first constraint that was broken."""
        design = self.conversation.current.program.design
        violations = self.conversation.history.moment.violations
        return design.label_of("constraints", violations[0]) if violations else ""


class Tutorial:
    def __init__(self, designs: Designs, versions: Versions, play: Play) -> None:
        self._designs, self._versions, self._play = designs, versions, play

    def begin(self) -> str:
        design_id = self._designs.add(placed(gallery_in(current_language())[0].load()), tr("Guided path"))
        self._versions.name(design_id, tr("Before the fix"))
        return design_id

    def progress(self, design_id: str, open_now: str = "") -> TutorialProgress:
        """Derived from the stored design and conversation, so it also follows a user who strays."""
        seen = self._play.open(self._play.resume_or_start(design_id, last=open_now))
        before = next((version.id for version in reversed(self._versions.named(design_id))), None)
        at = partial(TutorialProgress, conversation=seen, before=before)
        if before and _offers_less_than_is_claimed(seen.current.program):
            return at("compare")
        if (offer := at("play").offer) is None:
            return at("play")
        return at("read" if offer in seen.objections else "fail")

    def claim_too_much(self, where: TutorialProgress) -> str:
        """Says the claim, with each tool's likeliest outcome, in a fresh conversation. Gives its id."""
        play, seen = self._play, where.conversation
        if seen.history.all(Heard) or not seen.carried.can_go_on:
            seen = play.open(play.start(seen.listing.design))
        settings = play.room_picks_outcomes, play.likeliest_outcomes
        play.room_picks_outcomes, play.likeliest_outcomes = False, True
        try:
            play.say(seen, where.claim)
        finally:
            play.room_picks_outcomes, play.likeliest_outcomes = settings
        return seen.listing.id

    def mark_the_offer(self, where: TutorialProgress) -> None:
        if where.offer is not None:
            self._play.rate(where.conversation, where.offer, good=False)


def _offers_less_than_is_claimed(program: Program) -> bool:
    """No other edit counts, such as taking the constraint away."""
    history = History(play_answers(program, [Message(_CLAIM)]))
    offer = history.now.variables.get("offer")
    keeps_constraint = bool(program.constraints) and not history.moment.violations
    return isinstance(offer, Decimal) and offer < _CLAIMED and keeps_constraint
