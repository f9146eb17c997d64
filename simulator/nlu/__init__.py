"""Offline natural language understanding (NLU): intent classification, slot filling and emotion.

Start at `understand`. A new way to say yes or no goes in `builtin_phrases`, and a new kind of value in
`entities`.
"""

from simulator.kernel import MAX_MESSAGE_LENGTH
from simulator.nlu.example_phrases import suggested_phrase
from simulator.nlu.intents import Confusion
from simulator.nlu.understand import OfflineLanguage

__all__ = ["MAX_MESSAGE_LENGTH", "Confusion", "OfflineLanguage", "suggested_phrase"]
