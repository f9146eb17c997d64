"""The `Runner`: feeds inputs to an engine, resolves the tool calls on the way, and records each step."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from designer.errors import InputError
from designer.i18n import tr
from designer.values import MASK, Value
from simulator import kernel
from simulator.conversation.history import Record
from simulator.kernel import WAITING_FOR, Attempt, ConversationState, Engine, Input, Transition
from simulator.nlu import OfflineLanguage


@dataclass
class Runner:
    engine: Engine
    # Outcomes to use first, by capability.
    forced: Mapping[str, deque[kernel.ToolResult]] = field(default_factory=dict)
    # Settles any other attempt, or gives None to leave it open for a person to decide.
    decide: Callable[[Attempt], Input | None] = Attempt.likeliest
    records: list[Record] = field(default_factory=list)
    # Plans to offer a planner, by its state.
    plans: Mapping[str, deque[kernel.Plan]] = field(default_factory=dict)

    @property
    def moment(self) -> ConversationState:
        return self.records[-1].moment

    def start(self, given: dict[str, Value]) -> None:
        self._note(None, self.engine.start(given), given)
        self._finish_calls()

    def hear(self, language: OfflineLanguage, text: str) -> kernel.Message:
        if self.moment.awaiting not in ("message", "event"):
            awaited = tr(WAITING_FOR[self.moment.awaiting])
            # It was never read, so nothing tells whether it holds a secret.
            shown = MASK if self.engine.program.secrets else text[:80]
            raise InputError(
                tr("“{text}” was not sent: the conversation waits for {what}.", text=shown, what=awaited)
            )
        return kernel.Message(language.understand(text, self.moment), text, "offline")

    def give(self, answer: Input) -> None:
        self._note(answer, self.engine.advance(self.moment, answer), {})
        self._finish_calls()

    def _finish_calls(self) -> None:
        while attempt := kernel.open_attempt(self.engine.program, self.moment):
            queue = self.forced.get(attempt.capability)
            plan = self._propose() if self.moment.call and self.moment.call.open_to_plans else None
            answer = plan or (queue.popleft() if queue else self._settle(attempt))
            if answer is None:
                return
            self._note(answer, self.engine.advance(self.moment, answer), {})

    def _propose(self) -> kernel.Plan | None:
        queue = self.plans.get(self.moment.state)
        return queue.popleft() if queue else None

    def _settle(self, attempt: Attempt) -> Input | None:
        return self.decide(attempt)

    def _note(self, answer: Input | None, transition: Transition, given: dict[str, Value]) -> None:
        after = kernel.snapshot(self.engine.program, transition.moment)
        self.records.append(Record(answer, transition.happenings, transition.moment, after, given))
