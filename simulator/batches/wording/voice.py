"""The seeded choices behind one sentence."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from simulator.batches.wording import chinese, english

T = TypeVar("T")

_PHRASES: dict[str, dict[str, list[str]]] = {
    language: {key: alternatives.split("|") for key, alternatives in module.PHRASES.items()}
    for language, module in (("en", english), ("zh", chinese))
}


class Voice:
    def __init__(self, language: str, seed: int) -> None:
        self.is_chinese, self.phrases = language == "zh", _PHRASES[language]
        # Only `random()` is promised to give the same numbers in every version of Python.
        self._roll = Random(seed).random

    def chance(self, share: float) -> bool:
        return self._roll() < share

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._roll() * len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._roll())

    def say(self, key: str, **parts: str) -> str:
        return self.pick(self.phrases[key]).format(**parts)

    def join(self, parts: Sequence[str], joint: str) -> str:
        """`joint` is the key of what may stand between two parts. A question needs nothing after it."""
        text, *rest = [part for part in parts if part]
        for part in rest:
            text += (" " if text.endswith("?") else "" if text.endswith("？") else self.say(joint)) + part
        return text
