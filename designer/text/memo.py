"""Caches for pure functions of text. One message goes through each many times, and a batch repeats them."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

# Fewer than the encoder keeps, so that no message stays in memory for longer on their account.
_MOST_TEXTS = 4096


def memoised(function: Callable[P, T]) -> Callable[P, T]:
    """The result is shared between callers and threads, and must not be changed."""
    return cast(Callable[P, T], lru_cache(maxsize=_MOST_TEXTS)(function))


def memoised_list(function: Callable[P, list[T]]) -> Callable[P, list[T]]:
    """Each caller gets a list of its own."""
    remembered = memoised(function)

    @wraps(function)
    def copied(*args: P.args, **kwargs: P.kwargs) -> list[T]:
        return remembered(*args, **kwargs).copy()

    return copied
