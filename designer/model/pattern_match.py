"""Matching a variable's `pattern` in bounded time."""

from functools import lru_cache, partial
from typing import Any

import regex

PATTERN_SECONDS = 0.2
# Of the items in one list, so that slow matches cannot add up.
MAX_SLOW_MATCHES = 10
_QUICK_SECONDS = 0.001
# The library's clock counts every thread's time, so other threads must wait for a match to end.
IN_TIME: dict[str, Any] = {"timeout": PATTERN_SECONDS, "concurrent": False}
# Odd flags and a pattern that calls itself raise more than the library's own error.
PATTERN_FAILURES = (regex.error, TimeoutError, MemoryError, ValueError, LookupError, OverflowError)


@lru_cache(maxsize=256)
def all_match(pattern: str, texts: tuple[str, ...]) -> bool:
    """Whether every text matches in time. Cached, so that a loop or a batch waits for a slow match once."""
    slow = 0
    try:
        match = partial(regex.compile(pattern).fullmatch, concurrent=False)
        for text in dict.fromkeys(texts):
            try:
                found = match(text, timeout=_QUICK_SECONDS)
            except TimeoutError:
                slow += 1
                found = match(text, timeout=PATTERN_SECONDS) if slow <= MAX_SLOW_MATCHES else None
            if not found:
                return False
    except PATTERN_FAILURES:
        return False
    return True
