"""The language layer: what a typed message means."""

from simulator.kernel.answers import MAX_MESSAGE_LENGTH
from simulator.language.intents import Confusion
from simulator.language.offline import OfflineLanguage
from simulator.language.suggestions import suggested_phrase

__all__ = ["MAX_MESSAGE_LENGTH", "Confusion", "OfflineLanguage", "suggested_phrase"]
