"""The few-shot intent scorer: nearest centroid and ridge regression over TF-IDF vectors and embeddings.

The regression is fitted for each text, on its nearest neighbours, so training takes linear time.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from designer.text.encoder import current_encoder
from designer.text.lexicon import FUNCTION_WORDS, concepts
from designer.text.normalize import has_han, one_slip_apart, words
from designer.text.vectors import Rows, SenseVectors, Vector, WordingVectors, english_in

_NEIGHBOURS = 48
_RIDGE = 0.5
_RIDGE_SHARE = 0.8
# Similarity to the design as a whole helps to tell a poorly worded request from unrelated text.
_FAMILIARITY = 0.5
# What is left of a score that rests on words such as “I want a” alone.
_WITHOUT_SUBSTANCE = 0.4
_WORDING_THRESHOLD = 0.22

_SENSE_SHARE = 0.7
# Less than in the choice, because the regression understates an intent with one example.
_RIDGE_SHARE_OF_SURENESS = 0.4
# It rises slowly with the number of examples, since each is a chance for unrelated text to match.
_BLEND_THRESHOLD, _AT_EXAMPLES, _THRESHOLD_POWER = 0.255, 40, 0.05
# Blended scores, and the scores by wording alone that let in at least as many requests for something else.
_CALIBRATION = {0.0: 1.0, 0.255: 1.05, 0.37: 1.33, 0.47: 2.0, 0.65: 3.1, 1.0: 4.6}

_SHORTEST_CORRECTED = 4
# A longer message has enough else to go by, and rewording it costs more than it gains.
_MOST_WORDS_REWORDED = 2
_RANKINGS_KEPT = 512


@dataclass(frozen=True, slots=True)
class Similarity:
    intent: str
    # 1 is just enough to accept.
    score: float
    # The intent's example that is nearest in wording.
    nearest: str


class Classifier:
    """Scores a text against each intent. Examples and texts must be normalised by `spell_out`.

    It does not change once built, even if the encoder is installed later.
    """

    def __init__(self, examples: list[tuple[str, str]]) -> None:
        self._texts = [text for text, _ in examples]
        self._vocabulary = {word for text in self._texts for word in words(text)}
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._vocabulary):
            if len(word) > _SHORTEST_CORRECTED and word.isalpha() and not has_han(word):
                self._by_initial[word[0]].append(word)

        self._own_wording = {
            concept: tokens[start:end]
            for tokens in map(words, reversed(self._texts))
            for start, end, concept in concepts(tokens)
        }

        members: dict[str, list[int]] = defaultdict(list)
        for row, (_, intent) in enumerate(examples):
            members[intent].append(row)
        self._intents = list(members)
        columns = {intent: column for column, intent in enumerate(members)}
        self._owners = np.array([columns[intent] for _, intent in examples])
        groups = [np.array(rows) for rows in members.values()]
        self._group_starts = np.cumsum([0, *map(len, groups[:-1])])

        self._wording = WordingVectors(self._texts)
        self._wording_squares = np.array(list(map(self._wording.squared_sum, groups)))
        self._design_length = math.sqrt(max(self._wording.squared_sum(np.arange(len(examples))), 1e-9))
        encoder = current_encoder() if any(map(english_in, self._texts)) else None
        self._sense = SenseVectors(self._texts, encoder) if encoder else None
        self._sense_squares = np.array(list(map(self._sense.squared_sum, groups)) if self._sense else [])
        self.rank: Callable[[str], Sequence[Similarity]] = lru_cache(maxsize=_RANKINGS_KEPT)(self._rank)

    def _rank(self, text: str) -> list[Similarity]:
        """Every intent with its score, best first."""
        return self._ranked(
            " ".join(self._in_own_wording(list(map(self._correct_spelling, words(text))))), None
        )

    def rank_each_left_out(self) -> Iterator[list[Similarity]]:
        """Leave-one-out rankings: each example scored against all the others."""
        return (self._ranked(text, row) for row, text in enumerate(self._texts))

    def _ranked(self, text: str, left_out: int | None) -> list[Similarity]:
        kept = np.ones(len(self._texts))
        if left_out is not None:
            kept[left_out] = 0
        cosines = self._wording.cosines(text)
        centroid = self._centroid_cosines(cosines, self._wording_squares, kept)
        cosines *= kept
        substantial = self._totals(self._wording.substance(text) * kept) > 0
        english = english_in(text)
        # An intent that has only Chinese examples stays on wording.
        has_sense = self._totals(self._sense.embedded * kept) > 0 if self._sense and english else False
        scores = np.zeros(len(self._intents))
        if not np.all(has_sense):
            scores = self._by_wording(cosines, centroid, kept) * np.where(substantial, 1, _WITHOUT_SUBSTANCE)
        if self._sense and english:
            blended = self._by_sense_and_wording(
                self._sense, english, cosines * substantial[self._owners], centroid * substantial, kept
            )
            scores = np.where(has_sense, blended, scores)
        nearest = np.lexsort((-cosines, self._owners))[self._group_starts]
        return [
            Similarity(self._intents[column], float(scores[column]), self._texts[nearest[column]])
            for column in np.argsort(-scores, kind="stable")
        ]

    def _by_wording(self, cosines: Vector, centroid: Vector, kept: Vector) -> Vector:
        rows = _nearest_rows(cosines, kept)
        ridge = self._ridge(rows, self._wording.gram(rows), cosines)
        scores = (1 - _RIDGE_SHARE) * centroid + _RIDGE_SHARE * ridge
        if scores.max() > 0:
            scores *= 1 + _FAMILIARITY * cosines.sum() / self._design_length / scores.max()
        return scores / _WORDING_THRESHOLD

    def _by_sense_and_wording(
        self, sense: SenseVectors, english: str, cosines: Vector, centroid: Vector, kept: Vector
    ) -> Vector:
        """Scores from embeddings blended with TF-IDF.

        The centroids decide whether any intent is near enough; the regression decides which, and how
        confidently.
        """
        senses = sense.cosines(english)
        centroid = _blend(self._centroid_cosines(senses, self._sense_squares, kept), centroid)
        cosines = _blend(senses * kept, cosines)
        rows = _nearest_rows(cosines, kept)
        ridge = self._ridge(rows, _blend(sense.gram(rows), self._wording.gram(rows)), cosines)
        scores = (1 - _RIDGE_SHARE) * centroid + _RIDGE_SHARE * ridge
        relative = scores / max(scores.max(), 1e-9)
        threshold = _BLEND_THRESHOLD * (sense.embedded.sum() / _AT_EXAMPLES) ** _THRESHOLD_POWER
        nearness: Vector = relative * max(centroid.max(), 0) / threshold
        best = ((1 - _RIDGE_SHARE_OF_SURENESS) * centroid + _RIDGE_SHARE_OF_SURENESS * ridge).max()
        sureness: Vector = np.interp(relative * best, list(_CALIBRATION), list(_CALIBRATION.values()))
        return np.where(nearness < 1, nearness, sureness)

    def _centroid_cosines(self, cosines: Vector, squares: Vector, kept: Vector) -> Vector:
        """The text's cosine to each intent's centroid, without a left-out example.

        `squares` are the squared lengths of each intent's sum of examples.
        """
        products, own = self._totals(cosines * kept), self._totals(cosines * (1 - kept))
        squares = squares - np.where(own > 0, 2 * products + own, 0)
        return products / np.sqrt(np.maximum(squares, 1e-6))

    def _ridge(self, rows: Rows, gram: Vector, cosines: Vector) -> Vector:
        weights = np.linalg.solve(gram + _RIDGE * np.eye(len(rows)), cosines[rows])
        return np.bincount(self._owners[rows], weights, len(self._intents)).astype(np.float64)

    def _totals(self, of_examples: Vector) -> Vector:
        return np.bincount(self._owners, of_examples, len(self._intents)).astype(np.float64)

    def _correct_spelling(self, word: str) -> str:
        if len(word) < _SHORTEST_CORRECTED or word in self._vocabulary or word in FUNCTION_WORDS:
            return word
        meant = (known for known in self._by_initial.get(word[0], ()) if one_slip_apart(word, known))
        return next(meant, word)

    def _in_own_wording(self, tokens: list[str]) -> list[str]:
        """Replaces unknown words of a short text with the synonyms that the examples use."""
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


def _blend(sense: Vector, wording: Vector) -> Vector:
    return _SENSE_SHARE * sense + (1 - _SENSE_SHARE) * wording


def _nearest_rows(cosines: Vector, kept: Vector) -> Rows:
    rows = np.flatnonzero(kept)
    return rows[np.argsort(-cosines[rows], kind="stable")[:_NEIGHBOURS]]
