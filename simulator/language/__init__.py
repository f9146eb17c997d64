"""The language layer: what a typed message means."""

from simulator.language.offline import OfflineLanguage

__all__ = ["OfflineLanguage"]
