"""Finding a stretch of a conversation without walking over the rest, however long it has grown."""

from bisect import bisect_left

from simulator.conversation.history import Entry, History


def start_of_record(history: History, record: int) -> int:
    """The place of its first entry among the history's entries."""
    return bisect_left(history.entries, record, key=lambda entry: entry.record)


def start_of_step(history: History, step: int) -> int:
    return bisect_left(history.entries, step, key=lambda entry: entry.step)


def place_of(history: History, entry: Entry) -> int:
    places = range(start_of_record(history, entry.record), len(history.entries))
    return next(place for place in places if history.entries[place] is entry)
