"""Caches for pure functions of text. One message goes through each many times, and a batch repeats them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from threading import Lock
from typing import Generic, ParamSpec, TypeVar, cast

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


class Recent(Generic[T]):
    """An LRU cache for results whose key is less than their arguments. Threads may share it."""

    def __init__(self, most: int = _MOST_TEXTS) -> None:
        self._most, self._results, self._lock = most, OrderedDict[Hashable, T](), Lock()

    def get(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Threads that race all work it out, and all get the first result."""
        with self._lock:
            if key in self._results:
                self._results.move_to_end(key)
                return self._results[key]
        result = work_out()
        with self._lock:
            result = self._results.setdefault(key, result)
            if len(self._results) > self._most:
                self._results.popitem(last=False)
        return result
