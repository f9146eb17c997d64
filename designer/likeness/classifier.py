"""How like each intent's examples a text is: TF-IDF, scored by class centroids and ridge regression."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from designer.likeness.features import features, telling_features
from designer.likeness.lexicon import FUNCTION_WORDS, concepts
from designer.likeness.wording import has_han, one_slip_apart, words

Vector = NDArray[np.float64]

_RIDGE = 0.5
_RIDGE_SHARE = 0.8
_RARITY_POWER = 0.7
# Likeness to the design as a whole helps to tell a poorly worded request from unrelated text.
_FAMILIARITY = 0.5
# What is left of a score that rests on words such as “I want a” alone.
_WITHOUT_SUBSTANCE = 0.4
# Imagined further examples, so that rarity means something in a design with only one or two.
_PRIOR_EXAMPLES = 10
_SHORTEST_MENDED = 4
# A longer message has enough else to go by, and rewording it costs more than it gains.
_MOST_WORDS_REWORDED = 2


@dataclass(frozen=True)
class Likeness:
    intent: str
    score: float
    nearest: str


class Classifier:
    """It does not change once built. Examples and texts are spelled out already."""

    def __init__(self, examples: list[tuple[str, str]]) -> None:
        self._texts = [text for text, _ in examples]
        self._intents = list(dict.fromkeys(intent for _, intent in examples))
        self._vocabulary = {word for text in self._texts for word in words(text)}
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._vocabulary):
            if len(word) > _SHORTEST_MENDED and word.isalpha() and not has_han(word):
                self._by_initial[word[0]].append(word)

        self._own_wording = {
            concept: tokens[start:end]
            for tokens in map(words, reversed(self._texts))
            for start, end, concept in concepts(tokens)
        }

        described = [features(text) for text in self._texts]
        self._frequency = Counter(name for found in described for name in found)
        vectors = [self._unit_vector(found) for found in described]
        holders: dict[str, dict[int, float]] = defaultdict(dict)
        for row, vector in enumerate(vectors):
            for name, weight in vector.items():
                holders[name][row] = weight
        self._postings = {
            name: (np.array(list(rows)), np.array(list(rows.values()))) for name, rows in holders.items()
        }
        self._members = np.array([[float(own == name) for name in self._intents] for _, own in examples])
        self._gram = np.array([self._cosines(vector) for vector in vectors])
        self._centroid_squares = ((self._gram @ self._members) * self._members).sum(axis=0)
        self._design_length = math.sqrt(max(self._gram.sum(), 1e-9))
        self._inverse = np.linalg.inv(self._gram + _RIDGE * np.eye(len(examples)))
        self._coefficients = self._inverse @ self._members

    def rank(self, text: str) -> list[Likeness]:
        """Every intent, the most alike first."""
        mended = " ".join(self._in_own_wording(list(map(self._mend, words(text)))))
        cosines = self._cosines(self._unit_vector(features(mended)))
        shared = self._cosines(dict.fromkeys(telling_features(mended), 1.0))
        return self._ranked(cosines, shared, self._centroid_squares, cosines @ self._coefficients)

    def rank_each_left_out(self) -> Iterator[list[Likeness]]:
        """For each example, how it ranks by all the others. Both scores have a closed form for this."""
        for row, own in enumerate(self._members):
            cosines = self._gram[row].copy()
            shared = self._cosines(dict.fromkeys(telling_features(self._texts[row]), 1.0))
            cosines[row] = shared[row] = 0
            squares = self._centroid_squares - own * (2 * (cosines @ self._members) + self._gram[row, row])
            yield self._ranked(
                cosines, shared, squares, own - self._coefficients[row] / self._inverse[row, row]
            )

    def _ranked(
        self, cosines: Vector, shared: Vector, centroid_squares: Vector, ridge: Vector
    ) -> list[Likeness]:
        centroid = cosines @ self._members / np.sqrt(np.maximum(centroid_squares, 1e-9))
        scores = (1 - _RIDGE_SHARE) * centroid + _RIDGE_SHARE * ridge
        if scores.max() > 0:
            scores *= 1 + _FAMILIARITY * cosines.sum() / self._design_length / scores.max()
        scores *= np.where(shared @ self._members > 0, 1, _WITHOUT_SUBSTANCE)
        nearest = ((cosines[:, None] + 1) * self._members).argmax(axis=0)
        return [
            Likeness(self._intents[column], float(scores[column]), self._texts[nearest[column]])
            for column in np.argsort(-scores, kind="stable")
        ]

    def _mend(self, word: str) -> str:
        if len(word) < _SHORTEST_MENDED or word in self._vocabulary or word in FUNCTION_WORDS:
            return word
        meant = (known for known in self._by_initial.get(word[0], ()) if one_slip_apart(word, known))
        return next(meant, word)

    def _in_own_wording(self, tokens: list[str]) -> list[str]:
        """Words that no example has give way to those that the examples use for the same thing."""
        if (
            sum(0.5 if has_han(word) else 1 for word in tokens if word not in FUNCTION_WORDS)
            > _MOST_WORDS_REWORDED
        ):
            return tokens
        untouched = len(tokens)
        for start, end, concept in reversed(concepts(tokens)):
            is_new = not self._vocabulary.issuperset(tokens[start:end])
            if end <= untouched and is_new and concept in self._own_wording:
                tokens[start:end], untouched = self._own_wording[concept], start
        return tokens

    def _unit_vector(self, found: dict[str, float]) -> dict[str, float]:
        # Features that no example has stay in the length: that is what pushes unrelated text down.
        count = len(self._texts) + _PRIOR_EXAMPLES
        vector = {
            name: weight * (1 + math.log(count / (1 + self._frequency[name]))) ** _RARITY_POWER
            for name, weight in found.items()
        }
        length = math.hypot(*vector.values())
        return {name: weight / length for name, weight in vector.items()}

    def _cosines(self, vector: dict[str, float]) -> Vector:
        cosines = np.zeros(len(self._texts))
        for name, weight in vector.items():
            if name in self._postings:
                rows, weights = self._postings[name]
                cosines[rows] += weight * weights
        return cosines
