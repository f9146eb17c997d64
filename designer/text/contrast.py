"""Tells apart intents that share a subject, such as booking a visit and cancelling one."""

import re
from collections.abc import Sequence, Set
from itertools import pairwise

from designer.text.lexicon import FUNCTION_WORDS, QUESTION_WORDS, concepts, stem
from designer.text.memo import memoised
from designer.text.negation import gives_up_a_thing, split_refusal
from designer.text.normalize import any_of, clauses, has_han, words

_NEGATION = re.compile(any_of("not|no|never|unable", "[不没别]|无法"))
_OF_ANY_REQUEST = """
not no new other another next first day week today time rather instead 不 没 时 间 天 些 点 去 来 先
"""
_SAYS_LITTLE = FUNCTION_WORDS | QUESTION_WORDS | set(_OF_ANY_REQUEST.split())
_LEADS = ("and", "but", "so", "then", "also", "first", "just", "now", "actually", "oh", "ok", "no", "yes")


class Contrast:
    """Examples and texts must be normalised by `spell_out`."""

    def __init__(self, examples: Sequence[tuple[str, str]]) -> None:
        self._terms: dict[str, set[str]] = {}
        self._pairs: dict[str, set[tuple[str, str]]] = {}
        self._negated: dict[str, set[str]] = {}
        for text, intent in examples:
            negated = _negated_terms(text)
            affirmed = (term for term in _terms(text) if stem(term.lstrip("'")) not in negated)
            self._terms.setdefault(intent, set()).update(affirmed)
            self._pairs.setdefault(intent, set()).update(_pairs(text))
            self._negated.setdefault(intent, set()).update(negated)
        self._openings = {(word, intent) for text, intent in examples for word in words(text)[:1]}
        self._known = {term for terms in self._terms.values() for term in terms}

    def names(self, text: str, intent: str, rivals: Sequence[str] = ()) -> bool:
        """Whether the text has a word of this intent that its rivals (by default, all others) lack."""
        own = self._terms.get(intent, set()).intersection(_terms(text))
        others = rivals or [each for each in self._terms if each != intent]
        is_its_alone = any(all(term not in self._terms[each] for each in others) for term in own)
        return is_its_alone or not self._negated.get(intent, set()).isdisjoint(_negated_terms(text))

    def echoes(self, text: str, intent: str, rival: str) -> bool:
        """Whether it has a pair of words of this intent that the rival lacks: “an appointment”."""
        return bool(_pairs(text) & self._pairs[intent] - self._pairs[rival])

    def has_new_words(self, text: str) -> bool:
        return any(term not in self._known for term in _terms(text) if not term.startswith("'"))

    def repeats(self, text: str, question: str, intent: str) -> bool:
        """Whether the text and the question have a word of this intent in common, and it adds nothing."""
        shared = " ".join(word for word in words(text) if stem(word) in map(stem, words(question)))
        return self.names(shared, intent) and not self.has_new_words(text)

    def refused_in(self, text: str) -> set[str]:
        """The intents whose own verb the text turns down: “I don't want to cancel”."""
        refusals = " ".join(split_refusal(clause)[1] for clause in clauses(text))
        verbs = {term for term in _terms(refusals) if term.startswith("=")}
        owners = [[intent for intent, terms in self._terms.items() if verb in terms] for verb in verbs]
        return set() if gives_up_a_thing(text) else {each[0] for each in owners if len(each) == 1}

    def opens_like(self, text: str, intent: str) -> bool:
        """Whether its first word is one of substance that begins an example, as a command's verb is."""
        first = next((word for word in words(text) if word not in _LEADS), "")
        return first not in _SAYS_LITTLE and (first, intent) in self._openings

    def is_the_opposite(self, text: str, intent: str) -> bool:
        """Whether the text affirms what the intent's examples only negate: “can I come?”, “I can't come”."""
        negated = self._negated.get(intent, set()) - self._terms.get(intent, set())
        return bool(negated & _terms(text)) and is_affirmative(text) and not self.names(text, intent)


def is_affirmative(text: str) -> bool:
    return _NEGATION.search(text) is None


@memoised
def _terms(text: str) -> Set[str]:
    """Synonym sets, stems and words as typed: “book” is not the “booking” that is cancelled, nor 约 预约."""
    tokens = words(text)
    found = concepts(tokens)
    inside = {place for start, end, _ in found for place in range(start, end) if has_han(tokens[place])}
    kept = [word for place, word in enumerate(tokens) if place not in inside and word not in _SAYS_LITTLE]
    sets = {f"={concept}" for _, _, concept in found if concept not in ("not", "how long", "pending")}
    return sets | set(map(stem, kept)) | {f"'{word}" for word in kept}


@memoised
def _pairs(text: str) -> Set[tuple[str, str]]:
    """Pairs of words that end in one of substance, and question words."""
    tokens = words(text)
    pairs = {
        (stem(first), stem(second)) for first, second in pairwise(tokens) if second not in FUNCTION_WORDS
    }
    return pairs | {("", word) for word in QUESTION_WORDS.intersection(tokens)}


@memoised
def _negated_terms(text: str) -> Set[str]:
    """The first word of substance after each negation, or in “去不了” the one before it."""
    found = set()
    for negation in _NEGATION.finditer(text):
        is_after_its_verb = has_han(negation[0]) and text.startswith(("了", "成"), negation.end())
        near = words(text[: negation.start()])[-1:] if is_after_its_verb else words(text[negation.end() :])
        found.update([stem(word) for word in near if word not in FUNCTION_WORDS][:1])
    return found
