"""The decision behind a reply: how the message before it was read, and the arrow that led to it."""

from dataclasses import dataclass, field

from designer.checks.finding import named
from designer.i18n import tr, tr_noop
from designer.model import Design
from simulator.conversation.history import Entry, History
from simulator.kernel.trace import Began, CameBack, Heard, Repaired, TaskEnded, TaskStarted, Took

_READINGS = {
    "no_match": tr_noop("did not understand the message"),
    "no_input": tr_noop("heard nothing"),
    "filled": tr_noop("took the message as an answer"),
}


@dataclass(frozen=True)
class Decision:
    """Two replies have the same cause when their decisions are equal."""

    # The state that replied, and the arrow into it, unless it stayed where it was.
    state: str
    arrow: str = ""
    source: str = ""
    # The state that heard the message, and the first event that it was read as.
    heard_at: str = ""
    reading: str = ""
    step: int = field(default=0, compare=False)
    # The message's entry index.
    message: int | None = field(default=None, compare=False)


def decision_behind(history: History, reply: int) -> Decision:
    """`reply` is the reply's entry index."""
    entries, step = history.entries, history.entries[reply].step
    since = max(n for n in range(reply) if isinstance(entries[n].happening, Heard | Began | CameBack))
    took = arrow_behind(history, entries[since : reply + 1])
    arrow, source = (took.arrow, took.source) if took else ("", "")
    heard = entries[since].happening
    if not isinstance(heard, Heard):
        return Decision(history.state_at(step), arrow, source, step=step)
    heard_at, reading = history.state_at(entries[since].step), next(iter(heard.events), "filled")
    return Decision(history.state_at(step), arrow, source, heard_at, reading, step, since)


def arrow_behind(history: History, entries: list[Entry]) -> Took | None:
    """The arrow that led to the last of these entries. None if a task or a repair has led on since."""
    here = history.state_at(entries[-1].step)
    moved_without_one = False
    for entry in reversed(entries[:-1]):
        if isinstance(event := entry.happening, Took):
            return event if event.to == here or not moved_without_one else None
        moved_without_one |= isinstance(event, TaskStarted | TaskEnded | Repaired)
    return None


def decision_words(design: Design, decision: Decision) -> str:
    names = (decision.state, decision.source, decision.heard_at)
    state, source, heard_at = (named(design, "states", name) for name in names)
    if not decision.heard_at:
        return (
            tr("The arrow from {source} led to {state}.", source=source, state=state)
            if decision.arrow
            else tr("{state} spoke first.", state=state)
        )
    if decision.reading in _READINGS:
        read = tr(_READINGS[decision.reading])
    else:
        read = tr("read the message as “{name}”", name=design.event_label(decision.reading))
    if not decision.arrow and decision.state != decision.heard_at:
        return tr(
            "{heard_at} {read}, and a task or a repair led to {state}.",
            heard_at=heard_at,
            read=read,
            state=state,
        )
    if not decision.arrow:
        return tr("{heard_at} {read}, and took no arrow.", heard_at=heard_at, read=read)
    if decision.source == decision.heard_at:
        return tr(
            "{heard_at} {read}, and its arrow led to {state}.", heard_at=heard_at, read=read, state=state
        )
    return tr(
        "{heard_at} {read}, and the arrow from {source} led to {state}.",
        heard_at=heard_at,
        read=read,
        source=source,
        state=state,
    )
