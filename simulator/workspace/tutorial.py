"""The guided path: a fresh copy of the flawed sample, and how far someone has come with it."""

from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Literal

from designer.edits import Draft, place_of
from designer.edits.fixes import add_handoff, known_handoff
from designer.i18n import current_language, speaking, tr
from designer.layout.initial_layout import placed
from designer.model import validate
from simulator.conversation.history import Entry
from simulator.kernel import KernelEngine, Meaning, Message, Program, fits
from simulator.kernel.trace import Heard, Said, Took, TraceEvent
from simulator.workspace.conversation import Conversation
from simulator.workspace.designs import Designs
from simulator.workspace.play import Play
from simulator.workspace.samples import gallery_in
from simulator.workspace.versions import Versions

_JOINS_FOR_EACH_TIMEOUT = 9
# The intent that the sample has no arrow for.
_COMPLAINT = "complain"


@dataclass(frozen=True)
class TutorialProgress:
    reached: Literal["play", "fail", "read", "compare"]
    conversation: Conversation
    # The version to compare with, and the label of the box that the fix should lead to.
    before: int | None
    person: str
    # The complaint came after the first question, so a fix at its own box is not enough.
    came_late: bool = False

    @property
    def complaint(self) -> str:
        with speaking(self.conversation.current.program.design.language):
            return tr("I want to complain")


class Tutorial:
    def __init__(self, library: Designs, versions: Versions, play: Play) -> None:
        self._library, self._versions, self._play = library, versions, play

    def begin(self) -> str:
        """The copy has a handoff that no arrow leads to yet, so that the fix is one choice."""
        draft = Draft(placed(gallery_in(current_language())[0].load()))
        _prepare_a_handoff(draft)
        _make_complainers_insist(draft)
        design_id = self._library.add(validate(draft.document), tr("Guided path"))
        self._versions.name(design_id, tr("Before the fix"))
        return design_id

    def whereabouts(self, design_id: str, open_now: str = "") -> TutorialProgress:
        """Read from what is stored, so it follows whatever way someone takes."""
        seen = self._play.open(self._play.resume_or_start(design_id, last=open_now))
        before = next((version.id for version in reversed(self._versions.named(design_id))), None)
        design = seen.current.program.design
        person = design.label_of("states", known_handoff(design) or "")
        where = partial(TutorialProgress, conversation=seen, before=before, person=person)
        if before and _hears_an_opening_complaint(seen.current.program):
            return where("compare")
        for reply in reversed(seen.objections):
            if complaint := _complaint_before(seen, reply):
                return where("read", came_late=seen.history.state_at(complaint.step) != design.flow.first)
        if complaint := _complaint_before(seen, len(seen.history.entries)):
            happenings = seen.history.records[complaint.record].happenings
            state = seen.history.state_at(complaint.step)
            is_heard = _is_heard(seen.program_at(complaint.record), state, happenings)
            return where("play", came_late=True) if is_heard else where("fail")
        return where("play")

    def complain(self, where: TutorialProgress) -> str:
        """Gives the conversation, which is a new one if the last has strayed from the path."""
        seen = where.conversation
        if seen.history.all(Heard) or not seen.carried.can_go_on:
            seen = self._play.open(self._play.start(seen.heading.design))
        self._play.say(seen, where.complaint)
        return seen.heading.id

    def mark_the_reply(self, seen: Conversation) -> int:
        """Gives its place among the entries."""
        entries = seen.history.entries
        reply = max((n for n, entry in enumerate(entries) if isinstance(entry.happening, Said)), default=0)
        self._play.rate(seen, reply, good=False)
        return reply


def _complaint_before(seen: Conversation, reply: int) -> Entry | None:
    """The message that a reply answers, if it is a complaint."""
    for entry in reversed(seen.history.entries[:reply]):
        if isinstance(entry.happening, Heard):
            return entry if _COMPLAINT in entry.happening.events else None
    return None


def _hears_an_opening_complaint(program: Program) -> bool:
    """The batch's customers complain first of all, so no other edit would show in the comparison."""
    engine, complaint = KernelEngine(program), Message(Meaning(_COMPLAINT))
    moment = engine.start({}).moment
    if not fits(program, moment, complaint):
        return False
    return _is_heard(program, moment.state, engine.advance(moment, complaint).happenings)


def _is_heard(program: Program, state: str, happenings: list[TraceEvent]) -> bool:
    routes = [program.route(state, each.arrow) for each in happenings if isinstance(each, Took)]
    return any(route and _COMPLAINT in route.events for route in routes[:1])


def _prepare_a_handoff(draft: Draft) -> None:
    joins = draft.need(place_of("states", add_handoff(draft)))["next"][0]
    joins["weight"] = _JOINS_FOR_EACH_TIMEOUT


def _make_complainers_insist(draft: Draft) -> None:
    """Like the one whom the newcomer plays, they do not turn to claiming a refund when they are not heard."""
    for name, persona in draft.design.personas.items():
        if persona.opens_with == _COMPLAINT:
            draft.put(("personas", name, "habits"), {"no_match": Decimal(1)})
