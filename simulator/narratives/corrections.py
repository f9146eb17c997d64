"""Typed messages, corrections of their reading, and replaying a conversation with a correction."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal

from designer.errors import InputError
from designer.model.builtins import REPAIR_INTENTS
from designer.values import Value
from simulator import kernel
from simulator.conversation.history import History, Record
from simulator.kernel import ConversationState, Meaning, Message, Node, Program, carry_over
from simulator.kernel.trace import Attempted, Heard, Missed


@dataclass(frozen=True)
class Correction:
    """What a typed message meant. Values that it does not name stay as they were read."""

    record: int
    intent: str | None
    # None says that the message gave no value for that variable.
    values: dict[str, Value] = field(default_factory=dict)

    def applied_to(self, meaning: Meaning) -> Meaning:
        values = {} if self.intent in REPAIR_INTENTS else meaning.values | self.values
        same = self.intent == meaning.intent
        return replace(
            meaning,
            intent=self.intent,
            also=meaning.also if same else (),
            values={name: value for name, value in values.items() if value is not None},
            confidence=Decimal(1),
            unsure={name: value for name, value in meaning.unsure.items() if same and name not in values},
        )


@dataclass(frozen=True)
class Typed:
    """A message whose meaning was read from its text, with the state that received it."""

    record: int
    step: int
    text: str
    message: Message
    before: ConversationState
    node: Node
    missed: bool
    too_unsure: bool

    @property
    def meaning(self) -> Meaning:
        return self.message.meaning

    @property
    def intent(self) -> str | None:
        """The intent, or None if its confidence was too low to act on."""
        return None if self.too_unsure else self.meaning.intent

    def read_as(self, intent: str | None, meaning: Meaning | None = None) -> Correction:
        """A correction to this intent. With `meaning`, its values replace those that were read."""
        values = dict.fromkeys(self.meaning.values) | meaning.values if meaning else {}
        changed = {name: value for name, value in values.items() if value != self.meaning.values.get(name)}
        return Correction(self.record, intent, changed)


def typed_messages(program: Program, history: History) -> list[Typed]:
    """The latest conversation's typed messages, less any that speech recognition was too unsure of."""
    found, least = [], program.design.settings.min_confidence
    for _, entry in history.find(Heard):
        record = history.records[entry.record]
        message = record.answer
        if not (isinstance(message, Message) and message.source and message.text):
            continue
        carried = carry_over(program, history.records[entry.record - 1].moment)
        if carried.can_go_on and (message.speech is None or message.speech >= least):
            before, missed = carried.moment, any(isinstance(each, Missed) for each in record.happenings)
            node, unsure = program.nodes[before.state], message.meaning.confidence < least
            found.append(Typed(entry.record, entry.step, message.text, message, before, node, missed, unsure))
    return found


def later_answers(
    program: Program, history: History, record: int, now: Callable[[], ConversationState]
) -> Iterator[kernel.Input]:
    """The inputs after a corrected message, each only if the question that it answered is asked again.

    `now` gives the replay's current conversation state. Tool outcomes are left out.
    """
    asked_at = history.records[record - 1].moment
    for before, later in zip(history.records[record:], history.records[record + 1 :], strict=False):
        answer, then, moment = later.answer, before.moment, now()
        if answer is None or isinstance(answer, kernel.ToolResult | kernel.NoOutcome | kernel.Plan):
            continue
        # A second try at a question that the corrected message has settled.
        needless = then.visits == asked_at.visits != moment.visits
        same_question = _question(program, then) == _question(program, moment)
        if same_question and not needless and kernel.fits(program, moment, answer):
            yield answer


def _question(program: Program, moment: ConversationState) -> tuple[object, ...]:
    node = program.nodes.get(moment.state)
    missing = [name for name in node.state.collect if moment.variables.get(name) is None] if node else []
    return moment.state, moment.awaiting, missing[:1], moment.proposal, moment.question


def later_results(program: Program, history: History, record: int) -> dict[str, deque[kernel.ToolResult]]:
    """The outcomes that chance or the room gave after a record, by capability."""
    results = defaultdict[str, deque[kernel.ToolResult]](deque)
    for later in history.records[record + 1 :]:
        attempt = next((each for each in later.happenings if isinstance(each, Attempted)), None)
        if attempt and isinstance(later.answer, kernel.ToolResult):
            tool = program.tools.get(attempt.capability)
            outcomes = tool.results if tool else {}
            # Where an outcome has a condition, it follows from the values, which may differ now.
            if later.answer.outcome in outcomes and not any(each.when for each in outcomes.values()):
                results[attempt.capability].append(later.answer)
    return results


def played_with(program: Program, history: History, typed: Typed, correction: Correction) -> History:
    """The conversation replayed with one message's reading corrected."""
    engine, records = kernel.KernelEngine(program), history.records[: typed.record]
    records[-1] = replace(records[-1], moment=typed.before)
    results = later_results(program, history, typed.record)

    def give(answer: kernel.Input) -> None:
        transition = engine.advance(records[-1].moment, answer)
        after = kernel.snapshot(program, transition.moment)
        records.append(Record(answer, transition.happenings, transition.moment, after))

    def give_and_call(answer: kernel.Input) -> None:
        give(answer)
        while attempt := kernel.open_attempt(program, records[-1].moment):
            queue = results[attempt.capability]
            give(queue.popleft() if queue else attempt.likeliest())

    give_and_call(replace(typed.message, meaning=correction.applied_to(typed.meaning)))
    with suppress(InputError):  # an override of something that has gone
        for answer in later_answers(program, history, typed.record, lambda: records[-1].moment):
            give_and_call(answer)
    return History(records)
