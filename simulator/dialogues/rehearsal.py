"""Plays a dialogue so far on one version of a design, to see whether it already says the next lines."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property

from designer.model import Design
from designer.text.normalize import words
from simulator.conversation.history import History, Record
from simulator.dialogues.values import with_placeholders
from simulator.kernel import ConversationState, KernelEngine, Meaning, Message, Program, ToolResult
from simulator.kernel.trace import Attempted, Entered, Missed, Said, TraceEvent
from simulator.nlu import OfflineLanguage
from simulator.runner import Runner

_ALIKE = 0.88


@dataclass(frozen=True)
class Script:
    """The messages so far, as understood, and the outcomes that tools must have for them."""

    messages: tuple[Message, ...] = ()
    forced: tuple[tuple[str, str], ...] = ()

    def then(self, message: Message) -> "Script":
        return replace(self, messages=(*self.messages, message))


@dataclass(frozen=True)
class Take:
    """A script as played. `turn` is what happened after its last message."""

    script: Script
    records: list[Record] = field(repr=False)
    turn: list[TraceEvent] = field(repr=False)

    @property
    def moment(self) -> ConversationState:
        return self.records[-1].moment

    @property
    def history(self) -> History:
        return History(self.records)

    @property
    def was_missed(self) -> bool:
        return any(isinstance(each, Missed) for each in self.turn)

    @property
    def entered(self) -> list[str]:
        return [each.state for each in self.turn if isinstance(each, Entered)]


class Rehearsal:
    def __init__(self, design: Design) -> None:
        self.design, self.program = design, Program(design)

    @cached_property
    def language(self) -> OfflineLanguage:
        return OfflineLanguage(self.program)

    def play(self, script: Script) -> Take:
        forced: dict[str, deque[ToolResult]] = {}
        for tool, outcome in script.forced:
            forced.setdefault(tool, deque()).append(ToolResult(outcome))
        runner, before = Runner(KernelEngine(self.program), forced), 0
        runner.start({})
        for message in script.messages:
            before = len(runner.records)
            if runner.moment.awaiting == "message":
                runner.give(message)
        turn = [event for record in runner.records[before:] for event in record.happenings]
        return Take(script, runner.records, turn)

    def hear(self, script: Script, text: str) -> Take:
        meaning = self.language.understand(text, self.play(script).moment)
        return self.play(script.then(Message(meaning, text, "offline")))

    def take_as(self, heard: Take, intent: str) -> Take:
        """The same last message, with another intent."""
        *earlier, last = heard.script.messages
        meant = replace(last, meaning=Meaning(intent, values=last.meaning.values))
        return self.play(replace(heard.script, messages=(*earlier, meant)))

    def with_each_outcome(self, take: Take) -> Iterator[Take]:
        """The take itself, and then with each other outcome of each tool in its last turn."""
        yield take
        attempts = [e for record in take.records for e in record.happenings if isinstance(e, Attempted)]
        results = [(each.capability, each.outcome) for each in attempts]
        in_this_turn = sum(isinstance(each, Attempted) for each in take.turn)
        for place in range(len(results) - in_this_turn, len(results)):
            tool, had = results[place]
            for outcome in self.design.capabilities[tool].outcomes:
                if outcome != had:
                    yield self.play(replace(take.script, forced=(*results[:place], (tool, outcome))))

    def says(self, take: Take, lines: list[str]) -> bool:
        """Whether the agent said these lines in the last turn, give or take its values."""
        spoken = [each.text for each in take.turn if isinstance(each, Said)]
        wordings = [self.design.flow.states[state].say for state in take.entered]

        def was_said(line: str) -> bool:
            general, _ = with_placeholders(self.design, line, take.moment.variables)
            return any(is_alike(line, each) for each in (*spoken, " ".join(spoken))) or any(
                is_alike(general, wording) or _fits(line, wording) for wording in wordings
            )

        return not take.was_missed and (all(map(was_said, lines)) or was_said(" ".join(lines)))


def is_alike(one: str, other: str) -> bool:
    """The same words, or nearly so in a long line. A changed number or a "not" is no small difference."""
    ours, theirs = words(one), words(other)
    differ = set(ours) ^ set(theirs)
    is_telling = any(re.search(r"\d|^(?:not|no|不|没|无)$", word) for word in differ)  # not shown
    return ours == theirs or (not is_telling and SequenceMatcher(None, ours, theirs).ratio() >= _ALIKE)


def _fits(line: str, wording: str) -> bool:
    """Whether the line is the wording with something in place of each placeholder."""
    first, *pieces = ("".join(words(piece)) for piece in re.split(r"\{[^{}]+\}", wording))
    rest = "".join(words(line))
    if not pieces or not (first or any(pieces)) or not (rest.startswith(first) and rest.endswith(pieces[-1])):
        return False
    rest = rest.removeprefix(first)
    for piece in pieces:
        _, found, rest = rest[1:].partition(piece) if piece else ("", "any", rest)  # not shown
        if not found:
            return False
    return True
