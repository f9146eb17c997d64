"""Folding width and case, so that every character keeps its position."""

import unicodedata
from functools import lru_cache

_LOOKALIKES = dict(zip("’‘`“”。、…–—−", "'''\"\".,.---", strict=True))


@lru_cache(maxsize=8192)
def _narrow_character(character: str) -> str:
    plain = _LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character


def narrow(text: str) -> str:
    """Full-width characters as ASCII. Every character keeps its place."""
    return "".join(map(_narrow_character, text))


def fold(text: str) -> str:
    """Narrow and in lower case. Every character keeps its place."""
    return "".join(character.lower()[0] for character in narrow(text))
