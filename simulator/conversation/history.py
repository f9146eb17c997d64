"""A conversation's history: each input with its trace events, grouped into steps."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from designer.values import MASK, Value, leaves, show
from simulator.conversation.shortfalls import Harm, Unserved
from simulator.kernel import (
    ConversationState,
    Input,
    Mask,
    Meaning,
    Message,
    Program,
    asks_for_a_secret,
    snapshot,
)
from simulator.kernel.trace import (
    Began,
    Ended,
    Entered,
    Heard,
    Overridden,
    Repaired,
    Said,
    Snapshot,
    TraceEvent,
)
from simulator.nlu.entities.secret_shapes import spellings_of
from simulator.nlu.entities.secret_spans import likely_secrets, public_values, secret_spellings

H = TypeVar("H")


@dataclass(frozen=True)
class Record:
    """One input (`answer`), its trace events (`happenings`) and the conversation state after it (`moment`).

    The first record has starting values and no input.
    """

    answer: Input | None
    happenings: list[TraceEvent]
    moment: ConversationState
    after: Snapshot
    given: dict[str, Value] = field(default_factory=dict)
    # Only a simulated customer knows these: what its message meant, if that was misread, what a tool did
    # wrong here, and, on the last record, what it went without.
    meant: Meaning | None = None
    harm: Harm | None = None
    unserved: Unserved | None = None


@dataclass(frozen=True)
class Entry:
    """A trace event with its step and record. Steps count from 1, and 0 is what precedes the first."""

    happening: TraceEvent
    step: int
    record: int


@dataclass
class Step:
    """One visit to a state."""

    number: int
    state: str
    before: Snapshot
    after: Snapshot
    entries: list[Entry] = field(default_factory=list)

    def has(self, *kinds: type) -> bool:
        return any(isinstance(entry.happening, kinds) for entry in self.entries)

    def all(self, kind: type[H]) -> list[H]:
        return [entry.happening for entry in self.entries if isinstance(entry.happening, kind)]


@dataclass(frozen=True)
class _Index:
    entries: list[Entry] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    # The index of the entry with which the last conversation began.
    began: int = 0
    last_step_is_open: bool = False

    def extended(self, records: list[Record], first: int) -> "_Index":
        entries, steps = self.entries.copy(), self.steps.copy()
        began, is_open = self.began, self.last_step_is_open
        if is_open:
            steps[-1] = replace(steps[-1], entries=steps[-1].entries.copy())
        for number, record in enumerate(records, first):
            for happening in record.happenings:
                if isinstance(happening, Began):
                    began = len(entries)
                elif isinstance(happening, Entered):
                    before = happening.before or record.after
                    if is_open:
                        steps[-1].after = before
                    steps.append(Step(len(steps) + 1, happening.state, before, record.after))
                    is_open = True
                entries.append(Entry(happening, len(steps), number))
                if is_open:
                    steps[-1].entries.append(entries[-1])
                    steps[-1].after = record.after
                is_open = is_open and not isinstance(happening, Ended)
        return _Index(entries, steps, began, is_open)


@dataclass(frozen=True)
class History:
    """One user's records, including any new conversation that began when they came back."""

    records: list[Record]

    @property
    def moment(self) -> ConversationState:
        return self.records[-1].moment

    @property
    def now(self) -> Snapshot:
        return self.records[-1].after

    @cached_property
    def _index(self) -> _Index:
        return _Index().extended(self.records, 0)

    def extended(self, more: list[Record]) -> "History":
        """A longer history. Only the new records are indexed."""
        if not more:
            return self
        longer = History(self.records + more)
        vars(longer)["_index"] = self._index.extended(more, len(self.records))
        return longer

    @property
    def entries(self) -> list[Entry]:
        return self._index.entries

    @property
    def steps(self) -> list[Step]:
        return self._index.steps

    @cached_property
    def latest(self) -> list[Entry]:
        """The entries of the last conversation."""
        return self.entries[self._index.began :]

    @property
    def latest_steps(self) -> list[Step]:
        return self.steps[self.latest[0].step :]

    def entries_before(self, record: int) -> int:
        """The index of a record's first entry, by binary search."""
        return bisect_left(self.entries, record, key=lambda entry: entry.record)

    def entries_before_step(self, step: int) -> int:
        return bisect_left(self.entries, step, key=lambda entry: entry.step)

    def index_of(self, entry: Entry) -> int:
        """By identity, since two entries of one record may be equal."""
        candidates = range(self.entries_before(entry.record), len(self.entries))
        return next(index for index in candidates if self.entries[index] is entry)

    def find(self, kind: type[H]) -> Iterator[tuple[H, Entry]]:
        """The trace events of one kind in the last conversation."""
        return ((entry.happening, entry) for entry in self.latest if isinstance(entry.happening, kind))

    @property
    def path(self) -> list[str]:
        return [entered.state for entered, _ in self.find(Entered) if not entered.after_task]

    @property
    def repairs(self) -> list[str]:
        """Those of the last conversation, in order. A rephrasing is left out, because it is a miss."""
        return [each.name for each, _ in self.find(Repaired) if each.name != "rephrase"]

    @property
    def said(self) -> list[str]:
        return [said.text for said in self.all(Said) if said.text]

    def all(self, kind: type[H]) -> list[H]:
        return [entry.happening for entry in self.entries if isinstance(entry.happening, kind)]

    def question_before(self, step: Step) -> int:
        """The record to rewind to for a step: where it first awaited input, or else the wait before it."""
        entered = step.entries[0].record
        last_step = next(entry.step for entry in reversed(self.entries) if entry.record == entered)
        asks = last_step == step.number and not self.records[entered].moment.over
        return entered if asks else max(entered - 1, 0)

    def state_at(self, step: int) -> str:
        return self.steps[step - 1].state if step else ""


