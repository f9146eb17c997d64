"""Cutting a conversation into slides for an audience."""

from dataclasses import dataclass
from itertools import pairwise

from designer.model import GoalStatus
from simulator.conversation.history import History
from simulator.kernel import trace as h

_OPENERS = (h.Entered, h.Heard, h.Arrived, h.Waited, h.CameBack, h.OperatorSaid, h.Overridden)
_OPEN_TO_A_GUEST = ("message", "choice", "event")


@dataclass(frozen=True)
class Slide:
    """One thing that the user does, or one box that the agent goes through."""

    # Its range of entry indexes.
    start: int
    end: int
    record: int
    step: int


def slides_of(history: History) -> list[Slide]:
    entries = history.entries
    openers = [number for number, entry in enumerate(entries) if isinstance(entry.happening, _OPENERS)]
    cuts = [0, *openers[1:], len(entries)]
    return [
        Slide(start, end, entries[end - 1].record, entries[end - 1].step) for start, end in pairwise(cuts)
    ]


def goals_after(history: History, slide: Slide) -> dict[str, GoalStatus]:
    """The goals' statuses at the end of a slide, which may be in the middle of a record."""
    for entry in history.entries[slide.end : slide.end + 1]:
        if isinstance(entry.happening, h.Entered) and entry.happening.before:
            return entry.happening.before.goals
    return history.records[slide.record].after.goals


def turn_at(history: History, slide: Slide) -> int | None:
    """The record to branch from: the next that awaits the user, or else the last that did."""
    turns = [n for n, record in enumerate(history.records) if record.moment.awaiting in _OPEN_TO_A_GUEST]
    return next((turn for turn in turns if turn >= slide.record), turns[-1] if turns else None)
