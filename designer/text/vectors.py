"""A design's examples as unit vectors: TF-IDF for their wording, and embeddings for their sense."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import dropwhile

import numpy as np
from numpy.typing import NDArray

from designer.text.encoder import Encoder
from designer.text.features import content_features, features
from designer.text.lexicon import FUNCTION_WORDS
from designer.text.normalize import has_han, words

Vector = NDArray[np.float64]
Rows = NDArray[np.intp]

_IDF_POWER = 0.7
# Smoothing, so that inverse document frequency means something in a design with only one or two.
_PRIOR_EXAMPLES = 10
# What these have in common is taken out of every embedding, or any two requests would be somewhat alike.
_WAYS_TO_ASK = (  # not shown
    *("i want a", "i would like to", "can you help me", "i need", "how do i get", "what is my"),
    *("please tell me", "could you please", "i have a question", ""),
)
_CODE = re.compile(r"\d{3}")


class WordingVectors:
    """Sparse TF-IDF vectors of the examples, with an inverted index."""

    def __init__(self, texts: Sequence[str]) -> None:
        described = [features(text) for text in texts]
        self._count = len(texts)
        self._frequency = Counter(name for found in described for name in found)
        columns = {name: column for column, name in enumerate(self._frequency)}
        holders: dict[str, dict[int, float]] = defaultdict(dict)
        self._columns, self._weights = [], []
        for row, vector in enumerate(map(self._unit_vector, described)):
            self._columns.append(np.array([columns[name] for name in vector], dtype=np.intp))
            self._weights.append(np.array(list(vector.values())))
            for name, weight in vector.items():
                holders[name][row] = weight
        self._postings = {
            name: (np.array(list(rows)), np.array(list(rows.values()))) for name, rows in holders.items()
        }

    def cosines(self, text: str) -> Vector:
        return self._products(self._unit_vector(features(text)))

    def substance(self, text: str) -> Vector:
        """For each example, a positive number if it shares a content feature with the text."""
        return self._products(dict.fromkeys(content_features(text), 1.0))

    def gram(self, rows: Rows) -> Vector:
        columns, weights = self._entries(rows)
        dense = np.zeros((len(rows), columns.max(initial=0) + 1))
        dense[np.repeat(np.arange(len(rows)), [len(self._columns[row]) for row in rows]), columns] = weights
        # Most features are in one example alone, and add only to its own length.
        gram = _dot_products(dense[:, np.bincount(columns, minlength=1) > 1])
        np.fill_diagonal(gram, 1)
        return gram

    def squared_sum(self, rows: Rows) -> float:
        """The squared length of the sum of these examples."""
        total = np.bincount(*self._entries(rows))
        return float(np.square(total).sum())

    def _entries(self, rows: Rows) -> tuple[Rows, Vector]:
        """The rows' columns and weights.

        Columns are renumbered, so the work does not grow with the design.
        """
        _, columns = np.unique(np.concatenate([self._columns[row] for row in rows]), return_inverse=True)
        return columns, np.concatenate([self._weights[row] for row in rows])

    def _unit_vector(self, found: dict[str, float]) -> dict[str, float]:
        # Features that no example has stay in the length: that is what pushes unrelated text down.
        count = self._count + _PRIOR_EXAMPLES
        vector = {
            name: weight * (1 + math.log(count / (1 + self._frequency[name]))) ** _IDF_POWER
            for name, weight in found.items()
        }
        length = math.hypot(*vector.values())
        return {name: weight / length for name, weight in vector.items()}

    def _products(self, vector: dict[str, float]) -> Vector:
        products = np.zeros(self._count)
        for name, weight in vector.items():
            if name in self._postings:
                rows, weights = self._postings[name]
                products[rows] += weight * weights
        return products


class SenseVectors:
    """Sentence embeddings of the examples. One that is not in English has the zero vector."""

    def __init__(self, texts: Sequence[str], encoder: Encoder) -> None:
        self._encoder = encoder
        self._asking = _unit(np.mean([encoder(text) for text in _WAYS_TO_ASK], axis=0, dtype=np.float64))
        english = [english_in(text) for text in texts]
        self.embedded = np.array(list(map(bool, english)))
        self._vectors = np.array([self._vector(text) * bool(text) for text in english])

    def cosines(self, english: str) -> Vector:
        cosines: Vector = np.einsum("ik,k->i", self._vectors, self._vector(english))
        return cosines

    def gram(self, rows: Rows) -> Vector:
        return _dot_products(self._vectors[rows])

    def squared_sum(self, rows: Rows) -> float:
        total = self._vectors[rows].sum(axis=0)
        return float(np.square(total).sum())

    def _vector(self, english: str) -> Vector:
        vector = self._encoder(english)
        return _unit(vector - (vector @ self._asking) * self._asking)


def english_in(text: str) -> str:
    """What to embed of a spelled-out text: nothing, unless it is mostly English and is about something.

    The encoder finds any two texts in another script alike, and is distracted by codes and by “I want a”.
    """
    every = words(text)
    if 2 * sum(word.isascii() for word in every) <= len(every):
        return ""
    plain = [word for word in every if not has_han(word) and not _CODE.search(word)]
    if all(word in FUNCTION_WORDS or word.isdigit() for word in plain):
        return ""
    return " ".join(dropwhile(FUNCTION_WORDS.__contains__, plain))


def _dot_products(vectors: Vector) -> Vector:
    # Not `@`: on a busy machine BLAS takes many times as long, waiting for its own threads.
    vectors = np.ascontiguousarray(vectors)
    products: Vector = np.einsum("ik,jk->ij", vectors, vectors)
    return products


def _unit(vector: Vector) -> Vector:
    return vector / np.linalg.norm(vector)
