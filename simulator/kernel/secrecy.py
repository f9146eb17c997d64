"""Keeping the values of secret variables out of what is said and shown."""

import re
from collections.abc import Iterable

from designer.values import MASK, Value, leaves, show


class Mask:
    def __init__(self, secret_values: Iterable[Value]) -> None:
        words = {
            show(leaf) for value in secret_values for leaf in leaves(value) if not isinstance(leaf, bool)
        }
        longest_first = sorted(words - {""}, key=len, reverse=True)
        spelled = "|".join(map(_however_spaced, longest_first))
        self._secret = re.compile(rf"(?<![A-Za-z0-9])(?:{spelled})(?![A-Za-z0-9])", re.I) if spelled else None

    def text(self, text: str) -> str:
        return self._secret.sub(MASK, text) if self._secret else text

    def value(self, value: Value) -> Value:
        if isinstance(value, list):
            return [self.value(part) for part in value]
        if isinstance(value, dict):
            return {name: self.value(part) for name, part in value.items()}
        masked = self.text(show(value))
        return value if masked == show(value) else masked


def _however_spaced(word: str) -> str:
    """A code is the same secret when it is typed in groups or in full-width characters."""

    def either_width(character: str) -> str:
        wide = chr(ord(character) + 0xFEE0) if "!" <= character <= "~" else character
        return f"(?:{re.escape(character)}|{re.escape(wide)})" if wide != character else re.escape(character)

    return ("[ ,-]?" if word.isdigit() else "").join(map(either_width, word))
