"""A conversation cut into beats for an audience, each with a plain caption."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from designer.captions import duration
from designer.expressions.describing import describe
from designer.model import GoalStatus
from designer.translation import all_of, current_language, sentences, tr
from designer.values import show
from simulator.history import Entry, History
from simulator.kernel import Program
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


def caption(program: Program, history: History, beat: Beat) -> str:
    entries = history.entries[beat.start : beat.end]
    return sentences(*dict.fromkeys(_sentences(program, entries)))


def _quoted(labels: list[str]) -> str:
    return all_of(f"“{label}”" for label in labels)


def _sentences(program: Program, entries: list[Entry]) -> Iterator[str]:
    design, happenings = program.design, [entry.happening for entry in entries]
    for happening in happenings:
        match happening:
            case h.Entered():
                yield _entering(program, happening.state, happenings)
            case h.Heard():
                yield from _hearing(program, happening)
            case h.Missed() if any(
                isinstance(e, h.Heard) and e.meaning and e.meaning.intent for e in happenings
            ):
                yield tr("The agent has no use for that answer.")
            case h.Attempted():
                yield _calling(program, happening, happenings)
            case h.Took():
                yield _because(program, happening)
            case h.Arrived():
                yield tr("News arrives: “{event}”.", event=design.event_label(happening.event))
            case h.Waited():
                yield tr("Time passes: {time}.", time=duration(happening.seconds, current_language()))
            case h.CameBack():
                yield tr("The user comes back after {hours} h.", hours=show(happening.hours))
            case h.HandedOff():
                yield tr("A person takes over, with a summary of the case.")
            case h.OperatorSaid():
                yield tr("A person replies.")
            case h.Overridden():
                yield tr("A person steps in, and overrides the agent.")
            case h.Planned(steps=steps, flaw=None) if steps:
                tools = _quoted([design.label_of("capabilities", step) for step in steps])
                yield tr("The plan is {tools}.", tools=tools)
            case h.Violated():
                rule = design.label_of("constraints", happening.constraint)
                yield tr("This breaks the constraint “{constraint}”.", constraint=rule)
            case h.Ended(outcome="stuck"):
                yield tr("The design has no way on from here.")
            case h.Ended(outcome="loop"):
                yield tr("The conversation is going round in circles.")


def _entering(program: Program, name: str, happenings: list[h.Happening]) -> str:
    box, node = program.design.label_of("states", name), program.nodes.get(name)
    speaks = any(isinstance(each, h.Said) for each in happenings)
    match node.state.kind if node else "":
        case "ask" if not speaks and any(isinstance(each, h.Took) for each in happenings):
            return tr("The agent passes “{box}” without asking.", box=box)
        case "ask":
            return tr("At “{box}”, the agent waits for the user's answer.", box=box)
        case "wait":
            return tr("The agent waits at “{box}”.", box=box)
        case "end":
            return tr("The conversation ends at “{box}”.", box=box)
        case "call" if any(isinstance(each, h.Attempted) for each in happenings):
            return ""
    return tr("The agent goes on to “{box}”.", box=box)


def _hearing(program: Program, heard: h.Heard) -> Iterator[str]:
    design, meaning = program.design, heard.meaning
    if meaning is None:
        yield tr("The user says nothing.")
        return
    intents = [
        design.event_label(name, None, current_language())
        for name in heard.events
        if name in (meaning.intent, *meaning.also)
    ]
    given = [
        describe(design, name, current_language()) for name in meaning.values if name not in heard.dropped
    ]
    if intents:
        yield tr("The agent understands this as {intents}.", intents=_quoted(intents))
    if given:
        yield (
            tr("It notes {values}.", values=_quoted(given))
            if intents
            else tr("The agent notes {values}.", values=_quoted(given))
        )
    if heard.attachment:
        yield tr("The user sends a file.")
    if not (intents or given or heard.attachment):
        yield tr("The agent finds nothing that it knows in this message.")


def _calling(program: Program, attempt: h.Attempted, happenings: list[h.Happening]) -> str:
    tool = program.design.label_of("capabilities", attempt.capability)
    if attempt.missing:
        return tr("“{tool}” lacks what it needs, and is not used.", tool=tool)
    alike = (each for each in happenings if isinstance(each, h.Attempted))
    times = sum((each.capability, each.outcome) == (attempt.capability, attempt.outcome) for each in alike)
    outcome = program.design.outcome_label(attempt.capability, attempt.outcome)
    if times == 1:
        return tr("The agent uses “{tool}”, and gets “{outcome}”.", tool=tool, outcome=outcome)
    return tr(
        "The agent tries “{tool}” {count} times, and gets “{outcome}”.",
        tool=tool,
        count=times,
        outcome=outcome,
    )


def _because(program: Program, took: h.Took) -> str:
    route = program.route(took.source, took.arrow)
    if route is None or not (route.arrow.label or route.arrow.when):
        return ""
    reason = route.arrow.label or describe(program.design, route.arrow.when, current_language())
    return tr("It takes the way “{arrow}”.", arrow=reason)
