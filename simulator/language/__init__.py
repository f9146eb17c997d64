"""The language layer: what a typed message means."""

from simulator.language.intents import Confusion
from simulator.language.offline import MAX_MESSAGE_LENGTH, OfflineLanguage
from simulator.language.suggestions import suggested_phrase

__all__ = ["MAX_MESSAGE_LENGTH", "Confusion", "OfflineLanguage", "suggested_phrase"]
