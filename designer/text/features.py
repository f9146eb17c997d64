"""Feature extraction for TF-IDF: weighted word stems, bigrams, character n-grams and synonym concepts."""

from collections.abc import Mapping
from itertools import pairwise

from designer.text.lexicon import FUNCTION_WORDS, QUESTION_WORDS, concepts, stem
from designer.text.memo import memoised
from designer.text.normalize import has_han, words

_FUNCTION_WORD = 0.65
_QUESTION_WORD = 0.9
_NUMBER = 0.4
_PAIR = 0.5
_HAN_PAIR = 0.8
_NGRAMS = 1.0
_CONCEPT = 1.0
_NGRAM_LENGTHS = (3, 4)
_LONGEST_WORD = 24


@memoised
def features(spelled: str) -> Mapping[str, float]:
    found: dict[str, float] = {}
    tokens = words(spelled)
    for word in tokens:
        found[f"w{stem(word)}"] = weight = _weight(word)
        if weight == 1 and not has_han(word):
            found.update(_ngrams(word[:_LONGEST_WORD]))
    for first, second in pairwise(tokens):
        share = _HAN_PAIR if has_han(first) else _PAIR
        found[f"p{stem(first)} {stem(second)}"] = share * (_weight(first) + _weight(second)) / 2
    found.update({f"c{concept}": _CONCEPT for _, _, concept in concepts(tokens)})
    return found


def content_features(spelled: str) -> set[str]:
    """The features of a text's content words, without stop words such as “I want a”."""
    tokens = words(spelled)
    content = features(" ".join(word for word in tokens if _weight(word) == 1))
    return {*content, *(f"c{concept}" for _, _, concept in concepts(tokens))}


def _weight(word: str) -> float:
    if word in FUNCTION_WORDS:
        return _FUNCTION_WORD
    if word in QUESTION_WORDS:
        return _QUESTION_WORD
    return _NUMBER if word.isdigit() else 1


@memoised
def _ngrams(word: str) -> Mapping[str, float]:
    padded = f"<{word}>"
    ngrams = [f"g{padded[at : at + n]}" for n in _NGRAM_LENGTHS for at in range(len(padded) - n + 1)]
    # Shared out, so that a long word counts for little more than a short one.
    return dict.fromkeys(ngrams, _NGRAMS / len(ngrams) ** 0.4)
