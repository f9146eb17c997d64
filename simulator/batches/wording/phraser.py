"""Chooses the words for one meaning."""

from typing import NamedTuple

from designer.model.scenarios import Persona
from simulator.kernel import ConversationState, Message, Program

# How many ways of saying each message a batch draws from.
WORDINGS = 64


class Sentence(NamedTuple):
    text: str
    # The design's examples that it is made of. The understanding must do without them.
    left_out: frozenset[str] = frozenset()


class Phraser:
    def __init__(self, program: Program) -> None:
        self._program = program

    def sentence(self, meant: Message, moment: ConversationState, persona: Persona, number: int) -> Sentence:
        """The same arguments give the same sentence in every process. `number` is below `WORDINGS`."""
        intent = self._program.design.intents.get(meant.meaning.intent or "")
        if not intent or not intent.examples or meant.meaning.values or meant.meaning.also:
            return Sentence(meant.text or "")
        example = intent.examples[number % len(intent.examples)]
        return Sentence(example.lower(), frozenset([example]))
