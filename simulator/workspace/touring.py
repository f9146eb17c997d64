"""The guided path: a fresh copy of the flawed sample, and how far someone has come with it."""

from dataclasses import dataclass
from typing import Literal

from designer.edits import Draft, place_of
from designer.edits.mending import add_handoff, known_handoff
from designer.expressions import literal
from designer.layout.placing import placed
from designer.model import validate
from designer.translation import current_language, speaking, tr
from simulator.kernel.happenings import Heard, Said
from simulator.workspace.behaviours import behaviour_of
from simulator.workspace.conversation import Conversation
from simulator.workspace.gallery import gallery_in
from simulator.workspace.library import Library
from simulator.workspace.playing import Stage
from simulator.workspace.versions import Versions

_JOINS_FOR_EACH_TIMEOUT = 9
# The intent that the sample has no arrow for.
_COMPLAINT = "complain"


@dataclass(frozen=True)
class Whereabouts:
    reached: Literal["play", "fail", "read", "compare"]
    conversation: Conversation
    # The version to compare with, and the label of the box that the fix should lead to.
    before: int | None
    person: str

    @property
    def complaint(self) -> str:
        with speaking(self.conversation.current.program.design.language):
            return tr("I want to complain")


class Tour:
    def __init__(self, library: Library, versions: Versions, stage: Stage) -> None:
        self._library, self._versions, self._stage = library, versions, stage

    def begin(self) -> str:
        """The copy has a handoff that no arrow leads to yet, so that the fix is one choice."""
        draft = Draft(placed(gallery_in(current_language())[0].load()))
        _prepare_a_handoff(draft)
        design_id = self._library.add(validate(draft.document), tr("Guided path"))
        self._versions.name(design_id, tr("Before the fix"))
        return design_id

    def whereabouts(self, design_id: str) -> Whereabouts:
        """Read from what is stored, so it follows whatever way someone takes."""
        seen = self._stage.open(self._stage.resume_or_start(design_id))
        before = next((version.id for version in reversed(self._versions.named(design_id))), None)
        design = seen.current.program.design
        person = design.label_of("states", known_handoff(design) or "")
        if before and behaviour_of(self._versions.open(design_id, before)).text != seen.current.text:
            return Whereabouts("compare", seen, before, person)
        if any(_answers_a_complaint(seen, reply) for reply in seen.objections):
            return Whereabouts("read", seen, before, person)
        has_complained = _answers_a_complaint(seen, len(seen.history.entries))
        return Whereabouts("fail" if has_complained else "play", seen, before, person)

    def complain(self, where: Whereabouts) -> str:
        """Gives the conversation, which is a new one if the last has strayed from the path."""
        seen = where.conversation
        if seen.history.all(Heard) or not seen.carried.can_go_on:
            seen = self._stage.open(self._stage.start(seen.heading.design))
        self._stage.say(seen, where.complaint)
        return seen.heading.id

    def mark_the_reply(self, seen: Conversation) -> int:
        """Gives its place among the entries."""
        entries = seen.history.entries
        reply = max((n for n, entry in enumerate(entries) if isinstance(entry.happening, Said)), default=0)
        self._stage.rate(seen, reply, good=False)
        return reply


def _answers_a_complaint(seen: Conversation, reply: int) -> bool:
    heard = [entry.happening for entry in seen.history.entries[:reply] if isinstance(entry.happening, Heard)]
    return bool(heard) and _COMPLAINT in heard[-1].events


def _prepare_a_handoff(draft: Draft) -> None:
    """A customer who reaches a person counts as helped, or the fix would look like a loss."""
    roots = draft.design.root_goals
    joins = draft.need(place_of("states", add_handoff(draft)))["next"][0]
    joins["weight"] = _JOINS_FOR_EACH_TIMEOUT
    heard = draft.add("goals", tr("Heard by a person"), success=f"visited({literal(joins['to'])})")
    draft.add("goals", tr("Customer helped"), any=[*roots, heard])
