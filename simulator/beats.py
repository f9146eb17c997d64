"""A conversation cut into beats for an audience."""

from dataclasses import dataclass
from itertools import pairwise

from designer.model import GoalStatus
from simulator.history import History
from simulator.kernel import happenings as h

_OPENERS = (h.Entered, h.Heard, h.Arrived, h.Waited, h.CameBack, h.OperatorSaid, h.Overridden)
_OPEN_TO_A_GUEST = ("message", "choice", "event")


@dataclass(frozen=True)
class Beat:
    """One thing that the user does, or one box that the agent goes through."""

    # Its places among the history's entries.
    start: int
    end: int
    record: int
    step: int


def beats_of(history: History) -> list[Beat]:
    entries = history.entries
    openers = [number for number, entry in enumerate(entries) if isinstance(entry.happening, _OPENERS)]
    cuts = [0, *openers[1:], len(entries)]
    return [Beat(start, end, entries[end - 1].record, entries[end - 1].step) for start, end in pairwise(cuts)]


def goals_after(history: History, beat: Beat) -> dict[str, GoalStatus]:
    """A record may span several beats, and its last goal must not be given away in the first."""
    for entry in history.entries[beat.end : beat.end + 1]:
        if isinstance(entry.happening, h.Entered) and entry.happening.before:
            return entry.happening.before.goals
    return history.records[beat.record].after.goals


def turn_at(history: History, beat: Beat) -> int | None:
    """The record to take over after: the agent finishes its turn, or an ending goes back by one."""
    turns = [n for n, record in enumerate(history.records) if record.moment.awaiting in _OPEN_TO_A_GUEST]
    return next((turn for turn in turns if turn >= beat.record), turns[-1] if turns else None)
