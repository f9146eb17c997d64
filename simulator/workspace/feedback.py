"""Feedback across a design's conversations: ranked causes, and making examples, scenarios or questions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from designer.checks.finding import listed
from designer.editor.editor import Editor
from designer.edits.review import add_remark
from designer.errors import InputError
from designer.i18n import sentences, speaking, tr, trc
from designer.model import Design
from designer.model.scenarios import SignalKind
from designer.values import Document
from simulator.conversation.history import Entry, History
from simulator.conversation.listing import ConversationListing
from simulator.conversation.quality_signals import signals_in
from simulator.conversation.reply_decision import Decision, decision_behind, decision_words
from simulator.kernel import KernelEngine
from simulator.kernel.trace import Entered, Heard, Missed, Said, Violated
from simulator.runner.replay import replay
from simulator.scenarios import scenario_from
from simulator.workspace.conversation_view import Conversation
from simulator.workspace.conversations import guest_label
from simulator.workspace.play import Play

ComplaintKind = Literal["thumbs_down"] | SignalKind

MOST_CONVERSATIONS = 200
_LABEL_LENGTH = 60


@dataclass(frozen=True)
class Complaint:
    kind: ComplaintKind
    conversation: Conversation
    # The entry indexes of the reply, and of the message that showed it to be a poor one.
    reply: int
    signal: int | None = None
    reason: str = ""

    @property
    def decision(self) -> Decision:
        return decision_behind(self.conversation.history, self.reply)

    @property
    def message(self) -> str:
        """What the user typed to get this reply."""
        return self._typed(self.decision.message)

    @property
    def reaction(self) -> str:
        return self._typed(self.signal)

    @property
    def example(self) -> str:
        """The message that the design has most to learn from."""
        return self.reaction if self.kind == "wanted_a_person" else self.message or self.reaction

    @property
    def turn(self) -> list[Entry]:
        """Everything from the message that led to the reply, up to the next message."""
        entries = self.conversation.history.entries
        later = (n for n in range(self.reply, len(entries)) if isinstance(entries[n].happening, Heard))
        return entries[self.decision.message or 0 : next(later, None)]

    def _typed(self, place: int | None) -> str:
        heard = self.conversation.history.entries[place].happening if place else None
        return (heard.text or "") if isinstance(heard, Heard) else ""

    @property
    def said(self) -> str:
        reply = self.conversation.history.entries[self.reply].happening
        return reply.text if isinstance(reply, Said) else ""


@dataclass(frozen=True)
class Cause:
    decision: Decision
    # The latest first.
    complaints: list[Complaint]

    @property
    def counts(self) -> Counter[ComplaintKind]:
        return Counter(complaint.kind for complaint in self.complaints)

    @property
    def key(self) -> str:
        """It changes with each new complaint, which an earlier acceptance must not hide."""
        decision = self.decision
        subject = f"{decision.arrow} {decision.heard_at} {decision.reading} {len(self.complaints)}"
        return f"feedback flow.states.{decision.state} {subject}"  # not shown

    def words(self, design: Design) -> str:
        """The decision, after any constraint that was broken in the same turn."""
        turns = (entry.happening for complaint in self.complaints for entry in complaint.turn)
        broken = [each.constraint for each in turns if isinstance(each, Violated)]
        breach = tr("Broken: {names}.", names=listed(design, "constraints", broken)) if broken else ""
        return sentences(breach, decision_words(design, self.decision))


class Feedback:
    def __init__(self, play: Play, editor: Editor) -> None:
        self._play, self._editor = play, editor

    def causes(self, design_id: str) -> list[Cause]:
        """The commonest first."""
        grouped = defaultdict(list)
        for complaint in reversed(list(self._complaints(design_id))):
            grouped[complaint.decision].append(complaint)
        return sorted((Cause(*pair) for pair in grouped.items()), key=lambda cause: -len(cause.complaints))

    def _complaints(self, design_id: str) -> Iterator[Complaint]:
        """Implicit signals count only in live conversations, and once across their rewinds and replays."""
        listings, counted = {each.id: each for each in self._play.past(design_id)}, set()
        for conversation in self._play.open_all(list(listings.values())[:MOST_CONVERSATIONS][::-1]):
            for (reply, _), thumb in conversation.all_thumbs.items():
                if not thumb.good:
                    yield Complaint("thumbs_down", conversation, reply, reason=thumb.reason)
            root, entries = _root(conversation.listing, listings), conversation.history.entries
            for signal in signals_in(conversation.history) if root.origin == "live" else ():
                said = [e.happening for e in entries[: signal.message + 1] if isinstance(e.happening, Heard)]
                if (same := (root.id, *(heard.text for heard in said))) not in counted:
                    counted.add(same)
                    yield Complaint(signal.kind, conversation, signal.reply, signal.message)

    def make_example(self, complaint: Complaint, intent: str) -> None:
        if not complaint.example:
            raise InputError(tr("No typed message led to that reply, so there is nothing to learn from."))
        self._play.make_example(complaint.conversation, complaint.example, intent)

    def make_scenario(self, complaint: Complaint) -> str:
        """The conversation as far as the reply, expecting anything but that reply. Gives its label."""
        seen, current = complaint.conversation, complaint.conversation.current
        # A reply that no message led to, such as a greeting, is only poor for what the user said next.
        unprovoked = complaint.signal if complaint.decision.message is None else None
        last = seen.history.entries[unprovoked or complaint.reply].record
        # Read afresh, so that the script holds typed messages, which a new example can then put right.
        records = replay(
            KernelEngine(current.program), current.language, History(seen.history.records[: last + 1])
        )
        scenario = scenario_from(current.program, current.language, History(records))
        if not unprovoked and (expect := _anything_but(complaint)):
            scenario["expect"] = expect
        about = seen.secrets.text(complaint.message or complaint.reaction or complaint.said)
        with speaking(current.program.design.language):
            label = tr("Feedback: {text}", text=guest_label(seen.listing) or about)[:_LABEL_LENGTH]
        self._editor.change(seen.listing.design, lambda draft: draft.add("scenarios", label, **scenario))
        return label

    def make_question(self, cause: Cause) -> None:
        seen, decision = cause.complaints[0].conversation, cause.decision
        design = seen.current.program.design
        reasons = dict.fromkeys(c.conversation.secrets.text(c.reason) for c in cause.complaints if c.reason)
        with speaking(design.language):
            given = trc("between reasons", "; ").join(list(reasons)[:3]).rstrip(".。")
            why = tr("Feedback: {reasons}.", reasons=given) if reasons else ""
            text = sentences(cause.words(design), why, tr("What should happen?"))
        pin = {"state": decision.state} if decision.state in design.flow.states else {}
        if any(arrow.id == decision.arrow for _, arrow in design.flow.arrows()):
            pin = {"arrow": decision.arrow}
        self._editor.change(seen.listing.design, lambda draft: add_remark(draft, "question", text, "", pin))


def _root(listing: ConversationListing, listings: dict[str, ConversationListing]) -> ConversationListing:
    while listing.parent in listings:
        listing = listings[listing.parent]
    return listing


def _anything_but(complaint: Complaint) -> Document | None:
    """An expectation that rules out the reply. None if the same reply was rightly given earlier."""
    history, decision = complaint.conversation.history, complaint.decision
    earlier = [entry.happening for entry in history.entries[: complaint.reply]]
    if any(isinstance(each, Missed) for each in earlier[decision.message or 0 :]) and not decision.arrow:
        return {"holds": ["misses == 0"]}
    if complaint.said and not any(isinstance(each, Said) and complaint.said in each.text for each in earlier):
        return {"not_said": [complaint.conversation.secrets.text(complaint.said)]}
    if not complaint.said and not any(isinstance(e, Entered) and e.state == decision.state for e in earlier):
        return {"not_visited": [decision.state]}
    return None
