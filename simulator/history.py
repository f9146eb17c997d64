"""The record of a conversation: each answer with what it led to, grouped into steps."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from designer.values import MASK, Value
from simulator.kernel import Answer, Moment, Program
from simulator.kernel.happenings import Began, Ended, Entered, Happening, Heard, Overridden, Said, Snapshot
from simulator.kernel.secrecy import Mask

H = TypeVar("H")


@dataclass(frozen=True)
class Record:
    """One question's answer and its result. The first record has starting values and no answer."""

    answer: Answer | None
    happenings: list[Happening]
    moment: Moment
    after: Snapshot
    given: dict[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Entry:
    """A happening with its place. Steps count from 1, and 0 is what comes before the first."""

    happening: Happening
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
class History:
    """All that one user went through, including any new conversation that began when they came back."""

    records: list[Record]

    @property
    def moment(self) -> Moment:
        return self.records[-1].moment

    @property
    def now(self) -> Snapshot:
        return self.records[-1].after

    @cached_property
    def entries(self) -> list[Entry]:
        entries, step = [], 0
        for number, record in enumerate(self.records):
            for happening in record.happenings:
                step += isinstance(happening, Entered)
                entries.append(Entry(happening, step, number))
        return entries

    @cached_property
    def steps(self) -> list[Step]:
        steps: list[Step] = []
        closed = False
        for entry in self.entries:
            happening, after = entry.happening, self.records[entry.record].after
            if isinstance(happening, Entered):
                before = happening.before or after
                if steps and not closed:
                    steps[-1].after = before
                steps.append(Step(entry.step, happening.state, before, after))
                closed = False
            if steps and not closed:
                steps[-1].entries.append(entry)
                steps[-1].after = after
            closed = closed or isinstance(happening, Ended)
        return steps

    @cached_property
    def latest(self) -> list[Entry]:
        """The entries of the last conversation."""
        begins = max(n for n, entry in enumerate(self.entries) if isinstance(entry.happening, Began))
        return self.entries[begins:]

    def find(self, kind: type[H]) -> Iterator[tuple[H, Entry]]:
        """The happenings of one kind in the last conversation."""
        return ((entry.happening, entry) for entry in self.latest if isinstance(entry.happening, kind))

    @property
    def path(self) -> list[str]:
        return [entered.state for entered, _ in self.find(Entered)]

    @property
    def said(self) -> list[str]:
        return [said.text for said in self.all(Said) if said.text]

    def all(self, kind: type[H]) -> list[H]:
        return [entry.happening for entry in self.entries if isinstance(entry.happening, kind)]

    def question_before(self, step: Step) -> int:
        """The record that left open the step's first question, or else the question before the step."""
        entered = step.entries[0].record
        last_step = next(entry.step for entry in reversed(self.entries) if entry.record == entered)
        asks = last_step == step.number and not self.records[entered].moment.over
        return entered if asks else max(entered - 1, 0)

    def state_at(self, step: int) -> str:
        return self.steps[step - 1].state if step else ""


class Secrets:
    """Masks every value that a secret variable had, or was offered, anywhere in a conversation."""

    def __init__(self, program: Program, history: History, once_secret: frozenset[str] = frozenset()) -> None:
        self._program, self._names = program, program.secrets | once_secret
        held = [step.before.variables for step in history.steps] + [
            r.after.variables for r in history.records
        ]
        held += [heard.meaning.values for heard in history.all(Heard) if heard.meaning]
        held += [order.values for order in history.all(Overridden)]
        self._mask = Mask(values.get(name) for values in held for name in self._names)
        self.text = self._mask.text

    def values(self, values: dict[str, Value]) -> dict[str, Value]:
        """The keys are variables, or lookups such as `card.number`."""
        return {name: self.value(name, value) for name, value in values.items()}

    def value(self, name: str, value: Value) -> Value:
        if value is None or not self._names:
            return value
        hidden = name in self._names or self._program.compiler.expression(name).reveals & self._names
        return MASK if hidden else self._mask.value(value)
