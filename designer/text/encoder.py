"""Sentence embeddings for English. The model is injected, so that nothing here reads a file."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Embedding: TypeAlias = "NDArray[np.float32]"

# About 50 MB when full. It holds every example of a large design, so an edit embeds only what changed.
_CACHED_TEXTS = 32768


class Encoder:
    """Turns a text into a unit vector. The dot product of two is how alike the texts are in sense.

    A text is always embedded alone, because a quantized model's output depends on what shares its batch.
    Threads may share an encoder. Its vectors are cached, and so read-only.
    """

    def __init__(self, embed: Callable[[str], Embedding]) -> None:
        self._embed = embed
        self._cached = lru_cache(maxsize=_CACHED_TEXTS)(self._unit_vector)

    def __call__(self, text: str) -> Embedding:
        return self._cached(text)

    def _unit_vector(self, text: str) -> Embedding:
        vector = self._embed(text)
        vector = vector / (float(vector @ vector) ** 0.5 or 1)
        vector.flags.writeable = False
        return vector


def _no_encoder() -> Encoder | None:
    return None


_provider: Callable[[], Encoder | None] = _no_encoder


def provide_encoder(provider: Callable[[], Encoder | None]) -> None:
    global _provider
    _provider = provider


def current_encoder() -> Encoder | None:
    """The encoder, or None while it is not installed. Ask once and keep it, since a download changes it."""
    return _provider()
