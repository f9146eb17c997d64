"""Implicit signs of a poor reply (repeating oneself, asking for a person), and channel violations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from designer.analysis.channels import channel_of, limit_violations
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.scenarios import SignalKind
from designer.text.folding import fold
from designer.text.normalize import sameness_keys
from simulator.conversation.history import History
from simulator.kernel import Program
from simulator.kernel import trace as h

_A_PERSON = re.compile(
    r"\b(?:(?:talk|speak|chat|connect|transfer|put me|get me|give me|want|need)\b.{0,24}\b"
    r"(?:human|person|someone|somebody|agent|operator|representative|manager|supervisor)"
    r"|(?:real|live|actual) (?:human|person|agent))\b|^(?:human|agent|operator)\W*(?:please\W*)?$"
    r"|人工|真人|找(?:你们|你)?(?:经理|主管|领导|客服)"
)


@dataclass(frozen=True)
class Signal:
    kind: SignalKind
    # The entry indexes of the message, and of the reply before it.
    message: int
    reply: int


def signals_in(history: History) -> list[Signal]:
    """A message repeats the previous one if it has the same words, or the same intent with no progress."""
    signals, reply, last, moved = [], None, None, True
    for number, entry in enumerate(history.entries):
        match entry.happening:
            case h.Began():
                reply, last = None, None
            case h.Said():
                reply = number
            case h.Took() | h.Proposed() | h.TaskStarted() | h.TaskEnded() | h.Repaired(name="correction"):
                moved = True
            case h.Heard(text=text) as heard if heard.meaning:
                if reply is not None and text and _A_PERSON.search(fold(text)):
                    signals.append(Signal("wanted_a_person", number, reply))
                elif reply is not None and last and _repeats(last, heard, moved):
                    signals.append(Signal("repeated", number, reply))
                last, moved = heard, False
    return signals


def _repeats(last: h.Heard, heard: h.Heard, moved: bool) -> bool:
    intent = heard.meaning.intent if heard.meaning else None
    same_intent = bool(intent and last.meaning and last.meaning.intent == intent)
    if intent in BUILT_IN_INTENTS or (heard.meaning and heard.meaning.values and moved):
        return False
    same_words = bool(heard.text and last.text and {*sameness_keys(heard.text)} & {*sameness_keys(last.text)})
    return same_words or (same_intent and not moved)


def channel_violations(program: Program, history: History) -> Iterator[tuple[int, list[str]]]:
    """The entry index of each reply that its channel cannot show, with the reasons."""
    for number, entry in enumerate(history.entries):
        if isinstance(said := entry.happening, h.Said):
            node = program.nodes.get(history.state_at(entry.step))
            moment = history.records[entry.record].moment
            options = [route.label for route in node.offers] if node and not moment.question else []
            reasons = limit_violations(program.design, moment.channel, said.text, options)
            # Where there are no buttons at all, the numbered list serves.
            if said.items and channel_of(program.design, moment.channel).buttons:
                reasons += limit_violations(program.design, moment.channel, "", said.items)
            if reasons:
                yield number, reasons
