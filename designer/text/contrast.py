"""Tells apart intents that share a subject, such as booking a visit and cancelling one, by their own words."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from designer.text.lexicon import FUNCTION_WORDS, QUESTION_WORDS, concepts, content_stems, stem
from designer.text.normalize import any_of, has_han, words

_NEGATION = re.compile(any_of("not|no|never|unable", "[不没别]|无法"))


class Contrast:
    """Examples and texts must be normalised by `spell_out`."""

    def __init__(self, examples: Sequence[tuple[str, str]]) -> None:
        self._terms: dict[str, set[str]] = {}
        self._pairs: dict[str, set[tuple[str, str]]] = {}
        self._negated: dict[str, set[str]] = {}
        for text, intent in examples:
            negated = _negated_terms(text)
            self._terms.setdefault(intent, set()).update(_terms(text) - negated)
            self._pairs.setdefault(intent, set()).update(_pairs(text))
            self._negated.setdefault(intent, set()).update(negated)
        self._owners = Counter(term for terms in self._terms.values() for term in terms)

    def names(self, text: str, intent: str, rivals: Sequence[str] = ()) -> bool:
        """Whether the text has a word of this intent that its rivals (by default, all others) lack."""
        others = rivals or [each for each in self._terms if each != intent]
        own = self._terms.get(intent, set()).difference(*(self._terms[each] for each in others))
        negated = self._negated.get(intent, set())
        return bool(own & _terms(text) or negated & _negated_terms(text))

    def echoes(self, text: str, intent: str, rival: str) -> bool:
        """Whether it has a pair of words of this intent that the rival lacks: “an appointment”."""
        return bool(_pairs(text) & self._pairs[intent] - self._pairs[rival])

    def has_new_words(self, text: str) -> bool:
        return any(term not in self._owners for term in _terms(text))

    def is_the_opposite(self, text: str, intent: str) -> bool:
        """Whether the text affirms what the intent's examples only negate: “can I come?”, “I can't come”."""
        negated = self._negated.get(intent, set()) - self._terms.get(intent, set())
        return bool(negated & _terms(text)) and not _NEGATION.search(text) and not self.names(text, intent)


def _terms(text: str) -> set[str]:
    """Stems, Chinese characters and synonym sets."""
    tokens = words(text)
    found = content_stems(text) - QUESTION_WORDS
    return found | {f"={concept}" for _, _, concept in concepts(tokens) if concept != "not"}


def _pairs(text: str) -> set[tuple[str, str]]:
    return {pair for pair in pairwise(map(stem, words(text))) if pair[1] not in FUNCTION_WORDS}


def _negated_terms(text: str) -> set[str]:
    """The first word of substance after each negation, or in “去不了” the one before it."""
    found = set()
    for negation in _NEGATION.finditer(text):
        is_after_its_verb = has_han(negation[0]) and text.startswith(("了", "成"), negation.end())
        near = words(text[: negation.start()])[-1:] if is_after_its_verb else words(text[negation.end() :])
        found.update([stem(word) for word in near if word not in FUNCTION_WORDS][:1])
    return found
