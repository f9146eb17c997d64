"""Folding width and case, so that every character keeps its position."""

import re
import unicodedata
from functools import lru_cache

_LOOKALIKES = dict(zip("’‘`“”。、…–—−", "'''\"\".,.---", strict=True))
# The rest of ASCII and the common Chinese characters are narrow already.
_MAY_BE_WIDE = re.compile("[^\x00-_a-\x7f\u4e00-\u9fff]")


@lru_cache(maxsize=8192)
def _narrow_character(character: str) -> str:
    plain = _LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character


def narrow(text: str) -> str:
    """Full-width characters as ASCII. Every character keeps its place."""
    return _MAY_BE_WIDE.sub(lambda match: _narrow_character(match[0]), text)


def fold(text: str) -> str:
    """Narrow and in lower case. Every character keeps its place."""
    if text.isascii():
        return text.lower().replace("`", "'")
    # In a whole text, `lower` makes two characters of İ, and another letter of a final Σ.
    return narrow(text).replace("İ", "i").replace("Σ", "σ").lower()
