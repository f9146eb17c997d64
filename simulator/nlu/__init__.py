"""The language layer: what a typed message means."""

from simulator.kernel import MAX_MESSAGE_LENGTH
from simulator.nlu.example_phrases import suggested_phrase
from simulator.nlu.intents import Confusion
from simulator.nlu.understand import OfflineLanguage

__all__ = ["MAX_MESSAGE_LENGTH", "Confusion", "OfflineLanguage", "suggested_phrase"]
