"""Text that fits a `pattern`."""

import string
from contextlib import suppress
from functools import lru_cache

import regex

from designer.model.pattern_match import IN_TIME, PATTERN_FAILURES

_LONGEST_MADE_UP = 80


@lru_cache(maxsize=256)
def matching(pattern: str, digits: str) -> str:
    """Generates text that fits a pattern. The least used character goes first, to get past `+` and `*`."""
    text, alphabet = "", dict.fromkeys(digits + string.ascii_letters + pattern + string.printable + "字")
    with suppress(*PATTERN_FAILURES, StopIteration):
        for _ in range(_LONGEST_MADE_UP):
            order = sorted(alphabet, key=lambda c: (text.count(c), c.isalnum() or not text))
            tries = (regex.fullmatch(pattern, text + c, partial=True, **IN_TIME) for c in order)
            found = next(filter(None, tries))
            text = found.string
            if not found.partial:
                break
    return text
