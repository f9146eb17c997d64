"""Compares the offline NLU with the LLM's on a conversation's messages."""

from dataclasses import dataclass

from designer.i18n import trc
from simulator.conversation.history import Record
from simulator.kernel import ConversationState, KernelEngine, Meaning, Message, Program
from simulator.kernel.trace import Entered
from simulator.llm import Consultation
from simulator.nlu import OfflineLanguage
from simulator.runner.llm_runner import LlmRunner


@dataclass(frozen=True)
class Reading:
    meaning: Meaning
    # The states that it leads to before the next question; none if the same one is asked again.
    leads_to: list[str]


@dataclass(frozen=True)
class Comparison:
    record: int
    text: str
    offline: Reading
    model: Reading | None
    # Why there is no reading by the model.
    failure: str = ""

    @property
    def parts_ways(self) -> bool:
        return self.model is not None and self.model.leads_to != self.offline.leads_to

    @property
    def differs(self) -> bool:
        ours, theirs = self.offline.meaning, (self.model or self.offline).meaning
        return self.parts_ways or (ours.intent, ours.values) != (theirs.intent, theirs.values)


def compare_message(
    program: Program,
    language: OfflineLanguage,
    consultation: Consultation,
    before: list[Record],
    message: Message,
) -> Comparison:
    """Both readings of a message, in the state where it was said. An earlier LLM reading is reused."""
    engine, text, moment = KernelEngine(program), message.text or "", before[-1].moment
    offline = _reading(engine, moment, Message(language.understand(text, moment), text))
    if message.source != "llm":
        message = LlmRunner(engine, records=before, consultation=consultation).hear(language, text)
    calls = consultation.take_calls()
    if message.source != "llm":
        return Comparison(
            len(before), text, offline, None, calls[-1].failure if calls else trc("a message", "it is empty")
        )
    return Comparison(len(before), text, offline, _reading(engine, moment, message))


def _reading(engine: KernelEngine, moment: ConversationState, message: Message) -> Reading:
    happenings = engine.advance(moment, message).happenings
    return Reading(
        message.meaning, [happening.state for happening in happenings if isinstance(happening, Entered)]
    )