class Secrets:
    """Masks every value that a secret variable held or was offered, and each reply to its question."""

    def __init__(
        self,
        program: Program,
        history: History,
        once_secret: frozenset[str] = frozenset(),
        earlier: "Secrets | None" = None,
    ) -> None:
        """`earlier` was built on a prefix of the same history, which then need not be searched again."""
        self._program, self.names = program, program.secrets | once_secret
        self._searched: int = len(history.records)
        known = earlier if earlier and earlier.names == self.names else None
        self._words: set[str] = set(known._words if known else ())
        # The replies to a secret's question, and the requests that were made at other questions.
        self._replies: set[str] = set(known._replies if known else ())
        self._requests: set[str] = set(known._requests if known else ())
        # Codes that only look like a secret, until another variable takes them.
        self._likely: set[str] = set(known._likely if known else ())
        for number in range(known._searched if known else 0, self._searched) if self.names else ():
            self._search(history.records[number], history.records[max(number - 1, 0)].moment)
        self._hidden: set[str] = self._words.union(*map(spellings_of, self._likely))
        self._mask: Mask = known._mask if known and known._hidden == self._hidden else Mask(self._hidden)

    @classmethod
    def of_message(cls, program: Program, message: Message, before: ConversationState) -> "Secrets":
        """The secrets of a single message, outside any conversation."""
        heard = Heard(message.text, message.meaning, ())
        return cls(program, History([Record(message, [heard], before, snapshot(program, before))]))

    def _search(self, record: Record, before: ConversationState) -> None:
        found = [values.get(name) for values in _values_in(record) for name in self.names]
        self._words.update(show(leaf) for leaf in leaves(found) if not isinstance(leaf, bool))
        for heard in record.happenings:
            if isinstance(heard, Heard) and heard.meaning and (text := (heard.text or "").strip()):
                meaning, was_asked = heard.meaning, heard.to_secret or self._is_asked_at(before)
                self._words.update(
                    secret_spellings(self._program, self.names, before, text, meaning, was_asked)
                )
                if self._likely and not was_asked:
                    taken = public_values([meaning.values], self.names)
                    self._likely = {code for code in self._likely if taken.isdisjoint(spellings_of(code))}
                self._likely |= likely_secrets(self._program, self.names, before, text, meaning)
                if was_asked:
                    self._replies.add(text)
                    if not meaning.intent and (meaning.values | meaning.unsure).keys() <= self.names:
                        self._words.add(text)
                elif meaning.intent:
                    self._requests.add(text)

    def _is_asked_at(self, moment: ConversationState) -> bool:
        """Needed for records from an earlier release, or from before the variable was made secret."""
        node = self._program.nodes.get(moment.state)
        return node is not None and asks_for_a_secret(node.state, moment.variables, self.names)

    def text(self, text: str) -> str:
        """Mask a text. A “yes” given to a secret's question does not mask every other “yes”."""
        is_a_reply = text.strip() in self._replies and text.strip() not in self._requests
        return MASK if is_a_reply else self._mask.text(text)

    def would_hide(self, message: Message, before: ConversationState) -> bool:
        """Whether any of a message that is not yet in the conversation would be masked."""
        text, meaning = message.text or "", message.meaning
        return bool(self.names) and (
            self._is_asked_at(before)
            or not self.names.isdisjoint(meaning.values | meaning.unsure)
            or self.are_in(text)
            or any(secret_spellings(self._program, self.names, before, text, meaning, was_asked=False))
            or any(likely_secrets(self._program, self.names, before, text, meaning))
        )

    def are_in(self, text: str) -> bool:
        return self.text(text) != text

    def values(self, values: dict[str, Value]) -> dict[str, Value]:
        """The keys are variables, or lookups such as `card.number`."""
        return {name: self.value(name, value) for name, value in values.items()}

    def value(self, name: str, value: Value) -> Value:
        if value is None or not self.names:
            return value
        hidden = name in self.names or self._program.compiler.expression(name).reveals & self.names
        return MASK if hidden else self._mask.value(value)


def _values_in(record: Record) -> Iterator[dict[str, Value]]:
    yield record.after.variables
    if record.meant:
        yield record.meant.values
    for happening in record.happenings:
        if isinstance(happening, Entered) and happening.before:
            yield happening.before.variables
        elif isinstance(happening, Heard) and happening.meaning:
            yield happening.meaning.values
            yield happening.meaning.unsure
        elif isinstance(happening, Overridden):
            yield happening.values
